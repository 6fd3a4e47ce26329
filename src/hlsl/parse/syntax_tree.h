// The syntax of one program. Only what analysis asks for is parsed.
#pragma once

#include <optional>

#include "hlsl/outline.h"
#include "hlsl/parse/parser.h"
#include "hlsl/parse/shared_syntax.h"

namespace shaderlabc::hlsl {

/// If the outline is of pieces, `declarations` and `body` may throw NeedsWholeText.
class SyntaxTree {
 public:
  SyntaxTree(const Outline& outline, Reporter& reporter)
      : outline_(outline), reporter_(reporter), parser_(outline.wholeText(), arena_, reporter, typeNames_) {}

  /// The declarations that the roots reach, without the bodies of functions. One with a syntax error is an
  /// Error node. Nothing if brackets do not balance, since then no declaration can be trusted.
  std::optional<ast::Declarations> declarations(std::span<const Symbol> roots, bool withUserCode);
  /// Statements with a syntax error are Error nodes, or hold them.
  const ast::Stmt& body(const ast::Declaration& function);

  const Outline& outline() const { return outline_; }
  /// How many tokens of the program stand before it.
  uint32_t positionOf(const ast::Declarator& declarator) const {
    return outline_.positionOf(declarator.token);
  }

  /// For each of the sorted locations, that of the innermost expression in the user's code which is located
  /// there. Empty if there is none.
  std::vector<Extent> extentsAt(std::span<const Location> locations) const;

 private:
  const Outline& outline_;
  Reporter& reporter_;
  Arena arena_;
  TypeNames typeNames_;
  /// What was taken from pieces. `parser_` is for a whole text.
  std::vector<const SharedSyntax::Parsed*> shared_;
  Parser parser_;
};

inline bool isUserCode(const preprocess::Token& token) { return !token.has(preprocess::Token::kLibrary); }

Extent extentOf(const ast::Expr& expr);

}  // namespace shaderlabc::hlsl
