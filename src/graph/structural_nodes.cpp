// Nodes whose ports or types follow from the graph around them.
#include <algorithm>
#include <array>

#include "graph/diagnostics.h"
#include "graph/properties.h"
#include "graph/scope.h"

namespace shaderlabc::graph {
namespace {

/// The file's slot, or an empty one if it lacks it.
Slot slotOrEmpty(const Node& node, int number, std::string_view name) {
  const Slot* slot = node.slot(number);
  return slot != nullptr ? *slot : fallbackSlot({number, name});
}

std::vector<int> entrySlots(const Input& input) {
  std::vector<int> slots;
  for (const std::string_view id : input.fields.list("m_Entries", "id")) slots.push_back(integerIn(id));
  return slots;
}

/// The components that a Swizzle node picks, from "xyzw".
std::string swizzleMask(const Node& node, int width) {
  std::string mask;
  if (node.version == 0) {
    constexpr std::array kKeys{"m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"};
    for (int index = 0; index < width; ++index)
      mask += "xyzw"[std::clamp(node.fields.integer(kKeys[index], index), 0, width - 1)];
    return mask;
  }
  const std::string_view written = node.fields.text("_maskInput");
  for (const char c : written) {
    const size_t index = std::string_view("xyzwrgba").find(toLower(c));
    if (index == std::string_view::npos || static_cast<int>(index % 4) >= width) break;
    mask += "xyzw"[index % 4];
  }
  if (mask.empty() || mask.size() != written.size() || mask.size() > 4) {
    throw Fault(kBadNode, node.location, describe(node),
                fmt::format("has the mask '{}', which does not suit the {} at its port 'In'",
                            plainText(written), counted(width, "component")));
  }
  return mask;
}

}  // namespace

const std::map<std::string_view, Scope::Lowering>& Scope::structuralNodes() {
  static const std::map<std::string_view, Lowering> lowerings{
      {"AppendVectorNode", &Scope::lowerAppend},
      {"BranchOnInputConnectionNode", &Scope::lowerConnectionBranch},
      {"CubemapAssetNode", &Scope::lowerAsset},
      {"CustomInterpolatorNode", &Scope::lowerInterpolator},
      {"DropdownNode", &Scope::lowerDropdown},
      {"GradientNode", &Scope::lowerGradient},
      {"KeywordNode", &Scope::lowerKeyword},
      {"MultiplyNode", &Scope::lowerMultiply},
      {"PropertyNode", &Scope::lowerProperty},
      {"RedirectNodeData", &Scope::lowerRedirect},
      {"SamplerStateNode", &Scope::lowerSampler},
      {"SwizzleNode", &Scope::lowerSwizzle},
      {"Texture2DArrayAssetNode", &Scope::lowerAsset},
      {"Texture2DAssetNode", &Scope::lowerAsset},
      {"Texture3DAssetNode", &Scope::lowerAsset},
  };
  return lowerings;
}

std::vector<std::string_view> structuralNodeTypes() {
  std::vector<std::string_view> types{"CustomFunctionNode", "SubGraphNode"};
  for (const auto& [type, lowering] : Scope::structuralNodes()) types.push_back(type);
  return types;
}

const Input& Scope::inputOf(const Node& node) const {
  if (const Input* input = graph_.inputOf(node)) return *input;
  throw Fault(kBadNode, node.location, describe(node), "stands for something that is not on the blackboard");
}

/// The values of those inputs, at the width that they share.
std::vector<Value> Scope::alternatives(const Node& node, std::span<const int> slots) {
  if (slots.empty()) throw Fault(kBadNode, node.location, describe(node), "has no entries");
  const Type type{Type::Kind::Vector, dynamicWidth(node, slots, Type::Kind::Vector)};
  std::vector<Value> values;
  for (const int slot : slots) values.push_back(input(node, slotOrEmpty(node, slot, "In"), type));
  return values;
}

Value Scope::lowerProperty(const Node& node, State& state) {
  const Input& property = inputOf(node);
  state.isHalf = isHalfProperty(property, call_.isHalf);
  if (const auto known = call_.parameters.find(&property); known != call_.parameters.end())
    return known->second;
  // Its other nodes share the variable.
  return call_.parameters[&property] =
             keep(node, state, readProperty(property, state.isHalf), property.label);
}

Value Scope::lowerKeyword(const Node& node, State& state) {
  const Input& keyword = inputOf(node);
  const std::vector<std::string> macros = macrosOf(keyword);
  const std::vector<Value> values =
      alternatives(node, isEnumKeyword(keyword) ? entrySlots(keyword) : std::vector{1, 2});
  Value result{"", values.back().type, state.isHalf};
  if (isDynamicKeyword(keyword) || values.size() == 1) {
    for (size_t index = 0; index + 1 < values.size(); ++index)
      result.code += fmt::format("{} ? {} : ", macros[index], values[index].code);
    result.code += values.back().code;
    return keep(node, state, result, keyword.label);
  }
  result.code = variableName(state, keyword.label);
  Statement statement{.origin = originOf(node), .results = {result.code}};
  std::vector<std::string> ruledOut;
  for (size_t index = 0; index < values.size(); ++index) {
    const bool isLast = index + 1 == values.size();
    const std::string condition = isLast ? join(ruledOut, " && ") : fmt::format("defined({})", macros[index]);
    ruledOut.push_back("!" + condition);
    statement.text += isLast ? "#else" : fmt::format("#{}if {}", index > 0 ? "el" : "", condition);
    statement.text +=
        fmt::format("\n{} {} = {};\n", spell(result.type, state.isHalf), result.code, values[index].code);
    statement.branches.push_back({condition, values[index].code});
  }
  statement.text += "#endif";
  statements_.push_back(std::move(statement));
  return result;
}

Value Scope::lowerDropdown(const Node& node, State& /*state*/) {
  const Input& dropdown = inputOf(node);
  const std::vector<Value> values = alternatives(node, entrySlots(dropdown));
  const auto chosen = call_.choices.find(&dropdown);
  const size_t index = chosen != call_.choices.end() ? chosen->second : dropdown.fields.integer("m_Value");
  return values[index < values.size() ? index : 0];
}

Value Scope::lowerConnectionBranch(const Node& node, State& /*state*/) {
  const Node* source = &node;
  do {
    const auto edge = source->sources.find(0);
    source = edge != source->sources.end() ? &graph_.nodes[edge->second.node] : nullptr;
  } while (source != nullptr && source->type == "RedirectNodeData");
  const bool isConnected = source != nullptr && call_.connected.contains(graph_.inputOf(*source));
  return alternatives(node, std::array{1, 2})[isConnected ? 0 : 1];
}

Value Scope::lowerRedirect(const Node& node, State& /*state*/) {
  if (!node.sources.empty()) return output(node.sources.begin()->second);
  const Slot* slot = node.slot(0);
  if (slot == nullptr) return {"0.0"};
  const Type type = typeOf(*slot).value_or(Type{});
  return input(node, *slot, {type.kind, std::max(type.width, type.kind == Type::Kind::Matrix ? 2 : 1)});
}

Value Scope::lowerMultiply(const Node& node, State& state) {
  using enum Type::Kind;
  constexpr std::array kSlots{0, 1};
  const auto isMatrix = [&](int slot) {
    const auto source = node.sources.find(slot);
    return source != node.sources.end() && output(source->second).type.kind == Matrix;
  };
  const bool hasMatrix = isMatrix(0) || isMatrix(1);
  const int width = dynamicWidth(node, kSlots, hasMatrix ? Matrix : Vector);
  const Value a = input(node, slotOrEmpty(node, 0, "A"), {isMatrix(0) ? Matrix : Vector, width});
  const Value b = input(node, slotOrEmpty(node, 1, "B"), {isMatrix(1) ? Matrix : Vector, width});
  return keep(
      node, state,
      {hasMatrix ? fmt::format("mul({}, {})", a.code, b.code) : fmt::format("{} * {}", a.code, b.code),
       {isMatrix(0) && isMatrix(1) ? Matrix : Vector, width},
       state.isHalf},
      "Multiply");
}

Value Scope::lowerAppend(const Node& node, State& state) {
  Value a = alternatives(node, std::array{0}).front();
  Value b = alternatives(node, std::array{1}).front();
  if (a.type.width == 4) return a;
  b = *convert(b, {Type::Kind::Vector, std::min(b.type.width, 4 - a.type.width)});
  const Type type{Type::Kind::Vector, a.type.width + b.type.width};
  return keep(node, state,
              {fmt::format("{}({}, {})", spell(type, state.isHalf), a.code, b.code), type, state.isHalf},
              "Append");
}

Value Scope::lowerSwizzle(const Node& node, State& state) {
  const Value in = alternatives(node, std::array{0}).front();
  const std::string mask = swizzleMask(node, in.type.width);
  return {isLiteral(in.code) ? fmt::format("({}).{}", in.code, mask) : fmt::format("{}.{}", in.code, mask),
          {Type::Kind::Vector, static_cast<int>(mask.size())},
          state.isHalf};
}

Value Scope::lowerInterpolator(const Node& node, State& state) {
  const std::string_view name = node.fields.text("customBlockNodeName");
  for (const Node& block : program_.graph.nodes) {
    const std::optional<Interpolator> interpolator =
        block.type == "BlockNode" ? interpolatorOf(block) : std::nullopt;
    if (!interpolator || interpolator->name != name) continue;
    if (isVertex_) throw Fault(kBadNode, node.location, describe(node), "cannot be used in the vertex stage");
    return {fmt::format("IN.{}", checkedIdentifier(name, "the name of an interpolator", block.location)),
            interpolator->type, state.isHalf};
  }
  throw Fault(
      kBadNode, node.location, describe(node),
      fmt::format("reads the interpolator '{}', for which the vertex stage has no block", plainText(name)));
}

Value Scope::lowerAsset(const Node& node, State& state) {
  return keep(node, state, readTexture(program_.contents.textureName(node), *typeOf(node)), node.title);
}

Value Scope::lowerSampler(const Node& node, State& state) {
  return keep(node, state,
              {fmt::format("UnityBuildSamplerStateStruct({})", samplerName(node)), {Type::Kind::Sampler}},
              "Sampler State");
}

Value Scope::lowerGradient(const Node& node, State& state) {
  return keep(node, state, gradientOfNode(node.fields), "Gradient");
}

}  // namespace shaderlabc::graph
