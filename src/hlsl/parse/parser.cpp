// The parser's entry points, its cursor and its recovery.
#include "hlsl/parse/parser.h"

#include <algorithm>
#include <utility>

#include "base/characters.h"
#include "base/limits.h"
#include "preprocess/piece.h"

namespace shaderlabc::hlsl {

void Parser::parseItem(ast::TokenRange item, std::vector<const ast::Declaration*>& declarations) {
  position_ = indexOf(item.data());
  const size_t end = position_ + item.size();
  uint32_t begin = position_;
  const bool parsed = attempt([&] {
    for (; position_ < end; begin = position_) {
      if (!accept(TokenKind::Semicolon)) declarations.push_back(parseTopLevel());
    }
  });
  if (parsed) return;
  declarations.push_back(arena_.make<ast::Declaration>(
      ast::Declaration{.kind = ast::DeclarationKind::Error, .tokens = tokens_.subspan(begin, end - begin)}));
}

const ast::Stmt* Parser::parseBody(const ast::Declaration& function) {
  position_ = indexOf(function.body);
  const ast::Stmt* body = nullptr;
  return attempt([&] { body = parseStatement(); }) ? body : errorStatement(indexOf(function.body));
}

bool Parser::accept(TokenKind kind) {
  if (!at(kind)) return false;
  ++position_;
  return true;
}

bool Parser::accept(Keyword word) { return keyword() == word && accept(TokenKind::Identifier); }

void Parser::expect(TokenKind kind) {
  if (!accept(kind)) expected(fmt::format("'{}'", spelling(kind)));
}

/// A line that only lacks its `;` is whole otherwise, and so is the next.
void Parser::expectEndOfStatement() {
  if (accept(TokenKind::Semicolon)) return;
  if (!at(TokenKind::Identifier) || !peek().has(Token::kStartsLine)) expected("';'");
  reportExpected("';'");
}

void Parser::expected(std::string_view what) {
  reportExpected(what);
  throw Abandoned{};
}

void Parser::reportExpected(std::string_view what) {
  if (std::exchange(errorPosition_, position_) == position_) return;
  const Token& found = peek();
  if (found.is(TokenKind::Stray)) {
    // A pasted page has the same fault on every line.
    if (std::exchange(stray_, found.text) == found.text && !isAscii(spelling(found).front())) throw GaveUp{};
    reporter_.fail(kStrayCharacter, found.location, describeCharacter(spelling(found)));
  }
  stopAtHtmlEntity();
  if (keyword() == Keyword::Unsupported)
    reporter_.fail(kUnsupported, found.location, fmt::format("'{}'", spelling(found)));
  Location location = found.location;
  // What is missing at the end of a line belongs there, not to the next line's first word.
  if (position_ > 0 && (found.is(TokenKind::End) || (what == "';'" && found.has(Token::kStartsLine)))) {
    const Token& previous = tokens_[position_ - 1];
    location = previous.location;
    if (location && location.macroOffset == 0)
      location.offset += static_cast<uint32_t>(spelling(previous).size());
  }
  const std::string description =
      found.is(TokenKind::End) ? "the end of the program" : fmt::format("'{}'", spelling(found));
  if (what == "'}'" && found.is(TokenKind::End)) missingBrace(description, location);
  reporter_.report(kExpected, location, what, description);
}

/// `a &lt; b` is made of valid tokens, so it is looked for only once its line has an error.
void Parser::stopAtHtmlEntity() {
  constexpr std::array<std::string_view, 5> kEntities{"lt", "gt", "amp", "quot", "nbsp"};
  uint32_t first = position_;
  while (first > 0 && !tokens_[first].has(Token::kStartsLine)) --first;
  for (; first <= position_ && first + 2 < tokens_.size(); ++first) {
    const Token& name = tokens_[first + 1];
    if (!tokens_[first].is(TokenKind::Amp) || name.has(Token::kFollowsSpace) ||
        !tokens_[first + 2].is(TokenKind::Semicolon) || std::ranges::count(kEntities, spelling(name)) == 0)
      continue;
    reporter_.report(kStrayCharacter, tokens_[first].location,
                     fmt::format("HTML entity '&{};', as in text pasted from a web page", spelling(name)));
    throw GaveUp{};
  }
}

/// All that follows is in the wrong block, so no later error could be trusted.
void Parser::missingBrace(std::string_view found, Location location) {
  reporter_.noteCommentHiding(reporter_.report(kExpected, location, "'}'", found), "}");
  throw GaveUp{};
}

Symbol Parser::parseName(std::string_view what) {
  if (!at(TokenKind::Identifier) || keyword() != Keyword::None) expected(what);
  return take().text;
}

// qualified-name: name ('::' name)*
Symbol Parser::parseQualifiedName(std::string_view what) {
  Symbol name = parseName(what);
  while (accept(TokenKind::ColonColon))
    name = Symbol(fmt::format("{}::{}", name.text(), parseName("a name").text()));
  return name;
}

Override<int> Parser::nest(std::string_view what) {
  if (depth_ >= limits::kNesting) {
    reporter_.report(kTooDeep, peek().location,
                     2 * elseBranches_ > depth_ ? "the branches of an 'else if' chain are" : what,
                     limits::kNesting);
    throw GaveUp{};
  }
  return {depth_, depth_ + 1};
}

/// Stops at the end of the program if they never close. Parsing what they hold finds a better place to say
/// so.
void Parser::skipBraces() {
  int open = 0;
  do {
    open += braceStep(take());
  } while (open > 0 && !at(TokenKind::End));
}

/// For the tokens from `begin` up to the cursor.
const ast::Stmt* Parser::errorStatement(uint32_t begin) {
  return arena_.make<ast::Stmt>(ast::Stmt{
      .kind = ast::StmtKind::Error, .location = tokens_[begin].location, .tokens = tokensFrom(begin)});
}

/// Moves past the statement that has an error at the cursor.
const ast::Stmt* Parser::recover(uint32_t statementBegin) {
  int parentheses = 0;
  int braces = 0;
  const uint32_t error = position_;
  const bool isFor = wordFor(tokens_[statementBegin].text).keyword == Keyword::For;
  for (position_ = statementBegin; !at(TokenKind::End);) {
    if (at(TokenKind::RightBrace) && braces == 0 && position_ >= error) return errorStatement(statementBegin);
    const Token& token = take();
    parentheses +=
        static_cast<int>(token.is(TokenKind::LeftParen)) - static_cast<int>(token.is(TokenKind::RightParen));
    braces += braceStep(token);
    const bool ends =
        token.is(TokenKind::RightBrace) || (token.is(TokenKind::Semicolon) && !(isFor && parentheses > 0));
    if (ends && braces <= 0 && position_ > error && keyword() != Keyword::Else)
      return errorStatement(statementBegin);
  }
  // Every enclosing block would only add that its brace is missing.
  throw Abandoned{};
}

}  // namespace shaderlabc::hlsl
