// What names stand for, and where they are visible.
#pragma once

#include <vector>

#include "hlsl/emit/globals.h"
#include "hlsl/parse/ast.h"
#include "hlsl/symbol_map.h"
#include "hlsl/type.h"

namespace shaderlabc::hlsl {

/// A spot among the globals. Code is checked on demand, out of order, and sees only what stands before it.
struct Context {
  /// The enclosing namespaces and struct, joined by `::`.
  Symbol scope;
  /// A token index.
  uint32_t position = 0;
};

enum class Progress : uint8_t { Waiting, Checking, Done };

struct Record {
  Type type;
  /// Where its methods are declared.
  Symbol scope;
  std::span<const Type> fieldTypes;
  const Record* base = nullptr;
};

struct Parameter {
  Type type;
  ir::Direction direction = ir::Direction::In;
  const ast::Expr* defaultValue = nullptr;
};

/// A function or method that the source declares.
struct Callable {
  Symbol name;
  /// Of its first declaration.
  Location location;
  /// The definition, once it has been seen.
  const ast::Declaration* declaration = nullptr;
  Context context;
  Type result;
  std::span<Parameter> parameters;
  /// Of a method that is not static.
  const Record* owner = nullptr;
  Progress progress = Progress::Waiting;
  ir::Function* function = nullptr;
  /// It needs a `return`, and has none at all.
  bool neverReturns = false;
  /// It has one, but not on every path.
  bool mayNotReturn = false;
};

/// A static global. Its initializer is checked when it is first used.
struct Static {
  Globals::Entry* emitted = nullptr;
  Type type;
  /// Where it is declared.
  Symbol scope;
  const ast::Expr* initializer = nullptr;
  bool isUsers = false;
  Progress progress = Progress::Waiting;
};

/// Variables, types and functions do not hide one another.
enum class EntityKind : uint8_t { Variable, Type, Function };

struct Entity {
  EntityKind kind = EntityKind::Variable;
  Symbol name;
  Location location;
  /// A token index for a global, and the depth of its scope for a local.
  uint32_t position = 0;
  /// The one that it overloads or hides.
  Entity* previous = nullptr;

  /// Unset if the declaration had an error.
  Type type;
  ir::Variable* variable = nullptr;
  Static* global = nullptr;
  Callable* callable = nullptr;
  bool isConst = false;

  /// A local whose initializer is being checked.
  bool initializing = false;
  /// Declared by a `for`, so that a later declaration may replace it.
  bool isLoopVariable = false;
  /// Still visible, but past the block of the IR that declares it: after its loop, or in a later `case`.
  bool outOfReach = false;
  /// Used while it was initializing or out of reach, so it must be declared earlier.
  bool usedEarlyOrLate = false;
};

Symbol qualify(Symbol scope, Symbol name);

class GlobalScope {
 public:
  /// The entity's name is qualified.
  void add(Entity* entity) { entity->previous = std::exchange(entities_[entity->name], entity); }
  /// The last of this kind with exactly this name, whatever its position.
  Entity* findExactly(Symbol name, EntityKind kind) const;
  /// The last visible one, in the innermost namespace that has any.
  Entity* find(Symbol name, EntityKind kind, Context context) const;
  void listNames(EntityKind kind, std::vector<std::string_view>& names) const;

 private:
  SymbolMap<Entity*> entities_{512};
};

class LocalScopes {
 public:
  void open() { starts_.push_back(declared_.size()); }
  void close();
  void closeAll() {
    while (!starts_.empty()) close();
  }
  void add(Entity* entity);
  Entity* find(Symbol name, EntityKind kind) const;
  bool isInnermost(const Entity* entity) const { return entity->position == starts_.size(); }
  std::span<Entity* const> innermost() const { return std::span(declared_).subspan(starts_.back()); }
  void listNames(EntityKind kind, std::vector<std::string_view>& names) const;

 private:
  SymbolMap<Entity*> entities_;
  std::vector<Entity*> declared_;
  std::vector<size_t> starts_;
};

}  // namespace shaderlabc::hlsl
