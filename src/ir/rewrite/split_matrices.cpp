#include "ir/rewrite/split_matrices.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "ir/fold.h"
#include "ir/rewrite/helper_functions.h"
#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

bool isIntegralMatrix(const Type* type) { return type->isMatrix() && !type->isFloating(); }

class MatrixSplitter {
 public:
  MatrixSplitter(Module& module, const target::Capabilities& capabilities)
      : module_(module), capabilities_(capabilities) {}

  void run() {
    const auto holdsIntegralMatrix = [](const Type* type) {
      return std::ranges::any_of(type->fields, isIntegralMatrix,
                                 [](const Field& field) { return innermostElement(field.type); });
    };
    changesStructs_ = std::ranges::any_of(module_.structTypes(), holdsIntegralMatrix);
    for (Variable* global : module_.globals) splitGlobal(*global);
    for (Function* function : module_.functions) {
      function->returnType = lowered(function->returnType);
      for (Variable* parameter : function->parameters) parameter->type = lowered(parameter->type);
      forEachStmt(function->body, [&](Stmt& stmt) { splitStatement(stmt); });
    }
    helpers_.addToModule();
  }

 private:
  const Type* lowered(const Type* type) {
    if (capabilities_.integerMatrices) return type;
    if (isIntegralMatrix(type)) return module_.arrayType(indexedType(type), type->rows);
    if (type->isStruct()) return changesStructs_ ? loweredStruct(type) : type;
    if (type->element == nullptr) return type;
    Type shape = *type;
    shape.element = lowered(type->element);
    return shape.element == type->element ? type : module_.intern(shape);
  }

  const Type* loweredStruct(const Type* type) {
    if (const auto known = structs_.find(type); known != structs_.end()) return known->second;
    const Type* result = type;
    if (std::ranges::any_of(type->fields,
                            [&](const Field& field) { return lowered(field.type) != field.type; })) {
      std::vector<Field> fields(type->fields.begin(), type->fields.end());
      for (Field& field : fields) field.type = lowered(field.type);
      result = module_.structType(type->name, fields);
    }
    return structs_[type] = result;
  }

  void splitGlobal(Variable& global) {
    if (global.initializer != nullptr) {
      // An initializer must stay a constant expression, so it may call no helper.
      global.initializer = split(rewrite(b_, global.initializer, [&](const Expr* expr) {
        const Expr* value = expr->type->isMatrix() && !isLiteral(expr) ? fold(b_, expr) : nullptr;
        return value != nullptr ? value : expr;
      }));
    }
    if (global.storage != Storage::Uniform) {
      global.type = lowered(global.type);
    } else if (global.buffer == nullptr) {
      store(global);
    } else if (std::exchange(lastBuffer_, global.buffer) != global.buffer) {
      // The unused too, which another stage may use.
      for (Variable* member : global.buffer->members) store(*member);
    }
  }

  void store(Variable& uniform) {
    const Type* type = std::exchange(uniform.type, stored(uniform.type, uniform.rowMajor));
    if (type != uniform.type) storedUniforms_.push_back(&uniform);
  }

  /// The type that lies in a uniform's memory as `type` does, and holds no matrix of integers.
  const Type* stored(const Type* type, bool rowMajor) {
    if (lowered(type) == type) return type;
    if (type->isArray()) return module_.arrayType(stored(type->element, rowMajor), type->length);
    if (type->isMatrix()) {
      return module_.intern({.kind = TypeKind::Array,
                             .length = rowMajor ? type->rows : type->columns,
                             .element = vectorType(type->scalar, rowMajor ? type->columns : type->rows),
                             .storedMatrix = type});
    }
    if (const auto known = storedStructs_.find(type); known != storedStructs_.end()) return known->second;
    std::vector<Field> fields(type->fields.begin(), type->fields.end());
    for (Field& field : fields) field.type = stored(field.type, field.rowMajor);
    return storedStructs_[type] =
               module_.structType(Symbol(fmt::format("{}_stored", type->name.text())), fields);
  }

  /// Whether it is a uniform that `store` changed, or a field or element of one.
  bool isStored(const Expr* expr) const {
    if (expr->is(ExprKind::Variable)) return std::ranges::count(storedUniforms_, expr->variable) != 0;
    const bool isStep =
        expr->is(ExprKind::Member) || (expr->is(ExprKind::Index) && expr->operand(0)->type->isArray());
    return isStep && isStored(expr->operand(0));
  }

  struct Place {
    const Expr* expr;
    bool rowMajor;
  };

  Place placeOf(const Expr* path) {
    if (path->is(ExprKind::Variable)) return {b_.variable(path->variable), path->variable->rowMajor};
    const Place whole = placeOf(path->operand(0));
    if (path->is(ExprKind::Member)) return partOf(whole, path->field);
    return {b_.index(whole.expr, split(path->operand(1))), whole.rowMajor};
  }

  Place partOf(Place whole, uint32_t index) {
    const Type* type = whole.expr->type;
    return {b_.part(whole.expr, index), type->isStruct() ? type->fields[index].rowMajor : whole.rowMajor};
  }

