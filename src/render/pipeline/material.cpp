#include "render/pipeline/material.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "project/property_keywords.h"
#include "render/pipeline/graph_inspector.h"
#include "render/scene/files.h"
#include "render/scene/image.h"
#include "shaderlabc/names.h"

namespace shaderlabc::render {
namespace {

size_t componentCount(const Property& property) {
  return property.type == Property::Type::Color || property.type == Property::Type::Vector ? 4 : 1;
}

std::vector<std::string_view> enumNames(const Property& property) {
  const auto found = std::ranges::find(property.attributes, "KeywordEnum", &PropertyAttribute::name);
  if (found == property.attributes.end()) return {};
  return {found->arguments.begin(), found->arguments.end()};
}

/// A word was read as a texture's path. For a [KeywordEnum] it names an option.
void convertEnumName(const Property& property, MaterialValue& value) {
  const auto* source = std::get_if<TextureSource>(&value);
  if (!source) return;
  const std::string_view word = std::string_view(source->name).substr(source->name.rfind('/') + 1);
  const std::vector<std::string_view> names = enumNames(property);
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return equalsIgnoringCase(name, word); });
  if (found != names.end()) value = Numbers{static_cast<double>(found - names.begin())};
}

/// What the property takes, if `value` is not that.
std::optional<std::string> misfit(const Property& property, const MaterialValue& value) {
  if (property.type == Property::Type::Texture) {
    if (std::holds_alternative<TextureSource>(value)) return std::nullopt;
    return "an image or the name of a texture";
  }
  const auto* numbers = std::get_if<Numbers>(&value);
  const size_t count = numbers ? numbers->size() : 0;
  if (property.type == Property::Type::Color) {
    if (count == 3 || count == 4) return std::nullopt;
    return "a colour: three or four numbers, or #RRGGBB";
  }
  if (count >= 1 && count <= componentCount(property)) return std::nullopt;
  if (property.type == Property::Type::Vector) return "up to four numbers";
  const std::vector<std::string_view> names = enumNames(property);
  return names.empty() ? "one number" : "one number, or " + listOfChoices(names);
}

/// The greatest number that names a value of T.
template <typename T>
constexpr float kGreatestSetting = kNames<T>.size() - 1;

}  // namespace

bool hasAttribute(const Property& property, std::string_view name) {
  return std::ranges::any_of(property.attributes, [&](const PropertyAttribute& attribute) {
    return equalsIgnoringCase(attribute.name, name);
  });
}

bool isNormalMap(const Property& property) {
  return hasAttribute(property, "Normal") || equalsIgnoringCase(property.defaultTexture, "bump");
}

Material::Material(const Manifest& manifest, const MaterialSettings& settings)
    : manifest_(&manifest), values_(settings.guessedValues) {
  for (const auto& [name, value] : settings.savedValues) adopt(name, value, true);
  for (const auto& [name, value] : settings.values) adopt(name, value, false);
  switchKeywords(settings);
  // A .mat file holds what the inspector did.
  if (settings.savedKeywords) return;
  InspectorResult inspected = runGraphInspector(manifest, *this);
  for (const auto& [name, number] : inspected.values) values_.try_emplace(name, Numbers{number});
  keywords_.merge(inspected.keywords);
}

void Material::adopt(const std::string& name, MaterialValue value, bool saved) {
  if (const Property* declared = property(name)) {
    convertEnumName(*declared, value);
    if (const std::optional<std::string> expected = misfit(*declared, value)) {
      if (saved) return;
      throw SceneError(fmt::format("the property '{}' takes {}", name, *expected));
    }
  } else if (saved && !name.ends_with("_ST")) {
    // A .mat file keeps the values of every shader that it has ever had.
    return;
  }
  values_[name] = std::move(value);
  if (!saved) typedNames_.insert(name);
}

void Material::switchKeywords(const MaterialSettings& settings) {
  keywords_ = settings.savedKeywords.value_or(KeywordNames());
  for (const Property& declared : manifest_->properties) {
    const std::vector<std::string> possible = project::keywordsOf(declared);
    const bool overridden = std::ranges::any_of(
        possible, [&](const auto& keyword) { return settings.keywords.contains(keyword); });
    if (settings.savedKeywords && !typedNames_.contains(declared.name) && !overridden) continue;
    for (const std::string& keyword : possible) keywords_.erase(keyword);
    if (overridden) continue;
    for (std::string& keyword : project::defaultKeywords(std::array{current(declared)}))
      keywords_.insert(std::move(keyword));
  }
  keywords_.insert(settings.keywords.begin(), settings.keywords.end());
}

