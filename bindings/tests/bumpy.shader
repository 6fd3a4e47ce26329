// Its ripples are slanted, so a tangent or bitangent that points the wrong way shows.
Shader "Tests/Bumpy"
{
    SubShader
    {
        CGPROGRAM
        #pragma surface surf Lambert vertex:keepUv

        struct Input { float2 place; };

        void keepUv(inout appdata_full v, out Input o) { o.place = v.texcoord.xy + 0.1 * v.vertex.z; }

        void surf(Input IN, inout SurfaceOutput o)
        {
            o.Albedo = 0.6;
            o.Normal = normalize(float3(float2(0.2, 0.3) * sin(40 * IN.place.x + 30 * IN.place.y), 1));
        }
        ENDCG
    }
}
