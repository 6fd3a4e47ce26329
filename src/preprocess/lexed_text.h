// A file or code block, tokenised once, with its directives parsed and its conditionals linked.
#pragma once

#include <span>
#include <vector>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "preprocess/token.h"

namespace shaderlabc::preprocess {

struct Macro {
  static constexpr int16_t kNoParameter = -1;

  Symbol name;
  /// Equal for macros that expand alike, locations and all. It is never 0, and outlasts the macro.
  uint32_t meaning = 0;
  Location location;
  /// Each location has only its macroOffset; expansion supplies the other.
  std::span<const Token> body;
  /// For each token of the body, the parameter that it names. Empty if the body needs no substitution.
  std::span<const int16_t> parameterAt;
  /// With `...` as the last.
  uint16_t parameterCount = 0;
  bool takesArguments = false;
  bool variadic = false;
};

struct Directive {
  enum class Kind : uint8_t {
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Define,
    DefineForPlatform,
    Undef,
    Include,
    IncludeWithPragmas,
    Pragma,
    Error,
    Warning,
    /// `#version` or `#extension`.
    Glsl,
    Ignored,
    Unknown,
    /// Stands after the last token.
    End,
  };

  Kind kind = Kind::End;
  /// For a branch of a conditional: the index of the next branch or of the `#endif`.
  uint32_t next = 0;
  /// The ordinary tokens between the previous directive and this one.
  std::span<const Token> before;
  /// From the `#` to the end of the line.
  std::span<const Token> line;
  /// For a well-formed definition.
  const Macro* macro = nullptr;
  /// For an include that spells out its file.
  Symbol included;

  std::span<const Token> operands() const { return line.subspan(std::min<size_t>(2, line.size())); }
  std::string_view name() const { return line.size() > 1 ? spelling(line[1]) : ""; }
  Location location() const { return line.front().location; }
};

struct LexedText {
  LexedText(const SourceFile& source, SourceRange range);

  /// The source of some tokens of one line, as written.
  std::string_view sourceOf(std::span<const Token> line) const;

  const SourceFile& file;
  std::vector<Token> tokens;
  /// The last is an End.
  std::vector<Directive> directives;
  /// Faults that no condition can hide. If there are any, the links are not to be followed.
  Diagnostics errors;
  Diagnostics warnings;
  Arena arena;
};

}  // namespace shaderlabc::preprocess
