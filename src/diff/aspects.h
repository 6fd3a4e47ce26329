// The names of what two shaders can differ in, such as "state.cull" or "property._Color.default".
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::diff {

/// Every aspect starts with one of these words.
inline constexpr std::array<std::string_view, 12> kAspectKinds{"name", "fallback", "property", "subshader",
                                                               "lod",  "queue",    "pass",     "order",
                                                               "tag",  "state",    "keyword",  "picture"};

/// The aspects that a comparison leaves out.
class Omissions {
 public:
  Omissions() = default;
  /// A pattern also covers all that follows it after a dot. `*` stands for any text, and letter case does not
  /// count. Throws std::invalid_argument for one that no aspect could match.
  explicit Omissions(std::vector<std::string> patterns);

  bool covers(std::string_view aspect) const;

 private:
  std::vector<std::string> patterns_;
};

}  // namespace shaderlabc::diff
