#include "graph/contents.h"

#include <algorithm>
#include <ranges>

#include "graph/diagnostics.h"
#include "graph/json.h"
#include "graph/limits.h"
#include "graph/names.h"
#include "graph/table.h"

namespace shaderlabc::graph {

Contents::Contents(const Graph& graph, std::span<const size_t> roots, Host& host) : host_(host) {
  samplers_.insert(samplerName({}));
  for (const Input& property : graph.properties) {
    names_.reserve(property.reference);
    if (property.type == "SamplerStateShaderProperty") samplers_.insert(samplerName(property));
  }
  visit(graph, roots);
}

void Contents::visit(const Graph& graph, std::span<const size_t> roots) {
  for (const Input& keyword : graph.keywords) {
    const auto isNamesake = [&](const Input* known) { return known->reference == keyword.reference; };
    if (std::ranges::none_of(keywords_, isNamesake)) keywords_.push_back(&keyword);
  }
  for (const size_t index : nodesFeeding(graph, roots)) visitNode(graph.nodes[index]);
}

void Contents::visitNode(const Node& node) {
  if (const std::optional<Type> type = typeOf(node)) addTexture(node, *type, node.title);
  if (node.type == "SamplerStateNode") samplers_.insert(samplerName(node));
  if (node.type == "SubGraphNode") byNode_[&node] = &load(node);
  if (const Section* section = findSection("node", node.type)) {
    for (const Line& line : section->lines) {
      if (line.verb() == "instanced") addInstanced(line.rest());
    }
  }
  for (const Slot& slot : node.slots) {
    if (slot.isOutput || node.sources.contains(slot.number)) continue;
    if (const std::optional<Type> type = typeOf(slot); type && type->isTexture())
      addTexture(slot, *type, fmt::format("{} {}", node.title, slot.label));
  }
}

const Graph& Contents::load(const Node& node) {
  const Fields link = readNestedJson(node.fields.text("m_SerializedSubGraph"), node.location);
  const std::string_view guid = link.text("subGraph.guid");
  const SourceFile* file = host_.subGraph(guid);
  if (file == nullptr)
    throw Fault(kMissingGraphAsset, node.location, "sub-graph", describe(node), plainText(guid));
  if (std::ranges::count(open_, file) > 0)
    throw Fault(kGraphCycle, node.location, fmt::format("the sub-graph of {}", describe(node)));
  if (const auto known = subGraphs_.find(file); known != subGraphs_.end()) return known->second;
  if (open_.size() == kSubGraphDepth)
    throw Fault(kGraphLimit, node.location, kSubGraphDepth, "levels of sub-graphs");

  try {
    const Graph& graph = subGraphs_.emplace(file, readOrThrow(*file)).first->second;
    const size_t root = outputNodeOf(graph);
    open_.push_back(file);
    visit(graph, {&root, 1});
    open_.pop_back();
    return graph;
  } catch (Fault& fault) {
    fault.note(node.location, "the sub-graph is used here");
    throw;
  }
}

void Contents::addTexture(const Object& holder, Type type, std::string_view title) {
  if (textureNames_.contains(&holder)) return;
  const std::string& name = textureNames_[&holder] = names_.unique("_" + identifierFrom(title));
  textures_.push_back({name, type, &holder});
}

void Contents::addInstanced(std::string_view name) {
  if (std::ranges::count(instanced_, name) == 0) instanced_.push_back(name);
}

std::vector<size_t> nodesFeeding(const Graph& graph, std::span<const size_t> roots) {
  std::vector<size_t> found;
  std::vector<bool> isFound(graph.nodes.size());
  const auto add = [&](size_t node) {
    if (!isFound[node]) found.push_back(node);
    isFound[node] = true;
  };
  std::ranges::for_each(roots, add);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t next = 0; next < found.size(); ++next) {
    for (const auto& [slot, source] : graph.nodes[found[next]].sources) add(source.node);
  }
  return found;
}

size_t outputNodeOf(const Graph& subGraph) {
  const auto found = std::ranges::find(subGraph.nodes, "SubGraphOutputNode", &Node::type);
  if (found == subGraph.nodes.end())
    throw Fault(kUnreadableGraph, subGraph.data.location, "has no output node");
  return found - subGraph.nodes.begin();
}

std::string samplerName(const Object& object) {
  const Facts facts{{&object.fields}, "this sampler state", object.location};
  return substitute(
      object.type == "SamplerStateNode"
          ? "SamplerState_{m_filter|Linear|Point|Trilinear}_{m_wrap|Repeat|Clamp|Mirror|MirrorOnce}"
            "{m_aniso||_Aniso2|_Aniso4|_Aniso8|_Aniso16}"
          : "SamplerState_{m_Value.m_filter|Linear|Point|Trilinear}_"
            "{m_Value.m_wrap|Repeat|Clamp|Mirror|MirrorOnce}"
            "{m_Value.m_anisotropic||_Aniso2|_Aniso4|_Aniso8|_Aniso16}",
      facts);
}

}  // namespace shaderlabc::graph
