#include "render/preview/guesses.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "base/text.h"
#include "render/pipeline/material.h"
#include "render/pipeline/seeds.h"
#include "target/engine_values.h"

namespace shaderlabc::render {
namespace {

bool mentions(const std::string& name, std::initializer_list<std::string_view> words) {
  const std::string lower = toLower(name);
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// Hands out choices in turn, so that two inputs of a shader differ.
template <typename T, size_t Count>
struct Rota {
  std::array<T, Count> choices;
  size_t taken = 0;

  const T& next() { return choices[taken++ % Count]; }
};

/// Nothing where the default shows more than a pattern would, and empty where any pattern will do.
std::optional<std::string_view> patternFor(const std::string& name, const Property* property,
                                           TextureDimension dimension) {
  const std::string words = property ? name + ' ' + property->label : name;
  if (dimension == TextureDimension::Cube || dimension == TextureDimension::CubeArray) return "landscape";
  if (dimension == TextureDimension::Tex3D) return "noise";
  if ((property && isNormalMap(*property)) || mentions(words, {"normal", "bump", "_nm", "nrm"}))
    return "ripples";
  if (mentions(words, {"decal"})) return "sprite";
  if (mentions(words, {"occlusion", "metal", "lightmap", "lut", "emissi", "alphatex"})) return std::nullopt;
  if (mentions(words, {"ramp", "gradient"}))
    return mentions(words, {"fire", "burn", "flame", "heat"}) ? "fire" : "ramp";
  if (mentions(words, {"noise", "dissolve", "height", "disp", "mask", "flow", "distort", "cloud", "foam",
                       "burn", "depth", "gloss", "rough", "spec", "parallax", "guide", "detail", "random"}))
    return "noise";
  // A texture that is black by default is mostly added to the picture, and would swamp it.
  if (property && equalsIgnoringCase(property->defaultTexture, "black")) return std::nullopt;
  return "";
}

bool isSwitch(const std::string& name) {
  return mentions(name, {"mode", "_use", "enable", "debug", "uvsec", "invert", "flip"});
}

bool isSurfaceOption(const Property& property) {
  return hasAttribute(property, "HideInInspector") &&
         mentions(property.name, {"surface", "blend", "alphaclip"});
}

bool isWorthGuessing(const Property& property, Guessing how) {
  // An inspector sets a graph's surface options.
  if (isSurfaceOption(property)) return false;
  if (how == Guessing::Blanks || isChoice(property) || isSwitch(property.name)) return false;
  if (how == Guessing::Zeros) {
    return isBlank(property) && !hasAttribute(property, "HideInInspector") &&
           !mentions(property.name, {"emissi", "metal", "offset"});
  }
  const Float4& value = property.value;
  if (property.type == Property::Type::Color) return value[0] == value[1] && value[1] == value[2];
  if (property.type == Property::Type::Range)
    return value[0] <= property.range[0] || value[0] >= property.range[1];
  return isBlank(property);
}

Numbers guessNumbers(const Property& property) {
  if (property.type == Property::Type::Range)
    return {
        std::lerp(std::max(property.range[0], 0.0F), property.range[1], property.range[1] > 5 ? 0.1F : 0.3F)};
  if (property.type == Property::Type::Vector) return {0.4, 0.3, 0.2, 0.5};
  return {property.type == Property::Type::Integer ? 2 : 0.4};
}

std::optional<CameraValue> guessCameraMatrix(const std::string& name) {
  if (mentions(name, {"frustum"})) return CameraValue::FrustumCorners;
  if (mentions(name, {"inv"}) && mentions(name, {"viewproj", "vp"}))
    return CameraValue::InverseViewProjection;
  if (mentions(name, {"cameratoworld", "camtoworld", "invview", "inverseview"})) return CameraValue::ToWorld;
  return std::nullopt;
}

Numbers repeatedFor(const Uniform& uniform, const Numbers& element) {
  Numbers numbers;
  for (uint32_t i = 0; i < std::max(uniform.arraySize, 1U); ++i)
    numbers.insert(numbers.end(), element.begin(), element.end());
  return numbers;
}

std::optional<MaterialValue> guessScriptValue(const std::string& name, const Uniform& uniform, Guessing how) {
  if (name.starts_with("unity_") || target::findEngineValue(name) != nullptr || name == "_TextureSampleAdd" ||
      name.starts_with("_UI") || name.starts_with("shaderlabc_") || isSwitch(name))
    return std::nullopt;
  if (uniform.rows > 1) {
    if (const auto matrix = guessCameraMatrix(name); matrix && uniform.arraySize == 0) return *matrix;
    return repeatedFor(uniform, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  }
  // Nothing tells their scale, so each way of guessing tries another.
  const double scale = how == Guessing::Zeros ? 1 : how == Guessing::Blanks ? 0.1 : 8;
  Numbers element{0.5 * scale, 0.4 * scale, 0.3 * scale, 0.6 * scale};
  if (uniform.scalar != ScalarType::Float || mentions(name, {"count", "iteration", "samples", "steps"}))
    element.assign(4, 4);
  if (mentions(name, {"color", "colour", "tint"})) element = {1, 0.6, 0.3, 1};
  if (mentions(name, {"resolution"})) element = {512, 512, 1, 1};
  if (mentions(name, {"blur"}) && mentions(name, {"offset"})) element.assign(4, 0.01);
  if (mentions(name, {"viewportscale"})) element.assign(4, 1);
  if (name == "_ClipRect") element = {-1e4, -1e4, 1e4, 1e4};
  element.resize(uniform.columns);
  return repeatedFor(uniform, element);
}

}  // namespace

std::map<std::string, MaterialValue> guessValues(const Manifest& manifest, const Usage& usage, Guessing how,
                                                 std::string_view colorTexture) {
  const Material material(manifest, {});
  std::map<std::string, MaterialValue> values;
  Rota<std::string_view, 4> patterns{{"checker", "sprite", "noise", "fire"}};
  if (colorTexture == "sprite" && !usage.names.contains("_MainTex")) patterns.taken = 1;
  for (const char* name : {"_MainTex", "_BaseMap"}) {
    if (usage.unsetTextures.contains(name)) values[name] = TextureSource{.name = std::string(colorTexture)};
    if (usage.names.contains(name) && colorTexture != "sprite") patterns.taken = 1;
  }
  for (const auto& [name, dimension] : usage.unsetTextures) {
    if (name.starts_with("unity_") || name.starts_with("urp_") || values.contains(name)) continue;
    const std::optional<std::string_view> pattern = patternFor(name, material.property(name), dimension);
    if (!pattern && how != Guessing::Everything) continue;
    values[name] =
        TextureSource{.name = std::string(pattern && !pattern->empty() ? *pattern : patterns.next())};
  }

  Rota<Numbers, 3> colors{{{{0.85, 0.35, 0.1, 1}, {0.1, 0.45, 0.9, 1}, {0.3, 0.8, 0.3, 1}}}};
  for (const auto& [name, uniform] : usage.unsetUniforms) {
    const Property* property = material.property(name);
    if (!property) {
      if (std::optional<MaterialValue> value = guessScriptValue(name, uniform, how))
        values[name] = *std::move(value);
    } else if (isWorthGuessing(*property, how)) {
      values[name] = property->type == Property::Type::Color ? colors.next() : guessNumbers(*property);
    } else if (how == Guessing::Everything && property->type == Property::Type::Color &&
               property->value[3] == 0) {
      // Shader Graph's colours start with no alpha, and their authors set it in the material.
      values[name] = Numbers{property->value[0], property->value[1], property->value[2], 1};
    }
  }
  return values;
}

}  // namespace shaderlabc::render
