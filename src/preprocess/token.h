// The tokens of HLSL, as the preprocessor hands them to the parser.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/source.h"
#include "base/symbol.h"

namespace shaderlabc::preprocess {

enum class TokenKind : uint8_t {
  End,
  /// Keywords are identifiers too.
  Identifier,
  /// As spelt, with its suffix. `0..xxx` is `0.` `.` `xxx`, and `1.xx` is `1` `.` `xx`.
  Number,
  /// The text has its quotes.
  String,
  /// A byte that starts no token. It is an error only if it reaches the parser.
  Stray,
#define SHADERLABC_PUNCTUATOR(name, spelling) name,
#include "preprocess/punctuators.def"
#undef SHADERLABC_PUNCTUATOR
};

struct Token {
  enum Flag : uint8_t {
    kStartsLine = 1 << 0,
    kFollowsSpace = 1 << 1,
    /// Names a macro that must not expand again.
    kPainted = 1 << 2,
    /// Is reported in a library file (SourceTraits::library). A library macro used in the user's file is not.
    kLibrary = 1 << 3,
    /// Stands after `#pragma pack_matrix(row_major)`.
    kRowMajor = 1 << 4,
  };

  TokenKind kind = TokenKind::End;
  uint8_t flags = 0;
  /// Empty for punctuators.
  Symbol text;
  Location location;

  bool is(TokenKind other) const { return kind == other; }
  bool has(Flag flag) const { return (flags & flag) != 0; }
  friend bool operator==(const Token&, const Token&) = default;
};

static_assert(sizeof(Token) == 16);

/// Empty for a kind that is no punctuator.
constexpr std::string_view spelling(TokenKind kind) {
  switch (kind) {
#define SHADERLABC_PUNCTUATOR(name, spelling) \
  case TokenKind::name: return spelling;
#include "preprocess/punctuators.def"
#undef SHADERLABC_PUNCTUATOR
    default: return {};
  }
}

inline std::string_view spelling(const Token& token) {
  return token.text.empty() ? spelling(token.kind) : token.text.text();
}

}  // namespace shaderlabc::preprocess
