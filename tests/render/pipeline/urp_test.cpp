// URP's frame, through shaders that read its uniforms as its own headers do.
#include <fmt/format.h>

#include "studio.h"
#include "support/catch.h"
#include "support/shaders.h"

namespace shaderlabc::render {
namespace {

/// It draws the sum of the additional lights' colours, each times its cone and its shadow. Blue marks
/// Forward+.
test::Probe universalProbe() {
  return {.result = "sumOfLights(i.world) + float3(0, 0, _CLUSTER_LIGHT_LOOP * 0.5)",
          .code = R"(
    #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
    #pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS
    float4 _AdditionalLightsPosition[16], _AdditionalLightsColor[16], _AdditionalLightsAttenuation[16];
    float4 _AdditionalLightsSpotDir[16], _AdditionalShadowParams[16], _AdditionalLightsCount;
    float4 _FPParams0, urp_ZBins[2], urp_Tiles[2];
    float4x4 _AdditionalLightsWorldToShadow[32];
    UNITY_DECLARE_SHADOWMAP(_AdditionalLightsShadowmapTexture);

    float unshadowed(int index, float3 world, float3 ray) {
      float4 settings = _AdditionalShadowParams[index];
      if (!_ADDITIONAL_LIGHT_SHADOWS || settings.w < 0) return 1;
      float3 size = abs(ray);
      int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
      int slice = settings.w + settings.z * (2 * axis + (ray[axis] < 0));
      float4 at = mul(_AdditionalLightsWorldToShadow[slice], float4(world, 1));
      return lerp(1, UNITY_SAMPLE_SHADOW(_AdditionalLightsShadowmapTexture, (at.xyz / at.w)), settings.x);
    }

    bool reaches(int index) {
      if (!_CLUSTER_LIGHT_LOOP) return index < _AdditionalLightsCount.x;
      int bit = index - _FPParams0.w;
      uint4 bin = asuint(urp_ZBins[0]);
      bool inRange = bit >= int(bin.x & 0xFFFF) && bit <= int(bin.x >> 16);
      return bit < 0 || (inRange && ((bin.z & asuint(urp_Tiles[0].x)) >> bit & 1));
    }

    float3 sumOfLights(float3 world) {
      float3 sum = 0;
      [loop] for (int index = 0; index < 16; index++) {
        float4 position = _AdditionalLightsPosition[index], fade = _AdditionalLightsAttenuation[index];
        float3 toLight = normalize(position.xyz - world * position.w);
        float cone = saturate(dot(_AdditionalLightsSpotDir[index].xyz, toLight) * fade.z + fade.w);
        if (reaches(index)) sum += _AdditionalLightsColor[index].rgb * cone * unshadowed(index, world, -toLight);
      }
      return sum;
    })",
          .passState = R"(Tags { "LightMode" = "UniversalForward" })"};
}

/// It shines from the upper left at the quad's centre.
Light urpLamp(Light::Type type, const Float4& color) {
  return {.type = type,
          .color = color,
          .position = {-1.4F, 1, -1},
          .rotation = {30.2F, 54.5F, 0},
          .shadows = Light::Shadows::Hard,
          .shadowStrength = 0.75F};
}

SceneObject ballAt(const Float3& position) {
  return {.transform = {.position = position, .scale = {0.3F, 0.3F, 0.3F}},
          .shader = std::string(kLitShader)};
}

std::string fullScreenPass(std::string_view result) {
  return test::passWith(fmt::format(R"(
    Texture2D _BlitTexture, _CameraDepthTexture, _CameraNormalsTexture;
    SamplerState sampler_PointClamp;
    float4 _BlitScaleBias, _RTHandleScale;
    float4x4 unity_MatrixInvVP;
    float4 vert(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {{
      float2 corner = float2(id & 2, (id << 1) & 2);
      uv = corner * _BlitScaleBias.xy + _BlitScaleBias.zw;
    #if UNITY_UV_STARTS_AT_TOP
      uv.y = 1 - uv.y;
    #endif
      return float4(corner * 2 - 1, 0.5, 1);
    }}
    #define READ(texture) texture.Sample(sampler_PointClamp, uv * _RTHandleScale.xy)
    float distanceFromEye(float depth) {{
    #if !UNITY_REVERSED_Z
      depth = depth * 2 - 1;
    #endif
      float4 world = mul(unity_MatrixInvVP, float4(0, 0, depth, 1));
      return distance(world.xyz / world.w, _WorldSpaceCameraPos);
    }}
    float4 frag(float2 uv : TEXCOORD0) : SV_Target {{ return float4({}, 1); }})",
                                    result),
                        "Cull Off ZTest Always");
}

}  // namespace

