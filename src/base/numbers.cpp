#include "base/numbers.h"

#include <fast_float/fast_float.h>

#include <cmath>

#include "base/text.h"

namespace shaderlabc {
namespace {

template <typename Number>
std::from_chars_result readFloatingPoint(std::string_view text, Number& number) {
  Number read = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), read);
  if (error != std::errc()) return {end, error};
  // Its older versions take an overflow for infinity.
  if (std::isinf(read) && !isLetter(end[-1])) return {end, std::errc::result_out_of_range};
  number = read;
  return {end, error};
}

}  // namespace

std::from_chars_result readNumber(std::string_view text, double& number) {
  return readFloatingPoint(text, number);
}

std::from_chars_result readNumber(std::string_view text, float& number) {
  return readFloatingPoint(text, number);
}

}  // namespace shaderlabc
