#include "render/pipeline/graph_inspector.h"

#include <algorithm>
#include <array>

#include "render/pipeline/passes.h"

namespace shaderlabc::render {

InspectorResult runGraphInspector(const Manifest& manifest, const Material& material) {
  const std::string prefix = material.property("_BUILTIN_Surface") != nullptr ? "_BUILTIN_" : "_";
  if (manifest.subShaders.empty() || !isGraph(manifest.subShaders[0]) ||
      material.property(prefix + "ZWriteControl") == nullptr)
    return {};
  const auto option = [&](const char* name, int otherwise = 0) {
    const Property* property = material.property(prefix + name);
    const bool isNumber = property != nullptr && property->type != Property::Type::Texture;
    return isNumber ? static_cast<int>(std::clamp(material.numbers(*property)[0], 0.0, 3.0)) : otherwise;
  };
  enum Mode : uint8_t { kAlpha, kPremultiply, kAdditive, kMultiply };
  using enum BlendFactor;
  constexpr std::array kFactors{std::pair(SrcAlpha, OneMinusSrcAlpha), std::pair(One, OneMinusSrcAlpha),
                                std::pair(SrcAlpha, One), std::pair(DstColor, Zero)};
  const bool isTransparent = option("Surface") != 0;
  const int mode = option("Blend");
  const bool keepsSpecular =
      isTransparent && option("BlendModePreserveSpecular") != 0 && (mode == kAlpha || mode == kAdditive);
  // Since URP 14, which added this property, premultiplying is left to the graph.
  const bool premultiplies =
      isTransparent && mode == kPremultiply && material.property("_AlphaToMask") == nullptr;
  const auto [source, destination] = isTransparent ? kFactors.at(mode) : std::pair(One, Zero);
  const int depthControl = option("ZWriteControl");

  InspectorResult result{
      {{prefix + "SrcBlend", static_cast<double>(keepsSpecular ? One : source)},
       {prefix + "DstBlend", static_cast<double>(destination)},
       {prefix + "ZWrite", depthControl == 1 || (depthControl == 0 && !isTransparent) ? 1 : 0}}};
  for (const auto& [keyword, isOn] : {std::pair("SURFACE_TYPE_TRANSPARENT", isTransparent),
                                      {"ALPHATEST_ON", option("AlphaClip") != 0},
                                      {"ALPHAPREMULTIPLY_ON", keepsSpecular || premultiplies},
                                      {"ALPHAMODULATE_ON", isTransparent && mode == kMultiply},
                                      {"SPECULAR_SETUP", option("WorkflowMode", 1) == 0},
                                      {"RECEIVE_SHADOWS_OFF", option("ReceiveShadows", 1) == 0}}) {
    if (isOn) result.keywords.insert(prefix + keyword);
  }
  return result;
}

}  // namespace shaderlabc::render
