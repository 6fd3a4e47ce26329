#include "backend/text/literals.h"

#include <array>
#include <charconv>
#include <cmath>

namespace shaderlabc::backend::text {
namespace {

template <typename Float>
std::string floatLiteral(Float value) {
  // Most literals are one of these, and the search for the shortest digits is slow.
  if (!std::signbit(value) && value < 10 && value == static_cast<int>(value))
    return {static_cast<char>('0' + static_cast<int>(value)), '.', '0'};
  const Float magnitude = std::abs(value);
  const bool plain = magnitude == 0 || (magnitude >= Float{1e-4F} && magnitude < Float{1e9F});
  std::array<char, 48> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                            plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  std::string text(digits.data(), end);
  if (plain) return text.find('.') == std::string::npos ? text + ".0" : text;

  // 1e-05 and 1e+20 become 1e-5 and 1e20.
  const size_t sign = text.find('e') + 1;
  if (text[sign + 1] == '0') text.erase(sign + 1, 1);
  if (text[sign] == '+') text.erase(sign, 1);
  return text;
}

}  // namespace

std::string literal(ir::Scalar scalar, double value) {
  switch (scalar) {
    case ir::Scalar::Bool: return value != 0 ? "true" : "false";
    case ir::Scalar::Int:
      // Its digits alone would overflow.
      return value == INT32_MIN ? "(-2147483647 - 1)" : std::to_string(static_cast<int32_t>(value));
    case ir::Scalar::Uint: return std::to_string(static_cast<uint32_t>(value)) + 'u';
    case ir::Scalar::Float: return floatLiteral(static_cast<float>(value));
    case ir::Scalar::Double: return floatLiteral(value);
  }
  return {};
}

}  // namespace shaderlabc::backend::text
