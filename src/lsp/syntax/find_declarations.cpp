// Two names stand side by side only in a declaration, so one can be found without parsing what is around it.
#include <algorithm>
#include <optional>
#include <utility>

#include "base/limits.h"
#include "hlsl/words.h"
#include "lsp/syntax/code.h"

namespace shaderlabc::lsp {
namespace {

class DeclarationFinder {
 public:
  explicit DeclarationFinder(std::span<const Token> tokens) : tokens_(tokens) {}

  std::vector<Declaration> run() {
    while (!is(at_, End)) {
      if (is(at_, LeftBrace)) {
        open(scopes_.empty() ? Declaration::kNone : scopes_.back().owner, false);
      } else if (is(at_, RightBrace)) {
        closeAndGoOn();
      } else if (!is(at_, Identifier) || !(readBlockHead() || readDeclaration())) {
        ++at_;
      }
    }
    while (!scopes_.empty()) close();
    return std::move(found_);
  }

 private:
  using enum preprocess::TokenKind;
  using Kind = Declaration::Kind;
  /// No head of a declaration is longer, so a bracket that is never closed costs little.
  static constexpr uint32_t kLongestHead = 2048;

  struct Scope {
    int owner;
    /// The braces are the owner's own.
    bool isBody;
    size_t firstDeclared;
  };

  const Token& token(uint32_t index) const { return tokens_[std::min<size_t>(index, tokens_.size() - 1)]; }
  bool is(uint32_t index, TokenKind kind) const { return token(index).is(kind); }
  const hlsl::Word& word(uint32_t index) const { return hlsl::wordFor(token(index).text); }
  bool isName(uint32_t index) const {
    return is(index, Identifier) && word(index).keyword == hlsl::Keyword::None;
  }
  bool endsHead(uint32_t index) const {
    return is(index, End) || is(index, Semicolon) || is(index, LeftBrace) || is(index, RightBrace);
  }
  int owner() const { return scopes_.empty() ? Declaration::kNone : scopes_.back().owner; }
  bool isIn(Kind kind) const { return owner() != Declaration::kNone && found_[owner()].kind == kind; }

  void open(int owner, bool isBody) {
    const size_t first = isBody ? static_cast<size_t>(owner) : found_.size();
    if (std::ssize(scopes_) < limits::kNesting) scopes_.push_back({owner, isBody, first});
    ++at_;
  }

  void close() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.isBody) found_[scope.owner].last = at_;
    endScopes(scope.firstDeclared);
  }

  void endScopes(size_t first) {
    for (Declaration& declared : std::span(found_).subspan(first))
      declared.scopeEnd = std::min(declared.scopeEnd, at_);
  }

  void closeAndGoOn() {
    const bool endsStruct = isIn(Kind::Struct) && scopes_.back().isBody;
    const int closed = owner();
    if (!scopes_.empty()) close();
    ++at_;
    if (!endsStruct || !isName(at_) || isName(at_ + 1) || is(at_ + 1, LeftParen) || is(at_ + 1, Less)) return;
    Declaration head = found_[closed];
    head.type = {head.name};
    head.typeEnd = head.token + 1;
    head.kind = word(head.first - 1).keyword == hlsl::Keyword::Typedef ? Kind::Typedef : variableKind();
    // A struct without a name takes that of the first thing that it declares.
    if (head.name.empty()) head.type.name = found_[closed].name = token(at_).text;
    readDeclarators(head);
  }

  Kind variableKind() const {
    if (isIn(Kind::Function)) return Kind::Local;
    return isIn(Kind::Struct) ? Kind::Field : Kind::Global;
  }

  /// After the closer, or at what ends the search for it.
  uint32_t skipGroup(uint32_t index, TokenKind closer) const {
    const TokenKind opener = token(index).kind;
    int depth = 0;
    for (const uint32_t limit = index + kLongestHead; index < limit && !endsHead(index); ++index) {
      depth += static_cast<int>(is(index, opener)) - static_cast<int>(is(index, closer));
      if (depth == 0) return index + 1;
    }
    return index;
  }

  /// Semantics, registers and offsets.
  uint32_t skipBindings(uint32_t index) const {
    while (is(index, Colon) && is(index + 1, Identifier))
      index = is(index + 2, LeftParen) ? skipGroup(index + 2, RightParen) : index + 2;
    return index;
  }

  int add(Declaration declaration, uint32_t name, uint32_t headEnd) {
    declaration.name = is(name, Identifier) ? token(name).text : Symbol();
    declaration.token = name;
    declaration.headEnd = headEnd;
    declaration.last = std::max(name, headEnd - 1);
    declaration.scopeEnd = UINT32_MAX;
    declaration.parent = owner();
    found_.push_back(declaration);
    return static_cast<int>(found_.size() - 1);
  }

  // ('struct' | 'cbuffer' | 'namespace') name? (':' binding)? '{'
  bool readBlockHead() {
    using enum hlsl::Keyword;
    const hlsl::Keyword keyword = word(at_).keyword;
    if (keyword != Struct && keyword != ConstantBuffer && keyword != Namespace) return false;
    const bool named = is(at_ + 1, Identifier);
    const uint32_t brace = skipBindings(at_ + (named ? 2 : 1));
    if (!is(brace, LeftBrace)) return false;
    Declaration head{
        .kind = keyword == Struct ? Kind::Struct : (keyword == Namespace ? Kind::Namespace : Kind::Buffer),
        .first = at_,
        .typeEnd = at_ + 1};
    if (keyword == Struct && brace == at_ + 4) head.type.name = token(brace - 1).text;
    const int index = add(head, at_ + 1, brace);
    at_ = brace;
    open(index, true);
    return true;
  }

