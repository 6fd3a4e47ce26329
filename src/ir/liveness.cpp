#include "ir/liveness.h"

#include <algorithm>
#include <ranges>

#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

bool worksByComponent(const Expr* expr) {
  if (expr->is(ExprKind::Intrinsic)) {
    const IntrinsicInfo& facts = info(expr->intrinsic);
    return facts.shape == IntrinsicInfo::Shape::Map && !facts.hasEffects();
  }
  return expr->is(ExprKind::Unary) || expr->is(ExprKind::Binary) || expr->is(ExprKind::Convert) ||
         expr->is(ExprKind::Select);
}

}  // namespace

Liveness::Liveness(const Module& module)
    : module_(module),
      variables_(module.variableCount()),
      results_(module.functionCount()),
      called_(module.functionCount()) {
  for (const Function* root : {module.entry, module.patchFunction, module.initializer}) {
    if (root != nullptr) called_[root->id] = true;
  }
}

void Liveness::add(Parts& known, Parts more) {
  grew_ |= (more & ~known).any();
  known |= more;
}

void Liveness::solve() {
  // Demand flows backwards, and from callers to callees.
  do {
    grew_ = false;
    for (const Function* function : std::views::reverse(module_.functions)) {
      if (called_[function->id]) visit(function->body, *function);
    }
  } while (grew_);
}

bool Liveness::visit(Block block, const Function& function) {
  bool holdsLive = false;
  for (Stmt* stmt : std::views::reverse(block)) {
    if (!visit(*stmt, function)) continue;
    statements_.insert(stmt);
    holdsLive = true;
  }
  return holdsLive;
}

bool Liveness::visit(Stmt& stmt, const Function& function) {
  if (const auto* declare = stmt.as<Declare>())
    return declare->value != nullptr && visitRoot(declare->value, of(*declare->variable));
  if (const auto* eval = stmt.as<Eval>()) return visitRoot(eval->value, {});
  if (const auto* assign = stmt.as<Assign>()) {
    if (!visitRoot(assign->value, ofPlace(assign->target))) return false;
    demandIndices(assign->target);
    return true;
  }
  if (const auto* exit = stmt.as<Return>()) {
    if (exit->value != nullptr) visitRoot(exit->value, ofResult(function));
    return true;
  }
  bool isLive = stmt.kind != StmtKind::If && stmt.kind != StmtKind::Scope;
  forEachBlock(stmt, [&](Block inner) { isLive |= visit(inner, function); });
  if (isLive) forEachRoot(stmt, [&](const Expr* condition) { demand(condition, allParts(condition->type)); });
  return isLive;
}

bool Liveness::visitRoot(const Expr* root, Parts wanted) {
  if (!hasEffects(root)) {
    demand(root, wanted);
    return wanted.any();
  }
  if (wanted.none() && !mustRun(root)) return false;
  demandOperands(root, wanted);
  return true;
}

bool Liveness::mustRun(const Expr* root) const {
  if (!root->is(ExprKind::Call) || root->callee->writesOrDiscards) return hasEffects(root);
  for (size_t i = 0; i < root->operands.size(); ++i) {
    if (root->callee->parameters[i]->direction != Direction::In && ofPlace(root->operand(i)).any())
      return true;
  }
  return false;
}

Parts Liveness::ofPlace(const Expr* place) const {
  if (isPartOfOperand(place)) {
    const Parts outer = ofPlace(place->operand(0));
    Parts own;
    forEachSharedPart(place,
                      [&](uint32_t part, uint32_t outerPart) { own[part] = own[part] || outer[outerPart]; });
    return own;
  }
  const bool isPrivate =
      place->is(ExprKind::Variable) && !place->variable->isGlobal() && !place->contents.overlaps(kResources);
  return isPrivate ? of(*place->variable) : allParts(place->type);
}

void Liveness::demand(const Expr* expr, Parts wanted) {
  if (wanted.none()) return;
  if (expr->is(ExprKind::Variable)) return want(*expr->variable, wanted);
  demandOperands(expr, wanted);
}

void Liveness::demandOperands(const Expr* expr, Parts wanted) {
  const Function* callee = expr->is(ExprKind::Call) ? expr->callee : nullptr;
  if (callee != nullptr) {
    want(*callee, wanted);
    grew_ |= !called_[callee->id];
    called_[callee->id] = true;
  }
  for (size_t i = 0; i < expr->operands.size(); ++i) {
    const Direction direction = callee != nullptr ? callee->parameters[i]->direction : Direction::In;
    if (direction != Direction::In) {
      want(*callee->parameters[i], ofPlace(expr->operand(i)));
      demandIndices(expr->operand(i));
    }
    if (direction != Direction::Out) demand(expr->operand(i), ofOperand(expr, i, wanted));
  }
}

void Liveness::demandIndices(const Expr* place) {
  for (; isPartOfOperand(place); place = place->operand(0)) {
    if (place->is(ExprKind::Index)) demand(place->operand(1), 1);
  }
  if (!place->is(ExprKind::Variable)) demandOperands(place, allParts(place->type));
}

Parts Liveness::ofOperand(const Expr* expr, size_t index, Parts wanted) const {
  const Type* type = expr->operand(index)->type;
  // A resource cannot be left out.
  if (innermostElement(type)->isResource() || type->kind == TypeKind::Stream) return allParts(type);
  if (expr->is(ExprKind::Call)) return of(*expr->callee->parameters[index]);
  if (isPartOfOperand(expr) && index == 0) {
    Parts outer;
    forEachSharedPart(expr, [&](uint32_t part, uint32_t outerPart) {
      outer[outerPart] = outer[outerPart] || wanted[part];
    });
    return outer;
  }
  // A vector has the highest precision of its parts, so with halves none of them may go.
  if (expr->is(ExprKind::Construct) && isDivided(expr->type) &&
      !(module_.halfPrecision && expr->type->isVector())) {
    uint32_t first = 0;
    for (const Expr* earlier : expr->operands.first(index)) first += bitCount(earlier->type);
    return wanted >> first & allParts(type);
  }
  const bool isAlike = type == expr->type ||
                       (type->isVector() && expr->type->isVector() && type->columns == expr->type->columns);
  return worksByComponent(expr) && isAlike ? wanted : allParts(type);
}

}  // namespace shaderlabc::ir
