#include "graph/pass.h"

#include <algorithm>

#include "graph/diagnostics.h"
#include "graph/properties.h"

namespace shaderlabc::graph {
namespace {

constexpr std::string_view kPacking = R"(#define PackedVaryings Varyings
Varyings PackVaryings(Varyings input) { return input; }
Varyings UnpackVaryings(Varyings input) { return input; }
)";

std::string_view descriptionOf(bool isVertex) {
  return isVertex ? "VertexDescription" : "SurfaceDescription";
}

std::optional<size_t> findBlock(const Graph& graph, bool isVertex, std::string_view name) {
  const std::string wanted = fmt::format("{}.{}", descriptionOf(isVertex), name);
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    if (node.type != "BlockNode") continue;
    const std::string_view descriptor = node.fields.text("m_SerializedDescriptor");
    if (descriptor.substr(0, descriptor.rfind('#')) == wanted) return index;
  }
  return std::nullopt;
}

PortType blockPort(std::string_view name) {
  static const std::vector<PortType> ports = portsOf(*findSection("blocks", "All"), {});
  const auto found = std::ranges::find(ports, name, &PortType::name);
  if (found == ports.end()) throw InternalError(fmt::format("the tables lack the block '{}'", name));
  return *found;
}

void addOnce(std::string& text, std::span<const std::string> lines) {
  for (const std::string& line : lines) {
    if (text.find(line) == std::string::npos) text += line;
  }
}

void addInterpolatorSplices(std::span<const Interpolator> interpolators, Splices& splices) {
  if (interpolators.empty()) return;
  std::string copies;
  for (const Interpolator& each : interpolators)
    copies += fmt::format("output.{0} = input.{0};\n", each.name);
  splices["CustomInterpolatorCopyToSDI"] = copies;
  splices["CustomInterpolatorPreSurface"] = fmt::format(
      "#define CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC\n"
      "void CustomInterpolatorPassThroughFunc(inout Varyings output, VertexDescription input)\n{{\n{}}}\n",
      copies);
}

}  // namespace

std::vector<size_t> activeBlocks(const Graph& graph, const ShaderPlan& plan) {
  std::set<std::pair<bool, std::string>> names;
  for (const SubShaderPlan& subShader : plan.subShaders) {
    for (const PassPlan& pass : subShader.passes) {
      for (const std::string& name : pass.vertexBlocks) names.emplace(true, name);
      for (const std::string& name : pass.fragmentBlocks) names.emplace(false, name);
    }
  }
  for (const Node& node : graph.nodes) {
    if (const std::optional<Interpolator> interpolator = interpolatorOf(node))
      names.emplace(true, interpolator->name);
  }
  std::vector<size_t> blocks;
  for (const auto& [isVertex, name] : names) {
    if (const std::optional<size_t> block = findBlock(graph, isVertex, name)) blocks.push_back(*block);
  }
  return blocks;
}

PassWriter::PassWriter(Program& program, const ShaderPlan& plan)
    : program_(program),
      plan_(plan),
      structs_(program.facts),
      declarations_(writeDeclarations(program.graph, program.contents, program.package)),
      keywordPragmas_(writeKeywordPragmas(program.contents)) {}

std::string PassWriter::write(const PassPlan& pass) {
  FieldSet fields{"features.graphPixel", "Attributes.positionOS"};
  for (const std::string& field : pass.fields) structs_.require(field, fields);
  Splices splices;

  const StageCode& fragment = stageCode(false, pass.fragmentBlocks, {});
  const std::vector<Interpolator> interpolators =
      pass.vertexBlocks.empty() ? std::vector<Interpolator>() : interpolatorsRead(fragment.needs);
  requireInputs(false, fragment.needs, interpolators, fields);
  Needs needs = fragment.needs;
  if (!pass.vertexBlocks.empty()) {
    const StageCode& vertex = stageCode(true, pass.vertexBlocks, interpolators);
    requireInputs(true, vertex.needs, {}, fields);
    needs.add(vertex.needs);
    fields.emplace("features.graphVertex");
    for (const std::string& block : pass.vertexBlocks) fields.insert("VertexDescription." + block);
    splices["GraphVertex"] = vertex.text;
  }
  addInterpolatorSplices(interpolators, splices);

  splices["GraphDefines"] = pass.defines;
  for (const size_t index : needs.definitions) {
    const Definition& definition = program_.definitions[index];
    addOnce(splices["GraphDefines"], definition.defines);
    addOnce(splices["GraphIncludes"], definition.includes);
    splices["GraphFunctions"].append(definition.text) += '\n';
  }
  if (!pass.name.empty()) splices["PassName"] = fmt::format("Name \"{}\"\n", pass.name);
  if (!pass.lightMode.empty()) splices["LightMode"] = fmt::format("\"LightMode\" = \"{}\"\n", pass.lightMode);
  splices["RenderState"] = pass.state;
  splices["PassPragmas"] = pass.pragmas;
  splices["GraphKeywords"] = keywordPragmas_;
  splices["PreGraphIncludes"] = pass.includesBefore;
  splices["PassStructs"] = structs_.write(fields, pass.onlyMembers, interpolators);
  splices["InterpolatorPack"] = kPacking;
  splices["GraphProperties"] = declarations_ + pass.globals;
  splices["GraphPixel"] = fragment.text;
  splices["PostGraphIncludes"] = pass.includesAfter;
  return fillTemplate(plan_, program_.host, fields, splices);
}

