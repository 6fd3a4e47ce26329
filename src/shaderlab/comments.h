// ShaderLab's comments, for code that reads a file without the parser.
#pragma once

#include <string_view>

namespace shaderlabc::shaderlab {

/// Where the block comment that opens at `start` ends, or npos. Comments nest.
size_t endOfComment(std::string_view text, size_t start);

struct CodeEnd {
  size_t terminator = std::string_view::npos;
  /// A comment that is never closed, and so hides the terminator.
  size_t openComment = std::string_view::npos;
};

/// Where `terminator` stands as a word of HLSL, outside comments, from `at` on.
CodeEnd findTerminator(std::string_view text, size_t at, std::string_view terminator);

/// `text` from its first token on.
std::string_view skipToToken(std::string_view text);

/// Where a `//` comment starts that seems to have swallowed the lines after it, or npos.
size_t findRunawayComment(std::string_view text);

}  // namespace shaderlabc::shaderlab
