#include "hlsl/parse/syntax_tree.h"

#include <algorithm>

namespace shaderlabc::hlsl {

std::optional<ast::Declarations> SyntaxTree::declarations(std::span<const Symbol> roots, bool withUserCode) {
  std::vector<const ast::Declaration*> parsed;
  // Where brackets do not balance, the outline cannot tell what is reached, and the items after the first
  // faulty one are cut at the wrong places.
  const bool balanced = outline_.isBalanced();
  const std::vector<const Item*> items = outline_.reach(roots, withUserCode || !balanced);
  parsed.reserve(items.size());
  shared_.reserve(2 * items.size());
  for (const Item* item : items) {
    if (const preprocess::Piece* piece = outline_.pieceOf(item->tokens.data())) {
      const ast::Declarations shared =
          shared_.emplace_back(&SharedSyntax::of(*piece).item(*item, typeNames_))->declarations;
      parsed.insert(parsed.end(), shared.begin(), shared.end());
    } else {
      parser_.parseItem(item->tokens, parsed);
    }
    if (!balanced && reporter_.errorCount() > 0) break;
  }
  if (balanced) return arena_.copy(parsed);
  for (const ast::Declaration* declaration : parsed) {
    if (declaration->body != nullptr && isUserCode(*declaration->body)) body(*declaration);
  }
  if (reporter_.errorCount() > 0) return std::nullopt;
  return arena_.copy(parsed);
}

const ast::Stmt& SyntaxTree::body(const ast::Declaration& function) {
  const preprocess::Piece* piece = outline_.pieceOf(function.body);
  if (piece == nullptr) return *parser_.parseBody(function);
  return *shared_.emplace_back(&SharedSyntax::of(*piece).body(function, typeNames_))->body;
}

Extent extentOf(const ast::Expr& expr) {
  // An Error has no tokens, and ends with the one before it.
  const preprocess::Token* first = expr.tokens.data();
  const preprocess::Token* last = first + expr.tokens.size() - 1;
  // A macro may have put its arguments in any order.
  const auto [low, high] = std::minmax({first->location.offset, expr.location.offset, last->location.offset});
  return {low, high};
}

std::vector<Extent> SyntaxTree::extentsAt(std::span<const Location> locations) const {
  std::vector<const ast::Expr*> innermost(locations.size());
  const auto search = [&](ast::Exprs exprs) {
    for (const ast::Expr* expr : exprs) {
      const auto found = std::ranges::lower_bound(locations, expr->location);
      if (found == locations.end() || *found != expr->location) continue;
      const ast::Expr*& known = innermost[found - locations.begin()];
      if (known == nullptr || expr->depth < known->depth) known = expr;
    }
  };
  search(parser_.userExpressions());
  for (const SharedSyntax::Parsed* parsed : shared_) {
    const auto next = std::ranges::lower_bound(locations, parsed->userExtent.first, {}, &Location::offset);
    if (next != locations.end() && next->offset <= parsed->userExtent.last) search(parsed->userExpressions);
  }
  std::vector<Extent> extents(locations.size());
  std::ranges::transform(innermost, extents.begin(),
                         [](const ast::Expr* expr) { return expr != nullptr ? extentOf(*expr) : Extent(); });
  return extents;
}

}  // namespace shaderlabc::hlsl
