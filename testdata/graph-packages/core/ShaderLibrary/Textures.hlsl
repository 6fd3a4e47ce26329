// The structs in which textures travel, and the macros that sample them.
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define SAMPLER(name) SamplerState name

#define SAMPLE_TEXTURE2D(map, state, at) map.Sample(state, at)
#define SAMPLE_TEXTURE2D_LOD(map, state, at, level) map.SampleLevel(state, at, level)
#define SAMPLE_TEXTURE2D_GRAD(map, state, at, dx, dy) map.SampleGrad(state, at, dx, dy)
#define SAMPLE_TEXTURE2D_BIAS(map, state, at, bias) map.SampleBias(state, at, bias)
#define SAMPLE_TEXTURE2D_ARRAY(map, state, at, layer) map.Sample(state, float3(at, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(map, state, at, layer, level) map.SampleLevel(state, float3(at, layer), level)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(map, state, at, layer, dx, dy) map.SampleGrad(state, float3(at, layer), dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(map, state, at, layer, bias) map.SampleBias(state, float3(at, layer), bias)
#define SAMPLE_TEXTURE3D SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE3D_LOD SAMPLE_TEXTURE2D_LOD
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X_LOD(map, texel, level) map.Load(int3(texel, level))
#define PLATFORM_SAMPLE_TEXTURE2D SAMPLE_TEXTURE2D
#define PLATFORM_SAMPLE_TEXTURE2D_LOD SAMPLE_TEXTURE2D_LOD
#define PLATFORM_SAMPLE_TEXTURE2D_GRAD SAMPLE_TEXTURE2D_GRAD
#define PLATFORM_SAMPLE_TEXTURE2D_BIAS SAMPLE_TEXTURE2D_BIAS
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY SAMPLE_TEXTURE2D_ARRAY
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_LOD SAMPLE_TEXTURE2D_ARRAY_LOD
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_GRAD SAMPLE_TEXTURE2D_ARRAY_GRAD
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_BIAS SAMPLE_TEXTURE2D_ARRAY_BIAS

#define BUNDLE(Name, Resource, members) \
    struct Name { Resource tex; SamplerState samplerstate; members }; \
    Name Make##Name(Resource map, SamplerState state) { Name made; made.tex = map; made.samplerstate = state; return made; }
BUNDLE(UnityTexture2DArray, Texture2DArray, )
BUNDLE(UnityTexture3D, Texture3D, )
BUNDLE(UnityTextureCube, TextureCube, )

struct UnityTexture2D
{
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize;
    float4 scaleTranslate;

    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};

UnityTexture2D MakeUnityTexture2D(Texture2D map, SamplerState state, float4 size, float4 tiling)
{
    UnityTexture2D made = {map, state, size, tiling};
    return made;
}

struct UnitySamplerState { SamplerState samplerstate; };

UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state)
{
    UnitySamplerState made = {state};
    return made;
}

#define UnityBuildTexture2DStruct(name) MakeUnityTexture2D(name, sampler##name, name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) MakeUnityTexture2D(name, sampler##name, name##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture2DArrayStruct(name) MakeUnityTexture2DArray(name, sampler##name)
#define UnityBuildTexture3DStruct(name) MakeUnityTexture3D(name, sampler##name)
#define UnityBuildTextureCubeStruct(name) MakeUnityTextureCube(name, sampler##name)

float3 UnpackNormalRGB(float4 texel) { return texel.rgb * 2 - 1; }

float3 UnpackNormal(float4 texel)
{
    float2 slope = float2(texel.r * texel.a, texel.g) * 2 - 1;
    return float3(slope, sqrt(saturate(1 - dot(slope, slope))));
}
