// Paths as UTF-8 strings. Nothing here looks at a file.
//
// On Windows they may have backslashes, and start with a drive or a server. An absolute path that is made
// here has only forward slashes.
#pragma once

#include <string>
#include <string_view>

namespace shaderlabc::os {

/// The characters that stand between the parts of a path.
std::string_view separators();
bool isAbsolute(std::string_view path);

/// `name` in `folder`, both as they are spelt. An empty folder and "." add nothing.
std::string joinPath(std::string_view folder, std::string_view name);

/// Without `.`, `..` or doubled slashes. A relative `path` starts at `folder`, which is such a path itself.
std::string absolutePath(std::string_view path, std::string_view folder);
/// From the working folder.
std::string absolutePath(std::string_view path);

/// The way from `folder`, which is absolute too. A path on another drive stays as it is.
std::string relativePath(std::string_view absolute, std::string_view folder);
/// Relative if it is the working folder or lies below it.
std::string displayPath(const std::string& absolute);

/// Empty for the root, and for a path with no folder part.
std::string_view parentPath(std::string_view path);
std::string_view fileName(std::string_view path);
/// Without its last ending.
std::string_view fileStem(std::string_view path);

/// By their spelling, so both should be absolute.
bool isBelow(std::string_view path, std::string_view folder);
/// In any letter case.
bool hasEnding(std::string_view path, std::string_view ending);

}  // namespace shaderlabc::os
