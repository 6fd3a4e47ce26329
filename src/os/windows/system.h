// Windows' header, and the way between its types and ours.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "os/handles.h"

namespace shaderlabc::os {

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

/// Absolute, and marked so that it may be longer than 260 characters.
std::wstring nativePath(const std::string& path);

/// As its nearest errno, so that callers and messages are the same on every system.
std::error_code lastError();
inline std::error_code errorUnless(BOOL succeeded) { return succeeded ? std::error_code() : lastError(); }

inline HANDLE nativeHandle(Handle handle) { return reinterpret_cast<HANDLE>(handle); }

/// Like a file on POSIX, it may be read, written, renamed and removed while it is open.
Outcome<Handle> openShared(const std::string& path, DWORD access, DWORD disposition, DWORD flags);

/// For a function that fills a buffer, and returns the size that it needs if the buffer is too small.
std::string askForText(const auto& fill) {
  std::wstring text(fill(nullptr, 0), L'\0');
  text.resize(std::min<size_t>(fill(text.data(), static_cast<DWORD>(text.size())), text.size()));
  return narrow(text);
}

}  // namespace shaderlabc::os
