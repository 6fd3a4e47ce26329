#include "hlsl/analyze/operators.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"
#include "hlsl/analyze/conversions.h"
#include "hlsl/analyze/strict_types.h"
#include "hlsl/analyze/textures.h"
#include "hlsl/emit/precision.h"
#include "ir/fold.h"
#include "ir/precision.h"

namespace shaderlabc::hlsl {
namespace {

ir::BinaryOp binaryOpFor(preprocess::TokenKind token) {
  using T = preprocess::TokenKind;
  using enum ir::BinaryOp;
  switch (token) {
    case T::Plus:
    case T::PlusEqual:
    case T::PlusPlus: return Add;
    case T::Minus:
    case T::MinusEqual:
    case T::MinusMinus: return Subtract;
    case T::Star:
    case T::StarEqual: return Multiply;
    case T::Slash:
    case T::SlashEqual: return Divide;
    case T::Percent:
    case T::PercentEqual: return Remainder;
    case T::Amp:
    case T::AmpEqual: return BitAnd;
    case T::Pipe:
    case T::PipeEqual: return BitOr;
    case T::Caret:
    case T::CaretEqual: return BitXor;
    case T::LessLess:
    case T::LessLessEqual: return ShiftLeft;
    case T::GreaterGreater:
    case T::GreaterGreaterEqual: return ShiftRight;
    case T::AmpAmp: return And;
    case T::PipePipe: return Or;
    case T::EqualEqual: return Equal;
    case T::BangEqual: return NotEqual;
    case T::Less: return Less;
    case T::LessEqual: return LessEqual;
    case T::Greater: return Greater;
    default: return GreaterEqual;
  }
}

Value literalOf(Emitter& emitter, ir::Scalar scalar, double number, Precision precision) {
  return valueOf(emitter.constant(ir::scalarType(scalar), number), {nullptr, precision});
}

std::optional<Value> integerLiteral(Emitter& emitter, std::string_view text) {
  const bool hexadecimal = text.size() > 2 && toLower(text[1]) == 'x';
  const int base = hexadecimal ? 16 : text.front() == '0' ? 8 : 10;
  uint64_t number = 0;
  const auto [rest, error] =
      std::from_chars(text.data() + (hexadecimal ? 2 : 0), text.data() + text.size(), number, base);
  const std::string_view suffix(rest, text.data() + text.size());
  if (error != std::errc() || suffix.find_first_not_of("uUlL") != std::string_view::npos) return std::nullopt;
  if (suffix.find_first_of("uU") != std::string_view::npos) {
    return literalOf(emitter, ir::Scalar::Uint, static_cast<uint32_t>(number), Precision::Full);
  }
  // In FXC a decimal literal is signed, whatever its size.
  if (base == 10 && number <= UINT32_MAX)
    return literalOf(emitter, ir::Scalar::Int, static_cast<int32_t>(number), Precision::Literal);
  const ir::Scalar scalar = number <= INT32_MAX    ? ir::Scalar::Int
                            : number <= UINT32_MAX ? ir::Scalar::Uint
                                                   : ir::Scalar::Float;
  return literalOf(emitter, scalar, static_cast<double>(number), Precision::Literal);
}

const ir::Expr* vectorSwizzle(Emitter& emitter, const ir::Expr* vector, std::string_view name) {
  if (name.size() > 4) return nullptr;
  const std::string_view letters = name.front() >= 'w' ? "xyzw" : "rgba";
  ir::Swizzle swizzle{static_cast<uint8_t>(name.size()), {}, letters.front() == 'r'};
  for (size_t i = 0; i < name.size(); ++i) {
    const size_t component = letters.find(name[i]);
    if (component >= vector->type->columns) return nullptr;
    swizzle.components[i] = static_cast<uint8_t>(component);
  }
  return emitter.swizzle(vector, swizzle);
}

const ir::Expr* matrixSwizzle(Emitter& emitter, const Value& matrix, std::string_view name) {
  const Type type = matrix.type();
  // _m00 counts from zero, and _11 from one.
  const bool fromZero = name.starts_with("_m");
  const size_t width = fromZero ? 4 : 3;
  const size_t count = name.size() / width;
  if (name.size() % width != 0 || count > 4) return nullptr;
  std::array<uint8_t, 4> rows{};
  ir::Swizzle columns{static_cast<uint8_t>(count), {}};
  for (size_t i = 0; i < count; ++i) {
    const std::string_view element = name.substr(i * width, width);
    rows[i] = static_cast<uint8_t>(element[width - 2] - (fromZero ? '0' : '1'));
    columns.components[i] = static_cast<uint8_t>(element[width - 1] - (fromZero ? '0' : '1'));
    if (!element.starts_with(fromZero ? "_m" : "_") || rows[i] >= type.rows() ||
        columns.components[i] >= type.columns())
      return nullptr;
  }
  if (!type->isMatrix())
    return emitter.swizzle(matrix.expr,
                           type.form == Form::Column ? ir::Swizzle{columns.size, rows} : columns);
  if (std::all_of(rows.begin(), rows.begin() + count, [&](uint8_t row) { return row == rows[0]; })) {
    return emitter.swizzle(emitter.part(matrix.expr, rows[0]), columns);
  }
  const ir::Expr* whole = matrix.place == matrix.expr ? matrix.expr : emitter.reusable(matrix.expr, "full");
  std::array<const ir::Expr*, 4> parts{};
  for (size_t i = 0; i < count; ++i)
    parts[i] = emitter.components(emitter.part(whole, rows[i]), columns.components[i]);
  return emitter.construct(ir::vectorType(type->scalar, columns.size), ir::Operands(parts.data(), count));
}

/// What stands in the way of writing to `place`, or empty.
std::string obstacleToWriting(const ir::Expr* place) {
  switch (place->kind) {
    case ir::ExprKind::Variable: return place->variable->temporary ? "a temporary value" : "";
    case ir::ExprKind::Texture:
      return place->slot(ir::TextureSlot::Texture)->type->writable ? "" : "a read-only texture";
    case ir::ExprKind::Construct:
      for (const ir::Expr* part : place->operands) {
        if (!isPlainPlace(part)) return "a temporary value";
        if (std::string obstacle = obstacleToWriting(part); !obstacle.empty()) return obstacle;
      }
      return "";
    case ir::ExprKind::Swizzle:
      if (place->swizzle.repeats()) return "a swizzle that repeats a component";
      [[fallthrough]];
    case ir::ExprKind::Member:
    case ir::ExprKind::Index: {
      const ir::Expr* object = place->operand(0);
      if (object->type->kind == ir::TypeKind::Buffer)
        return object->type->writable ? "" : "a read-only buffer";
      if (object->is(ir::ExprKind::Texture))
        return place->type == object->type ? obstacleToWriting(object) : "a part of a texel";
      return isPlainPlace(object) ? obstacleToWriting(object) : "a temporary value";
    }
    default: return "a temporary value";
  }
}

}  // namespace

Value numberLiteral(Emitter& emitter, std::string_view text) {
  if (const std::optional<Value> integer = integerLiteral(emitter, text)) return *integer;
  double number = 0;
  const auto [rest, error] = readNumber(text, number);
  if (error == std::errc::result_out_of_range)
    number = text.find('-') == std::string_view::npos ? HUGE_VAL : 0;
  const std::string suffix = toLower(std::string_view(rest, text.data() + text.size()));
  if (suffix.empty()) return literalOf(emitter, ir::Scalar::Float, number, Precision::Literal);
  if (suffix == "#inf") return literalOf(emitter, ir::Scalar::Float, HUGE_VAL, Precision::Literal);
  if (suffix == "f") return literalOf(emitter, ir::Scalar::Float, number, Precision::Full);
  if (suffix == "h") return literalOf(emitter, ir::Scalar::Float, number, Precision::Half);
  if (suffix == "l" || suffix == "lf") return literalOf(emitter, ir::Scalar::Double, number, Precision::Full);
  emitter.fail(kBadNumber, text);
}

Value applyUnary(Emitter& emitter, preprocess::TokenKind op, const Value& operand) {
  using enum preprocess::TokenKind;
  const Type type = commonType(emitter, spelling(op), {&operand, 1}, ir::Scalar::Int);
  if (op == Bang) {
    return valueOf(emitter.unary(ir::UnaryOp::Not, convertComponents(emitter, operand, ir::Scalar::Bool)),
                   {nullptr, Precision::Full, type.form});
  }
  if (op == Tilde && !type->isInteger()) emitter.fail(kBadOperand, "~", fmt::format("({})", toString(type)));
  const ir::Expr* expr = convertComponents(emitter, operand, type->scalar);
  if (op == Plus) return valueOf(expr, type);
  // Without a suffix, even a hexadecimal literal takes a sign.
  if (op == Minus && type.precision == Precision::Literal && expr->is(ir::ExprKind::Constant) &&
      type->is(ir::Scalar::Uint)) {
    return literalOf(emitter, -expr->value < INT32_MIN ? ir::Scalar::Float : ir::Scalar::Int, -expr->value,
                     Precision::Literal);
  }
  return valueOf(emitter.unary(op == Minus ? ir::UnaryOp::Negate : ir::UnaryOp::Complement, expr), type);
}

Value applyBinary(Emitter& emitter, preprocess::TokenKind token, const Value& left, const Value& right) {
  using enum ir::BinaryOp;
  const ir::BinaryOp op = binaryOpFor(token);
  const std::array operands{left, right};
  Type type = commonType(emitter, spelling(token), operands,
                         op == Equal || op == NotEqual ? ir::Scalar::Bool : ir::Scalar::Int);
  if (op >= BitAnd && op <= ShiftRight && !type->isInteger()) {
    emitter.fail(kBadOperand, spelling(token), fmt::format("({})", toString(operands)));
  }
  if (op == And || op == Or) type.ir = ir::withScalar(type.ir, ir::Scalar::Bool);
  // The count's type must not turn an arithmetic shift into a logical one.
  if ((op == ShiftLeft || op == ShiftRight) && left.type()->isInteger() &&
      left.precision != Precision::Literal) {
    type.ir = ir::withScalar(type.ir, left.type()->scalar);
  }
  const ir::Expr* first = convertImplicitly(emitter, left, type);
  const ir::Expr* result = emitter.binary(op, first, convertImplicitly(emitter, right, type));
  if (includesFullFloat(emitter, operands) && ir::isComputedAtHalf(result))
    result = emitter.binary(op, widened(emitter, result->operand(0)), widened(emitter, result->operand(1)));
  if ((op == Divide || op == Remainder) && type->isInteger() && type.precision == Precision::Literal &&
      ir::foldScalar(result->operand(1)) == 0.0) {
    emitter.fail(kDivisionByZero);
  }
  if (result->type->is(ir::Scalar::Bool)) type.precision = Precision::Full;
  return valueOf(result, type);
}

Value applyConditional(Emitter& emitter, const Value& condition, const Value& whenTrue,
                       const Value& whenFalse) {
  checkStrictConditional(emitter.reporter, condition, whenTrue, whenFalse);
  const std::array values{whenTrue, whenFalse, condition};
  Type type = whenTrue.type();
  Type conditionType{ir::scalarType(ir::Scalar::Bool)};
  if (type->isNumeric()) {
    type = commonType(emitter, "?:", std::span(values).first(2), ir::Scalar::Bool);
    const Type shape = commonType(emitter, "?:", values, ir::Scalar::Bool);
    type = {ir::withScalar(shape.ir, type->scalar), type.precision, shape.form};
    if (!condition.type()->isScalar()) conditionType = type.with(ir::withScalar(type.ir, ir::Scalar::Bool));
  }
  const ir::Expr* test = convertImplicitly(emitter, condition, conditionType);
  if (type->isVoid() && whenFalse.type()->isVoid()) return whenTrue;
  const ir::Expr* first = convertImplicitly(emitter, whenTrue, type);
  const ir::Expr* second = convertImplicitly(emitter, whenFalse, type);
  if (!includesFullFloat(emitter, std::span(values).first(2)))
    return valueOf(emitter.select(test, first, second), type);
  return valueOf(emitter.select(test, widened(emitter, first), widened(emitter, second)), type);
}

const ir::Expr* applySwizzle(Emitter& emitter, const Value& object, std::string_view name) {
  if (name.front() != '_')
    return object.type()->isMatrix() ? nullptr : vectorSwizzle(emitter, object.expr, name);
  return object.type()->isMatrix() || object.form != Form::Plain ? matrixSwizzle(emitter, object, name)
                                                                 : nullptr;
}

Value applyIndex(Emitter& emitter, const Value& object, const Value& index) {
  const Type type = object.type();
  if (type->kind == ir::TypeKind::Texture) return indexTexture(emitter, object, index);
  const bool isBuffer = type->kind == ir::TypeKind::Buffer;
  if (!type->isNumeric() && !type->isArray() &&
      !(isBuffer && type->bufferKind == ir::BufferKind::Structured)) {
    emitter.fail(kBadOperand, "[]", fmt::format("({})", toString(type)));
  }
  const ir::Scalar scalar = index.type()->is(ir::Scalar::Uint) ? ir::Scalar::Uint : ir::Scalar::Int;
  const ir::Expr* position = convertImplicitly(emitter, index, {ir::scalarType(scalar)});
  Value result = valueOf(object.expr, type->isNumeric() ? Type{nullptr, type.precision} : type);
  if (!type->isScalar() && !(type->isVector() && type.form == Form::Row)) {
    if (const std::optional<double> known = ir::foldScalar(position)) {
      if (*known < 0 || (!isBuffer && *known >= ir::partCount(type.ir)))
        emitter.fail(kIndexOutOfRange, *known, toString(type));
    }
    result.expr = emitter.index(object.expr, position);
  }
  if (object.place != nullptr || isBuffer) result.place = result.expr;
  return result;
}

const ir::Expr* requirePlace(Emitter& emitter, const Value& value) {
  if (value.place == nullptr) {
    const ir::Variable* root = ir::rootVariable(value.expr);
    emitter.reporter.fail(kNotAssignable, value.location,
                          root != nullptr && !root->temporary
                              ? fmt::format("the constant '{}'", root->name.text())
                              : "a temporary value");
  }
  const std::string obstacle = obstacleToWriting(value.place);
  if (!obstacle.empty()) emitter.reporter.fail(kNotAssignable, value.location, obstacle);
  return value.place;
}

void assignTo(Emitter& emitter, const Value& target, const Value& value) {
  const ir::Expr* place = requirePlace(emitter, target);
  if (meetAsSamplers(target.type(), value.type()))
    return emitter.samplers.learn(emitter, place, value.expr->type);
  emitter.store(place, convertAsWritten(emitter, value, target.type()));
}

}  // namespace shaderlabc::hlsl
