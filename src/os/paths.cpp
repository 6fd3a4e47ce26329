#include "os/paths.h"

#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "os/entries.h"

namespace shaderlabc::os {
namespace {

bool isSeparator(char c) { return c == '/' || (c == '\\' && hasDrives()); }

size_t lastSeparator(std::string_view path) {
  return hasDrives() ? path.find_last_of("/\\") : path.rfind('/');
}

bool startsWithDrive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':' && isLetter(path[0]) && hasDrives();
}

bool startsWithServer(std::string_view path) {
  return path.size() > 2 && isSeparator(path[0]) && isSeparator(path[1]) && hasDrives();
}

/// Of "/", "C:/" or "//server/share/". 0 if the path starts with none.
size_t rootSize(std::string_view path) {
  if (startsWithDrive(path)) return path.size() > 2 && isSeparator(path[2]) ? 3 : 2;
  if (!startsWithServer(path)) return !path.empty() && isSeparator(path[0]) ? 1 : 0;
  const size_t share = std::min(path.find_first_of("/\\", 2), path.size());
  return std::min(path.find_first_of("/\\", share + 1), path.size() - 1) + 1;
}

/// With forward slashes, a final one, and a capital for the drive.
std::string plainRoot(std::string_view root) {
  std::string plain(root);
  std::ranges::replace(plain, '\\', '/');
  if (startsWithDrive(plain)) plain[0] = toUpper(plain[0]);
  return plain.ends_with('/') ? plain : plain + '/';
}

}  // namespace

std::string_view separators() { return hasDrives() ? "/\\" : "/"; }

bool isAbsolute(std::string_view path) { return rootSize(path) > 0; }

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || folder == ".") return std::string(name);
  return std::string(folder).append(isSeparator(folder.back()) ? "" : "/").append(name);
}

std::string absolutePath(std::string_view path, std::string_view folder) {
  // Windows marks so a path that may be long.
  if (hasDrives() && path.starts_with(R"(\\?\UNC\)"))
    return absolutePath("//" + std::string(path.substr(8)), folder);
  if (hasDrives() && path.starts_with(R"(\\?\)")) path.remove_prefix(4);

  const size_t root = rootSize(path);
  // On Windows, a path that starts with a slash stays on the folder's drive.
  std::string result = root == 0   ? std::string(folder)
                       : root == 1 ? plainRoot(folder.substr(0, rootSize(folder)))
                                   : plainRoot(path.substr(0, root));
  for (const std::string_view part : split(path.substr(root), separators())) {
    if (part == "..") {
      result.resize(std::max(parentPath(result).size(), rootSize(result)));
    } else if (part != ".") {
      result.append(result.ends_with('/') ? "" : "/").append(part);
    }
  }
  return result;
}

std::string absolutePath(std::string_view path) {
  const bool isWhole = rootSize(path) > (hasDrives() ? 1 : 0);
  if (isWhole) return absolutePath(path, "/");
  return absolutePath(path, hasDrives() ? absolutePath(workingFolder(), "/") : workingFolder());
}

std::string relativePath(std::string_view absolute, std::string_view folder) {
  std::string up;
  for (; absolute != folder && !isBelow(absolute, folder); folder = parentPath(folder)) {
    if (parentPath(folder).empty()) return std::string(absolute);
    up += "../";
  }
  if (absolute == folder) return up.empty() ? "." : up.substr(0, up.size() - 1);
  return up.append(absolute.substr(joinPath(folder, "").size()));
}

std::string displayPath(const std::string& absolute) {
  const std::string here = absolutePath("");
  return absolute == here || isBelow(absolute, here) ? relativePath(absolute, here) : absolute;
}

std::string_view parentPath(std::string_view path) {
  const size_t root = rootSize(path);
  const size_t slash = lastSeparator(path);
  if (path.size() == root) return {};
  return path.substr(0, slash == std::string_view::npos ? root : std::max(slash, root));
}

std::string_view fileName(std::string_view path) {
  return path.substr(std::max(lastSeparator(path) + 1, rootSize(path)));
}

std::string_view fileStem(std::string_view path) {
  return fileName(path).substr(0, fileName(path).rfind('.'));
}

bool isBelow(std::string_view path, std::string_view folder) {
  return path.size() > folder.size() && path.starts_with(folder) &&
         (folder.ends_with('/') || path[folder.size()] == '/');
}

bool hasEnding(std::string_view path, std::string_view ending) {
  return path.size() >= ending.size() && equalsIgnoringCase(path.substr(path.size() - ending.size()), ending);
}

}  // namespace shaderlabc::os
