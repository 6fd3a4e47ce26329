// Turns a Shader Graph into the text of a plain shader.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/source.h"

namespace shaderlabc::graph {

/// What a graph needs of the project around it.
class Host {
 public:
  virtual ~Host() = default;

  /// Null if no sub-graph has that GUID.
  virtual const SourceFile* subGraph(std::string_view guid) = 0;
  /// What an `#include` calls the HLSL file with that GUID. Empty if there is none.
  virtual std::string includeName(std::string_view guid) = 0;
  /// By a name such as "Packages/NAME/file". Null if there is none.
  virtual const SourceFile* packageFile(std::string_view name) = 0;
  /// Nothing if the package is missing, and empty if it does not say.
  virtual std::optional<std::string> packageVersion(std::string_view name) = 0;
  /// Sentences on how to get a missing package.
  virtual std::vector<std::string> adviceOn(std::string_view package) = 0;
  /// As project::Settings has it.
  virtual std::string_view pipeline() = 0;
};

/// The part of a graph that a line of code comes from.
struct Origin {
  Location location;
  /// Such as "the node 'Add'" or "line 2 of the custom function 'Wave'".
  std::string description;
};

struct Lowered {
  std::string text;
  /// By the line of `text`, from 1. The lines of the passes' frames have none.
  std::map<uint32_t, Origin> origins;
  /// Of the target that was chosen.
  Location target;
};

/// Nothing after an error.
std::optional<Lowered> lower(const SourceFile& file, Host& host, Diagnostics& diagnostics);

}  // namespace shaderlabc::graph
