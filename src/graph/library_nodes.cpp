// Nodes whose code is in the tables.
#include <algorithm>
#include <utility>

#include "base/split.h"
#include "graph/diagnostics.h"
#include "graph/scope.h"

namespace shaderlabc::graph {
namespace {

int numberOf(const Node& node, const PortType& port) {
  const Slot* slot = slotFor(node, port);
  return slot != nullptr ? slot->number : port.number;
}

Type withWidth(Type type, int width) { return type.width == 0 ? Type{type.kind, width} : type; }

/// "1.0" for the constant `float2(0, 1)` with ".y" after it. Otherwise empty.
std::string pickedConstant(const Value& value, std::string_view after) {
  const bool picksOne =
      after.size() >= 2 && after[0] == '.' && (after.size() == 2 || !isNameCharacter(after[2]));
  const size_t index = picksOne ? std::string_view("xyzw").find(after[1]) : std::string_view::npos;
  const std::vector<std::string_view> words = split(value.code, "(), ");
  const bool isConstant = std::cmp_equal(words.size(), value.type.width + 1) &&
                          words[0] == spell(value.type, value.isHalf) &&
                          std::all_of(words.begin() + 1, words.end(), isLiteral);
  return isConstant && index < words.size() - 1 ? floatLiteral(numberIn(words[index + 1])) : "";
}

}  // namespace

void Scope::beginLibraryNode(const Node& node, State& state) {
  const Section* section = findSection("node", node.type);
  if (section == nullptr) {
    const bool isHdrp = node.fullType.find(".HighDefinition.") != std::string::npos;
    throw Fault(kUnknownNode, node.location, describe(node),
                isHdrp ? "it belongs to HDRP"
                       : fmt::format("its class, {}, is not in the library", plainText(node.fullType)));
  }
  state.ownFacts.set("version", fmt::to_string(node.version));
  state.facts = {
      {&state.ownFacts, &program_.facts, &node.fields, &section->defaults}, describe(node), node.location};
  for (const Line& line : section->lines) {
    if (line.verb() == "refuse" && line.holds(state.facts))
      throw Fault(kUnknownNode, node.location, describe(node), line.rest());
    if (line.verb() == "warn")
      program_.diagnostics.report(kForeignNode, node.location, describe(node), line.rest());
  }
  state.ports = portsOf(*section, state.facts);

  std::vector<int> dynamic;
  Type::Kind dynamicKind = Type::Kind::Vector;
  for (const PortType& port : state.ports) {
    if (port.isOutput || port.type.width > 0) continue;
    dynamic.push_back(numberOf(node, port));
    dynamicKind = port.type.kind;
  }
  state.width = dynamicWidth(node, dynamic, dynamicKind);
  state.ownFacts.set("width", fmt::to_string(state.width));

  for (const PortType& port : state.ports) {
    if (port.isOutput) continue;
    const Type type = withWidth(port.type, state.width);
    if (port.fallback.starts_with('@') && !node.sources.contains(numberOf(node, port))) {
      // A texture's struct has the member `samplerstate` too.
      state.named.emplace(port.name, state.named.at(port.fallback.substr(1)));
    } else if (const Slot* slot = slotFor(node, port)) {
      state.named.emplace(port.name, input(node, *slot, type));
    } else {
      state.named.emplace(port.name, input(node, fallbackSlot(port), type));
    }
  }
  state.section = section;
}

Value Scope::libraryOutput(const Node& node, State& state, int slot) {
  if (const auto known = state.outputs.find(slot); known != state.outputs.end()) return known->second;
  for (const PortType& port : state.ports) {
    if (!port.isOutput || numberOf(node, port) != slot) continue;
    if (std::optional<Value> value = resolve(node, state, port.name))
      return state.outputs[slot] = *std::move(value);
    throw Fault(
        kBadNode, node.location, describe(node),
        fmt::format("has no port '{}' with these settings and this version of the packages", port.name));
  }
  throw Fault(kBadNode, node.location, describe(node),
              fmt::format("has an edge from the port {}, which it does not have", slot));
}

/// Nothing if `name` is no port or local of the node.
std::optional<Value> Scope::resolve(const Node& node, State& state, std::string_view name) {
  if (const auto known = state.named.find(name); known != state.named.end()) return known->second;
  if (state.section == nullptr) return std::nullopt;
  for (const Line& line : state.section->lines) {
    const std::string_view text = line.text;
    const size_t equals = text.find(" = ");
    if (equals == std::string_view::npos) continue;
    const size_t start = text.substr(0, equals).find(' ') + 1;
    const std::string_view own = text.substr(start, equals - start);
    if (own != name || !line.holds(state.facts)) continue;

    const auto port = std::ranges::find(state.ports, name, &PortType::name);
    const Type type = withWidth(start > 0 ? typeNamed(line.verb()).value() : port->type, state.width);
    const bool isMain = name == "Out" || name == "RGBA" ||
                        (start == 0 && std::ranges::count(state.ports, true, &PortType::isOutput) == 1);
    const Value value{expand(node, state, substitute(text.substr(equals + 3), state.facts)), type,
                      state.isHalf};
    return state.named[own] = keep(node, state, value, state.section->title, isMain ? "" : name);
  }
  return std::nullopt;
}

std::string Scope::expand(const Node& node, State& state, std::string_view expression) {
  std::string code;
  size_t copied = 0;
  forEachName(expression, [&](std::string_view name, size_t at) {
    std::string replacement;
    size_t end = at + name.size();
    if (name.starts_with("real")) {
      replacement = spell(withWidth(typeNamed(name).value(), state.width), state.isHalf);
    } else if (const std::optional<Value> value = resolve(node, state, name)) {
      replacement = pickedConstant(*value, expression.substr(end));
      if (replacement.empty()) {
        replacement = value->code;
      } else {
        end += 2;
      }
      const bool clashes = expression.substr(end).starts_with('.') || (at > 0 && expression[at - 1] == '-');
      if (clashes && isLiteral(replacement)) replacement = fmt::format("({})", replacement);
    } else {
      return;
    }
    code.append(expression.substr(copied, at - copied)).append(replacement);
    copied = end;
  });
  return code.append(expression.substr(copied));
}

}  // namespace shaderlabc::graph
