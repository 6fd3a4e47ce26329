#include "ir/rewrite/remove_dead_code.h"

#include "ir/liveness.h"
#include "ir/rewrite/edit_block.h"
#include "ir/rewrite/remove_unreachable.h"
#include "ir/rewrite/zero_uninitialized.h"

namespace shaderlabc::ir {
namespace {

/// Gives `parts` an entry for each further one of a port's `values` that lies in `type`, which has `own`.
void listPartsOfValues(const Type* type, Parts own, uint32_t first, std::span<const StageValue> values,
                       std::vector<Parts>& parts) {
  if (type->isNumeric()) {
    const uint32_t count = !type->isMatrix() ? 1 : values[parts.size()].isColumn ? type->columns : type->rows;
    parts.insert(parts.end(), count, own);
    return;
  }
  const bool hasOwnBits = isDivided(type) && own.count() > 1;
  for (uint32_t i = 0; i < (type->isArray() ? type->length : type->fields.size()); ++i) {
    const Type* inner = type->isArray() ? type->element : type->fields[i].type;
    const uint32_t start = hasOwnBits ? first + firstPartOf(type, i) : first;
    listPartsOfValues(inner, hasOwnBits ? allParts(inner) << start : own, start, values, parts);
  }
}

std::vector<Parts> partsOfValues(const Type* port, std::span<const StageValue> values) {
  std::vector<Parts> parts;
  listPartsOfValues(port, allParts(port), 0, values, parts);
  return parts;
}

/// `slots` is null to want every output.
void wantOutputs(Liveness& liveness, const Function& function, std::span<const StageValue> outputs,
                 const std::vector<StageSlot>* slots) {
  const auto wanted = [&](const Type* type, uint32_t parameter) {
    if (slots == nullptr) return allParts(type);
    const std::span<const StageValue> values = valuesOf(outputs, {parameter});
    Parts all;
    for (size_t i = 0; const Parts& parts : partsOfValues(type, values)) {
      if (findSlot(*slots, values[i++]) != nullptr) all |= parts;
    }
    return all;
  };
  if (!function.returnType->isVoid()) liveness.want(function, wanted(function.returnType, Port::kResult));
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    if (parameter.direction != Direction::In) liveness.want(parameter, wanted(parameter.type, i));
  }
}

class DeadCodeRemover {
 public:
  DeadCodeRemover(Module& module, const Liveness& liveness)
      : builder_(module), liveness_(liveness), mentioned_(module.variableCount()) {}

  void clean(Function& function) {
    function_ = &function;
    prune(function.body);
    forEachExpr(function.body, Contents(ExprKind::Variable), [&](const Expr* expr) {
      if (expr->is(ExprKind::Variable)) mentioned_[expr->variable->id] = true;
    });
    dropDeclarations(function.body);
  }

 private:
  void prune(Block& block) {
    editBlock(builder_, block, [&](Stmt& stmt, std::vector<Stmt*>& out) {
      auto* declare = stmt.as<Declare>();
      if (!liveness_.isLive(stmt) && declare == nullptr) return;
      out.push_back(&stmt);
      forEachBlock(stmt, [&](Block& inner) { prune(inner); });
      if (declare != nullptr) {
        declare->value =
            liveness_.isLive(stmt) ? pruneRoot(declare->value, liveness_.of(*declare->variable)) : nullptr;
        declare->variable->readOnly &= declare->value != nullptr;
      } else if (auto* assign = stmt.as<Assign>()) {
        assign->value = pruneRoot(assign->value, liveness_.ofPlace(assign->target));
        assign->target = prunePlace(assign->target);
      } else if (auto* eval = stmt.as<Eval>()) {
        eval->value = pruneRoot(eval->value, {});
      } else if (auto* exit = stmt.as<Return>(); exit != nullptr && exit->value != nullptr) {
        exit->value = pruneRoot(exit->value, liveness_.ofResult(*function_));
      } else {
        forEachRoot(stmt,
                    [&](const Expr*& condition) { condition = prune(condition, allParts(condition->type)); });
      }
    });
  }

  const Expr* pruneRoot(const Expr* root, Parts wanted) {
    return liveness_.mustRun(root) ? pruneOperands(root, wanted) : prune(root, wanted);
  }

  const Expr* prune(const Expr* expr, Parts wanted) {
    if (wanted.any()) return pruneOperands(expr, wanted);
    if (isLiteral(expr)) return expr;
    return expr->type->isNumeric() ? builder_.constant(expr->type, 0) : builder_.zero(expr->type);
  }

  const Expr* pruneOperands(const Expr* expr, Parts wanted) {
    std::vector<const Expr*> operands(expr->operands.begin(), expr->operands.end());
    for (size_t i = 0; i < operands.size(); ++i) {
      const bool isPlace =
          expr->is(ExprKind::Call) && expr->callee->parameters[i]->direction != Direction::In;
      operands[i] =
          isPlace ? prunePlace(operands[i]) : prune(operands[i], liveness_.ofOperand(expr, i, wanted));
    }
    return std::ranges::equal(operands, expr->operands) ? expr : builder_.withOperands(expr, operands);
  }

  const Expr* prunePlace(const Expr* place) { return pruneOperands(place, allParts(place->type)); }

  void dropDeclarations(Block& block) {
    editBlock(builder_, block, [&](Stmt& stmt, std::vector<Stmt*>& out) {
      forEachBlock(stmt, [&](Block& inner) { dropDeclarations(inner); });
      const auto* declare = stmt.as<Declare>();
      if (declare == nullptr || declare->value != nullptr || mentioned_[declare->variable->id])
        out.push_back(&stmt);
    });
  }

  Builder builder_;
  const Liveness& liveness_;
  const Function* function_ = nullptr;
  std::vector<bool> mentioned_;
};

void removeUnwanted(Module& module, Liveness& liveness) {
  liveness.solve();
  DeadCodeRemover remover(module, liveness);
  for (Function* function : module.functions) remover.clean(*function);
  removeUnreachable(module);
  // A copy of a whole value may now read a part that nothing sets.
  zeroUninitialized(module);
}

}  // namespace

void markUnreadInputs(const Module& module, StageSignature& signature) {
  Liveness liveness(module);
  wantOutputs(liveness, *module.entry, signature.outputs, nullptr);
  liveness.solve();
  signature.knowsWhatItReads = true;
  for (uint32_t i = 0; i < module.entry->parameters.size(); ++i) {
    const Variable& parameter = *module.entry->parameters[i];
    const std::span<const StageValue> values = valuesOf(signature.inputs, {i});
    if (values.empty()) continue;
    for (size_t at = values.data() - signature.inputs.data();
         const Parts& parts : partsOfValues(parameter.type, values))
      signature.inputs[at++].unread = (liveness.of(parameter) & parts).none();
  }
}

void removeDeadCode(Module& module, const Linkage& linkage) {
  const bool mayLoseOutputs = module.stage == Stage::Vertex || module.stage == Stage::Domain;
  Liveness liveness(module);
  wantOutputs(liveness, *module.entry, signatureOfLinked(module).outputs,
              mayLoseOutputs ? &linkage.outputs : nullptr);
  if (module.patchFunction != nullptr) wantOutputs(liveness, *module.patchFunction, {}, nullptr);
  removeUnwanted(module, liveness);
}

void removeUnusedValues(Module& module) {
  Liveness liveness(module);
  removeUnwanted(module, liveness);
}

}  // namespace shaderlabc::ir
