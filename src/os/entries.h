// What each system does with one file or folder. Nothing here throws.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

#include "os/file_system.h"

namespace shaderlabc::os {

/// Other is a device, a pipe or a socket.
enum class EntryKind : uint8_t { Missing, File, Folder, Link, Other };
enum class Links : uint8_t { Follow, Keep };

struct Status {
  EntryKind kind = EntryKind::Missing;
  /// Why it is Missing.
  std::error_code error;
  uint64_t size = 0;
  /// In nanoseconds since 1970. A user can set the first, but not the second.
  int64_t modified = 0;
  int64_t changed = 0;
  /// The same for all the names of one file.
  std::array<uint64_t, 2> identity{};
};

Status statusOf(const std::string& path, Links links = Links::Follow);

struct Entry {
  std::string name;
  EntryKind kind;
};

/// In any order. Links are not followed.
Outcome<std::vector<Entry>> entriesOf(const std::string& folder);

/// Absolute. The path must exist.
Outcome<std::string> followLinks(const std::string& path);

enum class Access : uint8_t { Read, Write };
std::error_code checkAccess(const std::string& path, Access access);

std::error_code makeFolder(const std::string& path);
std::error_code removeFile(const std::string& path);
/// False if it is not an empty folder.
bool removeEmptyFolder(const std::string& path);
/// Replaces a file at `to` in one step.
std::error_code moveEntry(const std::string& from, const std::string& to);
/// Gives a file a second name. False where the file system cannot do that.
bool linkFile(const std::string& file, const std::string& newName);
/// The two change places in one step, and both then have the permissions of `second`. False where the file
/// system cannot do that.
bool exchangeFolders(const std::string& first, const std::string& second);
/// Sets its time to now, if that is allowed.
void touch(const std::string& path);

/// As the system spells them.
std::string workingFolder();
std::string temporaryFolder();

/// Whether paths are those of Windows. WebAssembly knows that only as it runs.
bool hasDrives();

}  // namespace shaderlabc::os
