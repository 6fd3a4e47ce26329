#include "nodes/stage.h"

#include <fmt/format.h>

#include <bit>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <span>

#include "render/backends/backends.h"
#include "render/pipeline/shader.h"

namespace shaderlabc::test::stage {
namespace {

using render::Float4;

Float4 floats(const dvec4& value) {
  const glm::vec4 single(value);
  return {single.x, single.y, single.z, single.w};
}

render::Mesh triangle() {
  render::Mesh mesh{.indices = {0, 1, 2}};
  for (const dvec2 offset : {dvec2(-16, -8), dvec2(0, 16), dvec2(16, -8)}) {
    const auto add = [&](const std::string& name, const dvec4& value) {
      mesh.attributes[name].push_back(floats(value));
    };
    add("POSITION0", glm::inverse(kModel) * dvec4(worldPositionAt(kPixel + offset), 1));
    add("NORMAL0", {kNormal, 0});
    add("TANGENT0", {kTangent, kTangentSign});
    add("COLOR0", kColor);
    for (const char* name : {"BLENDWEIGHT0", "BLENDWEIGHTS0"}) add(name, {kBoneWeights, 0, 0});
    add("BLENDINDICES0", {2, 0, 1, 1});
    add("TEXCOORD0", kUv + dvec4(offset * kUvStep, 0, 0));
    for (size_t index = 0; index < kFurtherUvs.size(); ++index)
      add(fmt::format("TEXCOORD{}", index + 1), kFurtherUvs[index]);
  }
  return mesh;
}

render::Texture patterned(TextureDimension dimension) {
  const bool isCube = dimension == TextureDimension::Cube;
  const bool isSolid = dimension == TextureDimension::Tex3D;
  const glm::uvec3 size(isCube ? dvec2(4) : kTextureSize, isCube                                 ? 6
                                                          : dimension == TextureDimension::Tex2D ? 1
                                                                                                 : 4);
  render::Texture texture{dimension, render::Format::Rgba32Float, size.x, size.y, size.z};
  texture.sampler.filter = render::Filter::Trilinear;
  for (unsigned level = 0; level < 3; ++level) {
    const glm::uvec3 own(size.x >> level, size.y >> level, isSolid ? size.z >> level : size.z);
    std::vector<Float4>& texels = texture.levels.emplace_back();
    for (unsigned index = 0; index < own.x * own.y * own.z; ++index) {
      const glm::uvec3 cell(index % own.x, index / own.x % own.y, index / own.x / own.y);
      const dvec3 centre = (dvec3(cell) + 0.5) / dvec3(own);
      texels.push_back(
          floats(texelAt({isCube ? dvec2(0.5) : dvec2(centre), isSolid ? centre.z : cell.z}, level)));
    }
  }
  return texture;
}

void setEngineValues(render::Parameters& parameters, const Setup& setup) {
  const auto set = [&](const std::string& name, const dvec4& value) {
    parameters.uniforms[name].numbers = Vector(value);
  };
  const auto setBoth = [&](const char* name, const char* inverseName, const dmat4& matrix) {
    for (const auto& [key, value] : {std::pair(name, matrix), {inverseName, glm::inverse(matrix)}})
      parameters.uniforms[key] = {render::UniformValue::Matrix,
                                  {glm::value_ptr(value), glm::value_ptr(value) + 16}};
  };
  setBoth("unity_ObjectToWorld", "unity_WorldToObject", kModel);
  setBoth("unity_MatrixV", "unity_MatrixInvV", kView);
  setBoth("glstate_matrix_projection", "unity_MatrixInvP", kProjection);
  setBoth("unity_MatrixVP", "unity_MatrixInvVP", kProjection * kView);
  set("unity_WorldTransformParams", dvec4(1));
  set("unity_RendererBounds_Min", {kBoundsMin, 0});
  set("unity_RendererBounds_Max", {kBoundsMax, 0});
  set("_WorldSpaceCameraPos", {kCameraPosition, 1});
  set("_ProjectionParams", {-1, kNear, kFar, 1 / kFar});
  // Its last two say nothing of an orthographic camera.
  const dvec2 toFraction(kFar / kNear - 1, 1);
  set("_ZBufferParams", {toFraction, setup.isUnusual ? dvec2(1) : toFraction / kFar});
  set("unity_OrthoParams", {7, 5, 0, setup.isUnusual ? 1 : 0});
  set("unity_StereoEyeIndex", dvec4(1));
  set("unity_InstanceID", dvec4(5));
  for (const char* name : {"_ScreenParams", "_ScaledScreenParams"}) set(name, {kScreen, 1.0 + 1.0 / kScreen});
  set("_ScreenSize", {kScreen, 1.0 / kScreen});
  set("_RTHandleScale", dvec4(1));
  set("_GlobalMipBias", {0, 1, 0, 0});
  set("_TimeParameters", {kTime, std::sin(kTime), std::cos(kTime), 0});
  set("unity_DeltaTime", {0.02, 50, 0.025, 40});
  set("unity_AmbientSky", {kSky, 1});
  set("unity_AmbientEquator", {kEquator, 1});
  set("unity_AmbientGround", {kGround, 1});
  for (int channel = 0; channel < 3; ++channel)
    set(fmt::format("unity_SHA{}", "rgb"[channel]), kProbe[channel]);
  set("unity_SpecCube0_HDR", {1, 1, 0, 0});
  set("_MainLightPosition", {kToLight, 0});
  set("unity_FogColor", kFogColor);
  set("unity_FogParams", dvec4(0, 0, -1, kFogEnd) / (kFogEnd - kFogStart));
  set("_Infinite", dvec4(-std::numeric_limits<double>::infinity()));
  set("_NotANumber", dvec4(std::numeric_limits<double>::quiet_NaN()));

  const auto append = [&](const char* buffer, const auto& matrix) {
    for (const double number : std::span(glm::value_ptr(matrix), sizeof matrix / sizeof(double)))
      parameters.buffers[buffer].push_back(std::bit_cast<uint32_t>(static_cast<float>(number)));
  };
  // The first entry of each belongs to another mesh.
  append("_SkinMatrices", kBones[1]);
  for (const glm::dmat4x3& bone : kBones) append("_SkinMatrices", bone);
  for (const double times : {9, 1, 2, 3}) append("_DeformedMeshData", kDeformed * times);
  for (const char* name : {"_SkinMatrixIndex", "_ComputeMeshIndex"})
    set(name, dvec4(std::bit_cast<float>(1U)));
}

}  // namespace

dvec3 worldPositionAt(dvec2 pixel) {
  const dvec2 slope = (pixel * 2.0 - kScreen) / kScreen.y * std::tan(kFieldOfView / 2);
  return kCameraToWorld * dvec4(slope * kDepth, kDepth, 1);
}

double rawDepthAt(double distance) { return (1 / distance - 1 / kFar) / (1 / kNear - 1 / kFar); }

dmat3 tangentFrame() {
  const dvec3 tangent = glm::normalize(dmat3(kModel) * kTangent);
  const dvec3 normal = glm::normalize(kNormal * glm::inverse(dmat3(kModel)));
  return {tangent, glm::cross(normal, tangent) * kTangentSign, normal};
}

dvec4 texelAt(dvec3 place, double level) {
  return dvec4(0.2, 0.6, 0.3, 0.9) + place.x * dvec4(0.5, -0.3, 0.1, -0.1) +
         place.y * dvec4(0.15, 0.2, 0.4, -0.2) + place.z * dvec4(0.01, 0.02, -0.03, -0.04) +
         level * dvec4(0.05, -0.04, 0.03, -0.02);
}

dvec3 unpackNormal(const dvec4& texel) {
  const dvec2 slope = dvec2(texel.r * texel.a, texel.g) * 2.0 - 1.0;
  return {slope, std::sqrt(1 - glm::dot(slope, slope))};
}

std::vector<dvec4> draw(const Result& result, const Bench& bench) {
  const size_t count = bench.expectations.size();
  const Pipeline& pipeline =
      result.manifest.subShaders.at(0).passes.at(0).variants.at(0).targets.at(Target::Spirv);
  const auto programs =
      std::make_shared<const render::ProgramSet>(render::programSetOf(result, pipeline, "the bench"));
  render::Frame frame;
  const auto parameters = std::make_shared<render::Parameters>();
  for (const Property& property : result.manifest.properties)
    parameters->uniforms[property.name].numbers = Vector(kMaterialValue);
  setEngineValues(*parameters, bench.setup);
  for (const auto& [stage, program] : programs->stages) {
    for (const auto& texture : program.reflection.textures) {
      parameters->textures[texture.name] = frame.add(patterned(texture.dimension));
      parameters->uniforms[texture.name + "_TexelSize"].numbers =
          Vector(dvec4(1.0 / kTextureSize, kTextureSize));
      parameters->uniforms[texture.name + "_ST"].numbers = Vector(kTiling);
    }
  }
  frame.readBack = {
      parameters->textures["_Results"] = frame.add(
          {.format = render::Format::Rgba32Float, .width = static_cast<uint32_t>(count), .writable = true})};
  const glm::uvec2 size(kScreen);
  render::RenderPass pass{.colors = {{frame.add({.width = size.x, .height = size.y})}}};
  const auto mesh = std::make_shared<const render::Mesh>(triangle());
  for (size_t index = 0; index < count; ++index) {
    const auto own = std::make_shared<render::Parameters>();
    own->uniforms["_Wanted"].numbers = {static_cast<double>(index)};
    pass.draws.push_back({.programs = programs,
                          .mesh = mesh,
                          .parameters = {own, parameters},
                          .invertWinding = !bench.setup.isUnusual});
    pass.draws.back().state.cull.value = CullMode::Off;
  }
  frame.steps.emplace_back(std::move(pass));

  // It is never closed, for drivers may unload first. The sine hashes need one known way of rounding.
  static render::Device* const device =
      render::openDevice(render::Backend::Vulkan, {.name = "llvmpipe"}).release();
  const std::vector<render::Pixels> pictures = device->execute(frame);
  std::vector<dvec4> values;
  for (const Float4& texel : pictures.at(0).texels) values.emplace_back(glm::make_vec4(texel.data()));
  return values;
}

}  // namespace shaderlabc::test::stage
