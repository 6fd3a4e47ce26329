// A lock that threads and processes share.
#pragma once

#include <cstdint>
#include <string>

namespace shaderlabc::os {

/// Held for as long as it lives. Its file exists only meanwhile; that of a killed process holds nobody up.
class FileLock {
 public:
  /// Makes the folders of `path`, and waits for any other holder. Throws std::system_error.
  explicit FileLock(std::string path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::string path_;
  [[maybe_unused]] intptr_t handle_ = 0;
};

}  // namespace shaderlabc::os
