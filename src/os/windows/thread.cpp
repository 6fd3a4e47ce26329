#include "os/thread.h"

#include <process.h>

#include <cerrno>

#include "os/windows/system.h"

namespace shaderlabc::os {

struct Thread::State {
  std::function<void()> body;
  Handle thread = 0;
};

Thread::Thread(size_t stackBytes, std::function<void()> body) : state_(new State{std::move(body)}) {
  const auto entry = [](void* state) -> unsigned {
    static_cast<State*>(state)->body();
    return 0;
  };
  state_->thread =
      static_cast<Handle>(_beginthreadex(nullptr, static_cast<unsigned>(stackBytes), entry, state_.get(),
                                         STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (state_->thread == 0) throw std::system_error(errno, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() {
  WaitForSingleObject(nativeHandle(state_->thread), INFINITE);
  closeHandle(state_->thread);
}

}  // namespace shaderlabc::os
