#include "hlsl/analyze/expressions.h"

#include <algorithm>

#include "hlsl/analyze/calls.h"
#include "hlsl/analyze/conversions.h"
#include "hlsl/analyze/operators.h"
#include "hlsl/analyze/textures.h"
#include "hlsl/analyze/types.h"
#include "hlsl/analyze/unknown_names.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/emit/precision.h"
#include "ir/fold.h"

namespace shaderlabc::hlsl {
namespace {

bool isIncrement(const ast::Expr& expr) {
  return (expr.kind == ast::ExprKind::Prefix || expr.kind == ast::ExprKind::Postfix) &&
         (expr.op == preprocess::TokenKind::PlusPlus || expr.op == preprocess::TokenKind::MinusMinus);
}

/// A part of `object`, which can be written to if `object` can.
Value partOf(const Value& object, const ir::Expr* part, Type like) {
  Value result = valueOf(part, like);
  if (object.place != nullptr) result.place = part;
  return result;
}

void collectLeaves(const ast::Expr& initializer, std::vector<const ast::Expr*>& leaves) {
  if (initializer.kind != ast::ExprKind::List) return leaves.push_back(&initializer);
  for (const ast::Expr* element : initializer.operands) collectLeaves(*element, leaves);
}

/// Inner braces mean nothing in HLSL: only the order of the scalars counts.
std::span<Value> flattenedValues(Analysis& analysis, const ast::Expr& initializer) {
  std::vector<const ast::Expr*> leaves;
  collectLeaves(initializer, leaves);
  return evaluateAll(analysis, leaves);
}

std::optional<Value> keywordValue(Analysis& analysis, Symbol name) {
  if (std::ranges::count(analysis.options.dynamicKeywords, name) == 0) {
    if (std::ranges::count(analysis.options.disabledKeywords, name) == 0) return std::nullopt;
    return valueOf(analysis.emitter.integer(0), {nullptr, Precision::Literal});
  }
  return implicitUniform(analysis, name);
}

std::optional<Value> field(Analysis& analysis, const Value& object, const ast::Expr& access) {
  const std::span fields = object.type()->fields;
  const auto index =
      static_cast<uint32_t>(std::ranges::find(fields, access.name, &ir::Field::name) - fields.begin());
  if (index == fields.size() || fields[index].type->isVoid()) return std::nullopt;
  recordUse(analysis, access.location, access.name, fields[index].location);
  return partOf(object, analysis.emitter.member(object.expr, index),
                analysis.records.at(object.expr->type)->fieldTypes[index]);
}

Value checkName(Analysis& analysis, const ast::Expr& expr) {
  if (analysis.names.frame != nullptr && analysis.names.frame->self != nullptr &&
      analysis.names.frame->locals.find(expr.name, EntityKind::Variable) == nullptr) {
    if (expr.name.text() == "this") return selfValue(analysis);
    if (const std::optional<Value> own = field(analysis, selfValue(analysis), expr)) return *own;
  }
  Entity* entity = analysis.names.lookup(expr.name, EntityKind::Variable);
  if (entity == nullptr) {
    if (const std::optional<Value> keyword = keywordValue(analysis, expr.name)) return *keyword;
    failUndeclared(analysis, expr.name, EntityKind::Variable, expr.location);
  }
  recordUse(analysis, expr.location, entity->name, entity->location);
  if (entity->variable == nullptr) analysis.reporter.failUnfinished(expr.name.text(), expr.location);
  if (entity->global != nullptr) initializeStatic(analysis, *entity->global, expr.location);
  if (entity->initializing || entity->outOfReach) entity->usedEarlyOrLate = true;
  Value value = valueOf(analysis.emitter.variable(entity->variable), entity->type);
  if (!entity->isConst) value.place = value.expr;
  return value;
}

Value member(Analysis& analysis, const Value& object, const ast::Expr& access) {
  Emitter& emitter = analysis.emitter;
  emitter.location = access.location;
  const Type type = object.type();
  if (type->isNumeric()) {
    if (const ir::Expr* swizzle = applySwizzle(emitter, object, access.name.text()))
      return partOf(object, swizzle, {nullptr, type.precision});
  } else if (const std::optional<Value> found = field(analysis, object, access)) {
    return *found;
  } else if (type->isArray() && access.name.text() == "Length") {
    return valueOf(emitter.unsignedInteger(type->length));
  }
  failNoMember(analysis.reporter, access, type);
}

/// As in FXC, the index comes first.
Value checkIndex(Analysis& analysis, const ast::Expr& expr) {
  Emitter& emitter = analysis.emitter;
  const ast::Expr* inner = expr.operands[0];
  const ast::Expr* access = inner->kind == ast::ExprKind::Index ? inner->operands[0] : nullptr;
  if (access == nullptr || access->kind != ast::ExprKind::Member ||
      (access->name.text() != "mips" && access->name.text() != "sample")) {
    const std::span values = evaluateAll(analysis, std::array{expr.operands[1], inner});
    return applyIndex(emitter, values[1], values[0]);
  }
  const std::span values =
      evaluateAll(analysis, std::array{expr.operands[1], inner->operands[1], access->operands[0]});
  if (values[2].type()->kind == ir::TypeKind::Texture)
    return indexTexture(emitter, values[2], values[0], &values[1]);
  // It is a struct's field after all.
  return applyIndex(emitter, applyIndex(emitter, member(analysis, values[2], *access), values[1]), values[0]);
}

/// `target op= operand`.
void update(Emitter& emitter, preprocess::TokenKind op, const Value& target, const Value& operand) {
  const ir::Expr* place = requirePlace(emitter, target);
  const ir::Expr* result =
      convertImplicitly(emitter, applyBinary(emitter, op, target, operand), target.type());
  if (result->is(ir::ExprKind::Binary) && result->operand(0) == place && isPlainPlace(place)) {
    emitter.update(place, result->binary, result->operand(1));
  } else {
    emitter.store(place, result);
  }
}

Value checkAssignment(Analysis& analysis, const ast::Expr& expr, bool wantsValue) {
  Emitter& emitter = analysis.emitter;
  const std::span values = evaluateAll(analysis, std::array{expr.operands[1], expr.operands[0]});
  const Emitter::Mark before = emitter.mark();
  if (expr.op == preprocess::TokenKind::Equal) {
    assignTo(emitter, values[1], values[0]);
  } else {
    update(emitter, expr.op, values[1], values[0]);
  }
  // The value is read back, and the write may have changed an index: `a[a[0]] = 1`.
  if (wantsValue) values[1].expr = values[1].place = emitter.preservePlace(values[1].place, before);
  return values[1];
}

Value checkIncrement(Analysis& analysis, const ast::Expr& expr, bool wantsOldValue) {
  const Value target = evaluateAll(analysis, expr.operands)[0];
  const Value result =
      wantsOldValue ? valueOf(analysis.emitter.hold(target.expr, "before"), target.type()) : target;
  update(analysis.emitter, expr.op, target,
         valueOf(analysis.emitter.integer(1), {nullptr, Precision::Literal}));
  return result;
}

Value checkComma(Analysis& analysis, const ast::Expr& expr) {
  const Emitter::Mark start = analysis.emitter.mark();
  for (const ast::Expr* operand : expr.operands.first(expr.operands.size() - 1))
    evaluateForEffect(analysis, *operand);
  if (analysis.emitter.mark() == start)
    analysis.reporter.report(kCommaVector, expr.location,
                             fmt::format("float{}", std::min<size_t>(expr.operands.size(), 4)));
  return evaluate(analysis, *expr.operands.back());
}

Value evaluateKind(Analysis& analysis, const ast::Expr& expr) {
  Emitter& emitter = analysis.emitter;
  using enum ast::ExprKind;
  switch (expr.kind) {
    case Number: return numberLiteral(emitter, expr.name.text());
    case True:
    case False: return valueOf(emitter.boolean(expr.kind == True));
    case Name: return checkName(analysis, expr);
    case Prefix:
    case Postfix:
      if (isIncrement(expr)) return checkIncrement(analysis, expr, expr.kind == Postfix);
      return applyUnary(emitter, expr.op, evaluateAll(analysis, expr.operands)[0]);
    case Binary: {
      const std::span operands = evaluateAll(analysis, expr.operands);
      return applyBinary(emitter, expr.op, operands[0], operands[1]);
    }
    case Conditional: {
      const std::span operands = evaluateAll(analysis, expr.operands);
      return applyConditional(emitter, operands[0], operands[1], operands[2]);
    }
    case Assignment: return checkAssignment(analysis, expr, true);
    case Comma: return checkComma(analysis, expr);
    case Member: return member(analysis, evaluate(analysis, *expr.operands[0]), expr);
    case Index: return checkIndex(analysis, expr);
    case Call: return checkCall(analysis, expr);
    case MethodCall: return checkMethodCall(analysis, expr);
    case Construct: return construct(analysis, resolveType(analysis, *expr.type), expr.operands);
    case Cast: {
      const Type type =
          arrayOf(analysis, resolveType(analysis, *expr.type), expr.operands.subspan(1), expr.location);
      const Value operand = evaluateAll(analysis, expr.operands.first(1))[0];
      checkHalfRange(emitter, operand, type);
      Value result = partOf(operand, convertAsWritten(emitter, operand, type, /*isCast=*/true), type);
      result.expr = withPrecisionOf(emitter, result.expr, type);
      return result;
    }
    case Error:
      // What stands before the error may have its own, and has a type for the model.
      evaluateAll(analysis, expr.operands);
      throw Abandoned{};
    case String:
    case List: break;
  }
  emitter.fail(kUnsupported, "a string as a value");
}

}  // namespace

Value evaluate(Analysis& analysis, const ast::Expr& expr) {
  analysis.emitter.location = expr.location;
  Value value = evaluateKind(analysis, expr);
  value.location = expr.location;
  if (analysis.model != nullptr) analysis.model->addExpression(extentOf(expr), value.type());
  return value;
}

std::span<Value> evaluateAll(Analysis& analysis, ast::Exprs exprs) {
  Emitter& emitter = analysis.emitter;
  const Override keepLocation(emitter.location, emitter.location);
  const std::span values = analysis.arena.array<Value>(exprs.size());
  const std::span marks = analysis.arena.array<Emitter::Mark>(exprs.size());
  for (size_t i = 0; i < exprs.size(); ++i) {
    values[i] = evaluate(analysis, *exprs[i]);
    marks[i] = emitter.mark();
  }
  for (size_t i = exprs.size(); i-- > 0;) values[i].expr = emitter.preserve(values[i].expr, marks[i]);
  return values;
}

void evaluateForEffect(Analysis& analysis, const ast::Expr& expr) {
  analysis.emitter.location = expr.location;
  if (expr.kind == ast::ExprKind::Comma) {
    for (const ast::Expr* operand : expr.operands) evaluateForEffect(analysis, *operand);
  } else if (isIncrement(expr)) {
    checkIncrement(analysis, expr, false);
  } else if (expr.kind == ast::ExprKind::Assignment) {
    checkAssignment(analysis, expr, false);
  } else {
    analysis.emitter.drop(evaluate(analysis, expr).expr);
  }
}

const ir::Expr* initialValue(Analysis& analysis, const ast::Expr& initializer, Type type) {
  Emitter& emitter = analysis.emitter;
  if (initializer.kind != ast::ExprKind::List)
    return convertAsWritten(emitter, evaluate(analysis, initializer), type);
  const std::span<Value> values = flattenedValues(analysis, initializer);
  emitter.location = initializer.location;
  return assemble(emitter, type, values);
}

uint64_t countScalars(Analysis& analysis, const ast::Expr& initializer) {
  const Emitter::Mark start = analysis.emitter.mark();
  const uint64_t count = scalarCount(flattenedValues(analysis, initializer));
  analysis.emitter.take(start);
  return count;
}

uint32_t constantSize(Analysis& analysis, const ast::Expr& expr, std::string_view what, uint32_t most) {
  const Emitter::Mark start = analysis.emitter.mark();
  const Value value = evaluate(analysis, expr);
  analysis.emitter.take(start);
  const std::optional<double> size = value.type()->isScalar() ? ir::foldScalar(value.expr) : std::nullopt;
  if (!size) analysis.reporter.fail(kNotConstant, expr.location, what);
  if (!(*size >= 1 && *size <= most))
    analysis.reporter.fail(kBadType, expr.location, fmt::format("{} cannot be {}", what, *size));
  return static_cast<uint32_t>(*size);
}

Value construct(Analysis& analysis, Type type, ast::Exprs arguments) {
  const std::span values = evaluateAll(analysis, arguments);
  if (!type->isNumeric())
    analysis.emitter.fail(kBadType,
                          fmt::format("'{}' has no constructor; use braces or a cast", toString(type)));
  return valueOf(assemble(analysis.emitter, type, values), type);
}

Value selfValue(Analysis& analysis) {
  Value self = valueOf(analysis.emitter.variable(analysis.names.frame->self));
  self.place = self.expr;
  return self;
}

}  // namespace shaderlabc::hlsl
