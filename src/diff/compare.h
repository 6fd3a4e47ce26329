// What changed between two compilations of a shader, arranged for a reviewer.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/hash.h"
#include "diff/facts.h"
#include "diff/unified.h"
#include "shaderlabc/compiler.h"

namespace shaderlabc::diff {

struct CompiledShader {
  Manifest manifest;
  /// By Program::file.
  std::map<std::string, std::string> files;
  /// Of the code that it was compiled from, by paths from its side's folder. Empty for an output folder.
  std::map<std::string, Hash> sources;
};

/// A fact that came, went or changed, alike in all of `places`.
struct Change {
  Topic topic;
  std::string subject;
  std::optional<std::string> before;
  std::optional<std::string> after;
  /// Such as "0-1" or "0-1 spirv frag". Empty for the shader as a whole. For a node, the outputs that it
  /// feeds.
  std::vector<std::string> places;
  /// The file's name, if the change lies in a sub-graph.
  std::string subGraph;
};

/// One edit, however many programs it is made in.
struct CodeChange {
  Target target;
  Stage stage;
  /// The first pair of files that has it, and their diff. A stage that came or went has one file.
  std::string oldFile;
  std::string newFile;
  std::vector<Hunk> hunks;
  /// Wherever it is made, a more readable target changes too, and shows as much.
  bool followsAnotherTarget = true;
  /// The names of the variants that it affects, by pass.
  std::map<std::string, std::vector<std::string>> variants;
};

struct Picture {
  /// "before", "after" or "difference".
  std::string role;
  /// Below the report's folder.
  std::string file;
};

struct ShaderDiff {
  /// Broken and Mended are for a shader that has errors now, or only had them before.
  enum class Status : uint8_t { Changed, Added, Removed, Broken, Mended, Renamed };

  std::string name;
  Status status = Status::Changed;
  std::vector<Change> changes;
  std::vector<CodeChange> code;
  std::vector<Picture> pictures;
  /// The pass and keywords of the pictures, if they are not a new material's.
  std::string drawnWith;
  /// The files of its code that differ.
  std::set<std::string> sources;
  /// Empty unless its file was renamed.
  std::string oldName;
  /// For a picture: of the variants whose code changed, the first with fewest keywords.
  std::optional<VariantChoice> changedVariant;
};

/// One of the two may be null. Nothing if they are equal.
std::optional<ShaderDiff> compare(std::string name, const CompiledShader* before,
                                  const CompiledShader* after);

}  // namespace shaderlabc::diff
