// A surface shader with a glowing rim.
Shader "Example/Rim"
{
    Properties
    {
        _Color ("Colour", Color) = (0.8, 0.8, 0.8, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Glow ("Glow", Color) = (1, 0.5, 0.1, 1)
    }
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Standard

        sampler2D _MainTex;
        half4 _Color, _Glow;

        struct Input
        {
            float2 uv_MainTex;
            float3 viewDir;
        };

        void surf(Input IN, inout SurfaceOutputStandard o)
        {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * _Color.rgb;
            o.Emission = _Glow.rgb * pow(1 - saturate(dot(normalize(IN.viewDir), o.Normal)), 3);
            o.Smoothness = 0.7;
        }
        ENDCG
    }
}
