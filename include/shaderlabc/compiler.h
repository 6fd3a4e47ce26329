// The library's entry point: from a shader, a graph or a .compute file to a manifest and programs, in memory.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shaderlabc/diagnostic.h"
#include "shaderlabc/manifest.h"
#include "shaderlabc/options.h"

namespace shaderlabc {

struct Result {
  /// If false, `manifest` and `files` are empty and `diagnostics` says why.
  bool succeeded = false;
  Manifest manifest;
  /// The bytes of each program, by its Program::file.
  std::map<std::string, std::string> files;
  std::vector<Diagnostic> diagnostics;
  /// Every file that was read, the shader included. Sorted.
  std::vector<std::string> dependencies;
};

/// One variant of one pass, indexed as in the manifest. A kernel counts as a pass of SubShader 0.
struct VariantChoice {
  size_t subShader = 0;
  size_t pass = 0;
  /// Every keyword that is on.
  std::vector<std::string> keywords;
};

/// If present, just these variants are compiled, whatever the options say. An empty list gives a manifest
/// with every pass and its keyword sets, and no programs.
using VariantChoices = std::optional<std::vector<VariantChoice>>;

/// Any number of threads may use one Compiler at once. It reads each file once and keeps it, so call
/// `refresh` when files have changed.
class Compiler {
 public:
  /// Throws std::invalid_argument for an option that makes no sense.
  explicit Compiler(Options options = {});
  Compiler(Compiler&&) noexcept;
  Compiler& operator=(Compiler&&) noexcept;
  ~Compiler();

  Result compileFile(const std::string& path, const VariantChoices& only = {}) const;
  /// `path` names the source in diagnostics, and its folder is searched for include files. Its
  /// ending says whether it is a .compute file or a .shadergraph.
  Result compileSource(const std::string& path, std::string source, const VariantChoices& only = {}) const;

  /// Looks again at every file that was read, or looked for and missed, and forgets those that have changed.
  /// Returns whether there were any. A compile that is under way keeps the files that it has read.
  bool refresh();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Such as "0.1.0".
std::string_view version();

}  // namespace shaderlabc
