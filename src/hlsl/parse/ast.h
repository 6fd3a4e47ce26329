// The syntax tree. A name with `::` in it is one symbol. Code with a syntax error, which has been reported,
// leaves an Error node.
#pragma once

#include <optional>
#include <span>

#include "ir/module.h"
#include "preprocess/token.h"

namespace shaderlabc::hlsl::ast {

struct Declaration;
struct Expr;
using Exprs = std::span<const Expr* const>;
using Declarations = std::span<const Declaration* const>;

/// Nodes point at their tokens, and not into a program, since programs share them.
using TokenRange = std::span<const preprocess::Token>;

struct TypeName {
  Location location;
  /// Empty for a struct without a name.
  Symbol name;
  /// `unsigned int`.
  bool isUnsigned = false;
  /// In angle brackets: a type, then numbers.
  const TypeName* argument = nullptr;
  /// Bits of Qualifier, before the argument.
  uint32_t argumentQualifiers = 0;
  Exprs sizes;
  /// `struct name : base { members }`.
  bool definesStruct = false;
  Symbol base;
  Declarations members;
  TokenRange definition;
};

enum class ExprKind : uint8_t {
  /// These have their text in `name`.
  Number,
  String,
  Name,
  True,
  False,
  /// These have an `op`.
  Prefix,
  Postfix,
  Binary,
  Assignment,
  Comma,
  Conditional,
  /// `operands[0].name`.
  Member,
  Index,
  /// `name(operands)`.
  Call,
  /// `operands[0].name(the other operands)`.
  MethodCall,
  /// `type(operands)`.
  Construct,
  /// `(type[the other operands]) operands[0]`.
  Cast,
  /// `{ operands }`.
  List,
  /// A missing operand, or `operands[0].` without a name.
  Error,
};

struct Expr {
  ExprKind kind;
  preprocess::TokenKind op;
  uint16_t depth;
  Symbol name;
  Location location;
  TokenRange tokens;
  Exprs operands;
  const TypeName* type;
};

struct Attribute {
  Location location;
  Symbol name;
  Exprs arguments;
};
using Attributes = std::span<const Attribute>;

struct Declarator {
  Location location;
  /// Empty for a parameter without a name.
  Symbol name;
  /// Where the name starts, or would. A global is visible from there on.
  const preprocess::Token* token = nullptr;
  /// Outermost first; null for `[]`.
  Exprs dimensions;
  Symbol semantic;
  std::optional<ir::Register> binding;
  std::optional<uint32_t> packOffset;
  const Expr* initializer = nullptr;
};

enum class DeclarationKind : uint8_t {
  Variables,
  Typedef,
  Function,
  ConstantBuffer,
  NamespaceBegin,
  NamespaceEnd,
  Error,
};

struct Declaration {
  DeclarationKind kind = DeclarationKind::Variables;
  /// Bits of Qualifier.
  uint32_t qualifiers = 0;
  Attributes attributes;
  const TypeName* type = nullptr;
  /// One, unless it declares variables or typedefs.
  std::span<const Declarator> declarators;
  /// A function's parameters, or a cbuffer's members.
  Declarations children;
  /// A function's `{`, or null for a prototype. A body is parsed only when it is needed.
  const preprocess::Token* body = nullptr;
  /// Of an Error.
  TokenRange tokens;
};

enum class StmtKind : uint8_t {
  Block,
  Declaration,
  Expression,
  If,
  For,
  While,
  Do,
  Switch,
  Case,
  Default,
  Break,
  Continue,
  Discard,
  Return,
  Error,
};

struct Stmt {
  StmtKind kind;
  Location location;
  Attributes attributes;
  const Declaration* declaration = nullptr;
  /// The condition, selector, label or value. May be null in For and Return.
  const Expr* expr = nullptr;
  /// Of a Block or Switch. An empty statement is an empty block.
  std::span<const Stmt* const> children;
  /// Of an If or a loop.
  const Stmt* body = nullptr;
  const Stmt* otherwise = nullptr;
  /// Of a For. Either may be null.
  const Stmt* init = nullptr;
  const Expr* step = nullptr;
  /// Of an Error.
  TokenRange tokens;
};

}  // namespace shaderlabc::hlsl::ast
