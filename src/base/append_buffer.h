// A growing array for writers, which append a few elements at a time.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace shaderlabc {

/// std::string and std::vector would go through two calls for each piece, and zero the room for it.
template <typename T>
class AppendBuffer {
 public:
  /// Adds room for `count` elements, which the caller fills.
  T* extend(size_t count) {
    if (size_ + count > capacity_) grow(count);
    return room_.get() + std::exchange(size_, size_ + count);
  }
  void append(std::span<const T> elements) {
    std::copy_n(elements.data(), elements.size(), extend(elements.size()));
  }
  void append(T element) { *extend(1) = element; }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  std::span<const T> elements() const { return {room_.get(), size_}; }

 private:
  [[gnu::noinline]] void grow(size_t count) {
    constexpr size_t kLeastGrowth = 1000 / sizeof(T);
    capacity_ = 2 * size_ + count + kLeastGrowth;
    auto larger = std::make_unique_for_overwrite<T[]>(capacity_);
    std::ranges::copy(elements(), larger.get());
    room_ = std::move(larger);
  }

  std::unique_ptr<T[]> room_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

class TextBuffer : public AppendBuffer<char> {
 public:
  void append(std::string_view text) { AppendBuffer::append(text); }
  void append(char character) { AppendBuffer::append(character); }
  void append(size_t count, char character) { std::fill_n(extend(count), count, character); }
  std::string_view view() const { return {elements().data(), size()}; }
};

}  // namespace shaderlabc
