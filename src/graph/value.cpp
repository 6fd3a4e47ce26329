#include "graph/value.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "graph/table.h"

namespace shaderlabc::graph {
namespace {

using enum Type::Kind;
using TypeName = std::pair<std::string_view, Type>;

constexpr auto kClassStems = std::to_array<TypeName>({
    {"Vector1", {Vector, 1}},       {"Vector2", {Vector, 2}},       {"Vector3", {Vector, 3}},
    {"Vector4", {Vector, 4}},       {"Boolean", {Boolean}},         {"Color", {Vector, 4}},
    {"ColorRGB", {Vector, 3}},      {"ColorRGBA", {Vector, 4}},     {"UV", {Vector, 2}},
    {"Position", {Vector, 3}},      {"Normal", {Vector, 3}},        {"Tangent", {Vector, 3}},
    {"Bitangent", {Vector, 3}},     {"ViewDirection", {Vector, 3}}, {"ScreenPosition", {Vector, 4}},
    {"VertexColor", {Vector, 4}},   {"DynamicVector", {Vector, 0}}, {"DynamicValue", {Vector, 0}},
    {"DynamicMatrix", {Matrix, 0}}, {"Matrix2", {Matrix, 2}},       {"Matrix3", {Matrix, 3}},
    {"Matrix4", {Matrix, 4}},       {"Texture2D", {Texture2D}},     {"Texture2DArray", {Texture2DArray}},
    {"Texture3D", {Texture3D}},     {"Cubemap", {Cubemap}},         {"SamplerState", {Sampler}},
    {"Gradient", {Gradient}},
});

constexpr auto kTableWords = std::to_array<TypeName>({
    {"real", {Vector, 1}},
    {"real2", {Vector, 2}},
    {"real3", {Vector, 3}},
    {"real4", {Vector, 4}},
    {"realN", {Vector, 0}},
    {"real2x2", {Matrix, 2}},
    {"real3x3", {Matrix, 3}},
    {"real4x4", {Matrix, 4}},
    {"realNxN", {Matrix, 0}},
    {"boolean", {Boolean}},
    {"texture2D", {Texture2D}},
    {"texture2DArray", {Texture2DArray}},
    {"texture3D", {Texture3D}},
    {"cubemap", {Cubemap}},
    {"sampler", {Sampler}},
    {"gradient", {Gradient}},
});

std::optional<Type> lookUp(std::span<const TypeName> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &TypeName::first);
  return found != table.end() ? std::optional(found->second) : std::nullopt;
}

/// A value is saved as a scalar, a vector, a colour, or the first row of a matrix.
double storedComponent(const Fields& fields, int index) {
  for (const std::string& key : {fmt::format("m_Value.{}", "xyzw"[index]), fmt::format("m_Value.e0{}", index),
                                 fmt::format("m_Value.{}", "rgba"[index])}) {
    if (const std::string* value = fields.find(key)) return numberIn(*value);
  }
  return fields.number("m_Value");
}

/// A colour key is red, green, blue and time. An alpha key is alpha and time.
Value makeGradient(int mode, std::vector<std::array<double, 4>> colors,
                   std::vector<std::array<double, 2>> alphas) {
  constexpr size_t kKeys = 8;
  std::string code = fmt::format("NewGradient({}, {}, {}", mode, std::min(colors.size(), kKeys),
                                 std::min(alphas.size(), kKeys));
  const auto add = [&](auto& keys) {
    const size_t used = keys.size();
    keys.resize(kKeys);
    for (size_t index = 0; index < kKeys; ++index) {
      std::vector<std::string> numbers;
      for (const double number : keys[index]) numbers.push_back(shortNumber(number));
      code += index < used ? fmt::format(", float{}({})", numbers.size(), join(numbers, ", ")) : ", 0";
    }
  };
  add(colors);
  add(alphas);
  return {code + ")", {Gradient}};
}

Value storedGradient(const Fields& fields) {
  constexpr double kLastTime = 65535;
  const auto at = [&](std::string_view stem, int index, std::string_view member = "") {
    return fields.number(fmt::format("m_Value.{}{}{}", stem, index, member));
  };
  std::vector<std::array<double, 4>> colors;
  std::vector<std::array<double, 2>> alphas;
  for (int key = 0; key < 8; ++key) {
    if (key < fields.integer("m_Value.m_NumColorKeys"))
      colors.push_back(
          {at("key", key, ".r"), at("key", key, ".g"), at("key", key, ".b"), at("ctime", key) / kLastTime});
    if (key < fields.integer("m_Value.m_NumAlphaKeys"))
      alphas.push_back({at("key", key, ".a"), at("atime", key) / kLastTime});
  }
  return makeGradient(fields.integer("m_Value.m_Mode"), colors, alphas);
}

}  // namespace

