#include "rules/batching.h"

#include <algorithm>
#include <set>

#include "rules/diagnostics.h"
#include "target/engine_values.h"

namespace shaderlabc::rules {
namespace {

constexpr std::string_view kMaterialBuffer = "UnityPerMaterial";

bool isOfScriptablePipeline(const SubShader& subShader) {
  const auto valueOf = [](const Tags& tags, const std::string& key) {
    const auto found = tags.find(key);
    return found != tags.end() ? std::string_view(found->second) : "";
  };
  return !valueOf(subShader.tags, "RenderPipeline").empty() ||
         std::ranges::any_of(subShader.passes, [&](const Pass& pass) {
           return valueOf(pass.tags, "LightMode").starts_with("Universal");
         });
}

bool drawsObjects(const Usage* stage) {
  return std::ranges::any_of(stage->uniforms, [](const Usage::Uniform& uniform) {
    return uniform.name.text() == "unity_ObjectToWorld";
  });
}

std::set<std::string, std::less<>> materialUniforms(std::span<const Property> properties) {
  std::set<std::string, std::less<>> names;
  for (const Property& property : properties) {
    names.insert(property.name);
    if (property.type != Property::Type::Texture) continue;
    for (const char* suffix : target::kTextureCompanions) names.insert(property.name + suffix);
  }
  return names;
}

/// Once for each SubShader: the cure is the same for all of them.
void checkPlaces(std::span<const Property> properties, std::span<const Usage* const> stages,
                 Diagnostics& diagnostics) {
  const auto ofMaterial = materialUniforms(properties);
  for (const Usage* stage : stages) {
    for (const Usage::Uniform& uniform : stage->uniforms) {
      // The pipelines' views for debugging put these on either side.
      if (uniform.name.text().ends_with("_MipInfo") || uniform.name.text().ends_with("_StreamInfo")) continue;
      const bool isProperty = ofMaterial.contains(uniform.name.text());
      if (isProperty == (uniform.buffer.text() == kMaterialBuffer)) continue;
      Report& report = diagnostics.report(kBatcherProperty, uniform.location, uniform.name.text(),
                                          isProperty ? "is a property outside CBUFFER_START(UnityPerMaterial)"
                                                     : "is in UnityPerMaterial, but is no property");
      quoteUnity(report, isProperty
                             ? "Material property is found in another cbuffer than \"UnityPerMaterial\""
                             : "UnityPerMaterial var is not declared in shader property section");
      return;
    }
  }
}

void checkLayouts(std::span<const Usage* const> stages, Diagnostics& diagnostics) {
  const auto isSame = [](const Usage::Uniform& a, const Usage::Uniform& b) {
    return a.name == b.name && a.type == b.type;
  };
  const std::vector<Usage::Uniform>* first = nullptr;
  for (const Usage* stage : stages) {
    const auto buffer =
        std::ranges::find(stage->constantBuffers, Symbol(kMaterialBuffer), &Usage::ConstantBuffer::name);
    if (buffer == stage->constantBuffers.end()) continue;
    if (first == nullptr) first = &buffer->members;
    const auto [one, other] = std::ranges::mismatch(*first, buffer->members, isSame);
    if (one == first->end() && other == buffer->members.end()) continue;
    const Usage::Uniform& extra = first->size() > buffer->members.size() ? *one : *other;
    quoteUnity(diagnostics.report(kBatcherLayout, extra.location, extra.name.text()),
               "UnityPerMaterial CBuffer inconsistent size inside a SubShader");
    return;
  }
}

}  // namespace

bool checkBatching(const SubShader& subShader, std::span<const Property> properties,
                   std::span<const Usage* const> stages, Diagnostics& diagnostics) {
  if (!isOfScriptablePipeline(subShader) || std::ranges::none_of(stages, drawsObjects)) return false;
  checkPlaces(properties, stages, diagnostics);
  checkLayouts(stages, diagnostics);
  return true;
}

}  // namespace shaderlabc::rules
