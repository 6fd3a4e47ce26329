#include "os/lock.h"

#include "os/entries.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/wasm/host.h"

#include <tuple>

namespace shaderlabc::os {

FileLock::FileLock(std::string path) : path_(std::move(path)) {
  const std::string folder(parentPath(path_));
  while (const std::error_code error = host::errorOf(host::lock(path_.c_str()))) {
    if (error == std::errc::no_such_file_or_directory) {
      makeFolders(folder);
    } else if (error == std::errc::device_or_resource_busy) {
      host::sleep(5);
    } else {
      failOnFile("write in", folder, error);
    }
  }
}

FileLock::~FileLock() { std::ignore = removeFile(path_); }

}  // namespace shaderlabc::os
