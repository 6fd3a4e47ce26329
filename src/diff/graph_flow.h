// What flows where in a graph, as far as a reviewer needs it. The graph may have any fault, even a cycle.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace shaderlabc::diff {

class GraphFlow {
 public:
  explicit GraphFlow(const graph::Graph& graph);

  /// The output behind an input, past any Redirect nodes.
  std::optional<graph::Port> sourceOf(const graph::Node& node, int slot) const;
  /// That of the node's dynamic ports.
  int widthOf(size_t node) const { return widths_[node]; }
  /// The names of the graph's outputs that the node feeds.
  const std::set<std::string>& outputsFedBy(size_t node) const { return outputs_[node]; }

 private:
  void findOutputs();
  void findWidths();

  const graph::Graph& graph_;
  std::vector<int> widths_;
  std::vector<std::set<std::string>> outputs_;
};

/// A block, or the node that holds a sub-graph's outputs.
bool isOutputNode(const graph::Node& node);
/// It only bends an edge.
bool isRedirect(const graph::Node& node);

}  // namespace shaderlabc::diff
