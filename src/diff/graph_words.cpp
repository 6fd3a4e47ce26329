#include "diff/graph_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/numbers.h"
#include "base/split.h"
#include "base/text.h"
#include "graph/value.h"

namespace shaderlabc::diff {
namespace {

// clang-format off
/// Links between objects, names that are compared by themselves, and what only the editor reads.
constexpr auto kStructuralKeys = std::to_array<std::string_view>({
    "m_Type", "m_ObjectId", "m_Guid", "m_GuidSerialized", "m_GroupGuidSerialized", "m_Name", "m_Slots",
    "m_SerializableSlots", "m_Nodes", "m_SerializableNodes", "m_Edges", "m_SerializableEdges", "m_Properties",
    "m_SerializedProperties", "m_Keywords", "m_SerializedKeywords", "m_Dropdowns", "m_CategoryData",
    "m_VertexContext", "m_FragmentContext", "m_OutputNode", "m_ActiveOutputNodeGuidSerialized", "m_ActiveTargets",
    "m_ActiveSubTarget", "m_Datas", "m_SubDatas", "m_Groups", "m_StickyNotes", "m_PropertyGuids", "m_PropertyIds",
    "m_Keyword", "m_Dropdown", "m_SerializedDescriptor", "m_DefaultReferenceName", "m_OverrideReferenceName",
    "m_RefNameGeneratedByDisplayName", "m_DefaultRefNameVersion", "m_Width", "m_Height", "convertedMask",
    "serializedType", "IsFirstSlotValid"});

struct Choices {
  /// Empty for any class.
  std::string_view type;
  std::string_view key;
  /// From 0.
  std::string_view words;
};

constexpr std::string_view kSwitch = "off|on";
constexpr std::string_view kSpaces = "Object|View|World|Tangent|Absolute World|Screen";
constexpr std::string_view kTests = "Disabled|Never|Less|Equal|LEqual|Greater|NotEqual|GEqual|Always";
constexpr std::string_view kChannels = "UV0|UV1|UV2|UV3|UV4|UV5|UV6|UV7";

/// The first that fits counts.
constexpr auto kChoices = std::to_array<Choices>({
    {"BlendNode", "m_BlendMode",
     "Burn|Darken|Difference|Dodge|Divide|Exclusion|Hard Light|Hard Mix|Lighten|Linear Burn|Linear Dodge|"
     "Linear Light|Linear Light Add Sub|Multiply|Negation|Overlay|Pin Light|Screen|Soft Light|Subtract|"
     "Vivid Light|Overwrite"},
    {"NormalBlendNode", "m_BlendMode", "Default|Reoriented"},
    {"FullscreenData", "m_BlendMode", "Disabled|Alpha|Premultiply|Additive|Multiply|Custom"},
    {"ColorspaceConversionNode", "m_Conversion.from m_Conversion.to", "RGB|Linear|HSV"},
    {"BooleanShaderProperty", "m_Value", kSwitch},
    {"BooleanMaterialSlot", "m_Value", kSwitch},
    {"UVMaterialSlot", "m_Channel", kChannels},
    {"", "m_OutputChannel", kChannels},
    {"", "m_Channel", "Red|Green|Blue|Alpha"},
    {"", "m_Space m_InputSpace m_NormalOutputSpace m_Conversion.from m_Conversion.to", kSpaces},
    {"", "m_ConversionType", "Position|Direction|Normal"},
    {"", "m_ComparisonType", "Equal|Not Equal|Less|Less Or Equal|Greater|Greater Or Equal"},
    {"", "m_ScreenSpaceType", "Default|Raw|Center|Tiled|Pixel"},
    {"", "m_DepthSamplingMode", "Linear 01|Raw|Eye"},
    {"", "m_TextureType", "Default|Normal"},
    {"", "m_NormalMapSpace m_NormalDropOffSpace", "Tangent|Object|World"},
    {"", "m_OutputSpace", "Tangent|World"},
    {"", "m_MipSamplingMode", "Standard|LOD|Gradient|Bias"},
    {"", "m_HashType", "Deterministic|Legacy"},
    {"", "m_Unit", "Radians|Degrees"},
    {"", "m_HueMode", "Degrees|Normalized"},
    {"", "m_Axis", "Row|Column"},
    {"", "m_LogBase m_ExponentialBase", "e|2|10"},
    {"", "m_constant", "PI|TAU|PHI|E|SQRT2"},
    {"", "m_MatrixType",
     "Model|Inverse Model|View|Inverse View|Projection|Inverse Projection|View Projection|Inverse View Projection"},
    {"", "m_filter m_Value.m_filter", "Linear|Point|Trilinear"},
    {"", "m_wrap m_Value.m_wrap", "Repeat|Clamp|Mirror|Mirror Once"},
    {"", "m_SourceType", "File|String"},
    {"", "m_Precision", "Inherit|Single|Half|Graph"},
    {"", "m_GraphPrecision", "Single|Switchable|Half"},
    {"", "m_FloatType", "Default|Slider|Integer|Enum"},
    {"", "m_ColorMode m_Color.mode", "Default|HDR"},
    {"", "m_DefaultType", "White|Black|Grey|Normal Map|Linear Grey|Red"},
    {"", "hlslDeclarationOverride", "Do Not Declare|Global|Per Material|Hybrid Per Instance"},
    {"", "m_KeywordType", "Boolean|Enum"},
    {"", "m_KeywordDefinition", "Shader Feature|Multi Compile|Predefined|Dynamic Branch"},
    {"", "m_KeywordScope", "Local|Global"},
    {"", "m_SurfaceType", "Opaque|Transparent"},
    {"", "m_AlphaMode", "Alpha|Premultiply|Additive|Multiply"},
    {"", "m_RenderFace", "Both|Back|Front"},
    {"", "m_ZWriteControl", "Auto|Force Enabled|Force Disabled"},
    {"", "m_ZTestMode m_StencilCompareFunction m_DepthTestMode", kTests},
    {"", "m_WorkflowMode", "Specular|Metallic"},
    {"",
     "m_AlphaClip m_CastShadows m_ReceiveShadows m_AllowMaterialOverride m_ClearCoat m_BlendModePreserveSpecular "
     "m_SupportsLODCrossFade m_SupportVFX m_GeneratePropertyBlock m_Hidden m_Modifiable m_IsEditable m_Normalize "
     "m_RedChannel m_GreenChannel m_BlueChannel m_AlphaChannel m_InvertX m_InvertY m_EnableGlobalMipBias "
     "m_EnableStencil m_DepthWrite isMainTexture isMainColor useTilingAndOffset overrideHLSLDeclaration",
     kSwitch},
});

constexpr auto kRenamedKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"m_SGVersion", "version"}, {"m_GeneratePropertyBlock", "exposed"}, {"m_ZTestMode", "depth test"},
    {"m_ZWriteControl", "depth write"}, {"m_AlphaMode", "blending mode"}, {"m_Color.color", "color"},
    {"m_SerializedSubGraph", "sub-graph"}, {"m_Value.m_SerializedTexture", "value"},
    {"m_Value.m_SerializedCubemap", "value"}, {"m_Texture.m_SerializedTexture", "texture"},
    {"m_TextureArray.m_SerializedTexture", "texture"}, {"m_Cubemap.m_SerializedCubemap", "cubemap"},
    {"m_SerializableColorKeys", "color keys"}, {"m_SerializableAlphaKeys", "alpha keys"},
    {"m_SerializableMode", "mode"}, {"_maskInput", "mask"}, {"m_RangeValues", "range"}});