  /// The value of a place that had `type` before it was stored.
  const Expr* load(Place place, const Type* type) {
    if (place.expr->type == type) return place.expr;
    if (type->isMatrix() && !place.rowMajor) return transposed(place.expr, type);
    return fromParts(type, [&](uint32_t i) { return load(partOf(place, i), partType(type, i)); });
  }

  void splitStatement(Stmt& stmt) {
    b_.location = stmt.location;
    if (auto* declare = stmt.as<Declare>()) declare->variable->type = lowered(declare->variable->type);
    if (auto* assign = stmt.as<Assign>();
        assign != nullptr && assign->op && assign->target->type->isMatrix()) {
      const Expr* value = b_.binary(*assign->op, assign->target, assign->value);
      if (worksByRows(value)) {
        assign->value = value;
        assign->op.reset();
      }
    }
    forEachRoot(stmt, [&](const Expr*& root) { root = split(root); });
  }

  /// `expr` still has its first types, by which the decisions are made.
  const Expr* split(const Expr* expr) {
    const bool hasStruct = changesStructs_ && expr->contents.overlaps(Contents(TypeKind::Struct));
    if (!hasStruct && !expr->contents.overlaps(Contents(TypeKind::Matrix))) return expr;
    if (!storedUniforms_.empty() && isStored(expr)) return load(placeOf(expr), expr->type);
    std::vector<const Expr*> changed;
    for (size_t i = 0; i < expr->operands.size(); ++i) {
      const Expr* operand = split(expr->operand(i));
      if (operand == expr->operand(i)) continue;
      if (changed.empty()) changed.assign(expr->operands.begin(), expr->operands.end());
      changed[i] = operand;
    }
    const Operands operands = changed.empty() ? expr->operands : Operands(changed);
    b_.location = expr->location;
    if (const Expr* replacement = splitOperation(expr, operands)) return replacement;
    const Type* type = lowered(expr->type);
    return changed.empty() && type == expr->type ? expr : b_.withOperands(expr, operands, type);
  }

  /// Null if the operation can stay.
  const Expr* splitOperation(const Expr* expr, Operands operands) {
    // One element of a matrix that was put together only to be taken apart.
    if (!storedUniforms_.empty() && !operands.empty() && operands[0]->is(ExprKind::Construct)) {
      if (expr->is(ExprKind::Index)) return b_.index(operands[0], operands[1]);
      if (expr->is(ExprKind::Swizzle)) return b_.swizzle(operands[0], expr->swizzle);
    }
    if (expr->is(ExprKind::Intrinsic) && !operands.empty()) {
      if (const Expr* replacement = splitIntrinsic(expr, operands)) return replacement;
    }
    if (!expr->type->isMatrix() || !worksByRows(expr)) return nullptr;
    if (expr->is(ExprKind::Binary) && isComparison(expr->binary)) {
      if (const Expr* known = fold(b_, expr)) return split(known);
    }
    return helpers_.apply(nameOf(expr), {"a", "b", "c"}, operands, [&](Operands p) {
      return fromParts(expr->type, [&](uint32_t row) {
        std::vector<const Expr*> rows;
        for (const Expr* each : p) rows.push_back(expr->is(ExprKind::Splat) ? each : b_.part(each, row));
        return b_.withOperands(expr, rows, indexedType(expr->type));
      });
    });
  }

  const Expr* splitIntrinsic(const Expr* expr, Operands operands) {
    const Type* first = expr->operand(0)->type;
    switch (expr->intrinsic) {
      case Intrinsic::All: return first->isMatrix() ? reduced(Intrinsic::All, operands[0]) : nullptr;
      case Intrinsic::Any: return first->isMatrix() ? reduced(Intrinsic::Any, operands[0]) : nullptr;
      case Intrinsic::Clip:
        return first->isMatrix() ? b_.withOperands(expr, {leastRow(operands[0])}) : nullptr;
      case Intrinsic::Mul: return keepsProduct(first) ? nullptr : product(expr, operands);
      case Intrinsic::Transpose:
        if (!isIntegralMatrix(first)) return nullptr;
        return helpers_.apply("transpose", {"m"}, operands,
                              [&](Operands p) { return transposed(p[0], expr->type); });
      default: return nullptr;
    }
  }

  bool keepsProduct(const Type* operand) const {
    return operand->is(Scalar::Float) ||
           (operand->is(Scalar::Double) && capabilities_.matrixOperators.doubleProduct);
  }

  /// Of a Binary on matrices of floats.
  bool keepsOperator(const Expr* expr) const {
    const target::MatrixOperators& has = capabilities_.matrixOperators;
    const bool scales = expr->operand(0)->is(ExprKind::Splat) || expr->operand(1)->is(ExprKind::Splat);
    const bool isSquare = expr->type->rows == expr->type->columns;
    switch (expr->binary) {
      case BinaryOp::Multiply: return scales || (isSquare ? has.multipliesSquare : has.multipliesOblong);
      case BinaryOp::Divide: return scales ? has.simple : has.divides;
      case BinaryOp::Remainder: return false;
      default: return has.simple;
    }
  }

