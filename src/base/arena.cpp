#include "base/arena.h"

#include <algorithm>

namespace shaderlabc {

Arena::~Arena() {
  while (!finalizers_.empty()) {
    finalizers_.back().destroy(finalizers_.back().object);
    finalizers_.pop_back();
  }
}

void* Arena::allocateInNewChunk(size_t size) {
  const size_t capacity = std::max(size, chunkBytes_);
  chunkBytes_ = std::min(kChunkBytes, capacity + capacity / 2);
  std::byte* chunk = chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(capacity)).get();
  next_ = chunk + size;
  end_ = chunk + capacity;
  return chunk;
}

}  // namespace shaderlabc
