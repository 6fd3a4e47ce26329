// A table of results that threads share.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <unordered_map>

namespace shaderlabc {

/// Computes each value once, even if several threads ask for it at the same time. Values never move.
template <typename Key, typename Value, typename Hash = std::hash<Key>>
class Memo {
 public:
  /// `compute` runs without the table's lock, so it may ask for other keys.
  template <typename Compute>
  const Value& get(const Key& key, Compute&& compute) {
    Entry& entry = entryFor(key);
    if (entry.done.load(std::memory_order_acquire)) return *entry.value;
    const std::scoped_lock lock(entry.mutex);
    if (!entry.value) entry.value.emplace(compute());
    entry.done.store(true, std::memory_order_release);
    return *entry.value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::atomic<bool> done = false;
    std::optional<Value> value;
  };

  Entry& entryFor(const Key& key) {
    {
      const std::shared_lock lock(mutex_);
      if (const auto found = entries_.find(key); found != entries_.end()) return found->second;
    }
    const std::unique_lock lock(mutex_);
    return entries_[key];
  }

  std::shared_mutex mutex_;
  std::unordered_map<Key, Entry, Hash> entries_;
};

}  // namespace shaderlabc
