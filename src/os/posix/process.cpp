#include "os/process.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <thread>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "os/entries.h"
#include "os/handles.h"
#include "os/posix/heap.h"

namespace shaderlabc::os {

std::vector<std::string> startProcess(int count, char** words) {
  // Past a limit on file size, a write should fail and be cleaned up after, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  tuneHeap();
  return {words + 1, words + count};
}

std::string ownProgram() {
#ifdef __APPLE__
  char path[PATH_MAX] = {};
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return path;
#else
  return followLinks("/proc/self/exe").value;
#endif
}

std::error_code writeStream(Stream stream, std::string_view bytes) {
  while (!bytes.empty()) {
    const Outcome<size_t> written =
        appendSome(stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO, bytes);
    if (!written) return written.error;
    bytes.remove_prefix(written.value);
  }
  return {};
}

bool standardErrorIsTerminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<std::string> readInput(std::chrono::milliseconds limit) {
  pollfd input{STDIN_FILENO, POLLIN};
  if (poll(&input, 1, static_cast<int>(limit.count())) <= 0) return "";
  std::array<char, 1 << 16> bytes;
  const size_t size = readSome(STDIN_FILENO, bytes, std::nullopt).value;
  return size == 0 ? std::nullopt : std::optional(std::string(bytes.data(), size));
}

void sleep(std::chrono::milliseconds time) { std::this_thread::sleep_for(time); }

}  // namespace shaderlabc::os
