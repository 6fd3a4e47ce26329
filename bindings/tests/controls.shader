// Has a property for each kind of control, and an array large enough to become a uniform block.
Shader "Tests/Controls"
{
    Properties
    {
        [Toggle] _Invert ("Invert", Float) = 0
        [KeywordEnum(Across, Straight Up)] _Stripes ("Stripes", Float) = 0
        _Count ("Count", Float) = 2
        _Shift ("Shift", Vector) = (0, 0, 0, 0)
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    SubShader
    {
        Pass
        {
            Cull [_Cull]
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature _INVERT_ON
            #pragma shader_feature _STRIPES_ACROSS _STRIPES_STRAIGHT_UP

            float _Count;
            cbuffer Large { float4 _Unset[200]; float3 _Shift; };

            float4 vert(float4 vertex : POSITION, inout float3 normal : NORMAL) : SV_Position
            {
                return UnityObjectToClipPos(vertex + _Shift);
            }

            float4 frag(float3 normal : NORMAL) : SV_Target
            {
            #ifdef _STRIPES_ACROSS
                float3 color = sin(normal.x * _Count + normal.z + float3(0, 1, 2)) * 0.5 + 0.5;
            #else
                float3 color = sin(normal.y * _Count + normal.z + float3(0, 1, 2)) * 0.5 + 0.5;
            #endif
            #ifdef _INVERT_ON
                color = 1 - color;
            #endif
                return float4(color, 0.8);
            }
            ENDCG
        }
    }
}
