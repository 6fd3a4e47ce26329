#include "os/process.h"

#include "os/windows/system.h"
// It needs the header above.
#include <shellapi.h>

namespace shaderlabc::os {

std::vector<std::string> startProcess(int /*count*/, char** /*words*/) {
  // A missing driver or a crash must not wait for a click.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(narrow(words[index]));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::string ownProgram() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return narrow(path);
}

std::error_code writeStream(Stream stream, std::string_view bytes) {
  HANDLE handle = GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode)) {
    const std::wstring text = widen(bytes);
    DWORD count = 0;
    return errorUnless(WriteConsoleW(handle, text.data(), static_cast<DWORD>(text.size()), &count, nullptr));
  }
  while (!bytes.empty()) {
    DWORD count = 0;
    if (!WriteFile(handle, bytes.data(), static_cast<DWORD>(std::min<size_t>(bytes.size(), 1 << 20)), &count,
                   nullptr))
      return lastError();
    bytes.remove_prefix(count);
  }
  return {};
}

bool standardErrorIsTerminal() {
  HANDLE handle = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void sleep(std::chrono::milliseconds time) { Sleep(static_cast<DWORD>(time.count())); }

}  // namespace shaderlabc::os
