#include "diff/graph_flow.h"

#include <algorithm>

#include "graph/value.h"

namespace shaderlabc::diff {
namespace {

/// 0 if it is dynamic.
int declaredWidth(const graph::Slot* slot) {
  const std::optional<graph::Type> type = slot != nullptr ? graph::typeOf(*slot) : std::nullopt;
  return type ? type->width : 1;
}

}  // namespace

GraphFlow::GraphFlow(const graph::Graph& graph)
    : graph_(graph), widths_(graph.nodes.size(), 1), outputs_(graph.nodes.size()) {
  findOutputs();
  findWidths();
}

std::optional<graph::Port> GraphFlow::sourceOf(const graph::Node& node, int slot) const {
  if (!node.sources.contains(slot)) return std::nullopt;
  graph::Port port = node.sources.at(slot);
  for (size_t step = 0; step < graph_.nodes.size(); ++step) {
    const graph::Node& source = graph_.nodes[port.node];
    if (!isRedirect(source) || source.sources.empty()) break;
    port = source.sources.begin()->second;
  }
  return port;
}

void GraphFlow::findOutputs() {
  for (const graph::Node& node : graph_.nodes) {
    if (!isOutputNode(node)) continue;
    for (const auto& [number, source] : node.sources) {
      const graph::Slot* slot = node.slot(number);
      std::vector<size_t> waiting{source.node};
      while (!waiting.empty()) {
        const size_t index = waiting.back();
        waiting.pop_back();
        if (!outputs_[index].insert(slot != nullptr ? slot->label : node.title).second) continue;
        for (const auto& edge : graph_.nodes[index].sources) waiting.push_back(edge.second.node);
      }
    }
  }
}

/// Sources come before their readers. A node on a cycle never gets its turn.
void GraphFlow::findWidths() {
  std::vector<std::vector<size_t>> readers(graph_.nodes.size());
  for (const graph::Edge& edge : graph_.edges) readers[edge.from.node].push_back(edge.to.node);
  std::vector<size_t> unknownSources;
  std::vector<size_t> ready;
  for (const graph::Node& node : graph_.nodes) {
    if (node.sources.empty()) ready.push_back(unknownSources.size());
    unknownSources.push_back(node.sources.size());
  }
  while (!ready.empty()) {
    const size_t index = ready.back();
    ready.pop_back();
    const graph::Node& node = graph_.nodes[index];
    int& width = widths_[index];
    for (const auto& [number, source] : node.sources) {
      if (declaredWidth(node.slot(number)) != 0) continue;
      int given = declaredWidth(graph_.nodes[source.node].slot(source.slot));
      if (given == 0) given = widths_[source.node];
      if (given > 1) width = width == 1 ? given : std::min(width, given);
    }
    for (const size_t reader : readers[index]) {
      if (--unknownSources[reader] == 0) ready.push_back(reader);
    }
  }
}

bool isOutputNode(const graph::Node& node) {
  return node.type == "BlockNode" || node.type == "SubGraphOutputNode";
}

bool isRedirect(const graph::Node& node) { return node.type == "RedirectNodeData"; }

}  // namespace shaderlabc::diff
