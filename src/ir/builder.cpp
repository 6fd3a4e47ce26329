#include "ir/builder.h"

#include <algorithm>

#include "ir/fold.h"
#include "ir/precision.h"

namespace shaderlabc::ir {
namespace {

/// Works out what a node records of the tree below it.
void summarize(Expr& expr) {
  Contents contents(expr.kind);
  for (const Type* type = expr.type; type != nullptr; type = type->element)
    contents.add(Contents(type->kind, type->scalar));
  for (const Expr* operand : expr.operands) {
    expr.depth = std::max<uint16_t>(expr.depth, operand->depth + 1);
    contents.add(operand->contents);
  }
  expr.contents = contents;
}

void noteGlobal(Expr& expr) {
  if (expr.is(ExprKind::Variable) && expr.variable->isGlobal()) expr.contents.add(Contents(Global{}));
}

}  // namespace

TextureOperands::TextureOperands(const Expr* access) : array{} {
  for (size_t slot = 0; slot < size(); ++slot) at(slot) = access->slot(static_cast<TextureSlot>(slot));
}

void markWritten(const Expr* place) {
  Variable* root = rootVariable(place);
  if (root == nullptr) return;
  for (; !place->is(ExprKind::Variable); place = place->operand(0)) {
    if (place->operand(0)->type->kind == TypeKind::Buffer) return;
  }
  root->written = true;
}

Expr* Builder::make(ExprKind kind, const Type* type, OperandList operands) {
  auto* expr = module_->arena.make<Expr>();
  expr->kind = kind;
  expr->location = location;
  expr->type = type;
  expr->operands = module_->arena.copy(operands);
  summarize(*expr);
  return expr;
}

const Expr* Builder::constant(const Type* type, double value) {
  Expr* expr = make(ExprKind::Constant, scalarType(type->scalar), {});
  expr->value = convertValue(value, Scalar::Int, type->scalar);
  return splat(type, expr);
}

const Expr* Builder::zero(const Type* type) {
  return type->isNumeric() ? constant(type, 0) : make(ExprKind::Zero, type, {});
}

const Expr* Builder::variable(Variable* variable) {
  Expr* expr = make(ExprKind::Variable, variable->type, {});
  expr->variable = variable;
  noteGlobal(*expr);
  return expr;
}

const Expr* Builder::member(const Expr* object, uint32_t field) {
  const Type* type = object->type->fields[field].type;
  if (object->is(ExprKind::Construct)) return object->operand(field);
  if (object->is(ExprKind::Zero)) return zero(type);
  Expr* expr = make(ExprKind::Member, type, {object});
  expr->field = field;
  return expr;
}

const Expr* Builder::index(const Expr* object, const Expr* index) {
  const Type* type = object->type;
  if (object->is(ExprKind::Zero)) return zero(indexedType(type));
  if (object->is(ExprKind::Splat)) return splat(indexedType(type), object->operand(0));
  if (index->is(ExprKind::Constant) && index->value >= 0 && index->value < partCount(type)) {
    const auto position = static_cast<uint32_t>(index->value);
    if (type->isVector()) return components(object, position);
    if (object->is(ExprKind::Construct)) return object->operand(position);
  }
  return make(ExprKind::Index, indexedType(type), {object, index});
}

const Expr* Builder::swizzle(const Expr* vector, Swizzle swizzle) {
  const Type* type = vectorType(vector->type->scalar, swizzle.size);
  if (vector->type->isScalar()) return splat(type, vector);
  if (vector->is(ExprKind::Splat)) return splat(type, vector->operand(0));
  if (vector->is(ExprKind::Swizzle)) {
    for (uint8_t& component : swizzle.components) component = vector->swizzle.components[component];
    return this->swizzle(vector->operand(0), swizzle);
  }
  if (type == vector->type &&
      std::ranges::equal(swizzle.picked(), Swizzle::range(0, swizzle.size).picked())) {
    return vector;
  }
  if (vector->is(ExprKind::Construct) && !swizzle.repeats()) {
    if (vector->operands.size() == vector->type->columns) {
      std::array<const Expr*, 4> parts{};
      for (size_t i = 0; i < swizzle.size; ++i) parts[i] = vector->operand(swizzle.components[i]);
      return construct(type, Operands(parts.data(), swizzle.size));
    }
    if (std::ranges::max(swizzle.picked()) < vector->operand(0)->type->columns) {
      return this->swizzle(vector->operand(0), swizzle);
    }
  }
  Expr* expr = make(ExprKind::Swizzle, type, {vector});
  expr->swizzle = swizzle;
  return expr;
}

const Expr* Builder::components(const Expr* vector, uint32_t first, uint32_t count) {
  return swizzle(vector, Swizzle::range(first, count));
}

const Expr* Builder::part(const Expr* object, uint32_t index) {
  if (object->type->isStruct()) return member(object, index);
  if (object->type->isScalar() || object->type->isVector()) return components(object, index);
  return this->index(object, integer(static_cast<int32_t>(index)));
}

const Expr* Builder::unary(UnaryOp op, const Expr* operand) {
  if (operand->is(ExprKind::Constant) && op != UnaryOp::Complement) {
    return constant(operand->type, foldUnary(op, operand->value, operand->type->scalar));
  }
  Expr* expr = make(ExprKind::Unary, operand->type, {operand});
  expr->unary = op;
  return expr;
}

const Expr* Builder::binary(BinaryOp op, const Expr* left, const Expr* right) {
  const Type* type = left->type->isScalar() ? right->type : left->type;
  Expr* expr = make(ExprKind::Binary, isComparison(op) ? withScalar(type, Scalar::Bool) : type,
                    {splat(type, left), splat(type, right)});
  expr->binary = op;
  return expr;
}

const Expr* Builder::select(const Expr* condition, const Expr* whenTrue, const Expr* whenFalse) {
  if (condition->is(ExprKind::Splat)) condition = condition->operand(0);
  if (condition->is(ExprKind::Constant)) return condition->value != 0 ? whenTrue : whenFalse;
  return make(ExprKind::Select, whenTrue->type, {condition, whenTrue, whenFalse});
}

const Expr* Builder::convert(const Expr* operand, Scalar to) {
  if (operand->type->scalar == to) return operand;
  const Type* type = withScalar(operand->type, to);
  if (operand->is(ExprKind::Constant))
    return constant(type, convertValue(operand->value, operand->type->scalar, to));
  if (operand->is(ExprKind::Splat)) return splat(type, convert(operand->operand(0), to));
  if (operand->is(ExprKind::Construct) && isLiteral(operand)) {
    std::array<const Expr*, 4> parts{};
    std::ranges::transform(operand->operands, parts.begin(),
                           [&](const Expr* part) { return convert(part, to); });
    return construct(type, Operands(parts.data(), operand->operands.size()));
  }
  return make(ExprKind::Convert, type, {operand});
}

const Expr* Builder::resize(const Expr* operand, const Type* to) {
  return operand->type == to ? operand : make(ExprKind::Convert, to, {operand});
}

const Expr* Builder::splat(const Type* type, const Expr* operand) {
  if (operand->type == type || !operand->type->isScalar()) return operand;
  Expr* expr = make(ExprKind::Splat, type, {operand});
  expr->implicit = false;
  return expr;
}

const Expr* Builder::construct(const Type* type, OperandList parts) {
  if (parts.size() == 1 && parts[0]->type == type) return parts[0];
  return make(parts.empty() ? ExprKind::Zero : ExprKind::Construct, type, parts);
}

const Expr* Builder::call(Function* callee, OperandList arguments) {
  for (size_t i = 0; i < arguments.size() && i < callee->parameters.size(); ++i) {
    if (callee->parameters[i]->direction != Direction::In) markWritten(arguments[i]);
  }
  Expr* expr = make(ExprKind::Call, callee->returnType, arguments);
  expr->callee = callee;
  return expr;
}

const Expr* Builder::intrinsic(Intrinsic which, const Type* result, OperandList operands) {
  Expr* expr = make(ExprKind::Intrinsic, result, operands);
  expr->intrinsic = which;
  return expr;
}

const Expr* Builder::intrinsic(Intrinsic which, OperandList operands) {
  const Type* type = operands[0]->type;
  if (info(which).shape == IntrinsicInfo::Shape::Predicate) type = withScalar(type, Scalar::Bool);
  if (info(which).shape == IntrinsicInfo::Shape::Reduce) type = scalarType(type->scalar);
  return intrinsic(which, type, operands);
}

const Expr* Builder::texture(TextureOp op, const Type* result, const TextureOperands& operands,
                             uint8_t component) {
  std::array<const Expr*, kTextureSlotCount> present{};
  size_t count = 0;
  uint16_t slots = 0;
  for (size_t slot = 0; slot < operands.size(); ++slot) {
    if (operands.at(slot) == nullptr) continue;
    present[count++] = operands.at(slot);
    slots |= 1U << slot;
  }
  Expr* expr = make(ExprKind::Texture, result, Operands(present.data(), count));
  expr->texture = {op, component, slots};
  return expr;
}

const Expr* Builder::native(const Native& which, const Type* result, OperandList operands) {
  Expr* expr = make(ExprKind::Native, result, operands);
  expr->native = &which;
  return expr;
}

const Expr* Builder::implicit(const Expr* splat) {
  auto* expr = module_->arena.make<Expr>(*splat);
  expr->implicit = true;
  return expr;
}

const Expr* Builder::withOperands(const Expr* original, OperandList operands, const Type* type) {
  auto* expr = module_->arena.make<Expr>(*original);
  expr->operands = module_->arena.copy(operands);
  if (type != nullptr) expr->type = type;
  summarize(*expr);
  noteGlobal(*expr);
  return expr;
}

Variable* Builder::temporary(std::string_view name, const Type* type) {
  Variable* variable = module_->makeVariable(Symbol(name), type, Storage::Local, location);
  variable->temporary = true;
  return variable;
}

Declare* Builder::declare(Variable* variable, const Expr* value) {
  if (module_->halfPrecision && variable->temporary && value != nullptr)
    variable->half = precisionOf(value) == Precision::Half;
  return statement<Declare>(variable, value);
}

Assign* Builder::assign(const Expr* target, const Expr* value, std::optional<BinaryOp> op) {
  markWritten(target);
  return statement<Assign>(target, value, op);
}

Eval* Builder::eval(const Expr* value) { return statement<Eval>(value); }

If* Builder::branch(const Expr* condition, Block then, Block otherwise, Hint hint) {
  return statement<If>(condition, then, otherwise, hint);
}

Loop* Builder::loop(Block init, const Expr* condition, Block step, Block body) {
  return statement<Loop>(init, condition, step, body, true, Hint::None, 0U);
}

Switch* Builder::switchOn(const Expr* selector, std::span<const Case> cases, Hint hint) {
  return statement<Switch>(selector, module_->arena.copy(cases), hint);
}

Scope* Builder::scope(Block body) { return statement<Scope>(body); }

Return* Builder::returns(const Expr* value) { return statement<Return>(value); }

Stmt* Builder::jump(StmtKind kind) { return module_->arena.make<Stmt>(kind, location); }

}  // namespace shaderlabc::ir
