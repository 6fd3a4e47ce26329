#include "lsp/session/library_copies.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/hash.h"
#include "driver/version.h"
#include "os/entries.h"
#include "os/files.h"
#include "os/paths.h"
#include "preprocess/source_store.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lsp {

std::string defaultLibraryFolder() {
  for (const auto& [variable, below] :
       {std::pair("XDG_CACHE_HOME", "shaderlabc"), std::pair("HOME", ".cache/shaderlabc")}) {
    // On Windows a variable is not in UTF-8, and the temporary folder is the user's own.
    const char* value = os::hasDrives() ? nullptr : std::getenv(variable);
    if (value != nullptr && os::isAbsolute(value) && os::isFolder(value) &&
        !os::checkAccess(value, os::Access::Write))
      return os::joinPath(value, below);
  }
  return os::joinPath(os::temporaryFolder(), "shaderlabc");
}

LibraryCopies::LibraryCopies(const std::string& folder)
    : folder_(os::absolutePath(
          os::joinPath(folder, fmt::format("library-{}", driver::sourceHash().substr(0, 12))))) {}

std::string LibraryCopies::copyOf(std::string_view path, std::string_view text) {
  const std::string name = path.starts_with(preprocess::kEmbeddedFolder)
                               ? std::string(path.substr(preprocess::kEmbeddedFolder.size()))
                               : fmt::format("generated/{}.hlsl", hashOf(text).hex().substr(0, 12));
  std::string copy = os::joinPath(folder_, name);
  if (const os::Contents written = os::tryReadFile(copy); !written || written.value != text)
    os::replaceFile(copy, [text](const os::ByteSink& sink) { sink(text); });
  return copy;
}

std::string LibraryCopies::originalOf(const std::string& path) const {
  const EmbeddedFile* header = holds(path) ? unitylib::findHeader(os::relativePath(path, folder_)) : nullptr;
  return header != nullptr ? std::string(preprocess::kEmbeddedFolder).append(header->name) : "";
}

bool LibraryCopies::holds(const std::string& path) const { return os::isBelow(path, folder_); }

}  // namespace shaderlabc::lsp
