// A shader or graph as plain ShaderLab.
#pragma once

#include <optional>
#include <string>

#include "driver/workspace/workspace.h"

namespace shaderlabc::driver {

/// `loaded` is as Workspace::open gave it, and gets the diagnostics. After an error there may be no text.
std::optional<std::string> expandShader(Workspace& workspace, LoadedShader& loaded);

}  // namespace shaderlabc::driver
