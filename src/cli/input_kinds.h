// --kinds: which files of a folder a command takes.
#pragma once

#include "cli/command.h"
#include "driver/workspace/inputs.h"

namespace shaderlabc::cli {

inline constexpr const char* kInputHelp = "A .shader, .compute or .shadergraph file, or a folder to search";

void declareKinds(Arguments& arguments, driver::Kinds& kinds);

/// One line on standard error, if the folders among `paths` hold shaders of other kinds.
void reportPassedOver(const std::vector<std::string>& paths, driver::Kinds kinds);

}  // namespace shaderlabc::cli
