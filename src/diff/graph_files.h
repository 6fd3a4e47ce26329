// A graph with every sub-graph that it uses, whether or not it compiles.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "diff/compare.h"
#include "driver/workspace/workspace.h"
#include "graph/graph.h"

namespace shaderlabc::diff {

struct GraphFiles {
  /// The graphs point into its files.
  driver::LoadedShader opened;
  graph::Graph main;
  /// By GUID. One that is missing or cannot be read is left out: compiling the graph reports it.
  std::map<std::string, graph::Graph> subGraphs;
};

/// Null if the graph itself cannot be read.
std::unique_ptr<GraphFiles> readGraphFiles(driver::Workspace& workspace, const std::string& path);

/// The graph's own changes, and then those of each sub-graph that both sides use.
std::vector<Change> compareGraphFiles(const GraphFiles& before, const GraphFiles& after);

}  // namespace shaderlabc::diff
