// A part of the preprocessor's output, which all programs that have it share.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/derived.h"
#include "preprocess/token.h"

namespace shaderlabc::preprocess {

inline int braceStep(const Token& token) {
  return static_cast<int>(token.is(TokenKind::LeftBrace)) - static_cast<int>(token.is(TokenKind::RightBrace));
}

inline bool mayEndDeclaration(const Token& token) {
  return token.is(TokenKind::Semicolon) || token.is(TokenKind::RightBrace);
}

/// It starts and ends outside all braces, and so usually holds whole declarations.
struct Piece {
  explicit Piece(std::span<const Token> text);

  std::span<const Token> text() const { return std::span(tokens).first(tokens.size() - 1); }

  /// The text, and an End token.
  std::vector<Token> tokens;
  Derived outline;
  Derived syntax;
};

/// A preprocessed program.
struct Pieces {
  /// As one text, with an End token.
  std::vector<Token> joined() const;

  std::vector<std::shared_ptr<const Piece>> list;
  Location end;
};

}  // namespace shaderlabc::preprocess
