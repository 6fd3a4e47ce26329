// What each system does with an open file. For this module alone; others use File.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "os/file_system.h"

namespace shaderlabc::os {

using Handle = intptr_t;

enum class OpenMode : uint8_t {
  /// Waits for a pipe's writer.
  Read,
  ReadAtOnce,
  CreateNew,
  Overwrite,
  /// As CreateNew, for reading too. The file is gone once it is closed.
  Temporary,
};

Outcome<Handle> openHandle(const std::string& path, OpenMode mode);
/// 0 unless it is an ordinary file.
uint64_t sizeOfHandle(Handle handle);
/// Without an offset it goes on from the last such read. 0 at the end.
Outcome<size_t> readSome(Handle handle, std::span<char> bytes, std::optional<uint64_t> offset);
Outcome<size_t> appendSome(Handle handle, std::string_view bytes);
std::error_code closeHandle(Handle handle);

}  // namespace shaderlabc::os
