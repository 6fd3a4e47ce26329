// Change anything: the picture and the code follow as you type.
Shader "Samples/Lava"
{
    Properties
    {
        _Rock ("Rock", Color) = (0.3, 0.29, 0.33, 1)
        _Glow ("Glow", Color) = (1, 0.36, 0.05, 1)
        _Cracks ("Cracks", Range(0, 1)) = 0.35
        _Scale ("Scale", Range(2, 20)) = 11
        _Smoothness ("Smoothness", Range(0, 1)) = 0.55
        [Toggle] _Flow ("Flow", Float) = 1
    }
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Standard
        #pragma target 3.0
        #pragma shader_feature _FLOW_ON

        half4 _Rock, _Glow;
        half _Cracks, _Scale, _Smoothness;

        struct Input { float3 worldPos; };

        float ridges(float3 p)
        {
            p += 0.7 * sin(1.7 * p.yzx);
            return abs(dot(sin(p), cos(p.zxy)));
        }

        void surf(Input IN, inout SurfaceOutputStandard o)
        {
            float3 p = IN.worldPos * _Scale;
        #ifdef _FLOW_ON
            p.y += 0.3 * _Time.y;
        #endif
            half heat = saturate(1 - ridges(p) / (_Cracks + 0.001));
            o.Albedo = _Rock.rgb * (1 - heat);
            o.Emission = _Glow.rgb * heat * (1 + 1.5 * heat);
            o.Smoothness = _Smoothness;
        }
        ENDCG
    }
}
