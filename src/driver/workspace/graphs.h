// Gives src/graph the files of a workspace, and leads errors in its code back to the graph.
#pragma once

#include "driver/workspace/workspace.h"

namespace shaderlabc::driver {

/// The ShaderLab that the graph `loaded.file` stands for. It fills in `loaded.origins`. Null after an error.
const SourceFile* lowerGraph(LoadedShader& loaded);

/// If `report` is about a line that a node made, it moves to that node and names it.
void blameNode(const LoadedShader& loaded, Report& report);

}  // namespace shaderlabc::driver
