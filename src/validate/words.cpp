#include <cstring>

#include "validate/validate.h"

namespace shaderlabc::validate {

std::vector<uint32_t> toWords(std::string_view spirv) {
  std::vector<uint32_t> words(spirv.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), spirv.data(), words.size() * sizeof(uint32_t));
  return words;
}

std::string toBytes(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace shaderlabc::validate
