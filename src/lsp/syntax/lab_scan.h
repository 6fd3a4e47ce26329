// The shape of a .shader file, whatever state it is in. The compiler's parser gives nothing for a file whose
// blocks are broken, which is how a file looks while it is typed.
#pragma once

#include <string_view>
#include <vector>

#include "lsp/protocol/positions.h"
#include "shaderlab/shader.h"

namespace shaderlabc::lsp {

/// The text must outlive it. A string or bracket that is never closed ends with its line.
struct LabScan {
  static constexpr int kNone = -1;

  struct Token {
    enum class Kind : uint8_t { Word, String, Bracketed, Code, Other };
    Kind kind;
    Span span;
    /// Of a string or bracket: without its delimiters.
    Span inner;
    /// The innermost block around it. A brace belongs to the block that it opens or closes.
    int block = kNone;
  };

  /// A pair of braces, with the word before them.
  struct Block {
    Span keyword;
    Span span;
    int parent = kNone;
    /// Of a Shader or a Pass, without the quotes. Empty for none.
    Span name;
    std::string_view lightMode;
  };

  struct Code {
    shaderlab::Language language;
    bool isInclude = false;
    /// Between the two keywords.
    Span text;
    Span extent;
    int block = kNone;
  };

  struct Property {
    Span name;
    /// From its attributes to its default.
    Span span;
    std::string_view type;

    bool isTexture() const;
  };

  LabScan() = default;
  explicit LabScan(std::string_view source);

  /// In any letter case. False for kNone.
  bool isBlock(int block, std::string_view keyword) const;
  /// The innermost one that is open there.
  int blockAt(size_t index) const;
  /// Null outside the code blocks.
  const Code* codeAt(size_t index) const;
  /// How many tokens start before `index`.
  size_t tokensBefore(size_t index) const;
  /// Empty for an index beyond the tokens.
  std::string_view spelling(size_t token) const;

  std::string_view text;
  std::vector<Token> tokens;
  std::vector<Span> comments;
  /// In the order in which they open.
  std::vector<Block> blocks;
  std::vector<Code> code;
  std::vector<Property> properties;
};

/// The letters, digits and underscores around a cursor. It may be empty.
Span wordAround(std::string_view text, size_t index);

}  // namespace shaderlabc::lsp
