// The stated limits on graphs. docs/limits.md lists them.
#pragma once

#include <cstddef>

namespace shaderlabc::graph {

/// In one file.
inline constexpr size_t kMostNodes = 10'000;
/// Along one path of edges, through sub-graphs too.
inline constexpr size_t kLongestChain = 1000;
inline constexpr size_t kSubGraphDepth = 32;
/// Nodes that are turned into code, over all passes and all forms of each sub-graph.
inline constexpr size_t kMostLoweredNodes = 200'000;
inline constexpr size_t kJsonDepth = 32;

}  // namespace shaderlabc::graph
