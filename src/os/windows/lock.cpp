#include "os/lock.h"

#include "os/files.h"
#include "os/paths.h"
#include "os/windows/system.h"

#include <tuple>

namespace shaderlabc::os {

FileLock::FileLock(std::string path) : path_(std::move(path)) {
  // A file that its last holder is just removing denies access, as a folder that is not ours does for good.
  constexpr int kFailures = 100;
  const std::string folder(parentPath(path_));
  for (int failures = 0;; Sleep(5)) {
    HANDLE file = CreateFileW(nativePath(path_).c_str(), GENERIC_WRITE, /*dwShareMode=*/0, nullptr,
                              OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    handle_ = reinterpret_cast<Handle>(file);
    if (file != INVALID_HANDLE_VALUE) return;
    const std::error_code error = lastError();
    failures = error == std::errc::device_or_resource_busy ? 0 : failures + 1;
    if (failures == kFailures) failOnFile("write in", folder, error);
    if (error == std::errc::no_such_file_or_directory) makeFolders(folder);
  }
}

FileLock::~FileLock() { std::ignore = closeHandle(handle_); }

}  // namespace shaderlabc::os
