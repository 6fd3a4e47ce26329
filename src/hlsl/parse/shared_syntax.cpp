#include "hlsl/parse/shared_syntax.h"

#include "hlsl/parse/parser.h"

namespace shaderlabc::hlsl {
namespace {

/// Some of what a token's nodes take, since most of a piece is never parsed.
constexpr size_t kFirstBytesForToken = 8;

}  // namespace

SharedSyntax::SharedSyntax(std::span<const preprocess::Token> tokens)
    : tokens_(tokens), arena_(tokens.size() * kFirstBytesForToken) {}

template <typename Parse>
const SharedSyntax::Parsed& SharedSyntax::parseOnce(const preprocess::Token* first, TypeNames& typeNames,
                                                    const Parse& parse) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = parsed_.find(first); known != parsed_.end()) {
    if (known->second.faulty || !typeNames.repeat(known->second.typeNames)) throw NeedsWholeText{};
    return known->second;
  }
  Parsed& parsed = parsed_[first];
  Diagnostics reports;
  Reporter reporter(reports);
  Parser parser(tokens_, arena_, reporter, typeNames);
  try {
    parse(parser, parsed);
  } catch (const GaveUp&) {
    throw NeedsWholeText{};
  }
  if (!reports.reports().empty()) throw NeedsWholeText{};
  parsed.userExpressions = arena_.copy(parser.userExpressions());
  for (const ast::Expr* expr : parsed.userExpressions) {
    parsed.userExtent = {std::min(parsed.userExtent.first, expr->location.offset),
                         std::max(parsed.userExtent.last, expr->location.offset)};
  }
  parsed.typeNames = arena_.copy(typeNames.takeUses());
  parsed.faulty = false;
  return parsed;
}

const SharedSyntax::Parsed& SharedSyntax::item(const Item& item, TypeNames& typeNames) {
  return parseOnce(item.tokens.data(), typeNames, [&](Parser& parser, Parsed& parsed) {
    std::vector<const ast::Declaration*> declarations;
    parser.parseItem(item.tokens, declarations);
    parsed.declarations = arena_.copy(declarations);
  });
}

const SharedSyntax::Parsed& SharedSyntax::body(const ast::Declaration& function, TypeNames& typeNames) {
  return parseOnce(function.body, typeNames,
                   [&](Parser& parser, Parsed& parsed) { parsed.body = parser.parseBody(function); });
}

}  // namespace shaderlabc::hlsl
