// A thread whose stack has a given size, which std::thread cannot set.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace shaderlabc::os {

#ifdef __EMSCRIPTEN__
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

class Thread {
 public:
  /// `body` must not throw. Throws std::system_error if no thread can be started.
  Thread(size_t stackBytes, std::function<void()> body);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  /// Waits for `body` to return.
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace shaderlabc::os