  // qualifier* name ('::' name)* ('<' arguments '>')?, if a name follows
  std::optional<Declaration> headAt(uint32_t index) const {
    Declaration head{.kind = variableKind(), .first = index, .isUniform = true};
    for (; is(index, Identifier) && is(index + 1, Identifier) && index - head.first < kLongestHead; ++index) {
      const hlsl::Word& next = word(index);
      using enum hlsl::Keyword;
      if (next.qualifiers == 0 && next.keyword != Typedef && next.keyword != Struct &&
          next.keyword != Unsigned)
        break;
      if (next.keyword == Typedef) head.kind = Kind::Typedef;
      if ((next.qualifiers & (hlsl::kStatic | hlsl::kGroupShared)) != 0) head.isUniform = false;
    }
    if (!isName(index)) return std::nullopt;
    while (is(index + 1, ColonColon) && isName(index + 2)) index += 2;
    head.type.name = token(index).text;
    head.typeEnd = index + 1;
    if (is(index + 1, Less) && word(index).type != nullptr) {
      head.typeEnd = skipGroup(index + 1, Greater);
      for (index += 2; index < head.typeEnd && is(index, Identifier); ++index)
        head.type.element = token(index).text;
    }
    // A line that is unfinished, or a macro's call, may stand before a declaration.
    const uint32_t name = head.typeEnd;
    if (!isName(name) || (is(name + 1, Identifier) && !token(name + 1).has(Token::kStartsLine)))
      return std::nullopt;
    if (token(name).has(Token::kStartsLine) && hlsl::wordFor(head.type.name).type == nullptr &&
        (isIn(Kind::Function) || word(name).type != nullptr))
      return std::nullopt;
    return head;
  }

  bool readDeclaration() {
    if (is(at_ - 1, Dot) && !token(at_).has(Token::kStartsLine)) return false;
    std::optional<Declaration> head = headAt(at_);
    if (!head) return false;
    uint32_t name = head->typeEnd;
    while (is(name + 1, ColonColon) && isName(name + 2)) name += 2;
    if (is(name + 1, LeftParen)) return readFunction(*head, name);
    head->isLoopVariable = is(at_ - 1, LeftParen) && word(at_ - 2).keyword == hlsl::Keyword::For;
    at_ = name;
    readDeclarators(*head);
    return true;
  }

  void readDeclarator(Declaration head) {
    uint32_t end = at_ + 1;
    for (; is(end, LeftBracket); end = skipGroup(end, RightBracket)) ++head.type.dimensions;
    end = skipBindings(end);
    add(head, std::exchange(at_, end), end);
  }

  // declarator ('=' initializer)? (',' declarator ('=' initializer)?)*
  void readDeclarators(const Declaration& head) {
    for (;; ++at_) {
      readDeclarator(head);
      if (is(at_, Equal)) skipInitializer();
      found_.back().last = is(at_, Semicolon) ? at_ : at_ - 1;
      if (!is(at_, Comma) || !isName(at_ + 1) || isName(at_ + 2)) return;
    }
  }

  void skipInitializer() {
    for (int braces = 0, others = 0; !is(++at_, End);) {
      braces += static_cast<int>(is(at_, LeftBrace)) - static_cast<int>(is(at_, RightBrace));
      others += static_cast<int>(is(at_, LeftParen) || is(at_, LeftBracket)) -
                static_cast<int>(is(at_, RightParen) || is(at_, RightBracket));
      if (braces < 0 || others < 0) return;
      if (braces == 0 && (is(at_, Semicolon) || (others == 0 && is(at_, Comma)))) return;
      if (token(at_).has(Token::kStartsLine) && is(at_, Identifier) && headAt(at_)) return;
    }
  }

  // head name '(' parameters ')' (':' semantic)? ('{' | ';')
  bool readFunction(Declaration head, uint32_t name) {
    const uint32_t listEnd = skipGroup(name + 1, RightParen);
    const uint32_t end = skipBindings(listEnd);
    if (isIn(Kind::Function) && !is(end, LeftBrace)) return false;
    // Functions do not nest, so the one before has not got its brace yet.
    while (isIn(Kind::Function)) close();

    head.kind = Kind::Function;
    const int function = add(head, name, end);
    for (at_ = name + 2; at_ < listEnd;) {
      std::optional<Declaration> parameter = headAt(at_);
      if (!parameter) {
        ++at_;
        continue;
      }
      parameter->kind = Kind::Parameter;
      at_ = parameter->typeEnd;
      readDeclarator(*parameter);
      found_.back().parent = function;
    }
    at_ = std::max(at_, end);
    if (is(at_, LeftBrace)) {
      open(function, true);
    } else {
      endScopes(function);
    }
    return true;
  }

  std::span<const Token> tokens_;
  uint32_t at_ = 0;
  std::vector<Scope> scopes_;
  std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> findDeclarations(std::span<const Token> tokens) {
  return DeclarationFinder(tokens).run();
}

}  // namespace shaderlabc::lsp
