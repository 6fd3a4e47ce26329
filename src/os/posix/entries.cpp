#include "os/entries.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "os/paths.h"
#include "os/posix/errors.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace shaderlabc::os {
namespace {

EntryKind kindOfMode(mode_t mode) {
  using enum EntryKind;
  return S_ISREG(mode) ? File : S_ISDIR(mode) ? Folder : S_ISLNK(mode) ? Link : Other;
}

int64_t nanosecondsOf(const timespec& time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; }

}  // namespace

Status statusOf(const std::string& path, Links links) {
  struct stat status{};
  if ((links == Links::Follow ? stat : lstat)(path.c_str(), &status) != 0) return {.error = lastError()};
  return {.kind = kindOfMode(status.st_mode),
          .size = static_cast<uint64_t>(status.st_size),
          .modified = nanosecondsOf(status.st_mtim),
          .changed = nanosecondsOf(status.st_ctim),
          .identity = {static_cast<uint64_t>(status.st_dev), status.st_ino}};
}

Outcome<std::vector<Entry>> entriesOf(const std::string& folder) {
  DIR* open = opendir(folder.c_str());
  if (open == nullptr) return {{}, lastError()};
  std::vector<Entry> entries;
  while (const dirent* entry = readdir(open)) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    entries.push_back({std::string(name), entry->d_type == DT_UNKNOWN
                                              ? statusOf(joinPath(folder, name), Links::Keep).kind
                                              : kindOfMode(DTTOIF(entry->d_type))});
  }
  closedir(open);
  return {std::move(entries)};
}

Outcome<std::string> followLinks(const std::string& path) {
  char real[PATH_MAX];
  if (realpath(path.c_str(), real) == nullptr) return {{}, lastError()};
  return {real};
}

std::error_code checkAccess(const std::string& path, Access access) {
  return errorOf(::access(path.c_str(), access == Access::Read ? R_OK : W_OK));
}

std::error_code makeFolder(const std::string& path) { return errorOf(mkdir(path.c_str(), 0777)); }

std::error_code removeFile(const std::string& path) { return errorOf(unlink(path.c_str())); }

bool removeEmptyFolder(const std::string& path) { return rmdir(path.c_str()) == 0; }

std::error_code moveEntry(const std::string& from, const std::string& to) {
  return errorOf(std::rename(from.c_str(), to.c_str()));
}

bool linkFile(const std::string& file, const std::string& newName) {
  return link(file.c_str(), newName.c_str()) == 0;
}

bool exchangeFolders(const std::string& first, const std::string& second) {
  if (struct stat status{}; stat(second.c_str(), &status) == 0) chmod(first.c_str(), status.st_mode & 07777);
#if defined(RENAME_EXCHANGE)
  return renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0;
#elif defined(RENAME_SWAP)
  return renamex_np(first.c_str(), second.c_str(), RENAME_SWAP) == 0;
#else
  return false;
#endif
}

void touch(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::string workingFolder() {
  const std::unique_ptr<char, decltype(&std::free)> path(getcwd(nullptr, 0), std::free);
  if (!path) throw std::system_error(lastError(), "cannot find the working folder");
  return path.get();
}

std::string temporaryFolder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

bool hasDrives() { return false; }

}  // namespace shaderlabc::os
