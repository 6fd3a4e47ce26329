// A file that the build has put into the program.
#pragma once

#include <string_view>

namespace shaderlabc {

struct EmbeddedFile {
  /// The path below its folder, such as "UnityCG.cginc" or "detail/fog.cginc".
  std::string_view name;
  /// Followed by a zero byte, which is not part of it.
  std::string_view text;
};

}  // namespace shaderlabc