const Property* Material::property(const std::string& name) const {
  const auto found = std::ranges::find(manifest_->properties, name, &Property::name);
  return found == manifest_->properties.end() ? nullptr : &*found;
}

const MaterialValue* Material::value(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

Property Material::current(const Property& property) const {
  Property result = property;
  if (const auto* given = std::get_if<Numbers>(value(property.name))) {
    result.value = {0, 0, 0, property.type == Property::Type::Color ? 1.0F : 0.0F};
    std::ranges::transform(*given, result.value.begin(),
                           [](double number) { return static_cast<float>(number); });
  }
  return result;
}

Numbers Material::numbers(const Property& property) const {
  const auto* given = std::get_if<Numbers>(value(property.name));
  // A float would lose the low bits of a large integer.
  if (given && property.type == Property::Type::Integer) return *given;
  Float4 numbers = current(property).value;
  const bool isSrgb = (property.type == Property::Type::Color && !hasAttribute(property, "HDR")) ||
                      hasAttribute(property, "Gamma");
  if (isSrgb && manifest_->linearColorSpace) numbers = srgbToLinear(numbers);
  return {numbers.begin(), numbers.begin() + componentCount(property)};
}

std::optional<TextureSource> Material::texture(const std::string& name) const {
  const auto* given = std::get_if<TextureSource>(value(name));
  if (!given) return std::nullopt;
  TextureSource source = *given;
  const Property* declared = property(name);
  if (!source.linear && declared && isNormalMap(*declared)) source.linear = true;
  return source;
}

template <typename T>
void Material::resolveSetting(Setting<T>& setting) const {
  if (setting.property.empty()) return;
  // As in Unity, a name that nothing sets is 0.
  float number = 0;
  if (const Property* declared = property(setting.property)) {
    number = current(*declared).value[0];
  } else if (const auto* given = std::get_if<Numbers>(value(setting.property))) {
    number = static_cast<float>(given->front());
  }
  if constexpr (std::is_enum_v<T>) {
    setting.value = static_cast<T>(static_cast<int>(std::clamp(number, 0.0F, kGreatestSetting<T>)));
  } else if constexpr (std::is_same_v<T, int>) {
    setting.value = static_cast<int>(std::clamp(number, 0.0F, 255.0F));
  } else {
    setting.value = static_cast<T>(number);
  }
}

RenderState Material::resolve(const RenderState& state) const {
  RenderState result = state;
  const auto each = [this](auto&... settings) { (resolveSetting(settings), ...); };
  const auto eachOfBlend = [&](BlendState& blend) {
    each(blend.sourceColor, blend.destinationColor, blend.sourceAlpha, blend.destinationAlpha,
         blend.colorOperation, blend.alphaOperation, blend.colorMask);
  };
  each(result.cull, result.zWrite, result.zTest, result.zClip, result.offsetFactor, result.offsetUnits,
       result.alphaToMask, result.conservative);
  eachOfBlend(result.blend);
  for (auto& [target, blend] : result.targetBlend) eachOfBlend(blend);
  each(result.stencil.reference, result.stencil.readMask, result.stencil.writeMask);
  for (StencilFace* face : {&result.stencil.front, &result.stencil.back}) {
    each(face->comparison, face->pass, face->fail, face->depthFail);
  }
  return result;
}

void Material::checkNames(const std::set<std::string>& programNames) const {
  for (const std::string& name : typedNames_) {
    const bool isTiling = name.ends_with("_ST") && property(name.substr(0, name.size() - 3));
    if (property(name) || isTiling || programNames.contains(name)) continue;
    std::vector<std::string_view> known(programNames.begin(), programNames.end());
    for (const Property& declared : manifest_->properties) known.emplace_back(declared.name);
    throw SceneError(
        fmt::format("'{}' is neither a property of \"{}\" nor a uniform that its programs read{}", name,
                    manifest_->name, spellingHint(name, known)));
  }
}

}  // namespace shaderlabc::render
