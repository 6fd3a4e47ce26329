#include "os/windows/system.h"

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"

namespace shaderlabc::os {

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::wstring nativePath(const std::string& path) {
  if (path.empty() || equalsIgnoringCase(path, "NUL") || path.starts_with(R"(\\.\)")) return widen(path);
  std::string whole = absolutePath(path);
  std::ranges::replace(whole, '/', '\\');
  return widen(whole.starts_with('\\') ? R"(\\?\UNC)" + whole.substr(1) : R"(\\?\)" + whole);
}

std::error_code lastError() {
  using enum std::errc;
  switch (const DWORD error = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return make_error_code(no_such_file_or_directory);
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return make_error_code(file_exists);
    case ERROR_ACCESS_DENIED: return make_error_code(permission_denied);
    case ERROR_DIRECTORY: return make_error_code(not_a_directory);
    case ERROR_DIR_NOT_EMPTY: return make_error_code(directory_not_empty);
    case ERROR_DISK_FULL: return make_error_code(no_space_on_device);
    case ERROR_SHARING_VIOLATION: return make_error_code(device_or_resource_busy);
    default: return {static_cast<int>(error), std::system_category()};
  }
}

Outcome<Handle> openShared(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
  HANDLE handle =
      CreateFileW(nativePath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, disposition, flags, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return {0, lastError()};
  return {reinterpret_cast<Handle>(handle)};
}

}  // namespace shaderlabc::os
