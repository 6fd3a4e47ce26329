// Two passes: bands of light, then an outline from the back faces.
Shader "Samples/Toon"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 0.62, 0.25, 1)
        _Bands ("Bands", Range(1, 8)) = 3
        _Outline ("Outline", Range(0, 0.05)) = 0.015
    }
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Banded

        sampler2D _MainTex;
        half4 _Color;
        half _Bands;

        struct Input { float2 uv_MainTex; };

        half4 LightingBanded(SurfaceOutput s, half3 lightDir, half atten)
        {
            half band = ceil(saturate(dot(s.Normal, lightDir)) * _Bands) / _Bands;
            return half4(s.Albedo * _LightColor0.rgb * band * atten, 1);
        }

        void surf(Input IN, inout SurfaceOutput o)
        {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * _Color.rgb;
        }
        ENDCG

        Pass
        {
            Name "OUTLINE"
            Cull Front
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float _Outline;

            float4 vert(float3 vertex : POSITION, float3 normal : NORMAL) : SV_Position
            {
                return UnityObjectToClipPos(vertex + normal * _Outline);
            }

            half4 frag() : SV_Target { return half4(0.05, 0.03, 0.08, 1); }
            ENDCG
        }
    }
}
