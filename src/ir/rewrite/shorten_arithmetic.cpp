#include "ir/rewrite/shorten_arithmetic.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "ir/builder.h"
#include "ir/rewrite/edit_block.h"
#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

bool isEverywhere(const Expr* expr, double value) {
  if (expr->is(ExprKind::Splat)) expr = expr->operand(0);
  return expr->is(ExprKind::Constant) ? expr->value == value : expr->is(ExprKind::Zero) && value == 0;
}

/// Whether `x op operand` is x.
bool changesNothing(BinaryOp op, const Expr* operand) {
  if (op == BinaryOp::Add || op == BinaryOp::Subtract) return isEverywhere(operand, 0);
  return (op == BinaryOp::Multiply || op == BinaryOp::Divide) && isEverywhere(operand, 1);
}

bool isProduct(const Expr* expr) { return expr->is(ExprKind::Binary) && expr->binary == BinaryOp::Multiply; }

/// `base + amount`.
struct Offset {
  const Expr* base;
  double amount;
};

/// Of a float. Adding a large constant and taking it away again is a way to round, so that is none.
std::optional<Offset> asOffset(const Expr* expr) {
  constexpr double kLargest = 16;
  const auto isSmall = [](const Expr* operand) {
    return operand->is(ExprKind::Constant) && std::abs(operand->value) <= kLargest;
  };
  if (!expr->is(ExprKind::Binary) || expr->type != scalarType(Scalar::Float)) return std::nullopt;
  const Expr* left = expr->operand(0);
  const Expr* right = expr->operand(1);
  if (expr->binary == BinaryOp::Subtract && isSmall(right)) return Offset{left, -right->value};
  if (expr->binary != BinaryOp::Add) return std::nullopt;
  if (isSmall(right)) return Offset{left, right->value};
  return isSmall(left) ? std::optional(Offset{right, left->value}) : std::nullopt;
}

/// In `v = x + 0.5; ... v - 1`, the two constants become one.
class OffsetMerger {
 public:
  explicit OffsetMerger(Module& module) : builder_(module) {}

  void merge(Function& function) {
    forEachExpr(function.body, Contents(ExprKind::Binary), [&](const Expr* expr) {
      const std::optional<Offset> offset = asOffset(expr);
      if (offset && offset->base->is(ExprKind::Variable)) offsetAgain_.insert(offset->base->variable);
    });
    merge(function.body);
  }

 private:
  void merge(Block& block) {
    editBlock(builder_, block, [&](Stmt& stmt, std::vector<Stmt*>& out) {
      forEachRoot(stmt, [&](const Expr*& root) {
        root = rewrite(builder_, root, Contents(ExprKind::Binary),
                       [&](const Expr* expr) { return merged(expr); });
      });
      const auto* loop = stmt.as<Loop>();
      forEachBlock(stmt, [&](Block& inner) {
        if (loop == nullptr || &inner != &loop->init) merge(inner);
      });
      if (auto* declare = stmt.as<Declare>()) holdBase(*declare, out);
      out.push_back(&stmt);
    });
  }

  void holdBase(Declare& declare, std::vector<Stmt*>& out) {
    const Variable* variable = declare.variable;
    // A `const` may have to stay a constant expression.
    const bool isPlain = !variable->written && !variable->half && !variable->readOnly;
    if (declare.value == nullptr || !isPlain || !offsetAgain_.contains(variable)) return;
    const std::optional<Offset> offset = asOffset(declare.value);
    if (!offset) return;
    Variable* base = builder_.temporary(std::string(variable->name.text()) + "Base", variable->type);
    out.push_back(builder_.declare(base, offset->base));
    declare.value = expressionOf(held_[variable] = {builder_.variable(base), offset->amount});
  }

  const Expr* merged(const Expr* expr) {
    const std::optional<Offset> outer = asOffset(expr);
    const auto inner =
        outer && outer->base->is(ExprKind::Variable) ? held_.find(outer->base->variable) : held_.end();
    if (!outer || inner == held_.end()) return expr;
    return expressionOf({inner->second.base, inner->second.amount + outer->amount});
  }

  const Expr* expressionOf(Offset offset) {
    return builder_.binary(offset.amount < 0 ? BinaryOp::Subtract : BinaryOp::Add, offset.base,
                           builder_.real(std::abs(offset.amount)));
  }

  Builder builder_;
  std::unordered_set<const Variable*> offsetAgain_;
  std::unordered_map<const Variable*, Offset> held_;
};

class ArithmeticShortener {
 public:
  explicit ArithmeticShortener(Module& module) : builder_(module) {}

  void shorten(Block& block) {
    editBlock(builder_, block, [&](Stmt& stmt, std::vector<Stmt*>& out) {
      forEachRoot(stmt, [&](const Expr*& root) {
        root = rewrite(builder_, root, Contents(ExprKind::Binary),
                       [&](const Expr* expr) { return shortened(expr); });
      });
      forEachBlock(stmt, [&](Block& inner) { shorten(inner); });
      const auto* assign = stmt.as<Assign>();
      const bool isIdle = assign != nullptr && (assign->op ? changesNothing(*assign->op, assign->value)
                                                           : sameExpr(assign->target, assign->value));
      if (!isIdle) out.push_back(&stmt);
    });
  }

 private:
  const Expr* shortened(const Expr* expr) {
    builder_.location = expr->location;
    if (!expr->is(ExprKind::Binary)) return expr;
    const Expr* left = expr->operand(0);
    const Expr* right = expr->operand(1);
    if (changesNothing(expr->binary, right)) return left;
    if ((expr->binary == BinaryOp::Add || isProduct(expr)) && changesNothing(expr->binary, left))
      return right;
    return isProduct(expr) ? fromSquares(expr) : expr;
  }

  /// x * x * x * x is the square of a square, which the driver works out once.
  const Expr* fromSquares(const Expr* product) {
    const Expr* cube = product->operand(0);
    const Expr* base = product->operand(1);
    const auto endsInBase = [&](const Expr* expr) {
      return isProduct(expr) && sameExpr(expr->operand(1), base);
    };
    if (!endsInBase(cube)) return product;
    const Expr* square = cube->operand(0);
    if (!endsInBase(square) || !sameExpr(square->operand(0), base)) return product;
    return builder_.binary(BinaryOp::Multiply, square, square);
  }

  Builder builder_;
};

bool hasPrecise(const Module& module) {
  bool found = std::ranges::any_of(module.globals, &Variable::precise);
  for (const Function* function : module.functions) {
    found = found || std::ranges::any_of(function->parameters, &Variable::precise);
    forEachStmt(function->body, [&](Stmt& stmt) {
      if (const auto* declare = stmt.as<Declare>()) found = found || declare->variable->precise;
    });
  }
  return found;
}

}  // namespace

void shortenArithmetic(Module& module) {
  if (hasPrecise(module)) return;
  ArithmeticShortener shortener(module);
  OffsetMerger merger(module);
  for (Function* function : module.functions) {
    merger.merge(*function);
    shortener.shorten(function->body);
  }
}

}  // namespace shaderlabc::ir
