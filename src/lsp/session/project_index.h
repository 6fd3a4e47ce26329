// The shader files below the editor's folders, and what each includes and declares.
#pragma once

#include <map>
#include <set>

#include "lsp/syntax/file_outline.h"
#include "os/file_system.h"

namespace shaderlabc::lsp {

/// Paths are absolute. A file is read when it is first asked about, and again once it has changed.
class ProjectIndex {
 public:
  struct Entry {
    std::string name;
    SymbolKind kind;
    Range range;
    std::string container;
  };

  explicit ProjectIndex(const os::FileSystem& files) : files_(files) {}

  void addFolder(const std::string& folder);
  void removeFolder(const std::string& folder);
  /// Adds the project or else the folder of a file that lies below none yet.
  void cover(const std::string& file);
  /// Files may have come or gone.
  void forgetListing() { listed_ = false; }

  const std::set<std::string>& files();
  /// The shaders that may include the file, at any depth, nearest first. It goes by the names of files alone.
  std::vector<std::string> shadersIncluding(const std::string& file);
  const std::vector<Entry>& entriesOf(const std::string& file, Encoding encoding);

 private:
  struct Facts {
    std::optional<Hash> stamp;
    /// In lower case, without their folders.
    std::optional<std::set<std::string>> includes;
    std::optional<std::vector<Entry>> entries;
  };

  Facts& factsOf(const std::string& file);
  const std::set<std::string>& includesOf(const std::string& file);

  const os::FileSystem& files_;
  /// Each with whether it is searched at any depth.
  std::map<std::string, bool> folders_;
  bool listed_ = false;
  std::set<std::string> paths_;
  std::map<std::string, Facts> facts_;
};

}  // namespace shaderlabc::lsp
