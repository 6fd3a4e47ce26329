#include "lsp/syntax/code.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace shaderlabc::lsp {

Code::Code(std::vector<Token> tokens) : tokens_(std::move(tokens)) {
  if (tokens_.empty() || !tokens_.back().is(TokenKind::End))
    tokens_.push_back({.location = tokens_.empty() ? Location() : tokens_.back().location});
  declarations_ = findDeclarations(tokens_);
  lastNamed_.reserve(declarations_.size());
  for (int index = 0; index < std::ssize(declarations_); ++index) {
    int& last = lastNamed_.try_emplace(declarations_[index].name, Declaration::kNone).first->second;
    declarations_[index].previous = std::exchange(last, index);
  }
}

std::vector<const Declaration*> Code::childrenOf(const Declaration& parent) const {
  std::vector<const Declaration*> children;
  for (const Declaration& next : declarations().subspan(&parent - declarations_.data() + 1)) {
    if (next.token > parent.last) break;
    if (parentOf(next) == &parent) children.push_back(&next);
  }
  return children;
}

bool Code::isMember(const Declaration& declaration) const {
  const Declaration* parent = parentOf(declaration);
  return parent != nullptr && parent->kind == Declaration::Kind::Struct;
}

bool Code::isVisible(const Declaration& declaration, uint32_t position) const {
  if (declaration.isLocal()) return position >= declaration.token && position <= declaration.scopeEnd;
  if (!isMember(declaration)) return true;
  const Declaration& owner = *parentOf(declaration);
  return position > owner.token && position <= owner.last;
}

std::vector<const Declaration*> Code::named(Symbol name) const {
  std::vector<const Declaration*> found;
  const auto last = lastNamed_.find(name);
  if (last == lastNamed_.end()) return found;
  for (const Declaration* next = get(last->second); next != nullptr; next = get(next->previous))
    found.push_back(next);
  return found;
}

const Declaration* Code::declaredAt(uint32_t token) const {
  const auto found = std::ranges::lower_bound(declarations_, token, {}, &Declaration::token);
  return found != declarations_.end() && found->token == token ? &*found : nullptr;
}

const Declaration* Code::outermostAt(uint32_t token) const {
  const auto found = std::ranges::find_if(declarations_, [token](const Declaration& declaration) {
    return token >= declaration.first && token <= declaration.last;
  });
  return found != declarations_.end() ? &*found : nullptr;
}

std::string Code::describe(const Declaration& declaration) const {
  const std::string type = print(declaration.first, declaration.typeEnd);
  return type + (type.empty() ? "" : " ") + print(declaration.token, declaration.headEnd);
}

std::string Code::print(uint32_t begin, uint32_t end) const {
  std::string text;
  for (uint32_t index = begin; index < end && !at(index).is(TokenKind::End); ++index) {
    const Token& token = at(index);
    const std::string_view word = spelling(token);
    if (!text.empty() && text.back() != '(' && !token.is(TokenKind::RightParen) &&
        !token.is(TokenKind::Comma)) {
      const bool wouldMerge = isNameCharacter(text.back()) && isNameCharacter(word.front());
      if (token.has(Token::kFollowsSpace) || wouldMerge || text.back() == ',') text += ' ';
    }
    text += word;
  }
  return text;
}

}  // namespace shaderlabc::lsp
