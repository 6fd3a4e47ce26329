#include "cli/input_kinds.h"

#include <utility>

namespace shaderlabc::cli {

void declareKinds(Arguments& arguments, driver::Kinds& kinds) {
  const auto add = [&kinds, first = true](const std::string& text) mutable {
    if (std::exchange(first, false)) kinds.shader = false;
    (text == "shader" ? kinds.shader : text == "graph" ? kinds.graph : kinds.compute) = true;
  };
  Argument& argument =
      arguments.repeated("--kinds", "", add, "What to search folders for, separated by commas");
  argument.choices = {"shader", "compute", "graph"};
  argument.commaSeparated = true;
}

void reportPassedOver(const std::vector<std::string>& paths, driver::Kinds kinds) {
  if (const std::string text = driver::describePassedOver(paths, kinds); !text.empty())
    printError(text + "\n");
}

}  // namespace shaderlabc::cli
