#include "os/posix/heap.h"

#include <cstdint>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace shaderlabc::os {

#ifdef __GLIBC__
namespace {

constexpr size_t kLargestFromHeap = size_t{32} << 20;
constexpr size_t kHugePageBytes = size_t{2} << 20;

bool heapIsTuned = false;

}  // namespace

void tuneHeap() {
  // Each variant frees all that it allocated. Left alone, malloc returns those pages and the next faults them
  // in.
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestFromHeap);
  heapIsTuned = mallopt(M_MMAP_THRESHOLD, kLargestFromHeap) == 1;
}

/// Page faults and misses of the TLB cost a twentieth of a compile. The first pages stay small, so a thread
/// that needs little does not pay for zeroing a huge one.
void prepareHeapOfThread() {
  constexpr size_t kBytes = kLargestFromHeap - kHugePageBytes;
  auto* block = static_cast<char*>(heapIsTuned ? std::malloc(kBytes) : nullptr);
  if (block == nullptr) return;
  const size_t padding = -reinterpret_cast<uintptr_t>(block) % kHugePageBytes;
  madvise(block + padding, kBytes - kHugePageBytes, MADV_HUGEPAGE);
  std::free(block);
}
#else
void tuneHeap() {}
void prepareHeapOfThread() {}
#endif

}  // namespace shaderlabc::os
