// Finds the packages of a project.
#pragma once

#include "base/memo.h"
#include "project/layout.h"
#include "project/record.h"

namespace shaderlabc::project {

struct Package {
  /// Absolute.
  std::string folder;
  /// The path of its package.json, and two of the fields there. All are empty if it has none.
  std::string manifest;
  std::string name;
  std::string version;
};

/// Thread-safe. Nothing is read until a package is asked for.
class Packages {
 public:
  explicit Packages(const Layout& layout) : layout_(layout) {}

  /// From --package, else the package that holds `shader`, else its project's. `name` is in lower case. Null
  /// if there is none.
  const Package* find(std::string_view name, const std::string& shader, Recorder& recorder);

  /// For a package that `find` lacks: sentences on manifests that cannot be read, on what the project pins,
  /// and on where that can be had.
  std::vector<std::string> adviceOn(std::string_view name, const std::string& shader);

  /// The name and folder of each package that `find` could return.
  std::vector<std::pair<std::string, std::string>> foldersFor(const std::string& shader);

 private:
  /// As Packages/packages-lock.json has it, or else manifest.json.
  struct Pin {
    /// Or a URL, or a path after `file:`.
    std::string version;
    /// It comes with the editor.
    bool builtIn = false;
    /// The other versions that the cache holds.
    std::vector<std::string> passedOver;
  };

  struct Index {
    std::map<std::string, Pin, std::less<>> pins;
    std::map<std::string, Package, std::less<>> byName;
    /// Each manifest and lock file that was read.
    std::vector<std::string> manifests;
    std::vector<std::string> faults;
  };

  const Package& packageIn(const std::string& folder);
  const Package* findOutsideProject(std::string_view name, const std::string& shader);
  const Index& indexOf(const std::string& shader);
  Index makeIndex(const std::string& root) const;
  void addProject(const std::string& project, Index& index) const;
  void addPackage(const std::string& folder, bool isCached, Index& index) const;

  const Layout& layout_;
  Memo<std::string, Package> byFolder_;
  /// By the project's root.
  Memo<std::string, Index> indices_;
};

}  // namespace shaderlabc::project
