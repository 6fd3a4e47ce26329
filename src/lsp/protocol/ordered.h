// std::stable_sort of libstdc++ 12 calls a deprecated function, of which clang warns.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace shaderlabc::lsp {

/// Those with equal keys keep their order.
template <typename T, typename Key>
void orderBy(std::vector<T>& items, const Key& key) {
  std::vector<size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](size_t index) { return std::pair(std::invoke(key, items[index]), index); });
  std::vector<T> ordered;
  ordered.reserve(items.size());
  for (const size_t index : order) ordered.push_back(std::move(items[index]));
  items = std::move(ordered);
}

}  // namespace shaderlabc::lsp
