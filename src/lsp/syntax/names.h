// What a name means at a token, and the types of the expressions that lead to a member.
#pragma once

#include <optional>
#include <vector>

#include "lsp/syntax/code.h"

namespace shaderlabc::lsp {

struct Declared {
  const Code* code = nullptr;
  const Declaration* declaration = nullptr;

  const Declaration* operator->() const { return declaration; }
  const Token& token() const { return code->at(declaration->token); }
};

/// The shape of a built-in scalar, vector or matrix.
struct NumericShape {
  /// Such as "half".
  std::string_view scalar;
  uint32_t rows = 1;
  uint32_t columns = 1;
};
std::optional<NumericShape> numericShapeOf(const WrittenType& type);
/// The type of `.name`, if that is a swizzle of such a value.
std::optional<WrittenType> swizzleOf(const WrittenType& type, std::string_view name);

class Names {
 public:
  /// What `code` does not declare is looked for in `outer`, as from its token `outerPosition`.
  explicit Names(const Code& code, const Code* outer = nullptr, uint32_t outerPosition = 0)
      : code_(code), outer_(outer), outerPosition_(outerPosition) {}

  const Code& code() const { return code_; }
  /// What the name at that token declares or uses. A function has all its overloads, in order.
  std::vector<Declared> resolve(uint32_t token) const;
  /// Of every kind. The innermost come first, and globals in their order.
  std::vector<Declared> visible(Symbol name, uint32_t position) const;
  /// Of the name, call, member, element or cast whose last token that is.
  std::optional<WrittenType> typeEndingAt(uint32_t token, int depth = 0) const;
  /// Of a struct and its bases, or of a namespace.
  std::vector<Declared> membersOf(const WrittenType& type) const;
  /// In any struct.
  std::vector<Declared> membersNamed(Symbol name) const;

 private:
  std::vector<Declared> resolve(uint32_t token, int depth) const;
  std::optional<Declared> findType(Symbol name) const;
  WrittenType withoutAliases(WrittenType type) const;
  std::optional<WrittenType> typeOfName(uint32_t token, int depth) const;
  std::optional<WrittenType> typeOfParentheses(uint32_t open, uint32_t close, int depth) const;
  std::optional<uint32_t> openerOf(uint32_t close, TokenKind opener) const;

  const Code& code_;
  const Code* outer_;
  uint32_t outerPosition_;
};

}  // namespace shaderlabc::lsp
