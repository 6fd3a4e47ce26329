#include "driver/parameters.h"

#include <algorithm>

#include "target/engine_values.h"

namespace shaderlabc::driver {
namespace {

using ParameterShape = ParameterUses::Shape;

/// An instanced property is "PropsArray[0]._Color", and the engine's are
/// "unity_Builtins0Array[0].unity_LODFadeArray".
std::string_view plainName(std::string_view name) {
  const size_t element = name.find("].");
  if (element == std::string_view::npos || name.find("Array[") > element) return name;
  name.remove_prefix(element + 2);
  return name.starts_with("unity_") && name.ends_with("Array") ? name.substr(0, name.rfind("Array")) : name;
}

std::vector<float> numbersOf(ParameterShape shape, std::array<float, 4> vector, bool isIdentity = false) {
  if (shape != ParameterShape::Matrix)
    return {vector.begin(), vector.begin() + (shape == ParameterShape::Scalar ? 1 : 4)};
  std::vector<float> matrix(16);
  for (size_t diagonal = 0; diagonal < 4 && isIdentity; ++diagonal) matrix[5 * diagonal] = 1;
  return matrix;
}

/// Unity sets these beside each texture.
std::array<float, 4> companionValue(std::string_view ending) {
  return ending == "_TexelSize" ? std::array<float, 4>{1, 1, 1, 1} : std::array<float, 4>{1, 1, 0, 0};
}

bool isGrabbed(std::string_view name, const Manifest& manifest) {
  return std::ranges::any_of(manifest.subShaders, [&](const SubShader& subShader) {
    return std::ranges::count(subShader.passes, name, &Pass::grabTexture) > 0;
  });
}

using PropertiesByName = std::unordered_map<std::string_view, const Property*>;

Parameter describeParameter(const std::string& name, ParameterShape shape, const Manifest& manifest,
                            const PropertiesByName& properties) {
  const std::string_view plain = plainName(name);
  const bool isTexture = shape == ParameterShape::Texture;
  Parameter parameter{name};
  const auto withValue = [&](std::array<float, 4> vector, std::string_view texture, bool isIdentity = false) {
    if (isTexture) parameter.texture = texture.empty() ? "gray" : texture;
    if (!isTexture) parameter.value = numbersOf(shape, vector, isIdentity);
    return parameter;
  };

  if (const auto property = properties.find(plain); property != properties.end())
    return withValue(property->second->value, property->second->defaultTexture);

  if (const target::EngineValue* known = target::findEngineValue(plain)) {
    parameter.owner = Parameter::Owner::Engine;
    return withValue(known->neutral.vector, known->neutral.texture,
                     known->neutral.kind == target::Neutral::Kind::Identity);
  }
  for (const std::string_view ending : target::kTextureCompanions) {
    if (isTexture || !plain.ends_with(ending)) continue;
    const std::string texture(plain.substr(0, plain.size() - ending.size()));
    parameter.owner = describeParameter(texture, ParameterShape::Texture, manifest, properties).owner;
    return withValue(companionValue(ending), {});
  }
  if (plain.starts_with("unity_") || plain.starts_with("urp_") || isGrabbed(plain, manifest))
    parameter.owner = Parameter::Owner::Engine;
  return withValue({}, {});
}

}  // namespace

void ParameterUses::add(const std::string& name, Shape shape) {
  Shape& known = shapes.try_emplace(name, shape).first->second;
  known = std::max(known, shape);
}

void ParameterUses::add(const Reflection& reflection) {
  const auto addUniforms = [this](std::span<const Uniform> uniforms) {
    for (const Uniform& uniform : uniforms)
      add(uniform.name, uniform.rows > 1      ? Shape::Matrix
                        : uniform.columns > 1 ? Shape::Vector
                                              : Shape::Scalar);
  };
  addUniforms(reflection.uniforms);
  for (const UniformBlock& block : reflection.blocks) addUniforms(block.uniforms);
  for (const TextureBinding& texture : reflection.textures) add(texture.name, Shape::Texture);
}

void ParameterUses::add(const ParameterUses& other) {
  for (const auto& [name, shape] : other.shapes) add(name, shape);
}

std::vector<Parameter> describeParameters(const ParameterUses& uses, const Manifest& manifest) {
  PropertiesByName properties;
  for (const Property& property : manifest.properties) properties.emplace(property.name, &property);
  std::vector<Parameter> parameters;
  parameters.reserve(uses.shapes.size());
  for (const auto& [name, shape] : uses.shapes)
    parameters.push_back(describeParameter(name, shape, manifest, properties));
  std::ranges::sort(parameters, {}, &Parameter::name);
  return parameters;
}

}  // namespace shaderlabc::driver
