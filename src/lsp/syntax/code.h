// The declarations and scopes of some HLSL tokens, found by their shape alone.
//
// hlsl::Model is exact, but has only what the compiler reached and could parse. This has every declaration,
// in library code, inactive code and unfinished code too.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "preprocess/token.h"

namespace shaderlabc::lsp {

using preprocess::Token;
using preprocess::TokenKind;

/// A type as it is written: `Texture2D<half4> a[2]` has a name, an element and one dimension.
struct WrittenType {
  Symbol name;
  Symbol element;
  int dimensions = 0;
};

/// Its numbers are indices of tokens.
struct Declaration {
  enum class Kind : uint8_t { Global, Local, Parameter, Field, Function, Struct, Typedef, Buffer, Namespace };
  static constexpr int kNone = -1;

  Kind kind = Kind::Global;
  Symbol name;
  /// Of a function, its result. Of a struct, its base.
  WrittenType type;
  uint32_t token = 0;
  /// Its qualifiers and type run from `first` up to `typeEnd`, and its own part from `token` up to `headEnd`.
  uint32_t first = 0;
  uint32_t typeEnd = 0;
  uint32_t headEnd = 0;
  /// With its body or initializer.
  uint32_t last = 0;
  /// Of a local or a parameter: where it goes out of scope.
  uint32_t scopeEnd = UINT32_MAX;
  /// Indices of declarations: the one around it, and the one before it with the same name.
  int parent = kNone;
  int previous = kNone;
  bool isLoopVariable = false;
  /// Of a global: it is neither static nor shared.
  bool isUniform = false;

  bool isLocal() const { return kind == Kind::Local || kind == Kind::Parameter; }
  bool isType() const { return kind == Kind::Struct || kind == Kind::Typedef; }
  bool hasBody() const { return kind == Kind::Function && last > headEnd; }
};

class Code {
 public:
  /// An End is added, unless the last token is one.
  explicit Code(std::vector<Token> tokens);

  std::span<const Token> tokens() const { return tokens_; }
  /// The End, for an index beyond the tokens.
  const Token& at(size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  /// Each stands before those that it holds.
  std::span<const Declaration> declarations() const { return declarations_; }
  const Declaration* parentOf(const Declaration& declaration) const { return get(declaration.parent); }
  std::vector<const Declaration*> childrenOf(const Declaration& parent) const;
  /// A field or method.
  bool isMember(const Declaration& declaration) const;
  /// Whether its plain name means it there. Globals count wherever they stand.
  bool isVisible(const Declaration& declaration, uint32_t position) const;
  /// The last first.
  std::vector<const Declaration*> named(Symbol name) const;
  /// Null unless that token is the name in a declaration.
  const Declaration* declaredAt(uint32_t token) const;
  /// The outermost declaration that holds that token, or null.
  const Declaration* outermostAt(uint32_t token) const;
  /// As it was declared, without its body or initializer.
  std::string describe(const Declaration& declaration) const;
  /// On one line.
  std::string print(uint32_t begin, uint32_t end) const;

 private:
  const Declaration* get(int index) const {
    return index == Declaration::kNone ? nullptr : &declarations_[index];
  }

  std::vector<Token> tokens_;
  std::vector<Declaration> declarations_;
  std::unordered_map<Symbol, int> lastNamed_;
};

/// `tokens` ends in an End.
std::vector<Declaration> findDeclarations(std::span<const Token> tokens);

}  // namespace shaderlabc::lsp
