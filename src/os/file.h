// An open file on disk. A fault throws std::system_error, with the path in its message.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace shaderlabc::os {

/// Throws with the message "cannot `action` '`path`'".
[[noreturn]] void failOnFile(std::string_view action, const std::string& path, std::error_code error);

/// With a hidden, random name.
std::string unusedPathIn(std::string_view folder);

class File {
 public:
  /// Not open, and of size 0.
  File() = default;
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  /// It keeps its bytes even if another file replaces it. Not open if that fails.
  static File openToRead(const std::string& path);
  /// Fails if `path` exists, so it never writes through a link.
  static File createNew(const std::string& path);
  /// Writes through a link, and to a device or a pipe.
  static File overwrite(const std::string& path);
  /// Has no name, and is gone once it is closed.
  static File createTemporary();

  bool isOpen() const { return handle_ != kClosed; }
  /// 0 unless it is an ordinary file.
  uint64_t size() const;
  std::string read(uint64_t offset, size_t size) const;
  void append(std::string_view bytes);
  /// Unlike the destructor, reports a write that failed late.
  void close();

 private:
  static constexpr intptr_t kClosed = -1;

  File(intptr_t handle, std::string path) : handle_(handle), path_(std::move(path)) {}

  intptr_t handle_ = kClosed;
  std::string path_;
};

}  // namespace shaderlabc::os
