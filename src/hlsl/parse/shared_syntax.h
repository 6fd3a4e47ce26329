// The syntax of one piece, parsed once for all the programs that have it.
#pragma once

#include <mutex>
#include <unordered_map>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "hlsl/items.h"
#include "hlsl/parse/ast.h"
#include "hlsl/parse/type_names.h"
#include "preprocess/piece.h"

namespace shaderlabc::hlsl {

/// A piece has a syntax error, whose report may take the text around it, or it parses differently in this
/// program. The program must be checked as one text.
struct NeedsWholeText {};

/// Thread-safe.
class SharedSyntax {
 public:
  struct Parsed {
    /// Of an item.
    ast::Declarations declarations;
    const ast::Stmt* body = nullptr;
    ast::Exprs userExpressions;
    /// Holds their locations.
    Extent userExtent{UINT32_MAX, 0};
    std::span<const TypeNames::Use> typeNames;
    bool faulty = true;
  };

  static SharedSyntax& of(const preprocess::Piece& piece) {
    return piece.syntax.get<SharedSyntax>(piece.tokens);
  }
  explicit SharedSyntax(std::span<const preprocess::Token> tokens);

  /// These throw NeedsWholeText.
  const Parsed& item(const Item& item, TypeNames& typeNames);
  const Parsed& body(const ast::Declaration& function, TypeNames& typeNames);

 private:
  template <typename Parse>
  const Parsed& parseOnce(const preprocess::Token* first, TypeNames& typeNames, const Parse& parse);

  std::span<const preprocess::Token> tokens_;
  std::mutex mutex_;
  Arena arena_;
  /// By the first token.
  std::unordered_map<const preprocess::Token*, Parsed> parsed_;
};

}  // namespace shaderlabc::hlsl
