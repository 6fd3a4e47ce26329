#include "os/files.h"

#include "base/split.h"
#include "os/entries.h"
#include "os/handles.h"
#include "os/paths.h"

#include <tuple>

namespace shaderlabc::os {

Contents tryReadFile(const std::string& path) {
  const Outcome<Handle> file = openHandle(path, OpenMode::Read);
  if (!file) return {{}, file.error};
  // The size is only a hint: a pipe has none. The spare byte lets the last read find the end without growing.
  std::string bytes(sizeOfHandle(file.value) + 1, '\0');
  size_t size = 0;
  Outcome<size_t> count{};
  while ((count = readSome(file.value, std::span(bytes).subspan(size), std::nullopt)).value > 0) {
    size += count.value;
    if (size == bytes.size()) bytes.resize(2 * size);
  }
  std::ignore = closeHandle(file.value);
  bytes.resize(count ? size : 0);
  return {std::move(bytes), count.error};
}

std::string readFile(const std::string& path) {
  Contents contents = tryReadFile(path);
  if (!contents) failOnFile("read", path, contents.error);
  return std::move(contents.value);
}

void writeNewFile(const std::string& path, const ByteSource& bytes) {
  File file = File::createNew(path);
  try {
    bytes([&](std::string_view part) { file.append(part); });
    file.close();
  } catch (...) {
    std::ignore = removeFile(path);
    throw;
  }
}

void replaceFile(const std::string& path, const ByteSource& bytes) {
  const std::string folder(parentPath(path));
  makeFolders(folder);
  const std::string temporary = unusedPathIn(folder);
  writeNewFile(temporary, bytes);
  if (const std::error_code error = moveEntry(temporary, path)) {
    std::ignore = removeFile(temporary);
    failOnFile("write", path, error);
  }
}

void writeFile(const std::string& path, std::string_view bytes) {
  const EntryKind kind = statusOf(path, Links::Keep).kind;
  if (kind != EntryKind::Link && kind != EntryKind::Other)
    return replaceFile(path, [bytes](const ByteSink& sink) { sink(bytes); });
  File file = File::overwrite(path);
  file.append(bytes);
  file.close();
}

void makeFolders(const std::string& path) {
  if (path.empty()) return;
  std::error_code error = makeFolder(path);
  if (error == std::errc::no_such_file_or_directory && !parentPath(path).empty()) {
    makeFolders(std::string(parentPath(path)));
    error = makeFolder(path);
  }
  if (error == std::errc::file_exists) error = make_error_code(std::errc::not_a_directory);
  if (error && !isFolder(path)) failOnFile("make the folder", path, error);
}

void removeAll(const std::string& path) {
  if (statusOf(path, Links::Keep).kind == EntryKind::Folder) {
    for (const Entry& entry : entriesOf(path).value) removeAll(joinPath(path, entry.name));
  }
  if (removeFile(path)) removeEmptyFolder(path);
}

bool exists(const std::string& path) { return statusOf(path).kind != EntryKind::Missing; }

bool isFolder(const std::string& path) { return statusOf(path).kind == EntryKind::Folder; }

void requireReadable(const std::string& path) {
  if (const std::error_code error = checkAccess(path, Access::Read)) failOnFile("read", path, error);
}

void requireWritable(const std::string& path) {
  const std::error_code error = checkAccess(path, Access::Write);
  if (error && error != std::errc::no_such_file_or_directory) failOnFile("update", path, error);
}

bool isSameFile(const std::string& first, const std::string& second) {
  const Status one = statusOf(first);
  const Status other = statusOf(second);
  return one.kind == EntryKind::File && other.kind == EntryKind::File && one.identity == other.identity;
}

std::string withLinksFollowed(const std::string& path) {
  if (Outcome<std::string> real = followLinks(path)) return absolutePath(real.value);
  const std::string parent(parentPath(path));
  if (parent.empty() && isAbsolute(path)) return absolutePath(path);
  const std::string start = parent.empty() && path != "." ? "." : parent;
  return start.empty() ? absolutePath(path) : absolutePath(fileName(path), withLinksFollowed(start));
}

bool isWithin(const std::string& path, const std::string& folder) {
  const std::string inner = withLinksFollowed(path);
  const std::string outer = withLinksFollowed(folder);
  return inner == outer || isBelow(inner, outer);
}

bool isFileWithin(const std::string& folder, const std::string& file) {
  if (isAbsolute(file) || file.find('\0') != std::string::npos) return false;
  std::string path = folder;
  EntryKind kind = EntryKind::Missing;
  for (const std::string_view part : split(file, separators())) {
    path = joinPath(path, part);
    kind = statusOf(path, Links::Keep).kind;
    if (part == ".." || kind == EntryKind::Link) return false;
  }
  return kind == EntryKind::File;
}

}  // namespace shaderlabc::os
