// The engine's values, the spaces, and what a pipeline tells the nodes about the scene.
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Colors.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Textures.hlsl"

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS
#define UNITY_DOTS_INSTANCING_START(name)
#define UNITY_DOTS_INSTANCED_PROP(type, name)
#define UNITY_DOTS_INSTANCING_END(name)
#define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, name) name
#define INSTANCEID_SEMANTIC SV_InstanceID
#define VERTEXID_SEMANTIC SV_VertexID
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define SHADERPASS_UNLIT 1
#define SHADERPASS_FORWARD 1

#if defined(SHADER_API_GLCORE) || defined(SHADER_API_GLES3)
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#else
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_RAW_FAR_CLIP_VALUE 0.0
#endif

float4x4 unity_ObjectToWorld, unity_WorldToObject, unity_MatrixV, unity_MatrixInvV;
float4x4 glstate_matrix_projection, unity_MatrixInvP, unity_MatrixVP, unity_MatrixInvVP;
float3 _WorldSpaceCameraPos;
uint unity_StereoEyeIndex, unity_InstanceID;
float4 _ProjectionParams, _ZBufferParams, unity_OrthoParams, _ScreenParams, _ScreenSize, _TimeParameters, unity_DeltaTime;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, unity_SHAr, unity_SHAg, unity_SHAb;
float4 unity_RendererBounds_Min, unity_RendererBounds_Max, _MainLightPosition, unity_FogColor, unity_FogParams;
Texture2D _CameraDepthTexture, _CameraOpaqueTexture, _CameraNormalsTexture;
TextureCube unity_SpecCube0;
SamplerState sampler_PointClamp, samplerunity_SpecCube0;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP

float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 1e-30)); }
float3 UnitIf(bool unit, float3 v) { return unit ? SafeNormalize(v) : v; }
float3 GetAbsolutePositionWS(float3 at) { return at; }
float3 GetCameraRelativePositionWS(float3 at) { return at; }
float3 TransformObjectToWorld(float3 at) { return mul(UNITY_MATRIX_M, float4(at, 1)).xyz; }
float3 TransformWorldToObject(float3 at) { return mul(UNITY_MATRIX_I_M, float4(at, 1)).xyz; }
float3 TransformWorldToView(float3 at) { return mul(UNITY_MATRIX_V, float4(at, 1)).xyz; }
float4 TransformWorldToHClip(float3 at) { return mul(UNITY_MATRIX_VP, float4(at, 1)); }
float3 TransformObjectToWorldDir(float3 v, bool unit = true) { return UnitIf(unit, mul((float3x3)UNITY_MATRIX_M, v)); }
float3 TransformWorldToObjectDir(float3 v, bool unit = true) { return UnitIf(unit, mul((float3x3)UNITY_MATRIX_I_M, v)); }
float3 TransformWorldToViewDir(float3 v, bool unit = false) { return UnitIf(unit, mul((float3x3)UNITY_MATRIX_V, v)); }
float3 TransformObjectToWorldNormal(float3 v, bool unit = true) { return UnitIf(unit, mul(v, (float3x3)UNITY_MATRIX_I_M)); }
float3 TransformWorldToObjectNormal(float3 v, bool unit = true) { return UnitIf(unit, mul(v, (float3x3)UNITY_MATRIX_M)); }
float3 TransformWorldToTangent(float3 v, float3x3 frame, bool unit = true) { return UnitIf(unit, mul(frame, v)); }

float4 OnScreen(float4 clipped) { return float4((clipped.xy * float2(1, _ProjectionParams.x) + clipped.w) / 2, clipped.zw); }

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 at, float4x4 toClip)
{
    float4 screen = OnScreen(mul(toClip, float4(at, 1)));
    return screen.xyz / screen.w;
}

float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 fromClip)
{
    float4 world = mul(fromClip, float4((uv * 2 - 1) * float2(1, _ProjectionParams.x), depth, 1));
    return world.xyz / world.w;
}

float Linear01Depth(float raw, float4 factors) { return 1 / dot(factors.xy, float2(raw, 1)); }
float LinearEyeDepth(float raw, float4 factors) { return 1 / dot(factors.zw, float2(raw, 1)); }
float LinearEyeDepth(float3 at, float4x4 toView) { return abs(dot(toView[2], float4(at, 1))); }

float3 ProbeLight(float3 normal)
{
    float3 light = mul(float3x4(unity_SHAr, unity_SHAg, unity_SHAb), float4(normal, 1));
#ifdef UNITY_COLORSPACE_GAMMA
    light = LinearToSRGB(light);
#endif
    return light;
}

void SHADERGRAPH_FOG(float3 inObject, out float4 color, out float density)
{
    float beyondNear = LinearEyeDepth(TransformObjectToWorld(inObject), UNITY_MATRIX_V) - _ProjectionParams.y;
    color = unity_FogColor;
    density = 1 - saturate(beyondNear * unity_FogParams.z + unity_FogParams.w);
}

#define SHADERGRAPH_OBJECT_POSITION TransformObjectToWorld(0)
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_BAKED_GI(at, normal, ...) ProbeLight(normal)
#define SHADERGRAPH_REFLECTION_PROBE(view, normal, level) \
    unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-(view), normal), level).rgb

// As in URP, a pass has to ask for each of these.
#ifdef REQUIRE_DEPTH_TEXTURE
#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) _CameraDepthTexture.Sample(sampler_PointClamp, uv).r
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) _CameraOpaqueTexture.Sample(sampler_PointClamp, uv).rgb
#endif
#ifdef REQUIRE_NORMAL_TEXTURE
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) _CameraNormalsTexture.Sample(sampler_PointClamp, uv).rgb
#endif
