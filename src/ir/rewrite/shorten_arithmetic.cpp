#include "ir/rewrite/shorten_arithmetic.h"

#include <algorithm>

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
  for (Function* function : module.functions) shortener.shorten(function->body);
}

}  // namespace shaderlabc::ir
