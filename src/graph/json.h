// The JSON of a graph file. A fault throws Fault.
#pragma once

#include <string_view>
#include <vector>

#include "base/source.h"
#include "graph/fields.h"

namespace shaderlabc::graph {

struct JsonObject {
  Fields fields;
  /// Of its name, or else of its start.
  Location location;
};

/// The objects that follow one another in `file`. There is at least one.
std::vector<JsonObject> readJsonObjects(const SourceFile& file);

/// An object that is held in a string, which stands at `location`.
Fields readNestedJson(std::string_view text, Location location);

}  // namespace shaderlabc::graph
