// Tables with one entry for each value of an enumeration, which do not compile while one is missing.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace shaderlabc {
namespace detail {

/// C++20 cannot list enumerators. Compilers spell a value that has no name as a cast: "(Stage)5".
template <auto kValue>
constexpr bool isEnumerator() {
#if defined(_MSC_VER) && !defined(__clang__)
  return std::string_view(__FUNCSIG__).find("<(enum ") == std::string_view::npos;
#else
  return std::string_view(__PRETTY_FUNCTION__).find("kValue = (") == std::string_view::npos;
#endif
}

template <typename Enum, size_t kFrom = 0>
constexpr size_t countEnumerators() {
  if constexpr (isEnumerator<static_cast<Enum>(kFrom)>()) {
    return countEnumerators<Enum, kFrom + 1>();
  } else {
    return kFrom;
  }
}

}  // namespace detail

/// Of an enumeration that counts up from 0.
template <typename Enum>
inline constexpr size_t kCountOf = detail::countEnumerators<Enum>();

/// The entry at `value`, from one for each enumerator in order.
template <typename Enum, typename Entry, typename... More>
constexpr Entry choose(Enum value, Entry first, More... more) {
  static_assert(1 + sizeof...(More) == kCountOf<Enum>, "each enumerator needs an entry");
  return std::array<Entry, kCountOf<Enum>>{first, more...}[static_cast<size_t>(value)];
}

/// Whether row n is that of enumerator n, for all of them.
template <typename Row, size_t kRows, typename Enum>
constexpr bool hasEveryRow(const Row (&rows)[kRows], Enum Row::* key) {
  for (size_t i = 0; i < kRows; ++i) {
    if (rows[i].*key != static_cast<Enum>(i)) return false;
  }
  return kRows == kCountOf<Enum>;
}

}  // namespace shaderlabc
