// An editor can open only real files, so embedded and generated text is written out when it is pointed at.
#pragma once

#include <string>
#include <string_view>

namespace shaderlabc::lsp {

/// In the user's cache folder, or else among the temporary files.
std::string defaultLibraryFolder();

class LibraryCopies {
 public:
  /// The copies go into a subfolder for this build of the compiler.
  explicit LibraryCopies(const std::string& folder);

  /// The path of the copy of a built-in file, which is written again if it has changed. Throws
  /// std::system_error.
  std::string copyOf(std::string_view path, std::string_view text);
  /// The built-in path of the embedded header that a path is the copy of. Empty for any other.
  std::string originalOf(const std::string& path) const;
  bool holds(const std::string& path) const;

 private:
  std::string folder_;
};

}  // namespace shaderlabc::lsp
