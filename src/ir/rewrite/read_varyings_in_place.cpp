#include "ir/rewrite/read_varyings_in_place.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>

#include "ir/parts.h"
#include "ir/rewrite/remove_dead_code.h"
#include "ir/stage/link.h"
#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

/// What a scalar is a copy of: a part of a varying, or of what a parameter received.
struct Origin {
  /// Null if it is not known.
  Variable* variable = nullptr;
  uint32_t part = 0;

  friend bool operator==(Origin, Origin) = default;
};

/// One for each part of a value, as in parts.h.
using Origins = std::vector<Origin>;

Origins originsIn(Variable* variable) {
  Origins origins(bitCount(variable->type));
  for (uint32_t part = 0; part < origins.size(); ++part) origins[part] = {variable, part};
  return origins;
}

/// Keeps what is true of both.
void meet(std::optional<Origins>& known, const Origins& other) {
  if (!known) known = other;
  for (size_t part = 0; part < other.size(); ++part) {
    if ((*known)[part] != other[part]) (*known)[part] = {};
  }
}

/// Which parts of its first operand a Member, Index or Swizzle is. Nothing if they cannot be told.
std::optional<std::vector<uint32_t>> partsPickedBy(const Expr* step) {
  if (!isDivided(step->operand(0)->type) ||
      (step->is(ExprKind::Index) && !step->operand(1)->is(ExprKind::Constant)))
    return std::nullopt;
  std::vector<uint32_t> parts;
  forEachSharedPart(step, [&](uint32_t /*own*/, uint32_t outer) { parts.push_back(outer); });
  // An index out of range may be any element.
  if (parts.size() != bitCount(step->type)) return std::nullopt;
  return parts;
}

