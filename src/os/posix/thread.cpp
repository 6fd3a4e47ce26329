#include "os/thread.h"

#include <pthread.h>

#include <system_error>

#include "os/posix/heap.h"

namespace shaderlabc::os {

struct Thread::State {
  std::function<void()> body;
  pthread_t thread;
};

Thread::Thread(size_t stackBytes, std::function<void()> body) : state_(new State{std::move(body)}) {
  const auto entry = [](void* state) -> void* {
    prepareHeapOfThread();
    static_cast<State*>(state)->body();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  const int error = pthread_create(&state_->thread, &attributes, entry, state_.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() { pthread_join(state_->thread, nullptr); }

}  // namespace shaderlabc::os
