// One side of a comparison: a .shader file, a folder of them, or a folder that `compile` wrote.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "diff/compare.h"
#include "diff/graph_files.h"
#include "driver/workspace/workspace.h"

namespace shaderlabc::diff {

/// Holds one shader's output at a time, so a whole project needs no more memory than its largest shader.
class Side {
 public:
  struct Shader {
    /// Null if the side has no such shader, or after an error.
    std::unique_ptr<CompiledShader> compiled;
    std::vector<Diagnostic> errors;
    /// Null unless it is a graph that can be read.
    std::unique_ptr<GraphFiles> graph;
  };

  /// `options` apply to sources. Throws if `path` cannot be read or holds no shader.
  Side(const std::string& path, const Options& options, driver::Kinds kinds = {});

  /// From each name, as driver::Input::name, to a source file or an output folder.
  const std::map<std::string, std::string>& shaders() const { return shaders_; }
  /// It was given as one file, or as one shader's output.
  bool isSingle() const { return single_; }
  /// Null for an output folder.
  driver::Workspace* workspace() { return workspace_ ? &*workspace_ : nullptr; }

  Shader load(const std::string& name);

  /// What a shader keeps when its file is renamed: its GUID, its text and the name that it declares. Each is
  /// empty if it has none.
  std::array<std::string, 3> identitiesOf(const std::string& name);

 private:
  std::map<std::string, Hash> sourcesOf(const std::vector<std::string>& dependencies) const;

  /// Where the paths of sources start.
  std::string root_;
  std::map<std::string, std::string> shaders_;
  bool single_ = false;
  std::optional<driver::Workspace> workspace_;
};

struct Pairing {
  std::string oldName;
  std::string newName;
  std::string title;
  bool isRename = false;
};

/// Shaders pair by name, and the rest by an identity that just one of each side has. Two single ones pair
/// whatever they are called. Sorted.
std::vector<Pairing> pairShaders(Side& before, Side& after);

}  // namespace shaderlabc::diff
