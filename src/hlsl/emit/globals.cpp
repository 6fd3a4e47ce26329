#include "hlsl/emit/globals.h"

#include <algorithm>

#include "ir/fold.h"
#include "ir/walk.h"

namespace shaderlabc::hlsl {
namespace {

/// Whether every target takes it as a global's initializer, with no rewrite.
bool isConstantEverywhere(const ir::Expr* value) {
  return !ir::anyExpr(value, [](const ir::Expr* expr) {
    switch (expr->kind) {
      case ir::ExprKind::Constant:
      case ir::ExprKind::Construct:
      case ir::ExprKind::Splat:
      case ir::ExprKind::Swizzle:
      case ir::ExprKind::Zero:
        return ir::containsResource(expr->type) || (expr->type->isMatrix() && !expr->type->isFloating());
      case ir::ExprKind::Variable:
        return expr->variable->storage != ir::Storage::Static || !expr->variable->readOnly ||
               expr->variable->initializer == nullptr;
      case ir::ExprKind::Binary: return expr->binary > ir::BinaryOp::Divide || expr->type->isMatrix();
      case ir::ExprKind::Convert:
      case ir::ExprKind::Unary: return expr->type->isMatrix();
      default: return true;
    }
  });
}

/// Null if it is not constant. The author's own expression is kept where it can be.
const ir::Expr* asConstant(Emitter& emitter, const ir::Expr* value) {
  if (isConstantEverywhere(value)) return value;
  const ir::Expr* folded = ir::fold(emitter, value);
  return folded != nullptr && isConstantEverywhere(folded) ? folded : nullptr;
}

class Reachability {
 public:
  Reachability(ir::Module& module, std::span<Globals::Entry* const> globals)
      : module_(module), unreached_(module.variableCount()), seen_(module.functionCount()) {
    for (const Globals::Entry* global : globals) {
      unreached_[global->variable->id] = global;
      // Code that is not reached may have set this.
      global->variable->written = global->variable->groupShared;
    }
  }

  bool reaches(const Globals::Entry* global) const { return unreached_[global->variable->id] == nullptr; }

  void visit(ir::Function* function) {
    if (function == nullptr || seen_[function->id]) return;
    seen_[function->id] = true;
    visit(function->body);
    module_.functions.push_back(function);
  }

 private:
  void visit(ir::Block block) {
    ir::forEachStmt(block, [&](ir::Stmt& stmt) {
      if (const auto* assign = stmt.as<ir::Assign>()) ir::markWritten(assign->target);
      ir::forEachRoot(stmt, [&](const ir::Expr* root) { visit(root); });
    });
  }

  void visit(const ir::Expr* expr) {
    if (!expr->contents.overlaps(ir::kBeyondFunction)) return;
    for (const ir::Expr* operand : expr->operands) visit(operand);
    if (expr->is(ir::ExprKind::Call)) {
      for (size_t i = 0; i < expr->operands.size(); ++i) {
        if (expr->callee->parameters[i]->direction != ir::Direction::In) ir::markWritten(expr->operand(i));
      }
      visit(expr->callee);
    }
    if (!expr->is(ir::ExprKind::Variable)) return;
    if (const Globals::Entry* global = std::exchange(unreached_[expr->variable->id], nullptr)) {
      if (global->variable->initializer != nullptr) visit(global->variable->initializer);
      visit(global->setup);
    }
  }

  ir::Module& module_;
  /// By variable id.
  std::vector<const Globals::Entry*> unreached_;
  std::vector<bool> seen_;
};

}  // namespace

Globals::Entry* Globals::add(ir::Variable* variable, uint32_t position) {
  return entries_.emplace_back(arena_.make<Entry>(variable, position));
}

void Globals::initialize(Entry& global, const ir::Expr* value, Emitter::Mark start) {
  ir::Variable* variable = global.variable;
  if (value != nullptr && emitter_.mark() == start) variable->initializer = asConstant(emitter_, value);
  if (variable->initializer != nullptr) return;
  variable->readOnly = false;
  if (value != nullptr) emitter_.store(emitter_.variable(variable), value);
  global.setup = emitter_.take(start);
}

void Globals::addStaticLocal(ir::Variable* variable, uint32_t position, const ir::Expr* value,
                             Emitter::Mark start) {
  Entry& global = *add(variable, position);
  initialize(global, value, start);
  if (global.setup.empty()) return;

  // The value may depend on parameters, so it is set where it is declared, the first time.
  ir::Variable* flag = emitter_.module().makeVariable(Symbol(fmt::format("{}IsSet", variable->name.text())),
                                                      ir::scalarType(ir::Scalar::Bool), ir::Storage::Static);
  add(flag, position);
  const ir::Expr* isSet = emitter_.variable(flag);
  emitter_.emit(std::exchange(global.setup, {}));
  emitter_.store(isSet, emitter_.boolean(true));
  emitter_.emit(emitter_.branch(emitter_.unary(ir::UnaryOp::Not, isSet), emitter_.take(start)));
}

void Globals::assembleProgram() {
  ir::Module& module = emitter_.module();
  std::ranges::sort(entries_, {}, [](const Entry* global) {
    return std::pair(global->position, global->variable->name.text());
  });
  Reachability reachability(module, entries_);
  reachability.visit(module.patchFunction);
  reachability.visit(module.entry);

  const Emitter::Mark start = emitter_.mark();
  for (const Entry* global : entries_) {
    if (!reachability.reaches(global)) continue;
    module.globals.push_back(global->variable);
    emitter_.emit(global->setup);
  }
  if (emitter_.mark() == start) return;
  module.initializer = module.makeFunction(Symbol("initializeStatics"), ir::voidType());
  module.initializer->body = emitter_.take(start);
  module.initializer->writesOrDiscards = true;
  module.functions.insert(module.functions.end() - 1, module.initializer);
}

}  // namespace shaderlabc::hlsl
