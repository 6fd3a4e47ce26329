#include "driver/output/staging.h"

#include <algorithm>
#include <cerrno>

#include "base/hash.h"
#include "driver/output/output_folder.h"
#include "os/paths.h"

namespace shaderlabc::driver {
namespace {

/// A folder that is new moves in one step; one that exists is merged into.
void moveInto(const std::string& from, const std::string& to) {
  const std::error_code error = os::moveEntry(from, to);
  if (!error) return;
  const bool isTaken = error == std::errc::directory_not_empty || error == std::errc::file_exists;
  if (!isTaken || !os::isFolder(from)) os::failOnFile("update", to, error);
  std::vector<os::Entry> entries = os::entriesOf(from).value;
  // The manifest goes last, so that it never names a file that is not there yet.
  std::ranges::partition(entries, [](const os::Entry& entry) { return entry.name != kManifestName; });
  for (const os::Entry& entry : entries)
    moveInto(os::joinPath(from, entry.name), os::joinPath(to, entry.name));
}

void addFoldersOf(const Staging::Names& files, Staging::Names& folders) {
  for (std::string path : files) {
    do {
      path.resize(os::parentPath(path).size());
    } while (folders.insert(path).second);
  }
}

/// `folder` has its links followed, so that runs which spell it differently still meet.
std::string stagingFolderOf(const std::string& folder) {
  return os::joinPath(os::parentPath(folder),
                      std::string(kStagingPrefix) + hashOf(os::fileName(folder)).hex());
}

std::string lockOf(const std::string& staging) { return staging + ".lock"; }

}  // namespace

Staging::Staging(const std::string& folder)
    : folder_(os::withLinksFollowed(folder)), path_(stagingFolderOf(folder_)), lock_(lockOf(path_)) {
  discard();
}

bool Staging::isInUse(const std::string& folder) {
  const std::string staging = stagingFolderOf(os::withLinksFollowed(folder));
  return os::exists(lockOf(staging)) || os::exists(staging);
}

void Staging::write(const std::string& file, const os::ByteSource& bytes) {
  std::unique_lock lock(mutex_);
  const std::string path = prepare(file);
  written_.insert(file);
  lock.unlock();
  os::writeNewFile(path, bytes);
}

void Staging::commit(const Names& kept, const Names& stale) {
  if (written_.empty()) return;
  Names folders;
  addFoldersOf(written_, folders);
  addFoldersOf(stale, folders);
  for (const std::string& folder : folders) {
    const std::string path = folder.empty() ? folder_ : os::joinPath(folder_, folder);
    if (os::statusOf(path, os::Links::Keep).kind == os::EntryKind::Link)
      os::failOnFile("update", path, make_error_code(std::errc::not_a_directory));
    os::requireWritable(path);
  }
  addFoldersOf(kept, folders);
  if (!exchange(folders, kept, stale)) moveInto(path_, folder_);
}

/// Makes the file's folders, and returns its whole path.
std::string Staging::prepare(const std::string& file) {
  std::string path = os::joinPath(path_, file);
  if (const auto [parent, isNew] = made_.emplace(os::parentPath(path)); isNew) os::makeFolders(*parent);
  return path;
}

/// Completes the staging folder with links to the kept files, and has the two folders change places in one
/// step. False if the shader's folder is new, holds what is not the shader's, or cannot be exchanged.
bool Staging::exchange(const Names& folders, const Names& kept, const Names& stale) {
  const auto holdsOnlyOwn = [&](const std::string& folder) {
    const auto entries = os::entriesOf(os::joinPath(folder_, folder));
    return std::ranges::all_of(
               entries.value,
               [&](const os::Entry& entry) {
                 const std::string name = os::joinPath(folder, entry.name);
                 if (entry.kind == os::EntryKind::Folder) return folders.contains(name);
                 return entry.kind != os::EntryKind::Link &&
                        (written_.contains(name) || kept.contains(name) || stale.contains(name));
               }) &&
           (entries || entries.error == std::errc::no_such_file_or_directory);
  };
  const auto linkKept = [&](const std::string& file) {
    return os::linkFile(os::joinPath(folder_, file), prepare(file));
  };
  if (os::hasDrives() || !os::isFolder(folder_) || !std::ranges::all_of(folders, holdsOnlyOwn)) return false;
  // The output of a/b.shader lies within that of a.shader, and another job may have begun it meanwhile.
  if (!std::ranges::all_of(kept, linkKept) || !holdsOnlyOwn("") || !os::exchangeFolders(path_, folder_))
    return false;
  for (const os::Entry& entry : os::entriesOf(path_).value) {
    if (entry.name != kManifestName && !folders.contains(entry.name))
      moveInto(os::joinPath(path_, entry.name), os::joinPath(folder_, entry.name));
  }
  return true;
}

void Staging::discard() { os::removeAll(path_); }

}  // namespace shaderlabc::driver
