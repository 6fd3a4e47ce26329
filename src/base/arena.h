// Bump allocation for trees that die all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace shaderlabc {

/// Owns objects until it is destroyed. They never move. Not thread-safe.
class Arena {
 public:
  Arena() = default;
  /// For one of many that stay small. Chunks start at this size, and grow.
  explicit Arena(size_t firstChunkBytes) : chunkBytes_(std::min(firstChunkBytes, kChunkBytes)) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    T* object = new (allocate(sizeof(T), alignof(T))) T{std::forward<Args>(args)...};
    if constexpr (!std::is_trivially_destructible_v<T>) {
      finalizers_.push_back({object, [](void* erased) { static_cast<T*>(erased)->~T(); }});
    }
    return object;
  }

  /// `count` value-initialised elements.
  template <typename T>
  std::span<T> array(size_t count) {
    T* first = storageFor<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  /// A copy of any sized range.
  template <typename Range>
  auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::begin(range))>;
    T* first = storageFor<T>(std::size(range));
    std::uninitialized_copy(std::begin(range), std::end(range), first);
    return std::span<T>(first, std::size(range));
  }

  std::string_view copyText(std::string_view text) { return {copy(text).data(), text.size()}; }

  void* allocate(size_t size, size_t alignment) {
    const size_t padding = -reinterpret_cast<uintptr_t>(next_) & (alignment - 1);
    if (padding + size > static_cast<size_t>(end_ - next_)) return allocateInNewChunk(size);
    std::byte* result = next_ + padding;
    next_ = result + size;
    return result;
  }

 private:
  /// Small enough that malloc recycles chunks instead of mapping fresh pages for each.
  static constexpr size_t kChunkBytes = size_t{32} << 10;

  struct Finalizer {
    void* object;
    void (*destroy)(void*);
  };

  template <typename T>
  T* storageFor(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    return static_cast<T*>(allocate(sizeof(T) * count, alignof(T)));
  }

  void* allocateInNewChunk(size_t size);

  size_t chunkBytes_ = kChunkBytes;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::vector<Finalizer> finalizers_;
};

}  // namespace shaderlabc
