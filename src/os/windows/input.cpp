// Windows cannot wait for a pipe with a limit, so a thread reads standard input.
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "os/process.h"
#include "os/windows/system.h"

namespace shaderlabc::os {
namespace {

class InputReader {
 public:
  InputReader() { std::thread(&InputReader::readAll, this).detach(); }

  std::optional<std::string> take(std::chrono::milliseconds limit) {
    std::unique_lock lock(mutex_);
    arrival_.wait_for(lock, limit, [this] { return hasEnded_ || !waiting_.empty(); });
    if (hasEnded_ && waiting_.empty()) return std::nullopt;
    return std::exchange(waiting_, {});
  }

 private:
  void readAll() {
    std::array<char, 1 << 16> bytes;
    for (size_t size = 1; size != 0; arrival_.notify_one()) {
      size = readSome(reinterpret_cast<Handle>(GetStdHandle(STD_INPUT_HANDLE)), bytes, std::nullopt).value;
      const std::scoped_lock lock(mutex_);
      waiting_.append(bytes.data(), size);
      hasEnded_ = size == 0;
    }
  }

  std::mutex mutex_;
  std::condition_variable arrival_;
  std::string waiting_;
  bool hasEnded_ = false;
};

}  // namespace

std::optional<std::string> readInput(std::chrono::milliseconds limit) {
  // Its thread may still be reading when the process ends.
  static auto* const reader = new InputReader;
  return reader->take(limit);
}

}  // namespace shaderlabc::os
