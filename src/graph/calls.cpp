// Nodes that call a function: custom functions and sub-graphs.
#include <algorithm>
#include <limits>

#include "graph/diagnostics.h"
#include "graph/limits.h"
#include "graph/properties.h"
#include "graph/scope.h"
#include "os/paths.h"

namespace shaderlabc::graph {
namespace {

/// A custom function takes such a texture or sampler without the struct around it.
bool isBare(const Node& node, const Slot& slot, Type type) {
  return (type.isTexture() || type.kind == Type::Kind::Sampler) &&
         (node.version == 0 || slot.fields.flag("m_BareResource"));
}

std::string_view bareMember(Type type) { return type.isTexture() ? ".tex" : ".samplerstate"; }

/// Inputs come first.
std::vector<const Slot*> inCallOrder(const Node& node) {
  std::vector<const Slot*> slots;
  for (const bool isOutput : {false, true}) {
    for (const Slot& slot : node.slots) {
      if (slot.isOutput == isOutput) slots.push_back(&slot);
    }
  }
  return slots;
}

/// With plain line ends, no other control characters, and `$precision` filled in.
std::string customBody(const Node& node, bool isHalf) {
  constexpr std::string_view kPrecision = "$precision";
  const std::string_view written = node.fields.text("m_FunctionBody");
  if (endsProgram(written)) throw Fault(kBadNode, node.location, describe(node), "has ENDHLSL in its body");
  std::string body;
  for (size_t at = 0; at < written.size(); ++at) {
    const char c = written[at];
    if (written.substr(at).starts_with(kPrecision)) {
      body += isHalf ? "half" : "float";
      at += kPrecision.size() - 1;
    } else if (c == '\n' || (c == '\r' && !written.substr(at).starts_with("\r\n"))) {
      body += '\n';
    } else {
      body += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return body;
}

/// The slot of a Sub Graph node that stands for `property`. Null if the node is older than the property.
const Slot* slotOfProperty(const Node& node, const Input& property) {
  const std::vector<std::string_view> guids = node.fields.list("m_PropertyGuids");
  const std::vector<std::string_view> numbers = node.fields.list("m_PropertyIds");
  const size_t index =
      std::ranges::find(guids, property.fields.text("m_Guid.m_GuidSerialized")) - guids.begin();
  const Slot* slot =
      index < std::min(guids.size(), numbers.size()) ? node.slot(integerIn(numbers[index])) : nullptr;
  return slot != nullptr && !slot->isOutput ? slot : nullptr;
}

std::map<const Input*, size_t> choicesOf(const Node& node, const Graph& subGraph) {
  std::map<const Input*, size_t> choices;
  const std::vector<std::string_view> names = node.fields.list("m_Dropdowns");
  const std::vector<std::string_view> chosen = node.fields.list("m_DropdownSelectedEntries");
  for (const Input& dropdown : subGraph.dropdowns) {
    const size_t index = std::ranges::find(names, dropdown.reference) - names.begin();
    if (index >= std::min(names.size(), chosen.size())) continue;
    const std::vector<std::string_view> entries = dropdown.fields.list("m_Entries", "displayName");
    if (const auto entry = std::ranges::find(entries, chosen[index]); entry != entries.end())
      choices[&dropdown] = entry - entries.begin();
  }
  return choices;
}

}  // namespace

std::string Scope::declareResult(Statement& call, State& state, std::string_view title, const Slot& slot,
                                 Type type) {
  const std::string name = variableName(state, title, slot.label.empty() ? "Out" : slot.label);
  call.text += fmt::format("{} {};\n", spell(type, state.isHalf), name);
  call.results.push_back(name);
  return (state.outputs[slot.number] = {name, type, state.isHalf}).code;
}

void Scope::lowerCustomFunction(const Node& node, State& state) {
  const auto [name, definition] = defineCustomFunction(node, state.isHalf);
  // It may discard the pixel, or set a global.
  Statement call{.origin = originOf(node), .hasEffect = true, .calls = {definition}};
  std::vector<std::string> arguments;
  for (const Slot* slot : inCallOrder(node)) {
    const Type type = typeOfSlot(node, *slot);
    std::string argument = slot->isOutput
                               ? declareResult(call, state, node.fields.text("m_FunctionName"), *slot, type)
                               : input(node, *slot, type).code;
    if (isBare(node, *slot, type)) {
      if (slot->isOutput && type.isTexture())
        call.text += fmt::format("{}.samplerstate = {};\n", argument, samplerName({}));
      if (slot->isOutput && type.kind == Type::Kind::Texture2D) {
        call.text += fmt::format(
            "{0}.texelSize = float4(1.0 / 128, 1.0 / 128, 128, 128);\n{0}.scaleTranslate = float4(1, 1, 0, "
            "0);\n",
            argument);
      }
      argument += bareMember(type);
    }
    arguments.push_back(std::move(argument));
  }
  call.text += fmt::format("{}({});", name, join(arguments, ", "));
  statements_.push_back(std::move(call));
}

std::pair<std::string, size_t> Scope::defineCustomFunction(const Node& node, bool isHalf) {
  const std::string_view stem =
      checkedIdentifier(node.fields.text("m_FunctionName"), "the name of a custom function", node.location);
  const std::string name = fmt::format("{}_{}", stem, isHalf ? "half" : "float");
  auto& known = program_.customFunctions;

  if (!node.fields.flag("m_SourceType")) {
    const std::string_view guid = node.fields.text("m_FunctionSource");
    const std::string file = program_.host.includeName(guid);
    if (file.empty())
      throw Fault(kMissingGraphAsset, node.location, "HLSL file", describe(node), plainText(guid));
    if (file != plainText(file) || endsProgram(file))
      throw Fault(kBadGraphName, node.location, plainText(file), "the name in an #include");
    const bool withPragmas = program_.package >= 17 && node.fields.flag("m_FunctionSourceUsePragmas", true);
    const std::string line = fmt::format("#include{} \"{}\"\n", withPragmas ? "_with_pragmas" : "", file);
    if (!known.contains(file))
      known[file].second = program_.definitions.add({.includes = {Origins::mark(line, originOf(node))}});
    return {name, known[file].second};
  }

  std::vector<std::string> parameters;
  for (const Slot* slot : inCallOrder(node)) {
    const Type type = typeOfSlot(node, *slot);
    const std::string spelt =
        spell(type, isHalf).substr(isBare(node, *slot, type) ? std::string_view("Unity").size() : 0);
    parameters.push_back(
        fmt::format("{}{} {}", slot->isOutput ? "out " : "", spelt,
                    checkedIdentifier(slot->name, "the name of a custom function's port", node.location)));
  }
  const std::string body = customBody(node, isHalf);
  const auto [entry, isNew] =
      known.try_emplace(fmt::format("{}({})\n{}", name, join(parameters, ", "), body));
  if (!isNew) return entry->second;

  const std::string unique = program_.globalNames.unique(name);
  std::string text =
      Origins::mark(fmt::format("void {}({})\n{{", unique, join(parameters, ", ")), originOf(node));
  std::string_view rest = body;
  for (int line = 1; !rest.empty(); ++line) {
    const Origin origin{node.location, fmt::format("line {} of the custom function '{}'", line, stem)};
    text += Origins::mark(takeLine(rest), program_.origins.add(origin));
  }
  text += Origins::mark("}", originOf(node));
  return entry->second = {unique, program_.definitions.add({text})};
}

void Scope::lowerSubGraph(size_t index, State& state) {
  const Node& node = graph_.nodes[index];
  const Graph& subGraph = program_.contents.subGraphOf(node);
  constexpr int kSwitchable = 1;
  if (subGraph.data.fields.integer("m_GraphPrecision") != kSwitchable) state.isHalf = isHalfGraph(subGraph);

  Call call{.isHalf = state.isHalf, .choices = choicesOf(node, subGraph)};
  for (const Input& property : subGraph.properties) {
    const Slot* slot = slotOfProperty(node, property);
    if (slot != nullptr && node.sources.contains(slot->number)) call.connected.insert(&property);
  }
  const Node& outputNode = subGraph.nodes[outputNodeOf(subGraph)];
  std::vector<const Slot*> outputs;
  for (const Slot& slot : outputNode.slots) {
    if (usedOutputs_.contains({index, slot.number})) outputs.push_back(&slot);
  }
  if (++program_.subGraphDepth > kSubGraphDepth)
    throw Fault(kGraphLimit, node.location, kSubGraphDepth, "levels of sub-graphs");
  const SubGraphFunction* function = nullptr;
  try {
    function = &defineSubGraph(subGraph, std::move(call), outputs);
  } catch (Fault& fault) {
    fault.note(node.location, "the sub-graph is used here");
    throw;
  }
  --program_.subGraphDepth;

  std::vector<std::string> arguments;
  for (const Input* property : function->parameters) {
    const Slot* slot = slotOfProperty(node, *property);
    const Slot ownDefault{*property, std::numeric_limits<int>::min(), property->label, property->label};
    arguments.push_back(input(node, slot != nullptr ? *slot : ownDefault, typeOfProperty(*property)).code);
  }
  if (function->readsStageInputs) arguments.emplace_back("IN");
  Statement statement{.origin = originOf(node), .calls = {function->definition}};
  for (const Slot* slot : outputs)
    arguments.push_back(declareResult(statement, state, os::fileStem(subGraph.file->path()), *slot,
                                      typeOfSlot(outputNode, *slot)));
  statement.text += fmt::format("{}({});", function->name, join(arguments, ", "));
  statements_.push_back(std::move(statement));
}

const SubGraphFunction& Scope::defineSubGraph(const Graph& subGraph, Call call,
                                              std::span<const Slot* const> outputs) {
  std::string key = fmt::format("{} {} {}", subGraph.file->path(), isVertex_, call.isHalf);
  for (const Input& property : subGraph.properties) key += call.connected.contains(&property) ? '+' : '-';
  for (const auto& [dropdown, choice] : call.choices) key += fmt::format(" {}={}", dropdown->id, choice);
  for (const Slot* slot : outputs) key += fmt::format(" {}", slot->number);
  auto& known = program_.subGraphFunctions;
  if (const auto found = known.find(key); found != known.end()) return found->second;

  Namer names;
  for (const Input& property : subGraph.properties) {
    call.parameters[&property] = {names.unique("In_" + identifierFrom(property.label)),
                                  typeOfProperty(property), isHalfProperty(property, call.isHalf)};
  }
  const size_t outputIndex = outputNodeOf(subGraph);
  const Node& outputNode = subGraph.nodes[outputIndex];
  std::vector<Port> roots;
  for (const Slot* slot : outputs) roots.push_back({outputIndex, slot->number});
  Scope scope(program_, subGraph, isVertex_, call, roots);
  std::vector<std::string> results;
  for (const Slot* slot : outputs) {
    const Type type = typeOfSlot(outputNode, *slot);
    const std::string name = scope.names_.unique("Out_" + identifierFrom(slot->label));
    scope.assign(name, scope.input(outputNode, *slot, type), outputNode);
    results.push_back(fmt::format("out {} {}", spell(type, call.isHalf), name));
  }
  Body body = scope.finish();

  SubGraphFunction function{.readsStageInputs = !body.needs.inputs.empty()};
  std::vector<std::string> parameters;
  for (const Input& property : subGraph.properties) {
    const Value& parameter = call.parameters.at(&property);
    if (!body.namesRead.contains(parameter.code)) continue;
    function.parameters.push_back(&property);
    parameters.push_back(fmt::format("{} {}", spell(parameter.type, parameter.isHalf), parameter.code));
  }
  if (function.readsStageInputs)
    parameters.push_back(fmt::format("{}DescriptionInputs IN", isVertex_ ? "Vertex" : "Surface"));
  parameters.insert(parameters.end(), results.begin(), results.end());

  // Calls that differ often come to the same code.
  const std::string code = fmt::format("({})\n{{\n{}}}\n", join(parameters, ", "), body.text);
  const auto [shared, isNew] = known.try_emplace(subGraph.file->path() + code, std::move(function));
  if (isNew) {
    shared->second.name =
        program_.globalNames.unique("SubGraph_" + identifierFrom(os::fileStem(subGraph.file->path())));
    shared->second.definition =
        program_.definitions.add({"void " + shared->second.name + code, std::move(body.needs)});
  }
  return known[key] = shared->second;
}

}  // namespace shaderlabc::graph
