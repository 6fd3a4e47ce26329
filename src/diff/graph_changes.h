// What changed in a Shader Graph, as its author did it: settings, the blackboard, nodes, edges and values.
#pragma once

#include <vector>

#include "diff/compare.h"
#include "graph/graph.h"

namespace shaderlabc::diff {

/// Empty if the two differ only in layout. The places of a node's change are the outputs that it feeds.
std::vector<Change> compareGraphs(const graph::Graph& before, const graph::Graph& after);

}  // namespace shaderlabc::diff
