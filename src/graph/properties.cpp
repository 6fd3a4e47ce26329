#include "graph/properties.h"

#include <algorithm>
#include <cmath>

#include "graph/diagnostics.h"
#include "graph/names.h"
#include "graph/table.h"

namespace shaderlabc::graph {
namespace {

/// As hlslDeclarationOverride numbers them.
enum class Declared : uint8_t { Nowhere, Globally, PerMaterial, PerInstance };

constexpr int kPredefinedKeyword = 2;

std::string_view referenceOf(const Input& input) {
  return checkedIdentifier(input.reference, fmt::format("the reference name of '{}'", plainText(input.label)),
                           input.location);
}

Facts factsOf(const Input& input) {
  return {{&input.fields}, fmt::format("'{}'", plainText(input.label)), input.location};
}

bool isExposed(const Input& input) { return input.fields.flag("m_GeneratePropertyBlock", true); }

Declared declarationOf(const Input& property, Type type) {
  const int chosen = property.fields.integer("hlslDeclarationOverride");
  if (!type.isTexture() && property.fields.flag("overrideHLSLDeclaration") && chosen >= 0 && chosen <= 3)
    return static_cast<Declared>(chosen);
  return isExposed(property) && type.kind != Type::Kind::Matrix ? Declared::PerMaterial : Declared::Globally;
}

/// The words that ShaderLab's attributes take, without anything that could end one.
std::string attributeText(std::string_view text, std::string_view others = " .") {
  std::string kept(text);
  std::erase_if(kept,
                [&](char c) { return !isNameCharacter(c) && others.find(c) == std::string_view::npos; });
  return kept;
}

std::string textureLine(std::string_view name, std::string_view label, Type type, const Object& holder) {
  using enum Type::Kind;
  const Facts facts{{&holder.fields}, fmt::format("the texture '{}'", name), holder.location};
  const char* form = type.kind == Texture2D
                         ? R"(2D) = "{m_DefaultType|white|black|grey|bump|linearGrey|red}")"
                     : type.kind == Texture3D ? R"(3D) = "white")"
                     : type.kind == Cubemap   ? R"(Cube) = "")"
                                              : R"(2DArray) = "")";
  return fmt::format(
      "{}{}{}(\"{}\", {} {{}}\n", holder.fields.flag("useTilingAndOffset") ? "" : "[NoScaleOffset] ",
      facts.integer("m_DefaultType") == 3 ? "[Normal] " : "", name, label, substitute(form, facts));
}

std::string enumAttribute(const Fields& fields) {
  std::vector<std::string> words;
  const int kind = fields.integer("m_EnumType");
  const std::vector<std::string_view> values = fields.list("m_EnumValues");
  size_t index = 0;
  for (const std::string_view name : fields.list("m_EnumNames")) {
    words.push_back(attributeText(name));
    if (kind == 0) words.push_back(fmt::to_string(index < values.size() ? integerIn(values[index]) : 0));
    ++index;
  }
  if (kind == 1) words = {attributeText(fields.text("m_CSharpEnumString"))};
  return fmt::format("[{}({})] ", kind == 2 ? "KeywordEnum" : "Enum", join(words, ", "));
}

std::string propertyLine(const Input& property) {
  const Type type = typeOfProperty(property);
  if (!isExposed(property) || (!type.isNumbers() && !type.isTexture())) return {};
  const Fields& fields = property.fields;
  std::string line;
  for (const auto& [key, attribute] : {std::pair("m_Hidden", "HideInInspector"),
                                       {"m_PerRendererData", "PerRendererData"},
                                       {"isMainTexture", "MainTexture"},
                                       {"isMainColor", "MainColor"},
                                       {"m_ColorMode", "HDR"}}) {
    if (fields.flag(key)) line += fmt::format("[{}] ", attribute);
  }
  const std::vector<std::string_view> arguments = fields.list("m_customAttributes", "value");
  for (size_t index = 0; const std::string_view name : fields.list("m_customAttributes", "name")) {
    const std::string argument = attributeText(arguments[index++], " .,-");
    if (!alphanumeric(name).empty())
      line += fmt::format("[{}{}] ", attributeText(name, ""), argument.empty() ? "" : "(" + argument + ")");
  }
  if (!fields.flag("m_Modifiable", true)) line += "[NonModifiableTextureData] ";
  const std::string label = plainText(property.label);
  if (type.isTexture()) return line + textureLine(referenceOf(property), label, type, property);

  std::string kind = property.type == "ColorShaderProperty" ? "Color" : "Vector";
  std::string value =
      storedValue(fields, {Type::Kind::Vector, 4}, false).code.substr(std::string_view("float4").size());
  if (type.width == 1) {
    const int mode = fields.integer("m_FloatType");
    if (type.kind == Type::Kind::Boolean) line += "[ToggleUI] ";
    if (mode == 3) line += enumAttribute(fields);
    const int slider = mode == 1 ? fields.integer("m_SliderType") : 0;
    if (slider == 1) line += fmt::format("[PowerSlider({})] ", shortNumber(fields.number("m_SliderPower")));
    if (slider == 2) line += "[IntRange] ";
    kind = mode == 1   ? fmt::format("Range({}, {})", shortNumber(fields.number("m_RangeValues.x")),
                                     shortNumber(fields.number("m_RangeValues.y")))
           : mode == 2 ? "Int"
                       : "Float";
    value = shortNumber(mode == 2 ? std::trunc(fields.number("m_Value")) : fields.number("m_Value"));
  }
  return fmt::format("{}{}(\"{}\", {}) = {}\n", line, referenceOf(property), label, kind, value);
}

std::string keywordLine(const Input& keyword) {
  const Fields& fields = keyword.fields;
  if (!isExposed(keyword) || !fields.flag("m_IsEditable", true) ||
      fields.integer("m_KeywordDefinition") == kPredefinedKeyword)
    return {};
  std::string_view name = referenceOf(keyword);
  std::string attribute = fmt::format("Toggle({})", name);
  if (isEnumKeyword(keyword)) {
    std::vector<std::string> labels;
    for (const std::string_view label : fields.list("m_Entries", "displayName"))
      labels.push_back(attributeText(label));
    attribute = fmt::format("KeywordEnum({})", join(labels, ", "));
  } else if (name.size() > 3 && name.ends_with("_ON")) {
    // A plain [Toggle] adds that ending to the property's name.
    name.remove_suffix(3);
    attribute = "Toggle";
  }
  return fmt::format("[{}] {}(\"{}\", Float) = {}\n", attribute, name, plainText(keyword.label),
                     fields.integer("m_Value"));
}

class Declarations {
 public:
  void addVariable(Declared place, std::string_view type, std::string_view name) {
    if (place == Declared::Nowhere || !names_.emplace(name).second) return;
    (place == Declared::Globally ? globals : buffer) += fmt::format("{} {};\n", type, name);
    if (place == Declared::PerInstance)
      instanced += fmt::format("UNITY_DOTS_INSTANCED_PROP({}, {})\n", type, name);
  }

