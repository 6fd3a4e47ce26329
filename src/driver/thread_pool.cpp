#include "driver/thread_pool.h"

#include <algorithm>
#include <exception>
#include <system_error>
#include <thread>

namespace shaderlabc::driver {
namespace {

/// Address space only: a page costs memory once it is touched.
constexpr size_t kStackBytes = size_t{16} << 20;

thread_local const ThreadPool* poolOfThisThread = nullptr;

}  // namespace

struct ThreadPool::Loop {
  const std::function<void(size_t)>& body;
  size_t count;
  size_t next = 0;
  size_t running = 0;
  std::exception_ptr failure;
  std::condition_variable finished;

  bool isFinished() const { return next == count && running == 0; }
};

ThreadPool::ThreadPool(unsigned size)
    : size_(size != 0 ? size : std::max(1U, std::thread::hardware_concurrency())) {}

ThreadPool::~ThreadPool() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
  }
  workArrived_.notify_all();
}

void ThreadPool::forEach(size_t count, const std::function<void(size_t)>& body) {
  if (count == 0) return;
  if (!os::kHasThreads) {
    for (size_t index = 0; index < count; ++index) body(index);
    return;
  }
  const bool nested = poolOfThisThread == this;
  const size_t helpers = nested ? count - 1 : count;
  Loop loop{body, count};
  Lock lock(mutex_);
  startThreads(helpers);
  open_.push_back(&loop);
  if (helpers > 0) workArrived_.notify_all();
  while (nested && loop.next < count) runNext(loop, lock);
  loop.finished.wait(lock, [&] { return loop.isFinished(); });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void ThreadPool::startThreads(size_t wanted) try {
  for (; idle_ < wanted && threads_.size() < size_; ++idle_)
    threads_.emplace_back(kStackBytes, [this] { work(); });
} catch (const std::system_error&) {
  if (threads_.empty()) throw;
}

void ThreadPool::work() {
  poolOfThisThread = this;
  Lock lock(mutex_);
  while (true) {
    workArrived_.wait(lock, [&] { return stopping_ || !open_.empty(); });
    if (stopping_) return;
    --idle_;
    runNext(*open_.front(), lock);
    ++idle_;
  }
}

void ThreadPool::runNext(Loop& loop, Lock& lock) {
  const size_t index = loop.next++;
  if (loop.next == loop.count) std::erase(open_, &loop);
  ++loop.running;
  lock.unlock();
  std::exception_ptr failure;
  try {
    loop.body(index);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  if (failure && !loop.failure) {
    loop.failure = std::move(failure);
    loop.next = loop.count;
    std::erase(open_, &loop);
  }
  --loop.running;
  if (loop.isFinished()) loop.finished.notify_one();
}

}  // namespace shaderlabc::driver
