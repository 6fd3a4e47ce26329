#include "lsp/syntax/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "hlsl/words.h"

namespace shaderlabc::lsp {
namespace {

/// Of the members in one chain, and of typedefs or bases that lead to one another.
constexpr int kLongestChain = 32;

WrittenType vectorOf(std::string_view scalar, size_t size) {
  return {Symbol(size == 1 ? std::string(scalar) : fmt::format("{}{}", scalar, size))};
}

std::optional<WrittenType> elementOf(WrittenType type) {
  if (type.dimensions > 0) return WrittenType{type.name, type.element, type.dimensions - 1};
  if (const std::optional<NumericShape> shape = numericShapeOf(type))
    return vectorOf(shape->scalar, shape->rows > 1 ? shape->columns : 1);
  if (type.element.empty()) return std::nullopt;
  return WrittenType{type.element};
}

}  // namespace

std::optional<NumericShape> numericShapeOf(const WrittenType& type) {
  const hlsl::BuiltinType* builtin = hlsl::wordFor(type.name).type;
  if (builtin == nullptr || builtin->type.ir == nullptr || !builtin->type->isNumeric() || type.dimensions > 0)
    return std::nullopt;
  const bool isHalf = builtin->type.precision == hlsl::Precision::Half;
  return NumericShape{isHalf ? "half" : ir::toString(builtin->type->scalar), builtin->type->rows,
                      builtin->type->columns};
}

std::optional<WrittenType> swizzleOf(const WrittenType& type, std::string_view name) {
  const std::optional<NumericShape> shape = numericShapeOf(type);
  if (!shape || name.empty()) return std::nullopt;
  const auto hasOnly = [name](std::string_view letters) {
    return name.find_first_not_of(letters) == std::string_view::npos;
  };
  const bool ofMatrix = name.front() == '_' && hasOnly("_m01234");
  const size_t size = ofMatrix ? std::ranges::count(name, '_') : name.size();
  if (size > 4 || !(ofMatrix || hasOnly("xyzw") || hasOnly("rgba"))) return std::nullopt;
  return vectorOf(shape->scalar, size);
}

std::vector<Declared> Names::visible(Symbol name, uint32_t position) const {
  std::vector<Declared> found;
  std::vector<Declared> globals;
  for (const auto& [code, at] : {std::pair(&code_, position), std::pair(outer_, outerPosition_)}) {
    if (code == nullptr) continue;
    std::vector<Declared> own;
    for (const Declaration* declaration : code->named(name)) {
      if (!code->isVisible(*declaration, at)) continue;
      (declaration->isLocal() || code->isMember(*declaration) ? found : own).push_back({code, declaration});
    }
    // Those of `outer` are the active ones.
    if (!own.empty()) globals = std::move(own);
  }
  found.insert(found.end(), globals.rbegin(), globals.rend());
  return found;
}

std::vector<Declared> Names::resolve(uint32_t token) const { return resolve(token, 0); }

std::vector<Declared> Names::resolve(uint32_t token, int depth) const {
  if (const Declaration* own = code_.declaredAt(token)) return {{&code_, own}};
  const Symbol name = code_.at(token).text;
  const bool isQualified = code_.at(token - 1).is(TokenKind::ColonColon);
  std::vector<Declared> found;
  if (isQualified) {
    found = membersOf({code_.at(token - 2).text});
  } else if (code_.at(token - 1).is(TokenKind::Dot)) {
    if (const std::optional<WrittenType> object = typeEndingAt(token - 2, depth + 1))
      found = membersOf(*object);
    if (found.empty()) return found;
  }
  if (found.empty()) found = visible(name, token);
  std::erase_if(found, [name](Declared declared) { return declared->name != name; });

  // Variables, types and functions do not hide one another.
  const Token& next = code_.at(token + 1);
  const auto fits = [&](Declared declared) {
    if (next.is(TokenKind::LeftParen)) return declared->kind == Declaration::Kind::Function;
    if (next.is(TokenKind::Identifier) && !next.has(Token::kStartsLine)) return declared->isType();
    return declared->kind != Declaration::Kind::Function && !declared->isType();
  };
  if (std::ranges::any_of(found, fits) || next.is(TokenKind::LeftParen) ||
      hlsl::wordFor(name).type != nullptr)
    std::erase_if(found, std::not_fn(fits));
  if (!found.empty() && found.front()->kind != Declaration::Kind::Function) found.resize(1);
  return found;
}

std::optional<Declared> Names::findType(Symbol name) const {
  for (const Code* code : {outer_, &code_}) {
    if (code == nullptr || name.empty()) continue;
    // The first, since `typedef struct A { ... } A` declares two.
    const Declaration* first = nullptr;
    for (const Declaration* next : code->named(name)) {
      if (next->isType() || next->kind == Declaration::Kind::Namespace) first = next;
    }
    if (first != nullptr) return Declared{code, first};
  }
  return std::nullopt;
}

WrittenType Names::withoutAliases(WrittenType type) const {
  for (int step = 0; step < kLongestChain; ++step) {
    const std::optional<Declared> alias = findType(type.name);
    if (type.name.text() == "ConstantBuffer") {
      type = {type.element, {}, type.dimensions};
    } else if (alias && (*alias)->kind == Declaration::Kind::Typedef) {
      type = {(*alias)->type.name, (*alias)->type.element, type.dimensions + (*alias)->type.dimensions};
    } else {
      break;
    }
  }
  return type;
}

std::vector<Declared> Names::membersOf(const WrittenType& type) const {
  std::vector<Declared> members;
  WrittenType next = withoutAliases(type);
  for (int step = 0; step < kLongestChain && next.dimensions == 0; ++step) {
    const std::optional<Declared> owner = findType(next.name);
    if (!owner) break;
    const auto addFrom = [&members](const Code& code, const Declaration& parent) {
      for (const Declaration* member : code.childrenOf(parent)) members.push_back({&code, member});
    };
    addFrom(*owner->code, *owner->declaration);
    // The struct as it is written has its inactive members too.
    for (const Declaration* written : code_.named(next.name)) {
      if (owner->code != &code_ && written->kind == Declaration::Kind::Struct) addFrom(code_, *written);
    }
    next = withoutAliases((*owner)->type);
  }
  return members;
}

std::vector<Declared> Names::membersNamed(Symbol name) const {
  std::vector<Declared> members;
  for (const Code* code : {outer_, &code_}) {
    if (code == nullptr) continue;
    for (const Declaration* declaration : code->named(name)) {
      if (code->isMember(*declaration)) members.push_back({code, declaration});
    }
  }
  return members;
}

std::optional<uint32_t> Names::openerOf(uint32_t close, TokenKind opener) const {
  int depth = 0;
  for (uint32_t index = close; !code_.at(index).is(TokenKind::End); --index) {
    const Token& token = code_.at(index);
    if (token.is(TokenKind::Semicolon) || token.is(TokenKind::LeftBrace)) break;
    depth += static_cast<int>(token.is(code_.at(close).kind)) - static_cast<int>(token.is(opener));
    if (depth == 0) return index;
  }
  return std::nullopt;
}

std::optional<WrittenType> Names::typeEndingAt(uint32_t token, int depth) const {
  if (depth > kLongestChain) return std::nullopt;
  const Token& last = code_.at(token);
  std::optional<WrittenType> type;
  if (last.is(TokenKind::Identifier)) {
    type = typeOfName(token, depth);
  } else if (last.is(TokenKind::RightParen)) {
    if (const auto open = openerOf(token, TokenKind::LeftParen))
      type = typeOfParentheses(*open, token, depth);
  } else if (last.is(TokenKind::RightBracket)) {
    if (const auto open = openerOf(token, TokenKind::LeftBracket)) type = typeEndingAt(*open - 1, depth + 1);
    if (type) type = elementOf(*type);
  }
  return type ? std::optional(withoutAliases(*type)) : std::nullopt;
}

std::optional<WrittenType> Names::typeOfName(uint32_t token, int depth) const {
  const Symbol name = code_.at(token).text;
  std::optional<WrittenType> object;
  std::vector<Declared> found;
  if (code_.at(token - 1).is(TokenKind::Dot)) {
    object = typeEndingAt(token - 2, depth + 1);
    if (object) found = membersOf(*object);
    std::erase_if(found, [name](Declared member) { return member->name != name; });
  } else {
    found = resolve(token, depth);
  }
  if (found.empty()) return object ? swizzleOf(*object, name.text()) : std::nullopt;
  if (found.front()->isType()) return WrittenType{name};
  // Overloads with different results take the compiler to tell apart.
  const auto differs = [&found](Declared other) { return other->type.name != found.front()->type.name; };
  return std::ranges::any_of(found, differs) ? std::nullopt : std::optional(found.front()->type);
}

std::optional<WrittenType> Names::typeOfParentheses(uint32_t open, uint32_t close, int depth) const {
  const Token& callee = code_.at(open - 1);
  if (callee.is(TokenKind::Identifier) && hlsl::wordFor(callee.text).keyword == hlsl::Keyword::None)
    return hlsl::wordFor(callee.text).type != nullptr ? WrittenType{callee.text}
                                                      : typeOfName(open - 1, depth + 1);
  if (close == open + 2) return typeEndingAt(open + 1, depth + 1);
  const Symbol cast = code_.at(open + 2).text;
  if (code_.at(open + 1).is(TokenKind::LeftParen) && code_.at(open + 3).is(TokenKind::RightParen) &&
      findType(cast))
    return WrittenType{cast};
  return std::nullopt;
}

}  // namespace shaderlabc::lsp