  void addTexture(Declared place, Type type, std::string_view name, bool hasTiling) {
    using enum Type::Kind;
    if (!names_.emplace(name).second) return;
    const char* shape = type.kind == Texture2D   ? "2D"
                        : type.kind == Texture3D ? "3D"
                        : type.kind == Cubemap   ? "CUBE"
                                                 : "2D_ARRAY";
    globals += fmt::format("TEXTURE{0}({1});\nSAMPLER(sampler{1});\n", shape, name);
    if (type.kind == Texture2D) addVariable(place, "float4", fmt::format("{}_TexelSize", name));
    if (hasTiling) addVariable(place, "float4", fmt::format("{}_ST", name));
  }

  std::string buffer;
  std::string instanced;
  std::string globals;

 private:
  std::set<std::string, std::less<>> names_;
};

}  // namespace

std::string writePropertyBlock(const Graph& graph, const Contents& contents) {
  std::multimap<size_t, std::string> lines;
  const auto placeOf = [&](const Input& input) -> size_t {
    return std::ranges::find(graph.blackboard, input.id) - graph.blackboard.begin();
  };
  for (const Input& property : graph.properties) lines.emplace(placeOf(property), propertyLine(property));
  for (const Input& keyword : graph.keywords) lines.emplace(placeOf(keyword), keywordLine(keyword));

  std::string text;
  for (const auto& [place, line] : lines) text += line;
  for (const NodeTexture& texture : contents.textures()) {
    const std::string label =
        texture.type.kind == Type::Kind::Cubemap ? "Cubemap" : spell(texture.type, false).substr(5);
    text += "[NonModifiableTextureData] " + textureLine(texture.name, label, texture.type, *texture.holder);
  }
  for (const std::string_view name : contents.instanced())
    text += fmt::format("[HideInInspector] {0}(\"{0}\", Float) = 0\n", name);
  return text;
}

std::string writeDeclarations(const Graph& graph, const Contents& contents, int package) {
  Declarations declarations;
  for (const Input& property : graph.properties) {
    Type type = typeOfProperty(property);
    const Declared place = declarationOf(property, type);
    // A material sets only whole matrices.
    if (type.kind == Type::Kind::Matrix) type.width = 4;
    if (type.isTexture()) {
      declarations.addTexture(place, type, referenceOf(property), property.fields.flag("useTilingAndOffset"));
    } else if (type.isNumbers() || type.kind == Type::Kind::Matrix) {
      declarations.addVariable(place, spell(type, isHalfProperty(property, isHalfGraph(graph))),
                               referenceOf(property));
    }
  }
  for (const NodeTexture& texture : contents.textures())
    declarations.addTexture(Declared::PerMaterial, texture.type, texture.name, false);
  for (const std::string_view name : contents.instanced())
    declarations.addVariable(Declared::PerInstance, "float", name);

  std::string text = fmt::format("CBUFFER_START(UnityPerMaterial)\n{}{}CBUFFER_END\n\n", declarations.buffer,
                                 package >= 17 ? "UNITY_TEXTURE_STREAMING_DEBUG_VARS;\n" : "");
  if (!declarations.instanced.empty()) {
    text += fmt::format(
        "#if "
        "defined(UNITY_DOTS_INSTANCING_ENABLED)\nUNITY_DOTS_INSTANCING_START(MaterialPropertyMetadata)\n{}"
        "UNITY_DOTS_INSTANCING_END(MaterialPropertyMetadata)\n"
        "#define GRAPH_INSTANCED(type, name) UNITY_ACCESS_DOTS_INSTANCED_PROP{}(type, name)\n"
        "#else\n#define GRAPH_INSTANCED(type, name) name\n#endif\n\n",
        declarations.instanced, package >= 14 ? "_WITH_DEFAULT" : "");
  }
  for (const std::string& sampler : contents.samplers()) text += fmt::format("SAMPLER({});\n", sampler);
  return text + declarations.globals;
}

std::string writeKeywordPragmas(const Contents& contents) {
  std::string text;
  for (const Input* keyword : contents.keywords()) {
    if (keyword->fields.integer("m_KeywordDefinition") == kPredefinedKeyword) continue;
    const int stages = keyword->fields.integer("m_KeywordStages");
    text += fmt::format(
        "#pragma {}{} {}{}\n",
        substitute(
            "{m_KeywordDefinition|shader_feature|multi_compile||dynamic_branch}{m_KeywordScope|_local|}",
            factsOf(*keyword)),
        stages == 1   ? "_vertex"
        : stages == 2 ? "_fragment"
                      : "",
        isEnumKeyword(*keyword) ? "" : "_ ", join(macrosOf(*keyword), " "));
  }
  return text;
}

Type typeOfProperty(const Input& property) {
  if (const std::optional<Type> type = typeOf(property); type && type->width > 0) return *type;
  throw Fault(kUnknownNode, property.location, fmt::format("the property '{}'", plainText(property.label)),
              fmt::format("its class is {}", plainText(property.fullType)));
}

Value readProperty(const Input& property, bool isHalf) {
  const Type type = typeOfProperty(property);
  if (type.kind == Type::Kind::Gradient) return storedValue(property.fields, type, isHalf);
  if (type.kind == Type::Kind::Sampler)
    return {fmt::format("UnityBuildSamplerStateStruct({})", samplerName(property)), type, isHalf};
  std::string code(referenceOf(property));
  if (type.isTexture())
    return {readTexture(code, type, property.fields.flag("useTilingAndOffset")).code, type, isHalf};

  const Type declared = type.kind == Type::Kind::Matrix ? Type{type.kind, 4} : type;
  if (declarationOf(property, type) == Declared::PerInstance)
    code = fmt::format("GRAPH_INSTANCED({}, {})", spell(declared, isHalf), code);
  // Unity passes an HDR colour as it is, which is linear. The even versions of the property overlook that.
  if (property.fields.flag("m_ColorMode") && property.version % 2 == 1)
    code = fmt::format("Graph_FromLinear({})", code);
  return *convert({code, declared, isHalf}, type);
}

Value readTexture(std::string_view name, Type type, bool hasTiling) {
  const bool isUnscaled = type.kind == Type::Kind::Texture2D && !hasTiling;
  return {fmt::format("UnityBuild{}Struct{}({})", spell(type, false).substr(5), isUnscaled ? "NoScale" : "",
                      name),
          type};
}

bool isHalfProperty(const Input& property, bool inHalfGraph) {
  const int precision = property.fields.integer("m_Precision");
  return precision == 2 || (precision != 1 && inHalfGraph);
}

bool isHalfGraph(const Graph& graph) {
  const Fields& fields = graph.data.fields;
  return fields.find("m_GraphPrecision") != nullptr ? fields.integer("m_GraphPrecision") == 2
                                                    : fields.flag("m_ConcretePrecision");
}

std::vector<std::string> macrosOf(const Input& keyword) {
  const std::string_view name = referenceOf(keyword);
  if (!isEnumKeyword(keyword)) return {std::string(name)};
  std::vector<std::string> macros;
  for (const std::string_view entry : keyword.fields.list("m_Entries", "referenceName")) {
    macros.push_back(fmt::format("{}_{}", name, entry));
    checkedIdentifier(macros.back(), "the name of a keyword", keyword.location);
  }
  if (macros.empty())
    throw Fault(kBadNode, keyword.location, fmt::format("the keyword '{}'", name), "has no entries");
  return macros;
}

bool isEnumKeyword(const Input& keyword) { return keyword.fields.flag("m_KeywordType"); }

bool isDynamicKeyword(const Input& keyword) { return keyword.fields.integer("m_KeywordDefinition") == 3; }

}  // namespace shaderlabc::graph
