#include "os/thread.h"

#include <system_error>

namespace shaderlabc::os {

struct Thread::State {};

Thread::Thread(size_t /*stackBytes*/, std::function<void()> /*body*/) {
  throw std::system_error(make_error_code(std::errc::not_supported), "cannot start a thread");
}

Thread::~Thread() = default;

}  // namespace shaderlabc::os