// clang-format on

/// With a space where a word of a camel-case name begins.
std::string spaced(std::string_view name) {
  const auto isUpper = [](char c) { return c != toLower(c); };
  const auto isLower = [](char c) { return c != toUpper(c); };
  std::string text;
  for (size_t at = 0; at < name.size(); ++at) {
    const bool endsAcronym = at > 0 && isUpper(name[at - 1]) && at + 1 < name.size() && isLower(name[at + 1]);
    if (at > 0 && isUpper(name[at]) && (isLower(name[at - 1]) || endsAcronym)) text += ' ';
    text += name[at];
  }
  return text;
}

std::string settingName(std::string_view key) {
  for (const auto& [known, name] : kRenamedKeys) {
    if (known == key) return std::string(name);
  }
  std::vector<std::string> words;
  for (const std::string_view part : split(key, "."))
    words.push_back(toLower(spaced(part.substr(part.starts_with("m_") ? 2 : 0))));
  return join(words, " ");
}

/// Its place in a vector, a colour or a matrix, or npos.
size_t componentIndex(std::string_view part) {
  if (part.size() == 3 && part[0] == 'e' && isDigit(part[1]) && isDigit(part[2]))
    return static_cast<size_t>(graph::integerIn(part.substr(1)));
  return part.size() == 1 ? std::string_view("xyzwrgba").find(part[0]) : std::string_view::npos;
}

/// Unity saves a float with the digits of a double.
std::string scalarText(std::string_view stored) {
  double number = 0;
  const bool isFraction = stored.find('.') != std::string_view::npos && readWholeNumber(stored, number);
  return isFraction && std::abs(number) < 1e38 ? fmt::to_string(static_cast<float>(number))
                                               : std::string(stored);
}

