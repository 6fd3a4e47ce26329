// The grammar of expressions.
#include <algorithm>

#include "base/limits.h"
#include "hlsl/parse/parser.h"
#include "preprocess/precedence.h"

namespace shaderlabc::hlsl {
namespace {

bool isAssignmentOperator(preprocess::TokenKind kind) {
  return kind >= preprocess::TokenKind::Equal && kind <= preprocess::TokenKind::GreaterGreaterEqual;
}

bool isPrefixOperator(preprocess::TokenKind kind) {
  using enum preprocess::TokenKind;
  return kind == Plus || kind == Minus || kind == Bang || kind == Tilde || kind == PlusPlus ||
         kind == MinusMinus;
}

bool endsOperand(preprocess::TokenKind kind) {
  using enum preprocess::TokenKind;
  return kind == Semicolon || kind == Comma || kind == RightParen || kind == RightBracket;
}

}  // namespace

/// The cursor is past the node's last token.
ast::Expr* Parser::node(ast::ExprKind kind, const Token& token, ast::Exprs operands) {
  uint16_t depth = 0;
  for (const ast::Expr* operand : operands) depth = std::max<uint16_t>(depth, operand->depth + 1);
  if (depth > limits::kExpressionDepth)
    reporter_.fail(kTooDeep, token.location, "operators are", limits::kExpressionDepth);
  const Token* first = operands.empty() ? &token : std::min(&token, operands.front()->tokens.data());
  auto* expr = arena_.make<ast::Expr>(kind, token.kind, depth, token.text, token.location,
                                      tokensFrom(indexOf(first)), arena_.copy(operands), nullptr);
  if (!token.has(Token::kLibrary)) userExpressions_.push_back(expr);
  return expr;
}

// expression: assignment (',' assignment)*
const ast::Expr* Parser::parseExpression() {
  const Token& start = peek();
  const ast::Expr* first = parseAssignment();
  if (!at(TokenKind::Comma)) return first;
  ListBuilder operands(exprStack_);
  operands.add(first);
  while (accept(TokenKind::Comma)) operands.add(parseAssignment());
  return node(ast::ExprKind::Comma, start, operands.view());
}

// assignment: binary ('?' expression ':' assignment | assignment-operator assignment)?
const ast::Expr* Parser::parseAssignment() {
  const auto nested = nest("expressions are");
  const ast::Expr* left = parseBinary(1);
  const Token& token = peek();
  if (accept(TokenKind::Question)) {
    const ast::Expr* whenTrue = parseExpression();
    expect(TokenKind::Colon);
    return node(ast::ExprKind::Conditional, token, {left, whenTrue, parseAssignment()});
  }
  if (!isAssignmentOperator(token.kind)) return left;
  take();
  return node(ast::ExprKind::Assignment, token, {left, parseAssignment()});
}

// binary: unary (binary-operator unary)*
const ast::Expr* Parser::parseBinary(int lowestPrecedence) {
  const ast::Expr* left = parseUnary();
  while (binaryPrecedence(peek().kind) >= lowestPrecedence) {
    const Token& token = take();
    left = node(ast::ExprKind::Binary, token, {left, parseBinary(binaryPrecedence(token.kind) + 1)});
  }
  return left;
}

/// Stops at the `>` that closes the arguments.
const ast::Expr* Parser::parseTypeArgument() { return parseBinary(binaryPrecedence(TokenKind::Plus)); }

// unary: prefix-operator unary | cast | postfix
const ast::Expr* Parser::parseUnary() {
  if (at(TokenKind::LeftParen) && atCast()) return parseCast();
  if (!isPrefixOperator(peek().kind)) return parsePostfix();
  const auto nested = nest("expressions are");
  const Token& token = take();
  return node(ast::ExprKind::Prefix, token, {parseUnary()});
}

bool Parser::atCast() const {
  if (!peek(1).is(TokenKind::Identifier)) return false;
  if (peek(2).is(TokenKind::Identifier)) {
    const Word& word = wordFor(peek(1).text);
    return word.qualifiers != 0 || word.keyword == Keyword::Unsigned || word.keyword == Keyword::Struct;
  }
  uint32_t ahead = lastOfQualifiedName(1);
  const Symbol name = peek(ahead++).text;
  const auto skipThrough = [&](TokenKind closer) {
    while (!peek(ahead).is(closer) && !peek(ahead).is(TokenKind::End)) ++ahead;
    ++ahead;
  };
  if (peek(ahead).is(TokenKind::Less) && wordFor(peek(1).text).type != nullptr)
    skipThrough(TokenKind::Greater);
  while (peek(ahead).is(TokenKind::LeftBracket)) skipThrough(TokenKind::RightBracket);
  // A variable may have a type's name, so an operand must follow.
  const TokenKind next = peek(ahead + 1).kind;
  return peek(ahead).is(TokenKind::RightParen) &&
         (next == TokenKind::Identifier || next == TokenKind::Number || next == TokenKind::LeftParen ||
          isPrefixOperator(next)) &&
         isTypeName(name);
}

// cast: '(' qualifiers type ('[' expression ']')* ')' unary
const ast::Expr* Parser::parseCast() {
  const auto nested = nest("expressions are");
  const Token& open = take();
  parseQualifiers();
  const ast::TypeName* type = parseType();
  std::vector<const ast::Expr*> operands(1);
  while (accept(TokenKind::LeftBracket)) {
    operands.push_back(parseExpression());
    expect(TokenKind::RightBracket);
  }
  expect(TokenKind::RightParen);
  operands[0] = parseUnary();
  ast::Expr* cast = node(ast::ExprKind::Cast, open, operands);
  cast->type = type;
  return cast;
}

// postfix: primary ('.' name arguments? | '[' expression ']' | '++' | '--')*
const ast::Expr* Parser::parsePostfix() {
  const ast::Expr* expr = parsePrimary();
  for (;;) {
    const Token& token = peek();
    if (accept(TokenKind::Dot)) {
      if (!at(TokenKind::Identifier)) {
        reportExpected("a member's name");
        return node(ast::ExprKind::Error, token, {expr});
      }
      const Token& name = take();
      ListBuilder operands(exprStack_);
      operands.add(expr);
      const bool isCall = at(TokenKind::LeftParen);
      if (isCall) parseArguments(operands);
      expr = node(isCall ? ast::ExprKind::MethodCall : ast::ExprKind::Member, name, operands.view());
    } else if (accept(TokenKind::LeftBracket)) {
      const ast::Expr* index = parseExpression();
      expect(TokenKind::RightBracket);
      expr = node(ast::ExprKind::Index, token, {expr, index});
    } else if (accept(TokenKind::PlusPlus) || accept(TokenKind::MinusMinus)) {
      expr = node(ast::ExprKind::Postfix, token, {expr});
    } else {
      return expr;
    }
  }
}

// primary: literal | '(' expression ')' | type arguments | qualified-name arguments?
const ast::Expr* Parser::parsePrimary() {
  const Token& token = peek();
  if (accept(TokenKind::Number)) return node(ast::ExprKind::Number, token);
  if (accept(TokenKind::String)) return node(ast::ExprKind::String, token);
  if (at(TokenKind::LeftParen)) return parseParenthesized();
  if (endsOperand(token.kind)) {
    reportExpected("an expression");
    return node(ast::ExprKind::Error, token);
  }
  if (accept(TokenKind::ColonColon)) {
    // An empty qualifier names the global scope.
    const Symbol name(fmt::format("::{}", parseQualifiedName("a name").text()));
    return parseNamed(token, name);
  }
  const Word& word = wordFor(token.text);
  if (word.keyword == Keyword::True) return node(ast::ExprKind::True, take());
  if (word.keyword == Keyword::False) return node(ast::ExprKind::False, take());
  if (word.type == nullptr || !(peek(1).is(TokenKind::LeftParen) || peek(1).is(TokenKind::Less))) {
    return parseNamed(token, parseQualifiedName("an expression"));
  }
  const ast::TypeName* type = parseType();
  ListBuilder arguments(exprStack_);
  parseArguments(arguments);
  ast::Expr* construct = node(ast::ExprKind::Construct, token, arguments.view());
  construct->type = type;
  return construct;
}

const ast::Expr* Parser::parseParenthesized() {
  const uint32_t begin = position_;
  // The node is this parser's own, and nothing has seen it yet.
  auto* inner = const_cast<ast::Expr*>(parseCondition());
  inner->tokens = tokensFrom(begin);
  return inner;
}

const ast::Expr* Parser::parseNamed(const Token& start, Symbol name) {
  ListBuilder arguments(exprStack_);
  const bool isCall = at(TokenKind::LeftParen);
  if (isCall) parseArguments(arguments);
  ast::Expr* expr = node(isCall ? ast::ExprKind::Call : ast::ExprKind::Name, start, arguments.view());
  expr->name = name;
  return expr;
}

// arguments: '(' (assignment (',' assignment)*)? ')'
void Parser::parseArguments(ListBuilder<const ast::Expr*>& arguments) {
  expect(TokenKind::LeftParen);
  if (accept(TokenKind::RightParen)) return;
  do {
    arguments.add(parseAssignment());
  } while (accept(TokenKind::Comma));
  if (!accept(TokenKind::RightParen)) expected("',' or ')'");
}

}  // namespace shaderlabc::hlsl
