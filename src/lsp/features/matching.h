// How well a name fits what the user has typed.
#pragma once

#include <string_view>

#include "base/text.h"

namespace shaderlabc::lsp {

/// The best first. Letter case does not count.
enum class Match : uint8_t { Whole, Start, Scattered, None };

inline Match matchOf(std::string_view typed, std::string_view name) {
  if (equalsIgnoringCase(name.substr(0, typed.size()), typed))
    return name.size() == typed.size() ? Match::Whole : Match::Start;
  for (const char c : name) {
    if (!typed.empty() && toLower(c) == toLower(typed.front())) typed.remove_prefix(1);
  }
  return typed.empty() ? Match::Scattered : Match::None;
}

}  // namespace shaderlabc::lsp
