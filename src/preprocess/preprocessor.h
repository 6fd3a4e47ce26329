// The preprocessor of Unity's HLSL, with FXC's behaviour.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "preprocess/files.h"
#include "preprocess/piece.h"
#include "preprocess/token.h"

namespace shaderlabc::preprocess {

/// A macro that comes from outside the text: a keyword, or a fact about the platform.
struct Definition {
  Symbol name;
  /// One number or name. Empty if the macro is undefined in this run, but defined in others.
  Symbol value;

  friend bool operator==(Definition, Definition) = default;
};

struct Trace;

struct Input {
  /// Read in order, as one text.
  std::span<const SourceRange> text;
  /// The .shader file, from which includes are resolved.
  const SourceFile* shader = nullptr;
  /// No name may stand twice.
  std::span<const Definition> definitions;
  /// Lets `#version` and `#extension` through to Output::glslDirectives.
  bool glsl = false;
  /// Is filled in, if it is given. The run then also gets past what text has while it is typed: a missing
  /// file, a macro call that is unfinished, and conditionals that do not balance, whose every branch is read.
  Trace* trace = nullptr;
};

/// An `#include` that was carried out.
struct Inclusion {
  const SourceFile* file = nullptr;
  Location at;
};

struct Output {
  Pieces pieces;
  /// The indices in Input::definitions that mattered, in order of first use. Another run on the same text,
  /// whose definitions agree at these, gives the same output and diagnostics. An undefined name that
  /// reaches the output counts too.
  std::vector<uint32_t> consulted;
  /// All, in order.
  std::vector<Inclusion> inclusions;
  /// Whole lines, with their `#`.
  std::vector<std::string_view> glslDirectives;
};

/// Thread-safe. After an error the tokens are incomplete, and should not be parsed.
Output run(Files& files, const Input& input, Diagnostics& diagnostics);

/// A `#pragma` line, split at white space, without comments.
struct PragmaLine {
  struct Word {
    std::string text;
    Location location;
  };

  /// Not empty. The first is the pragma's name.
  std::vector<Word> words;
  /// Stands under a false `#if`.
  bool skipped = false;
};

/// The pragmas that Unity heeds: those of the text itself and of `#include_with_pragmas` files. Only an
/// error that ends the scan is reported; others are left for `run`.
std::vector<PragmaLine> scanPragmas(Files& files, const Input& input, Diagnostics& diagnostics);

/// How a name is used in a text and the files that it includes, under any condition. Pragmas do not count.
struct Mention {
  bool mentioned = false;
  /// By a `#define`.
  bool defined = false;
  /// A conditional in the user's own code that tests it.
  Location tested;
};

/// One for each of `names`.
std::vector<Mention> findMentions(Files& files, const Input& input, std::span<const Symbol> names);
/// The names that a conditional of the user's tests and no `#define` has, each with its first test.
std::vector<std::pair<Symbol, Location>> findUndefinedTests(Files& files, const Input& input);

/// Tokens as source text, with the line breaks that they had.
std::string print(std::span<const Token> tokens);

}  // namespace shaderlabc::preprocess
