// Whole files and folders on disk. A fault throws std::system_error, with the path in its message.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "os/entries.h"
#include "os/file.h"
#include "os/file_system.h"

namespace shaderlabc::os {

/// Of any size, and from a pipe too.
Contents tryReadFile(const std::string& path);
std::string readFile(const std::string& path);

using ByteSink = std::function<void(std::string_view)>;
/// Gives a file's bytes to the sink, in parts.
using ByteSource = std::function<void(const ByteSink&)>;

/// Fails if `path` exists, so it never writes through a link.
void writeNewFile(const std::string& path, const ByteSource& bytes);
/// Makes its folders. Readers see the old file or the new one, never a part.
void replaceFile(const std::string& path, const ByteSource& bytes);
/// For a path that the user gave: as replaceFile, but a link, a device or a pipe is written through.
void writeFile(const std::string& path, std::string_view bytes);

void makeFolders(const std::string& path);
/// With all that it holds, as far as that can be done. Links are not followed.
void removeAll(const std::string& path);

bool exists(const std::string& path);
bool isFolder(const std::string& path);
void requireReadable(const std::string& path);
/// A path that is not there passes.
void requireWritable(const std::string& path);
/// By any spelling or link. False if either is missing or is not an ordinary file.
bool isSameFile(const std::string& first, const std::string& second);
/// Absolute. Its last parts need not exist.
std::string withLinksFollowed(const std::string& path);
/// Whether `path` is `folder` or lies below it, once links are followed.
bool isWithin(const std::string& path, const std::string& folder);
/// Whether `file`, a relative path that may come from anyone, is a plain file in `folder`, and not behind a
/// link.
bool isFileWithin(const std::string& folder, const std::string& file);

}  // namespace shaderlabc::os
