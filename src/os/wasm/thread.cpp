#include "os/thread.h"

#include <system_error>

namespace shaderlabc::os {

struct Thread::State {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other systems keep it.
Thread::Thread(size_t /*stackBytes*/, std::function<void()> /*body*/) {
  throw std::system_error(make_error_code(std::errc::not_supported), "cannot start a thread");
}

Thread::~Thread() {}

}  // namespace shaderlabc::os
