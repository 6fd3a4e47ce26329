#include "os/lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <tuple>

#include "os/files.h"
#include "os/handles.h"
#include "os/paths.h"
#include "os/posix/errors.h"

namespace shaderlabc::os {
namespace {

int openLockFile(const std::string& path) {
  // Another process may remove the folder again, while it is still empty.
  constexpr int kAttempts = 8;
  for (int attempt = 1;; ++attempt) {
    const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor >= 0) return descriptor;
    const std::error_code error = lastError();
    const std::string folder(parentPath(path));
    if (error != std::errc::no_such_file_or_directory || attempt == kAttempts)
      failOnFile("write in", folder, error);
    makeFolders(folder);
  }
}

/// False if the holder that was waited for removed the file: a newcomer would lock another.
bool acquire(int descriptor, const std::string& path) {
  // A file system that has no locks fails here, and is still written to.
  if (flock(descriptor, LOCK_EX) != 0) return errno != EINTR;
  struct stat held{};
  struct stat named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

}  // namespace

FileLock::FileLock(std::string path) : path_(std::move(path)) {
  while (true) {
    const int descriptor = openLockFile(path_);
    handle_ = descriptor;
    if (acquire(descriptor, path_)) return;
    close(descriptor);
  }
}

FileLock::~FileLock() {
  unlink(path_.c_str());
  std::ignore = closeHandle(handle_);
}

}  // namespace shaderlabc::os
