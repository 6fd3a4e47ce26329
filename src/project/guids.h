// Finds the files that other assets name by GUID.
#pragma once

#include "base/memo.h"
#include "project/file_memo.h"
#include "project/packages.h"

namespace shaderlabc::project {

struct Asset {
  /// Both are empty if there is no such asset.
  std::string path;
  /// As an `#include` names it: from Assets or Packages, or else from the folder of its user.
  std::string name;
};

/// Thread-safe. A folder is searched only when those before it lack the asset.
class Guids {
 public:
  Guids(const Layout& layout, Packages& packages) : layout_(layout), packages_(packages) {}

  void inherit(const Guids& earlier, const Changes& changes) { byMeta_.inherit(earlier.byMeta_, changes); }

  /// Among the files of the project of `user`, and of its packages, whose names have one of `endings`, which
  /// are separated by spaces.
  Asset find(std::string_view guid, std::string_view endings, const std::string& user, Recorder& recorder);

 private:
  struct Place {
    /// Absolute.
    std::string folder;
    /// What an `#include` calls the folder. Empty if it has no such name.
    std::string name;
  };

  std::vector<Place> placesFor(const std::string& user);
  Asset search(std::string_view guid, std::string_view endings, const std::string& user);
  const std::string& guidIn(const std::string& meta);

  const Layout& layout_;
  Packages& packages_;
  /// The .meta files below each folder.
  Memo<std::string, std::vector<std::string>> metas_;
  FileMemo<std::string> byMeta_;
};

}  // namespace shaderlabc::project