/// Which parts of its variable a place is.
std::optional<std::vector<uint32_t>> partsOfPlace(const Expr* place) {
  if (place->is(ExprKind::Variable)) {
    std::vector<uint32_t> all(bitCount(place->type));
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  auto picked = isPartOfOperand(place) ? partsPickedBy(place) : std::nullopt;
  const auto outer = picked ? partsOfPlace(place->operand(0)) : std::nullopt;
  if (!picked || !outer) return std::nullopt;
  for (uint32_t& part : *picked) part = (*outer)[part];
  return picked;
}

/// Follows each function twice. First, callees first, it learns what their results are copies of. Then,
/// callers first, it learns what their parameters are copies of, and replaces the uses.
class CopyFollower {
 public:
  explicit CopyFollower(Module& module)
      : module_(module),
        builder_(module),
        variables_(module.variableCount()),
        received_(module.variableCount()),
        results_(module.functionCount()) {}

  void run() {
    for (Function* function : module_.functions) {
      for (Variable* parameter : function->parameters) variables_[parameter->id] = originsIn(parameter);
      follow(function->body, *function);
    }
    replacing_ = true;
    for (Function* function : std::views::reverse(module_.functions)) {
      for (const Variable* parameter : function->parameters)
        variables_[parameter->id] = received_[parameter->id].value_or(Origins());
      follow(function->body, *function);
    }
  }

 private:
  Origins originsOf(const Expr* expr) const {
    Origins origins;
    if (expr->is(ExprKind::Variable)) {
      Variable* variable = expr->variable;
      const bool isVarying = variable->storage == Storage::Input &&
                             variable->slot->system == SystemValue::None &&
                             (variable->type->isScalar() || variable->type->isVector());
      origins = isVarying ? originsIn(variable) : variables_[variable->id];
    } else if (const auto picked = isPartOfOperand(expr) ? partsPickedBy(expr) : std::nullopt) {
      const Origins whole = originsOf(expr->operand(0));
      for (const uint32_t part : *picked) origins.push_back(whole[part]);
    } else if (expr->is(ExprKind::Construct) && isDivided(expr->type)) {
      for (const Expr* operand : expr->operands)
        std::ranges::copy(originsOf(operand), back_inserter(origins));
    } else if (expr->is(ExprKind::Call)) {
      origins = originsOfResult(expr);
    }
    origins.resize(bitCount(expr->type));
    return origins;
  }

  Origins originsOfResult(const Expr* call) const {
    const Origins result = results_[call->callee->id].value_or(Origins());
    Origins origins = result;
    for (size_t i = 0; i < call->operands.size(); ++i) {
      const Variable* parameter = call->callee->parameters[i];
      if (std::ranges::count(result, parameter, &Origin::variable) == 0) continue;
      const bool comesIn = parameter->direction != Direction::Out;
      const Origins argument = originsOf(call->operand(i));
      for (size_t part = 0; part < result.size(); ++part) {
        if (result[part].variable == parameter)
          origins[part] = comesIn ? argument[result[part].part] : Origin();
      }
    }
    return origins;
  }

  /// `origins` is empty if nothing is known of the value.
  void store(const Expr* place, const Origins& origins) {
    const Variable* root = rootVariable(place);
    if (root == nullptr || root->isGlobal()) return;
    Origins& held = variables_[root->id];
    const auto parts = partsOfPlace(place);
    if (!parts) return held.clear();
    held.resize(bitCount(root->type));
    for (size_t i = 0; i < parts->size(); ++i) held[(*parts)[i]] = origins.empty() ? Origin() : origins[i];
  }

  void forgetOutArguments(Stmt& stmt) {
    forEachRoot(stmt, [&](const Expr* root) {
      for (size_t i = 0; root->is(ExprKind::Call) && i < root->operands.size(); ++i) {
        if (root->callee->parameters[i]->direction != Direction::In) store(root->operand(i), {});
      }
    });
  }

  void forgetWritesIn(Block block) {
    forEachStmt(block, [&](Stmt& stmt) {
      forgetOutArguments(stmt);
      if (const auto* assign = stmt.as<Assign>()) store(assign->target, {});
    });
  }

  void follow(Block block, const Function& function) {
    for (Stmt* stmt : block) {
      if (auto* loop = stmt->as<Loop>()) {
        follow(loop->init, function);
        forgetWritesIn(loop->body);
        forgetWritesIn(loop->step);
      }
      followOwn(*stmt, function);
      forEachBlock(*stmt, [&](Block& inner) {
        if (stmt->kind == StmtKind::Loop && &inner == &stmt->as<Loop>()->init) return;
        follow(inner, function);
        if (stmt->kind != StmtKind::Scope) forgetWritesIn(inner);
      });
    }
  }

  /// Without the blocks in it.
  void followOwn(Stmt& stmt, const Function& function) {
    auto* assign = stmt.as<Assign>();
    Origins value;
    builder_.location = stmt.location;
    if (replacing_ && assign != nullptr && assign->op && readOfVaryings(assign->target) != nullptr)
      assign->value = builder_.binary(*std::exchange(assign->op, {}), assign->target, assign->value);
    forEachRoot(stmt, [&](const Expr*& root) {
      if (assign != nullptr && &root == &assign->target) return noteArgumentsIn(root);
      value = originsOf(root);
      if (replacing_) root = replaced(root);
    });
    forgetOutArguments(stmt);
    if (assign != nullptr) store(assign->target, assign->op ? Origins() : value);
    if (const auto* declare = stmt.as<Declare>()) variables_[declare->variable->id] = value;
    if (stmt.kind == StmtKind::Return && !replacing_) meet(results_[function.id], value);
  }

  void noteArguments(const Expr* call) {
    for (size_t i = 0; i < call->operands.size(); ++i) {
      const Variable* parameter = call->callee->parameters[i];
      if (parameter->direction != Direction::Out) meet(received_[parameter->id], originsOf(call->operand(i)));
    }
  }

  /// A place stays as it is, but its indices may call functions.
  void noteArgumentsIn(const Expr* place) {
    if (!replacing_) return;
    forEachExpr(place, Contents(ExprKind::Call), [&](const Expr* expr) {
      if (expr->is(ExprKind::Call)) noteArguments(expr);
    });
  }

  const Expr* replaced(const Expr* expr) {
    if (const Expr* read = readOfVaryings(expr)) return read;
    if (expr->is(ExprKind::Call)) noteArguments(expr);
    std::vector<const Expr*> operands(expr->operands.begin(), expr->operands.end());
    for (size_t i = 0; i < operands.size(); ++i) {
      if (expr->is(ExprKind::Call) && expr->callee->parameters[i]->direction != Direction::In) {
        noteArgumentsIn(operands[i]);
      } else {
        operands[i] = replaced(operands[i]);
      }
    }
    return std::ranges::equal(operands, expr->operands) ? expr : builder_.withOperands(expr, operands);
  }

  /// Null unless `expr` is a scalar or vector in a local, and all of it is a copy of varyings.
  const Expr* readOfVaryings(const Expr* expr) {
    const Variable* root = expr->type->isScalar() || expr->type->isVector() ? rootVariable(expr) : nullptr;
    if (root == nullptr || root->isGlobal()) return nullptr;
    const Origins origins = originsOf(expr);
    if (std::ranges::count(origins, nullptr, &Origin::variable) > 0) return nullptr;
    std::vector<const Expr*> pieces;
    for (size_t next = 0; next < origins.size();) {
      Variable* varying = origins[next].variable;
      Swizzle swizzle{};
      for (; next < origins.size() && origins[next].variable == varying; ++next)
        swizzle.components[swizzle.size++] = origins[next].part;
      pieces.push_back(builder_.swizzle(builder_.variable(varying), swizzle));
    }
    return builder_.construct(expr->type, pieces);
  }

  Module& module_;
  Builder builder_;
  bool replacing_ = false;
  /// By Variable::id: what it holds now, and what every call passes for it.
  std::vector<Origins> variables_;
  std::vector<std::optional<Origins>> received_;
  /// By Function::id.
  std::vector<std::optional<Origins>> results_;
};

}  // namespace

void readVaryingsInPlace(Module& module) {
  if (module.stage != Stage::Fragment || module.halfPrecision) return;
  CopyFollower(module).run();
  removeUnusedValues(module);
}

}  // namespace shaderlabc::ir
