#include "os/handles.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/enums.h"
#include "os/posix/errors.h"

namespace shaderlabc::os {
namespace {

Outcome<size_t> untilUninterrupted(const auto& transfer) {
  while (true) {
    if (const ssize_t count = transfer(); count >= 0) return {static_cast<size_t>(count)};
    if (errno != EINTR) return {0, lastError()};
  }
}

}  // namespace

Outcome<Handle> openHandle(const std::string& path, OpenMode mode) {
  const int flags = choose(mode, O_RDONLY, O_RDONLY | O_NONBLOCK, O_WRONLY | O_CREAT | O_EXCL,
                           O_WRONLY | O_CREAT | O_TRUNC, O_RDWR | O_CREAT | O_EXCL);
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, mode == OpenMode::Temporary ? 0600 : 0666);
  if (descriptor < 0) return {0, lastError()};
  if (mode == OpenMode::Temporary) unlink(path.c_str());
  return {descriptor};
}

uint64_t sizeOfHandle(Handle handle) {
  struct stat status{};
  return fstat(static_cast<int>(handle), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

Outcome<size_t> readSome(Handle handle, std::span<char> bytes, std::optional<uint64_t> offset) {
  const auto descriptor = static_cast<int>(handle);
  return untilUninterrupted([&] {
    return offset ? pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(*offset))
                  : read(descriptor, bytes.data(), bytes.size());
  });
}

Outcome<size_t> appendSome(Handle handle, std::string_view bytes) {
  return untilUninterrupted([&] { return write(static_cast<int>(handle), bytes.data(), bytes.size()); });
}

std::error_code closeHandle(Handle handle) { return errorOf(close(static_cast<int>(handle))); }

}  // namespace shaderlabc::os
