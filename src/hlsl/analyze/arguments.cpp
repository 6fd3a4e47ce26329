#include "hlsl/analyze/arguments.h"

#include "hlsl/analyze/conversions.h"
#include "hlsl/analyze/operators.h"

namespace shaderlabc::hlsl {

void ArgumentList::add(const Value& argument, ir::Variable* parameter, Type type) {
  type.ir = parameter->type;
  if (meetAsSamplers(type, argument.type())) {
    emitter_.samplers.learn(emitter_, emitter_.variable(parameter), argument.expr->type);
    return operands_.push_back(emitter_.zero(type.ir));
  }
  if (parameter->direction == ir::Direction::In)
    return operands_.push_back(convertAsWritten(emitter_, argument, type));

  Value target = argument;
  // The result goes back through each cast of the argument, the outermost first.
  std::vector<ir::Scalar> casts;
  for (; target.place != nullptr && target.place->is(ir::ExprKind::Convert);
       target.place = target.place->operand(0))
    casts.push_back(target.place->type->scalar);
  target.expr = requirePlace(emitter_, target);
  const bool mayWiden = type->isScalar() || target.type()->components() <= type->components();
  if (type->isNumeric() && !mayWiden) {
    target.expr = target.place =
        cast(emitter_, target, type.with(ir::withScalar(type.ir, target.type()->scalar)));
  }
  if (casts.empty() && target.expr->type == type.ir && isPlainPlace(target.place))
    return operands_.push_back(target.place);

  const bool comesIn = parameter->direction == ir::Direction::InOut;
  const ir::Expr* initial = comesIn ? cast(emitter_, casts.empty() ? target : argument, type) : nullptr;
  operands_.push_back(emitter_.scratch(parameter->name.text(), type.ir, initial));
  const ir::Expr* result = operands_.back();
  for (const ir::Scalar scalar : casts) result = emitter_.convert(result, scalar);
  copiesBack_.emplace_back(target, valueOf(result, type));
}

void ArgumentList::addObject(Value object, ir::Variable* self) {
  const Type type{self->type};
  if (self->direction == ir::Direction::In) return operands_.push_back(cast(emitter_, object, type));
  if (object.place == nullptr || !isPlainPlace(object.place)) {
    return operands_.push_back(emitter_.hold(cast(emitter_, object, type), "object"));
  }
  object.expr = object.place;
  object.expr = object.place = cast(emitter_, object, type);
  add(object, self, type);
}

const ir::Expr* ArgumentList::call() {
  const Emitter::Mark before = emitter_.mark();
  const ir::Expr* result = emitter_.perform(emitter_.call(function_, operands_));
  for (auto& [target, copy] : copiesBack_) {
    target.place = emitter_.preservePlace(target.place, before);
    assignTo(emitter_, target, copy);
  }
  return result;
}

}  // namespace shaderlabc::hlsl
