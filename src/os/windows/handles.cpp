#include "os/handles.h"

#include <algorithm>

#include "os/windows/system.h"

namespace shaderlabc::os {
namespace {

OVERLAPPED positionAt(uint64_t offset) {
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return position;
}

DWORD transferSize(size_t size) { return static_cast<DWORD>(std::min<size_t>(size, 1 << 30)); }

}  // namespace

Outcome<Handle> openHandle(const std::string& path, OpenMode mode) {
  switch (mode) {
    case OpenMode::Read:
    case OpenMode::ReadAtOnce: return openShared(path, GENERIC_READ, OPEN_EXISTING, 0);
    case OpenMode::CreateNew:
      return openShared(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);
    case OpenMode::Overwrite: return openShared(path, GENERIC_WRITE, CREATE_ALWAYS, 0);
    case OpenMode::Temporary: break;
  }
  return openShared(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

uint64_t sizeOfHandle(Handle handle) {
  LARGE_INTEGER size{};
  return GetFileType(nativeHandle(handle)) == FILE_TYPE_DISK && GetFileSizeEx(nativeHandle(handle), &size)
             ? size.QuadPart
             : 0;
}

Outcome<size_t> readSome(Handle handle, std::span<char> bytes, std::optional<uint64_t> offset) {
  OVERLAPPED position = positionAt(offset.value_or(0));
  DWORD count = 0;
  if (ReadFile(nativeHandle(handle), bytes.data(), transferSize(bytes.size()), &count,
               offset ? &position : nullptr))
    return {count};
  const bool atEnd = GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
  return {0, atEnd ? std::error_code() : lastError()};
}

Outcome<size_t> appendSome(Handle handle, std::string_view bytes) {
  // A read at an offset moves the file's pointer, so a write names the end.
  OVERLAPPED end = positionAt(UINT64_MAX);
  const bool isFile = GetFileType(nativeHandle(handle)) == FILE_TYPE_DISK;
  DWORD count = 0;
  const BOOL succeeded = WriteFile(nativeHandle(handle), bytes.data(), transferSize(bytes.size()), &count,
                                   isFile ? &end : nullptr);
  return {count, errorUnless(succeeded)};
}

std::error_code closeHandle(Handle handle) { return errorUnless(CloseHandle(nativeHandle(handle))); }

}  // namespace shaderlabc::os
