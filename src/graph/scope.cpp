#include "graph/scope.h"

#include <algorithm>

#include "graph/diagnostics.h"
#include "graph/limits.h"
#include "graph/properties.h"

namespace shaderlabc::graph {

Program::Program(const Graph& main, const Contents& reached, Host& project, const ShaderPlan& plan,
                 Diagnostics& warnings)
    : graph(main), contents(reached), host(project), diagnostics(warnings), package(plan.package) {
  facts.set("builtIn", plan.isBuiltIn ? "1" : "0");
  facts.set("package", fmt::to_string(package));
  for (const Input& property : graph.properties) globalNames.reserve(property.reference);
}

Scope::Scope(Program& program, const Graph& graph, bool isVertex, Call call, std::span<const Port> roots)
    : program_(program), graph_(graph), isVertex_(isVertex), call_(std::move(call)) {
  for (const Input& property : program.graph.properties) names_.reserve(property.reference);
  for (const Input* keyword : program.contents.keywords()) {
    for (const std::string& macro : macrosOf(*keyword)) names_.reserve(macro);
  }
  for (const auto& [property, parameter] : call_.parameters) names_.reserve(parameter.code);

  std::vector<size_t> starts;
  for (const Port root : roots) {
    const std::map<int, Port>& sources = graph.nodes[root.node].sources;
    if (const auto source = sources.find(root.slot); source != sources.end()) {
      usedOutputs_.insert(source->second);
      starts.push_back(source->second.node);
    }
  }
  for (const size_t index : nodesFeeding(graph, starts)) {
    for (const auto& [slot, source] : graph.nodes[index].sources) usedOutputs_.insert(source);
  }
}

Value Scope::input(const Node& node, const Slot& slot, Type type) {
  const auto source = node.sources.find(slot.number);
  if (source == node.sources.end()) {
    const auto state = states_.find(&node);
    return unconnected(node, slot, type, state != states_.end() ? state->second.isHalf : call_.isHalf);
  }
  const Value value = output(source->second);
  if (std::optional<Value> converted = convert(value, type)) return *std::move(converted);
  const Node& from = graph_.nodes[source->second.node];
  throw Fault(kBadEdge, node.location, plainText(slot.label), describe(node), describe(type),
              describe(value.type))
      .note(from.location, fmt::format("the edge comes from {}", describe(from)));
}

void Scope::assign(std::string_view target, const Value& value, const Node& node) {
  statements_.push_back(
      {.text = fmt::format("{} = {};", target, value.code), .origin = originOf(node), .hasEffect = true});
}

Value Scope::output(Port port) {
  const Node& node = graph_.nodes[port.node];
  State& state = states_[&node];
  if (state.isOpen) throw Fault(kGraphCycle, node.location, describe(node));
  if (!state.isDone) {
    if (++program_.chain > kLongestChain)
      throw Fault(kGraphLimit, node.location, kLongestChain, "nodes in one chain");
    if (++program_.loweredNodes > kMostLoweredNodes)
      throw Fault(kGraphLimit, node.location, kMostLoweredNodes,
                  "nodes to write, over all passes and sub-graphs");
    state.isOpen = true;
    // First the inputs, in this small frame, since chains are long.
    for (const auto& [slot, source] : node.sources) output(source);
    evaluate(port.node, state);
    state.isOpen = false;
    state.isDone = true;
    --program_.chain;
  }
  if (state.section != nullptr) return libraryOutput(node, state, port.slot);
  // A structural node has one output, whatever its number.
  const auto found =
      structuralNodes().contains(node.type) ? state.outputs.begin() : state.outputs.find(port.slot);
  if (found != state.outputs.end()) return found->second;
  const Slot* slot = node.slot(port.slot);
  throw Fault(kBadNode, node.location, describe(node),
              fmt::format("has an edge from the port '{}', which it does not have",
                          slot != nullptr ? plainText(slot->label) : fmt::to_string(port.slot)));
}

void Scope::evaluate(size_t index, State& state) {
  const Node& node = graph_.nodes[index];
  state.isHalf = decidePrecision(node);
  if (const auto lowering = structuralNodes().find(node.type); lowering != structuralNodes().end()) {
    state.outputs.emplace(0, (this->*lowering->second)(node, state));
  } else if (node.type == "CustomFunctionNode") {
    lowerCustomFunction(node, state);
  } else if (node.type == "SubGraphNode") {
    lowerSubGraph(index, state);
  } else {
    beginLibraryNode(node, state);
  }
}

bool Scope::decidePrecision(const Node& node) {
  enum Precision : uint8_t { Inherit, Single, Half };
  const int chosen = node.fields.integer("m_Precision");
  if (chosen != Inherit) return chosen == Half || (chosen != Single && call_.isHalf);
  // The highest among the inputs, where an unconnected one counts as the graph's.
  const auto isLoose = [&](const Slot& slot) {
    return !slot.isOutput && !node.sources.contains(slot.number);
  };
  if (!call_.isHalf && (node.sources.empty() || std::ranges::any_of(node.slots, isLoose))) return false;
  return std::ranges::all_of(
      node.sources, [&](const auto& edge) { return states_[&graph_.nodes[edge.second.node]].isHalf; });
}

Value Scope::unconnected(const Node& node, const Slot& slot, Type type, bool isHalf) {
  State unnamed;
  if (type.isTexture()) {
    if (typeOf(slot) != type || node.slot(slot.number) != &slot)
      throw Fault(kBadNode, node.location, describe(node),
                  fmt::format("has no texture for its port '{}'", plainText(slot.label)));
    return keep(node, unnamed, readTexture(program_.contents.textureName(slot), type), slot.label);
  }
  if (type.kind == Type::Kind::Sampler)
    return {fmt::format("UnityBuildSamplerStateStruct({})", samplerName({})), type};
  if (type.kind == Type::Kind::Gradient)
    return keep(node, unnamed, storedValue(slot.fields, type, isHalf), "Gradient");

  const Section* section = findSection("slot", slot.type);
  if (section == nullptr || !type.isNumbers()) return storedValue(slot.fields, type, isHalf);
  const Facts facts{{&slot.fields, &program_.facts}, describe(node), node.location};
  const auto line = std::ranges::find_if(section->lines, [&](const Line& each) { return each.holds(facts); });
  unnamed.isHalf = isHalf;
  return *convert({expand(node, unnamed, substitute(line->text, facts)), *typeOf(slot), isHalf}, type);
}

int Scope::dynamicWidth(const Node& node, std::span<const int> slots, Type::Kind kind) {
  int width = 0;
  for (const int slot : slots) {
    const auto source = node.sources.find(slot);
    if (source == node.sources.end()) continue;
    const Type type = output(source->second).type;
    if (type.kind == kind && type.width > 1 && (width == 0 || type.width < width)) width = type.width;
  }
  return width > 0 ? width : kind == Type::Kind::Matrix ? 2 : 1;
}

size_t Scope::originOf(const Node& node) { return program_.origins.add({node.location, describe(node)}); }

std::string Scope::variableName(State& state, std::string_view title, std::string_view part) {
  if (state.stem.empty()) state.stem = names_.numbered(identifierFrom(title));
  return part.empty() ? state.stem : names_.unique(fmt::format("{}_{}", state.stem, identifierFrom(part)));
}

Value Scope::keep(const Node& node, State& state, Value value, std::string_view title,
                  std::string_view part) {
  const auto isPartOfName = [](char c) { return isNameCharacter(c) || c == '.'; };
  if (!isDigit(value.code[0]) && std::ranges::all_of(value.code, isPartOfName)) return value;
  std::string name = variableName(state, title, part);
  statements_.push_back({fmt::format("{} {} = {};", spell(value.type, value.isHalf), name, value.code),
                         originOf(node),
                         {name}});
  value.code = std::move(name);
  return value;
}

Type Scope::typeOfSlot(const Node& node, const Slot& slot) const {
  if (const std::optional<Type> type = typeOf(slot); type && type->width > 0) return *type;
  throw Fault(kUnknownNode, node.location,
              fmt::format("the port '{}' of {}", plainText(slot.label), describe(node)),
              fmt::format("its class is {}", plainText(slot.fullType)));
}

std::optional<Interpolator> interpolatorOf(const Node& block) {
  const std::string_view descriptor = block.fields.text("m_SerializedDescriptor");
  constexpr std::string_view kStage = "VertexDescription.";
  const size_t sign = descriptor.rfind('#');
  if (!descriptor.starts_with(kStage) || sign == std::string_view::npos) return std::nullopt;
  return Interpolator{std::string(descriptor.substr(kStage.size(), sign - kStage.size())),
                      {Type::Kind::Vector, std::clamp(integerIn(descriptor.substr(sign + 1), 4), 1, 4)}};
}

}  // namespace shaderlabc::graph
