#include "os/child_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <tuple>
#include <utility>

#include "os/file.h"
#include "os/paths.h"
#include "os/windows/system.h"

namespace shaderlabc::os {
namespace {

/// The statuses from here up are those of exceptions.
constexpr DWORD kFirstCrashStatus = 0xC0000000;
constexpr DWORD kKilledStatus = 0xC000013A;
constexpr DWORD kPipeBytes = 1 << 16;

/// Runs ReadFile or WriteFile. Both ends of the pipe are overlapped, so that one does not hold the other up.
/// 0 if the other end is gone, and nothing at the deadline.
std::optional<size_t> transfer(Handle pipe, Channel::Clock::time_point deadline, const auto& start) {
  OVERLAPPED request{};
  request.hEvent = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  DWORD count = 0;
  bool isLate = false;
  if (start(&request) || GetLastError() == ERROR_IO_PENDING) {
    const int64_t left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Channel::Clock::now()).count();
    isLate =
        WaitForSingleObject(request.hEvent, static_cast<DWORD>(std::clamp<int64_t>(left, 0, INFINITE))) != 0;
    if (isLate) CancelIoEx(nativeHandle(pipe), &request);
    GetOverlappedResult(nativeHandle(pipe), &request, &count, TRUE);
  }
  CloseHandle(request.hEvent);
  return isLate && count == 0 ? std::nullopt : std::optional<size_t>(count);
}

/// As CommandLineToArgvW takes it apart: backslashes are doubled only before a quote.
std::string quoteArgument(std::string_view word) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

/// The child inherits just its standard streams. Another child's pipe would stay open in it.
BOOL startChild(const std::string& program, std::wstring commandLine, HANDLE input,
                PROCESS_INFORMATION& child) {
  std::vector<HANDLE> inherited{input};
  const auto inheritable = [&](DWORD stream) {
    HANDLE copy = nullptr;
    if (DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0, TRUE,
                        DUPLICATE_SAME_ACCESS))
      inherited.push_back(copy);
    return copy;
  };
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = input;
  start.StartupInfo.hStdOutput = inheritable(STD_OUTPUT_HANDLE);
  start.StartupInfo.hStdError = inheritable(STD_ERROR_HANDLE);

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE), nullptr,
                            nullptr);
  const BOOL started =
      CreateProcessW(widen(program).c_str(), commandLine.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo, &child);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  for (HANDLE handle : inherited) CloseHandle(handle);
  SetLastError(error);
  return started;
}

}  // namespace

Channel Channel::toParent() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  std::thread([input] {
    while (PeekNamedPipe(input, nullptr, 0, nullptr, nullptr, nullptr)) Sleep(100);
    // Closing the pipe is also how the parent asks for an orderly end, which gets a moment.
    Sleep(2000);
    TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
  }).detach();
  return Channel(reinterpret_cast<Handle>(input));
}

size_t Channel::sendSome(std::string_view bytes) const {
  return *transfer(handle_, Clock::time_point::max(), [&](OVERLAPPED* request) {
    return WriteFile(nativeHandle(handle_), bytes.data(),
                     static_cast<DWORD>(std::min<size_t>(bytes.size(), kPipeBytes)), nullptr, request);
  });
}

std::optional<size_t> Channel::receiveSome(std::span<char> bytes, Clock::time_point deadline) const {
  return transfer(handle_, deadline, [&](OVERLAPPED* request) {
    return ReadFile(nativeHandle(handle_), bytes.data(),
                    static_cast<DWORD>(std::min<size_t>(bytes.size(), kPipeBytes)), nullptr, request);
  });
}

ChildProcess::ChildProcess(const std::string& program, const std::vector<std::string>& arguments) {
  std::string commandLine = quoteArgument(program);
  for (const std::string& argument : arguments) commandLine += ' ' + quoteArgument(argument);

  const std::wstring name = widen(R"(\\.\pipe\)" + unusedPathIn(""));
  HANDLE pipe = CreateNamedPipeW(name.c_str(),
                                 PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                 PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr);
  if (pipe == INVALID_HANDLE_VALUE) failOnFile("run", program, lastError());
  SECURITY_ATTRIBUTES inherits{sizeof inherits, nullptr, TRUE};
  HANDLE otherEnd = CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inherits, OPEN_EXISTING,
                                FILE_FLAG_OVERLAPPED, nullptr);
  PROCESS_INFORMATION child{};
  if (otherEnd == INVALID_HANDLE_VALUE || !startChild(program, widen(commandLine), otherEnd, child)) {
    const std::error_code error = lastError();
    CloseHandle(pipe);
    failOnFile("run", program, error);
  }
  CloseHandle(child.hThread);
  id_ = reinterpret_cast<Handle>(child.hProcess);
  channel_ = Channel(reinterpret_cast<Handle>(pipe));
}

ChildProcess::~ChildProcess() {
  kill();
  std::ignore = closeHandle(id_);
}

ChildProcess::Exit ChildProcess::wait() {
  if (exit_) return *exit_;
  std::ignore = closeHandle(std::exchange(channel_.handle_, 0));
  WaitForSingleObject(nativeHandle(id_), INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(nativeHandle(id_), &status);
  exit_ = status < kFirstCrashStatus ? Exit{static_cast<int>(status), fmt::format("exit status {}", status)}
                                     : Exit{-1, fmt::format("exception 0x{:X}", status)};
  return *exit_;
}

ChildProcess::Exit ChildProcess::kill() {
  if (!exit_) TerminateProcess(nativeHandle(id_), kKilledStatus);
  return wait();
}

}  // namespace shaderlabc::os
