#include "render/pipeline/engine_uniforms.h"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "base/split.h"
#include "render/scene/image.h"
#include "target/engine_values.h"

namespace shaderlabc::render {
namespace {

void setTime(Uniforms& uniforms, float time) {
  constexpr float kFrameRate = 60;
  const glm::vec4 angles = time * glm::vec4(0.125F, 0.25F, 0.5F, 1);
  uniforms.set("_Time", glm::vec4(time / 20, time, 2 * time, 3 * time));
  uniforms.set("_SinTime", glm::sin(angles));
  uniforms.set("_CosTime", glm::cos(angles));
  uniforms.set("_TimeParameters", glm::vec4(time, std::sin(time), std::cos(time), 0));
  uniforms.set("unity_DeltaTime", glm::vec4(1 / kFrameRate, kFrameRate, 1 / kFrameRate, kFrameRate));
}

/// Left, right, bottom, top, near and far, facing inwards.
std::array<glm::vec4, 6> clipPlanes(const View& camera) {
  const glm::mat4 rows = glm::transpose(camera.projection * camera.fromWorld());
  std::array<glm::vec4, 6> planes{};
  for (int i = 0; i < 6; ++i) {
    const glm::vec4 plane = rows[3] + rows[i / 2] * (i % 2 == 0 ? 1.0F : -1.0F);
    planes[i] = plane / glm::length(glm::vec3(plane));
  }
  return planes;
}

void setCamera(Uniforms& uniforms, const View& camera, Conventions conventions) {
  const float ratio = camera.farPlane / camera.nearPlane;
  const glm::vec2 depth = conventions.reversedZ ? glm::vec2(ratio - 1, 1) : glm::vec2(1 - ratio, ratio);
  uniforms.setForEyes("_WorldSpaceCameraPos", "unity_StereoWorldSpaceCameraPos",
                      glm::vec4(camera.position(), 1));
  uniforms.set("_ProjectionParams", glm::vec4(conventions.uvStartsAtTop ? -1 : 1, camera.nearPlane,
                                              camera.farPlane, 1 / camera.farPlane));
  uniforms.set("_ZBufferParams", glm::vec4(depth, depth / camera.farPlane));
  uniforms.set("unity_OrthoParams", glm::vec4(1 / camera.projection[0][0], 1 / camera.projection[1][1], 0,
                                              camera.isOrthographic()));
  uniforms.setForEyes("unity_CameraProjection", "unity_StereoCameraProjection", camera.projection);
  uniforms.setForEyes("unity_CameraInvProjection", "unity_StereoCameraInvProjection",
                      glm::inverse(camera.projection));
  // Unlike the view matrix, these two have z pointing forward.
  uniforms.setForEyes("unity_CameraToWorld", "unity_StereoCameraToWorld", camera.toWorld);
  uniforms.setForEyes("unity_WorldToCamera", "unity_StereoWorldToCamera", glm::inverse(camera.toWorld));
  uniforms.set("unity_CameraWorldClipPlanes", clipPlanes(camera));
}

void setScreen(Uniforms& uniforms, const glm::vec2& size) {
  uniforms.set("_ScreenParams", glm::vec4(size, 1.0F + 1.0F / size));
  uniforms.set("_ScaledScreenParams", glm::vec4(size, 1.0F + 1.0F / size));
  uniforms.set("_ScreenSize", glm::vec4(size, 1.0F / size));
}

/// Light from above fades linearly in y to the equator's colour, and so does light from below. A surface then
/// gets 1/4 + y/3 + 5/64 P2(y) of each difference, and P2(y) = 1/4 - 3/4 z^2 - 3/4 (x^2 - y^2) in Unity's
/// basis. The harmonics are linear in either colour space.
void setHarmonics(Uniforms& uniforms, const Ambient& ambient) {
  const glm::vec3 sky = toVector(srgbToLinear(ambient.sky));
  const glm::vec3 equator = toVector(srgbToLinear(ambient.equator));
  const glm::vec3 ground = toVector(srgbToLinear(ambient.ground));
  const glm::vec3 poles = sky + ground - 2.0F * equator;
  const glm::vec3 quadratic = poles * (5.0F / 64);
  const glm::vec3 constant = equator + (poles + quadratic) / 4.0F;
  for (int channel = 0; channel < 3; ++channel) {
    const char letter = "rgb"[channel];
    uniforms.set(std::string("unity_SHA") + letter,
                 glm::vec4(0, (sky - ground)[channel] / 3, 0, constant[channel]));
    uniforms.set(std::string("unity_SHB") + letter, glm::vec4(0, 0, -0.75F * quadratic[channel], 0));
  }
  uniforms.set("unity_SHC", glm::vec4(-0.75F * quadratic, 1));
}

void setAmbient(Uniforms& uniforms, const Ambient& ambient, const Platform& platform) {
  setHarmonics(uniforms, ambient);
  uniforms.set("unity_AmbientSky", platform.color(ambient.sky));
  uniforms.set("unity_AmbientEquator", platform.color(ambient.equator));
  uniforms.set("unity_AmbientGround", platform.color(ambient.ground));
  // UNITY_LIGHTMODEL_AMBIENT doubles it.
  uniforms.set("glstate_lightmodel_ambient", platform.color(ambient.sky) * 0.5F);
  uniforms.set("unity_IndirectSpecColor", platform.color(ambient.equator));
  uniforms.set("_GlossyEnvironmentColor", platform.color(ambient.equator));
  // A w of 1 gives the first reflection probe all the weight.
  uniforms.set("unity_SpecCube0_BoxMin", glm::vec4(-1e5F, -1e5F, -1e5F, 1));
  uniforms.set("unity_SpecCube0_BoxMax", glm::vec4(1e5F, 1e5F, 1e5F, 1));
}

void setFog(Uniforms& uniforms, const Fog& fog, const Platform& platform) {
  if (fog.mode == Fog::Mode::None) {
    uniforms.set("unity_FogParams", glm::vec4(0, 0, 0, 1));
    return;
  }
  constexpr float kLn2 = std::numbers::ln2_v<float>;
  const float span = fog.end - fog.start;
  uniforms.set("unity_FogColor", platform.color(fog.color));
  uniforms.set("unity_FogParams",
               glm::vec4(fog.density / std::sqrt(kLn2), fog.density / kLn2, -1 / span, fog.end / span));
}

/// What a renderer with no baked light, LOD group or sprite settings gives.
void setNeutralValues(Uniforms& uniforms) {
  for (const target::EngineValue& value : target::engineValues()) {
    if (!value.neutral.isConstant) continue;
    for (const std::string_view name : split(value.names, " "))
      uniforms.set(std::string(name), toVector(value.neutral.vector));
  }
  uniforms.set("unity_StereoScaleOffset", std::array{glm::vec4(1, 1, 0, 0), glm::vec4(1, 1, 0, 0)});
}

bool holdsUniform(const Reflection& reflection, std::string_view name) {
  const auto holds = [&](const std::vector<Uniform>& uniforms) {
    return std::ranges::count(uniforms, name, &Uniform::name) > 0;
  };
  return holds(reflection.uniforms) || std::ranges::any_of(reflection.blocks, holds, &UniformBlock::uniforms);
}

}  // namespace

void Uniforms::set(const std::string& name, float value) {
  parameters_.uniforms[name] = {UniformValue::Scalar, {value}};
}

void Uniforms::set(const std::string& name, const glm::vec4& value) { set(name, std::span(&value, 1)); }

void Uniforms::set(const std::string& name, const glm::mat4& value) {
  parameters_.uniforms[name] = toUniformValue(value);
}

void Uniforms::set(const std::string& name, std::span<const glm::vec4> values) {
  UniformValue array;
  for (const glm::vec4& value : values)
    array.numbers.insert(array.numbers.end(), {value.x, value.y, value.z, value.w});
  parameters_.uniforms[name] = std::move(array);
}

void Uniforms::set(const std::string& name, std::span<const glm::mat4> values) {
  UniformValue array{.shape = UniformValue::Matrix};
  for (const glm::mat4& value : values)
    array.numbers.insert(array.numbers.end(), glm::value_ptr(value), glm::value_ptr(value) + 16);
  parameters_.uniforms[name] = std::move(array);
}

UniformValue toUniformValue(const glm::mat4& matrix) {
  return {UniformValue::Matrix, {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16}};
}

glm::vec4 Platform::color(const Float4& srgb) const { return toVector(linear ? srgbToLinear(srgb) : srgb); }

SharedParameters frameUniforms(const Scene& scene, const View& camera, glm::uvec2 size,
                               const Platform& platform) {
  Uniforms uniforms;
  setTime(uniforms, scene.time);
  setCamera(uniforms, camera, platform.conventions);
  setScreen(uniforms, size);
  setAmbient(uniforms, scene.ambient, platform);
  setFog(uniforms, scene.fog, platform);
  setNeutralValues(uniforms);
  return uniforms.share();
}

SharedParameters cameraUniforms(const View& camera, glm::uvec2 size, Conventions conventions) {
  Uniforms uniforms;
  setCamera(uniforms, camera, conventions);
  setScreen(uniforms, size);
  return uniforms.share();
}

SharedParameters transformUniforms(const glm::mat4& toWorld, const View& view, Conventions conventions) {
  const glm::mat4 toView = view.fromWorld();
  const glm::mat4 projection = view.deviceProjection(conventions);
  Uniforms uniforms;
  uniforms.set("unity_ObjectToWorld", toWorld);
  uniforms.set("unity_WorldToObject", glm::inverse(toWorld));
  uniforms.set("unity_WorldTransformParams", glm::vec4(0, 0, 0, glm::determinant(toWorld) < 0 ? -1 : 1));
  uniforms.setForEyes("unity_MatrixV", "unity_StereoMatrixV", toView);
  uniforms.setForEyes("unity_MatrixInvV", "unity_StereoMatrixInvV", glm::inverse(toView));
  uniforms.setForEyes("glstate_matrix_projection", "unity_StereoMatrixP", projection);
  uniforms.setForEyes("unity_MatrixInvP", "unity_StereoMatrixInvP", glm::inverse(projection));
  uniforms.setForEyes("unity_MatrixVP", "unity_StereoMatrixVP", projection * toView);
  uniforms.setForEyes("unity_MatrixInvVP", "unity_StereoMatrixInvVP", glm::inverse(projection * toView));
  uniforms.set("glstate_matrix_transpose_modelview0", glm::transpose(toView * toWorld));
  // The headers of Unity 5 read these.
  uniforms.set("glstate_matrix_mvp", projection * toView * toWorld);
  uniforms.set("glstate_matrix_modelview0", toView * toWorld);
  uniforms.set("glstate_matrix_invtrans_modelview0", glm::transpose(glm::inverse(toView * toWorld)));
  return uniforms.share();
}

bool projectsVertices(const ProgramSet& programs) {
  return std::ranges::any_of(programs.stages, [&](const auto& stage) {
    const Reflection& uses = stage.second.reflection;
    return stage.first != Stage::Fragment &&
           (holdsUniform(uses, "unity_MatrixVP") || holdsUniform(uses, "glstate_matrix_projection") ||
            holdsUniform(uses, "glstate_matrix_mvp") || holdsUniform(uses, "unity_StereoMatrixVP") ||
            holdsUniform(uses, "unity_StereoMatrixP"));
  });
}

bool readsUniform(const ProgramSet& programs, std::string_view name) {
  return std::ranges::any_of(programs.stages,
                             [&](const auto& stage) { return holdsUniform(stage.second.reflection, name); });
}

const char* fogKeyword(const Fog& fog) {
  return std::array<const char*, 4>{nullptr, "FOG_LINEAR", "FOG_EXP",
                                    "FOG_EXP2"}[static_cast<size_t>(fog.mode)];
}

}  // namespace shaderlabc::render