const PassWriter::StageCode& PassWriter::stageCode(bool isVertex, std::span<const std::string> blocks,
                                                   std::span<const Interpolator> interpolators) {
  std::vector<PortType> ports;
  for (const std::string& block : blocks) ports.push_back(blockPort(block));
  for (const Interpolator& each : interpolators) ports.push_back({0, each.name, each.type});
  std::string key(descriptionOf(isVertex));
  for (const PortType& port : ports) key.append(" ").append(port.name);
  if (const auto known = stages_.find(key); known != stages_.end()) return known->second;

  const Graph& graph = program_.graph;
  std::vector<std::optional<size_t>> nodes;
  std::vector<Port> roots;
  for (const PortType& port : ports) {
    if (nodes.emplace_back(findBlock(graph, isVertex, port.name))) roots.push_back({*nodes.back(), 0});
  }
  Scope scope(program_, graph, isVertex, {.isHalf = isHalfGraph(graph)}, roots);
  const std::string_view variable = isVertex ? "vertex" : "surface";
  std::string members;
  for (size_t index = 0; index < ports.size(); ++index) {
    const PortType& port = ports[index];
    Node missing;
    missing.type = "BlockNode";
    missing.title = port.name;
    missing.location = plan_.location;
    const Node& block = nodes[index] ? graph.nodes[*nodes[index]] : missing;
    const Value value =
        scope.input(block, block.slot(0) != nullptr ? *block.slot(0) : fallbackSlot(port), port.type);
    scope.assign(fmt::format("{}.{}", variable, port.name), value, block);
    members += fmt::format("{} {};\n", spell(port.type, value.isHalf && isHalfGraph(graph)), port.name);
  }
  Body body = scope.finish();
  return stages_[key] = {fmt::format("struct {0}\n{{\n{1}}};\n\n{0} {0}Function({0}Inputs IN)\n{{\n{0} {2} = "
                                     "({0})0;\n{3}return {2};\n}}\n",
                                     descriptionOf(isVertex), members, variable, body.text),
                         std::move(body.needs)};
}

std::vector<Interpolator> PassWriter::interpolatorsRead(const Needs& needs) const {
  std::vector<Interpolator> read;
  for (const auto& [name, origin] : needs.inputs) {
    const std::optional<size_t> block = findBlock(program_.graph, true, name);
    const std::optional<Interpolator> interpolator =
        block ? interpolatorOf(program_.graph.nodes[*block]) : std::nullopt;
    if (!interpolator) continue;
    if (structs_.has("SurfaceDescriptionInputs." + name) || structs_.has("Varyings." + name)) {
      throw Fault(kBadGraphName, program_.graph.nodes[*block].location, name,
                  "the name of an interpolator, since the pass has such an input already");
    }
    read.push_back(*interpolator);
  }
  return read;
}

void PassWriter::requireInputs(bool isVertex, const Needs& needs, std::span<const Interpolator> interpolators,
                               FieldSet& fields) const {
  for (const auto& [name, origin] : needs.inputs) {
    if (std::ranges::count(interpolators, name, &Interpolator::name) > 0) continue;
    const std::string field = fmt::format("{}Inputs.{}", descriptionOf(isVertex), name);
    if (!structs_.has(field)) {
      const Origin& reader = program_.origins[origin];
      throw Fault(
          kBadNode, reader.location, reader.description,
          fmt::format("reads {}, which the {} stage does not have", name, isVertex ? "vertex" : "fragment"));
    }
    structs_.require(field, fields);
  }
}

}  // namespace shaderlabc::graph