std::string singleText(const graph::Object& object, std::string_view key, std::string_view stored) {
  if (key.find("m_Serialized") != std::string_view::npos)
    return guidIn(stored).empty() ? "none" : fmt::format("asset {}", guidIn(stored));
  for (const Choices& choices : kChoices) {
    if (!choices.type.empty() && choices.type != object.type) continue;
    if (std::ranges::count(split(choices.key, " "), key) == 0) continue;
    const std::vector<std::string_view> words = split(choices.words, "|");
    const auto index = static_cast<size_t>(graph::integerIn(stored, -1));
    return std::string(index < words.size() ? words[index] : stored);
  }
  return stored.empty() ? "none" : scalarText(stored);
}

std::string tupleText(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts[0] : fmt::format("({})", join(parts, ", "));
}

/// The fields of one vector or one array.
struct Compound {
  /// By element, and then by place and name.
  std::map<int, std::map<std::pair<size_t, std::string_view>, std::string>> elements;

  std::string text() const {
    std::vector<std::string> texts;
    for (const auto& [index, members] : elements) {
      std::vector<std::string> parts;
      parts.reserve(members.size());
      for (const auto& [place, part] : members) parts.push_back(part);
      texts.push_back(tupleText(parts));
    }
    return texts.empty() ? "none" : join(texts, ", ");
  }
};

bool isZeroText(std::string_view stored) { return stored.empty() || graph::numberIn(stored, 1) == 0; }

}  // namespace

std::map<std::string, Setting> settingsOf(const graph::Object& object) {
  std::map<std::string, Setting> settings;
  std::map<std::string, Compound> compounds;
  for (const auto& [key, stored] : object.fields.entries()) {
    const std::vector<std::string_view> parts = split(key, ".");
    if (parts.empty() || std::ranges::count(kStructuralKeys, parts[0]) > 0 || parts.back() == "m_Guid")
      continue;
    const auto element =
        std::ranges::find_if(parts, [](std::string_view part) { return isDigit(part[0]) || part == "#"; });
    const bool isArray = element != parts.end();
    const size_t component = parts.size() > 1 ? componentIndex(parts.back()) : std::string_view::npos;
    if (!isArray && component == std::string_view::npos) {
      settings[settingName(key)] = {singleText(object, key, stored), isZeroText(stored)};
      continue;
    }
    const std::string name =
        settingName(join(std::span(parts.begin(), isArray ? element : parts.end() - 1), "."));
    settings[name].isZero &= isZeroText(stored);
    Compound& compound = compounds[name];
    // An entry's id only ties it to a port.
    if (parts.back() == "#" || parts.back() == "id") continue;
    compound.elements[isArray ? graph::integerIn(*element) : 0][{component, key}] = scalarText(stored);
  }
  for (const auto& [name, compound] : compounds) settings[name].text = compound.text();
  // These nodes keep a copy of what their ports hold.
  if (object.type.starts_with("Vector") && object.type.ends_with("Node")) settings.erase("value");
  return settings;
}

std::string heldValueOf(const graph::Slot& slot, int width) {
  std::map<std::string, Setting> settings = settingsOf(slot);
  if (settings.contains("space"))
    return fmt::format("{} {}", settings["space"].text, classTitleOf(slot, "MaterialSlot"));
  if (settings.contains("screen space type")) return settings["screen space type"].text + " Screen Position";
  if (settings.contains("texture") && settings["texture"].text == "none" && settings.contains("default type"))
    return settings["default type"].text;
  for (const char* name : {"channel", "texture", "cubemap"}) {
    if (settings.contains(name)) return settings[name].text;
  }
  const std::optional<graph::Type> type = graph::typeOf(slot);
  if (type && type->kind == graph::Type::Kind::Vector && type->width == 0) {
    std::vector<std::string> numbers;
    for (int index = 0; index < width; ++index) {
      const std::string* stored = slot.fields.find(fmt::format("m_Value.{}", "xyzw"[index]));
      numbers.push_back(
          scalarText(stored != nullptr ? *stored : slot.fields.text(fmt::format("m_Value.e0{}", index))));
    }
    return tupleText(numbers);
  }
  // A gradient has a field for each key.
  std::vector<std::string> parts;
  for (const auto& [name, setting] : settings) {
    if (name.starts_with("value") && (name == "value" || !setting.isZero)) parts.push_back(setting.text);
  }
  return parts.empty() ? "default" : join(parts, " ");
}

std::string classTitleOf(const graph::Object& object, std::string_view ending) {
  std::string_view name = object.type;
  name.remove_prefix(name.rfind('.') + 1);
  if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  return name == "Vector1" ? "Float" : spaced(name);
}

std::string_view guidIn(std::string_view link) {
  const std::vector<std::string_view> words = split(link, " \t\r\n\"{}:,");
  const auto key = std::ranges::find(words, "guid");
  return words.end() - key > 1 ? key[1] : std::string_view();
}

}  // namespace shaderlabc::diff
