Shader "Tests/Tinted"
{
    Properties { _Tint ("Tint", Color) = (1, 1, 1, 1) }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Pass
        {
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            CBUFFER_START(UnityPerMaterial)
                half4 _Tint;
            CBUFFER_END

            struct Attributes { float3 position : POSITION; float2 uv : TEXCOORD0; };

            float4 vert(Attributes input) : SV_POSITION
            {
                return TransformObjectToHClip(input.position);
            }

            half4 frag() : SV_Target { /* 色 😀 */ return _Tnit; }
            ENDHLSL
        }
    }
}