  /// Of an expression that gives a matrix.
  bool worksByRows(const Expr* expr) const {
    const bool floating = expr->type->isFloating();
    switch (expr->kind) {
      case ExprKind::Splat: return !floating;
      case ExprKind::Convert: return true;
      case ExprKind::Select: return expr->operand(0)->type->isMatrix();
      case ExprKind::Unary: return !floating || !capabilities_.matrixOperators.simple;
      case ExprKind::Binary: return !floating || !keepsOperator(expr);
      case ExprKind::Intrinsic:
        return !expr->is(Intrinsic::Mul) && !expr->is(Intrinsic::Transpose) && !hasEffects(expr);
      default: return false;
    }
  }

  static std::string nameOf(const Expr* expr) {
    static constexpr std::array kUnaryNames{"negate", "not", "complement"};
    static constexpr std::array kBinaryNames{
        "add",   "subtract", "multiply",  "divide",     "remainder", "bitAnd",
        "bitOr", "bitXor",   "shiftLeft", "shiftRight", "and",       "or",
        "equal", "notEqual", "less",      "lessEqual",  "greater",   "greaterEqual"};
    static_assert(kUnaryNames.size() == kCountOf<UnaryOp> && kBinaryNames.size() == kCountOf<BinaryOp>);
    switch (expr->kind) {
      case ExprKind::Unary: return kUnaryNames[static_cast<size_t>(expr->unary)];
      case ExprKind::Binary: return kBinaryNames[static_cast<size_t>(expr->binary)];
      case ExprKind::Intrinsic: return std::string(info(expr->intrinsic).name);
      case ExprKind::Select: return "select";
      default: return toString(expr->type) + "_from";
    }
  }

  /// A value of type `type`, before lowering, from `makePart(index)`.
  const Expr* fromParts(const Type* type, const std::function<const Expr*(uint32_t)>& makePart) {
    std::vector<const Expr*> parts(partCount(type));
    for (uint32_t i = 0; i < parts.size(); ++i) parts[i] = makePart(i);
    return b_.construct(lowered(type), parts);
  }

  /// `combine` of the rows of a matrix or array, each passed through `map` first.
  const Expr* foldRows(const Expr* matrix, const auto& map, const auto& combine) {
    const Expr* result = map(b_.part(matrix, 0), 0U);
    for (uint32_t i = 1; i < partCount(matrix->type); ++i)
      result = combine(result, map(b_.part(matrix, i), i));
    return result;
  }

  const Expr* transposed(const Expr* matrix, const Type* result) {
    return fromParts(result, [&](uint32_t row) {
      return fromParts(indexedType(result),
                       [&](uint32_t column) { return b_.part(b_.part(matrix, column), row); });
    });
  }

  const Expr* reduced(Intrinsic which, const Expr* matrix) {
    const BinaryOp join = which == Intrinsic::All ? BinaryOp::And : BinaryOp::Or;
    return helpers_.apply(info(which).name, {"m"}, {matrix}, [&](Operands p) {
      return foldRows(
          p[0], [&](const Expr* row, uint32_t) { return b_.intrinsic(which, {row}); },
          [&](const Expr* x, const Expr* y) { return b_.binary(join, x, y); });
    });
  }

  const Expr* leastRow(const Expr* matrix) {
    return helpers_.apply("least", {"m"}, {matrix}, [&](Operands p) {
      return foldRows(
          p[0], [](const Expr* row, uint32_t) { return row; },
          [&](const Expr* x, const Expr* y) { return b_.intrinsic(Intrinsic::Min, {x, y}); });
    });
  }

  const Expr* rowTimesMatrix(const Expr* vector, const Expr* matrix) {
    return foldRows(
        matrix,
        [&](const Expr* row, uint32_t i) { return b_.binary(BinaryOp::Multiply, b_.part(vector, i), row); },
        [&](const Expr* x, const Expr* y) { return b_.binary(BinaryOp::Add, x, y); });
  }

  const Expr* product(const Expr* expr, Operands operands) {
    return helpers_.call("mul", {"a", "b"}, operands, [&](Operands p, std::vector<Stmt*>& /*body*/) {
      if (p[0]->type->isVector()) return rowTimesMatrix(p[0], p[1]);
      return fromParts(expr->type, [&](uint32_t i) {
        const Expr* row = b_.part(p[0], i);
        return p[1]->type->isVector() ? b_.intrinsic(Intrinsic::Dot, {row, p[1]}) : rowTimesMatrix(row, p[1]);
      });
    });
  }

  Module& module_;
  const target::Capabilities& capabilities_;
  Builder b_{module_};
  HelperFunctions helpers_{b_};
  std::unordered_map<const Type*, const Type*> structs_;
  std::unordered_map<const Type*, const Type*> storedStructs_;
  std::vector<const Variable*> storedUniforms_;
  const ConstantBuffer* lastBuffer_ = nullptr;
  bool changesStructs_ = false;
};

}  // namespace

void splitMatrices(Module& module, const target::Capabilities& capabilities) {
  MatrixSplitter(module, capabilities).run();
}

}  // namespace shaderlabc::ir