bool isLiteral(std::string_view code) { return isDigit(code[0]) || code[0] == '-'; }

std::optional<Type> typeOf(const Object& object) {
  const std::string_view type = object.type;
  for (const std::string_view ending : {"InputMaterialSlot", "MaterialSlot", "ShaderProperty", "AssetNode"}) {
    if (type.ends_with(ending)) return lookUp(kClassStems, type.substr(0, type.size() - ending.size()));
  }
  return std::nullopt;
}

std::optional<Type> typeNamed(std::string_view word) { return lookUp(kTableWords, word); }

std::string spell(Type type, bool isHalf) {
  const std::string scalar = isHalf ? "half" : "float";
  switch (type.kind) {
    case Vector: return type.width == 1 ? scalar : fmt::format("{}{}", scalar, type.width);
    case Boolean: return isHalf ? "half" : "float";
    case Matrix: return fmt::format("{0}{1}x{1}", scalar, type.width);
    case Texture2D: return "UnityTexture2D";
    case Texture2DArray: return "UnityTexture2DArray";
    case Texture3D: return "UnityTexture3D";
    case Cubemap: return "UnityTextureCube";
    case Sampler: return "UnitySamplerState";
    case Gradient: return "Gradient";
  }
  return {};
}

std::string describe(Type type) {
  switch (type.kind) {
    case Vector: return type.width == 1 ? "a number" : "a vector";
    case Boolean: return "a Boolean";
    case Matrix: return type.width == 0 ? "a matrix" : fmt::format("a {0}x{0} matrix", type.width);
    case Texture2D: return "a 2D texture";
    case Texture2DArray: return "a texture array";
    case Texture3D: return "a 3D texture";
    case Cubemap: return "a cube map";
    case Sampler: return "a sampler state";
    case Gradient: return "a gradient";
  }
  return {};
}

std::optional<Value> convert(Value value, Type type) {
  const Type from = std::exchange(value.type, type);
  if (from == type) return value;
  const std::string spelt = spell(type, value.isHalf);
  if (from.kind == Matrix && type.kind == Matrix && from.width > type.width) {
    value.code = fmt::format("(({}){})", spelt, value.code);
    return value;
  }
  if (!from.isNumbers() || !type.isNumbers()) return std::nullopt;

  if (from.width > type.width) {
    value.code += std::string_view(".xyz").substr(0, type.width + 1);
  } else if (from.width == 1 && type.width > 1) {
    value.code = fmt::format(fmt::runtime(isLiteral(value.code) ? "({}).{}" : "{}.{}"), value.code,
                             std::string(type.width, 'x'));
  } else if (from.width < type.width) {
    value.code = fmt::format("{}({}{}{})", spelt, value.code, from.width == 2 ? ", 0" : "",
                             type.width == 4 ? ", 1" : "");
  }
  if (type.kind == Boolean) value.code = fmt::format("{}({} != 0)", spelt, value.code);
  return value;
}

Value storedValue(const Fields& fields, Type type, bool isHalf) {
  if (type.kind == Gradient) return storedGradient(fields);
  if (type.width == 1) return {floatLiteral(storedComponent(fields, 0)), type, isHalf};
  std::vector<std::string> numbers;
  for (int row = 0; row < type.width; ++row) {
    if (type.kind != Matrix) numbers.push_back(shortNumber(storedComponent(fields, row)));
    for (int column = 0; type.kind == Matrix && column < type.width; ++column)
      numbers.push_back(
          shortNumber(fields.number(fmt::format("m_Value.e{}{}", row, column), row == column ? 1 : 0)));
  }
  return {fmt::format("{}({})", spell(type, isHalf), join(numbers, ", ")), type, isHalf};
}

Value gradientOfNode(const Fields& fields) {
  const auto at = [&](std::string_view array, size_t index, char member) {
    return fields.number(fmt::format("{}.{}.{}", array, index, member));
  };
  constexpr std::string_view kColors = "m_SerializableColorKeys";
  constexpr std::string_view kAlphas = "m_SerializableAlphaKeys";
  std::vector<std::array<double, 4>> colors(fields.count(kColors));
  std::vector<std::array<double, 2>> alphas(fields.count(kAlphas));
  for (size_t key = 0; key < colors.size(); ++key)
    colors[key] = {at(kColors, key, 'x'), at(kColors, key, 'y'), at(kColors, key, 'z'),
                   at(kColors, key, 'w')};
  for (size_t key = 0; key < alphas.size(); ++key)
    alphas[key] = {at(kAlphas, key, 'x'), at(kAlphas, key, 'y')};
  return makeGradient(fields.integer("m_SerializableMode"), colors, alphas);
}

}  // namespace shaderlabc::graph
