#include "os/thread.h"

#include <process.h>

#include <cerrno>
#include <new>

#include "os/windows/system.h"

namespace shaderlabc::os {
namespace {

// MinGW frees a thread's variables before it calls their destructors, so our threads call those themselves.
// On any other thread they are never called.
struct Destructor {
  void (*call)(void*);
  void* object;
  Destructor* next;
};

thread_local Destructor* destructors = nullptr;

void destroyThreadVariables() {
  while (const std::unique_ptr<Destructor> first{destructors}) {
    destructors = first->next;
    first->call(first->object);
  }
}

}  // namespace

#ifdef __MINGW32__
// NOLINTNEXTLINE(bugprone-reserved-identifier): it takes the place of the runtime's.
extern "C" int __cxa_thread_atexit(void (*call)(void*), void* object, void* /*library*/) noexcept {
  destructors = new (std::nothrow) Destructor{call, object, destructors};
  return destructors == nullptr ? -1 : 0;
}
#endif

struct Thread::State {
  std::function<void()> body;
  Handle thread = 0;
};

Thread::Thread(size_t stackBytes, std::function<void()> body) : state_(new State{std::move(body)}) {
  const auto entry = [](void* state) -> unsigned {
    static_cast<State*>(state)->body();
    destroyThreadVariables();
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
