// Finds source files as Unity does.
#pragma once

#include "preprocess/source_store.h"
#include "project/packages.h"

namespace shaderlabc::preprocess {

struct IncludeOptions {
  /// -I, in order.
  std::vector<std::string> folders;
  /// A Unity install's CGIncludes; empty for the embedded library.
  std::string unityIncludes;
  project::Layout layout;
};

/// The name in an `#include`, taken apart.
struct IncludePath {
  explicit IncludePath(std::string_view written);

  /// With forward slashes, and none before Assets or Packages.
  std::string text;
  bool inAssets = false;
  /// For Packages/NAME/rest.
  std::string package;
  std::string inPackage;
};

/// Shared by all shaders, and thread-safe. It looks at each file and folder once, so later changes go unseen.
class FileSearch {
 public:
  FileSearch(SourceManager& sources, IncludeOptions options);

  const IncludeOptions& options() const { return options_; }
  SourceStore& store() { return store_; }
  project::Packages& packages() { return packages_; }

  /// The user's file at just that path. Null if it cannot be read.
  const Source* read(const std::string& path, project::Recorder& recorder);

  /// What `#include "name"` means in the file `includer`, as part of `shader`. Null if there is no such file.
  const Source* include(std::string_view name, const std::string& includer, const std::string& shader,
                        project::Recorder& recorder);

 private:
  struct Folder {
    /// As the file system spells it.
    std::string path;
    /// Each name in it, by itself and by its lower case.
    std::unordered_map<std::string, std::string> names;
  };

  const Source* search(const IncludePath& path, const std::string& includer, const std::string& shader,
                       project::Recorder& recorder);
  const Source* candidate(const std::string& path);
  const Source* readExactly(const std::string& path);
  std::string respell(const std::string& path, size_t names);
  std::string matchCase(const std::string& path);
  const Folder& folderAt(const std::string& path);

  IncludeOptions options_;
  /// Absolute.
  std::vector<std::string> libraryFolders_;
  SourceStore store_;
  project::Packages packages_{options_.layout};
  Memo<std::string, const Source*> candidates_;
  Memo<std::string, Folder> folders_;
};

}  // namespace shaderlabc::preprocess