TEST_CASE("an object knows its bounds in the world") {
  Scene scene = test::bareScene();
  scene.subject.transform = {.position = {0.1F, 0, 0}, .rotation = {0, 0, 90}, .scale = {0.8F, 0.4F, 1}};
  test::checkCentre({.result = "float3(unity_RendererBounds_Max.xy, -unity_RendererBounds_Min.x)",
                     .code = "float4 unity_RendererBounds_Min, unity_RendererBounds_Max;"},
                    scene, {0.3F, 0.4F, 0.1F});
}

TEST_CASE("each kind of additional light reaches a URP pass, in Forward and Forward+") {
  Scene scene = test::bareScene();
  scene.forwardPlus = GENERATE(false, true);
  const float marker = scene.forwardPlus ? 0.5F : 0;
  scene.lights = {{}};
  test::checkCentre(universalProbe(), scene, {0, 0, marker});
  scene.lights = {urpLamp(Light::Type::Point, {0.8F, 0, 0, 1}),
                  urpLamp(Light::Type::Spot, {0, 0.6F, 0, 1}),
                  {},
                  {.color = {0, 0, 0.2F, 1}}};
  test::checkCentre(universalProbe(), scene, {0.8F, 0.6F, marker + 0.2F});
  scene.lights[1].rotation[1] += 40;
  test::checkCentre(universalProbe(), scene, {0.8F, 0, marker + 0.2F});
}

TEST_CASE("URP's point and spot lights cast shadows from one atlas") {
  Scene scene = test::bareScene();
  scene.lights = {urpLamp(Light::Type::Point, {0.8F, 0, 0, 1}), urpLamp(Light::Type::Spot, {0, 0.8F, 0, 1})};
  scene.lights[0].position = {0.6F, -1.6F, -1};
  scene.objects = {ballAt({0.3F, -0.8F, -0.5F})};
  test::checkCentre(universalProbe(), scene, {0.2F, 0.8F, 0});
  scene.objects = {ballAt({-0.7F, 0.5F, -0.5F})};
  test::checkCentre(universalProbe(), scene, {0.8F, 0.2F, 0});
  scene.subject.receivesShadows = false;
  test::checkCentre(universalProbe(), scene, {0.8F, 0.8F, 0});
}

TEST_CASE("Forward+ gives an object more lights than Forward, which says so") {
  Scene scene = test::bareScene();
  scene.lights.assign(10, {.type = Light::Type::Point, .color = {0.1F, 0, 0, 1}, .position = {0, 0, -1}});
  test::checkCentre(universalProbe(), scene, {0.8F, 0, 0});
  CHECK(test::drawSource(Backend::Gl, universalProbe().source(), scene).warnings.size() == 1);
  scene.forwardPlus = true;
  test::checkCentre(universalProbe(), scene, {1, 0, 0.5F});
  CHECK(test::drawSource(Backend::Gl, universalProbe().source(), scene).warnings.empty());
}

TEST_CASE("a full-screen pass gets the picture, the depth, the normals and the camera") {
  Scene scene = test::bareScene();
  scene.imageEffect = true;
  scene.ambient = {{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}};
  scene.lights = {{.color = {1, 0.5F, 0, 1}}};
  test::checkSourceCentre(fullScreenPass("1 - READ(_BlitTexture).rgb"), scene, {0.2F, 0.6F, 1});
  test::checkSourceCentre(
      fullScreenPass("distanceFromEye(READ(_CameraDepthTexture).r) / 4, -READ(_CameraNormalsTexture).zx"),
      scene, {0.75F, 1, 0});
}

}  // namespace shaderlabc::render
