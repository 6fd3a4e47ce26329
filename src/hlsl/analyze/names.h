// Declares names, and finds what they stand for where analysis is now.
#pragma once

#include <algorithm>
#include <memory>

#include "hlsl/analyze/scopes.h"
#include "hlsl/reporter.h"

namespace shaderlabc::hlsl {

/// The names of the function being checked.
struct Frame {
  LocalScopes& locals;
  const Callable* callable = nullptr;
  /// A method's object.
  ir::Variable* self = nullptr;
  /// No error is given for these: each has had one, or a statement that does not parse may declare it.
  std::vector<Symbol> excused;
};

class Names {
 public:
  Names(Arena& arena, Reporter& reporter) : arena_(arena), reporter_(reporter) {}

  /// A variable or type, or null.
  Entity* lookup(Symbol name, EntityKind kind) const;
  /// The last of the functions that a call may mean, or null. In a method they may be inherited.
  const Entity* overloads(Symbol name) const;
  /// Declares a variable or type in the current scope.
  Entity* bind(EntityKind kind, Symbol name, Location location, uint32_t position);
  void reportRedefinition(Symbol name, Location location, Location earlier);

  /// For code that does not parse, and may have been meant to declare any name in it.
  void excuse(std::span<const preprocess::Token> tokens);
  bool isExcused(Symbol name) const;
  /// Whether such code starts like a function of this name.
  bool isUnreadFunction(Symbol name) const { return std::ranges::count(unreadFunctions_, name) != 0; }

  /// Empty. Functions at one depth of calls use one in turn, so that checking them allocates little.
  LocalScopes& localsAt(size_t depth);

  GlobalScope globals;
  Context context;
  /// Null outside a function.
  Frame* frame = nullptr;

 private:
  Arena& arena_;
  Reporter& reporter_;
  std::vector<std::unique_ptr<LocalScopes>> locals_;
  std::vector<Symbol> excused_;
  std::vector<Symbol> unreadFunctions_;
};

/// A qualified name as one word.
Symbol plainName(Symbol name);

}  // namespace shaderlabc::hlsl
