#include "diff/aspects.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/text.h"

namespace shaderlabc::diff {
namespace {

/// Whether `pattern` matches `aspect` up to its end, or up to a dot.
bool matchesAspect(std::string_view pattern, std::string_view aspect) {
  // Where in `aspect` the pattern so far can end.
  std::vector<bool> ends(aspect.size() + 1);
  ends[0] = true;
  for (const char wanted : pattern) {
    std::vector<bool> next(ends.size());
    for (size_t at = 0; at < ends.size(); ++at) {
      next[at] = wanted == '*' ? ends[at] || (at > 0 && next[at - 1])
                               : at > 0 && ends[at - 1] && toLower(aspect[at - 1]) == toLower(wanted);
    }
    ends = std::move(next);
  }
  for (size_t at = 0; at < aspect.size(); ++at) {
    if (ends[at] && aspect[at] == '.') return true;
  }
  return ends.back();
}

}  // namespace

Omissions::Omissions(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
  for (const std::string_view pattern : patterns_) {
    const auto fits = [&](std::string_view kind) {
      return matchesAspect(pattern.substr(0, pattern.find('.')), kind);
    };
    if (std::ranges::none_of(kAspectKinds, fits)) {
      throw std::invalid_argument(
          fmt::format("'{}' names no aspect; each starts with one of {}", pattern, join(kAspectKinds, ", ")));
    }
  }
}

bool Omissions::covers(std::string_view aspect) const {
  return std::ranges::any_of(patterns_,
                             [&](const std::string& pattern) { return matchesAspect(pattern, aspect); });
}

}  // namespace shaderlabc::diff
