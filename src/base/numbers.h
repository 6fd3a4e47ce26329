// Reads numbers from text, whatever the locale.
#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

namespace shaderlabc {

/// As std::from_chars, which libc++ long lacked for these two.
std::from_chars_result readNumber(std::string_view text, double& number);
std::from_chars_result readNumber(std::string_view text, float& number);

std::from_chars_result readNumber(std::string_view text, std::integral auto& number) {
  return std::from_chars(text.data(), text.data() + text.size(), number);
}

/// Whether all of `text` is such a number.
bool readWholeNumber(std::string_view text, auto& number) {
  const auto [end, error] = readNumber(text, number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace shaderlabc
