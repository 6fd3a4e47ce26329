#include "hlsl/analyze/calls.h"

#include "hlsl/analyze/arguments.h"
#include "hlsl/analyze/buffers.h"
#include "hlsl/analyze/expressions.h"
#include "hlsl/analyze/functions.h"
#include "hlsl/analyze/overloads.h"
#include "hlsl/analyze/textures.h"
#include "hlsl/analyze/types.h"
#include "hlsl/analyze/unknown_names.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/analyze/waves.h"

namespace shaderlabc::hlsl {
namespace {

/// Vulkan has no such query, and glslang cannot read Direct3D's, so on every target the engine supplies it.
Value renderTargetSampleCount(Analysis& analysis) {
  Emitter& emitter = analysis.emitter;
  const ir::Expr* count = implicitUniform(analysis, Symbol("shaderlabc_SampleCount")).expr;
  if (count->type != ir::scalarType(ir::Scalar::Int))
    emitter.fail(kCannotConvert, ir::toString(count->type), "int");
  return valueOf(
      emitter.convert(emitter.intrinsic(ir::Intrinsic::Max, {count, emitter.integer(1)}), ir::Scalar::Uint));
}

Value callFunction(Analysis& analysis, Callable& callable, const Value* object,
                   std::span<const Value> arguments) {
  Emitter& emitter = analysis.emitter;
  recordUse(analysis, emitter.location, callable.name, callable.location);
  ir::Function* function = checkedFunction(analysis, callable, emitter.location);
  std::span<ir::Variable*> parameters = function->parameters;
  if (parameters.size() < callable.parameters.size())
    emitter.fail(kUnsupported, "calling an entry point that has uniform parameters");
  ArgumentList list(emitter, function);
  if (callable.owner != nullptr) {
    list.addObject(*object, parameters[0]);
    parameters = parameters.subspan(1);
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = callable.parameters[i];
    if (i < arguments.size()) {
      list.add(arguments[i], parameters[i], parameter.type);
    } else {
      const Detour detour(analysis, callable.context, nullptr, emitter.location);
      list.add(valueOf(initialValue(analysis, *parameter.defaultValue, parameter.type)), parameters[i],
               parameter.type);
    }
  }
  return valueOf(list.call(), callable.result);
}

}  // namespace

Value checkCall(Analysis& analysis, const ast::Expr& expr) {
  // A version that does not parse may be the one that was meant.
  if (analysis.names.isUnreadFunction(expr.name)) throw Abandoned{};
  const Entity* overloads = analysis.names.overloads(expr.name);
  if (overloads == nullptr && expr.operands.empty() && expr.name.text() == "GetRenderTargetSampleCount")
    return renderTargetSampleCount(analysis);
  const bool isWave = analysis.options.waves && isWaveFunction(expr.name);
  const bool isBuiltin = isWave || isBuiltinFunction(expr.name);
  if (overloads == nullptr && !isBuiltin) {
    if (analysis.names.lookup(expr.name, EntityKind::Type) == nullptr)
      failUndeclared(analysis, expr.name, EntityKind::Function, expr.location);
    return construct(analysis, resolveType(analysis, {expr.location, expr.name}), expr.operands);
  }

  const std::span arguments = evaluateAll(analysis, expr.operands);
  const Resolution resolution = resolveOverload(overloads, analysis.names.context.position, arguments);
  // A program's own version of a built-in function wins unless a variable must be reshaped to fit it. It
  // cannot mean itself.
  const bool fits =
      resolution.best != nullptr && resolution.best->progress != Progress::Checking &&
      !(reshapesVariables(*resolution.best, arguments) && builtinTakesNumbers(expr.name, arguments));
  if (isWave && !fits) return callWaveFunction({analysis.emitter, expr.name.text(), arguments});
  if (isBuiltin && !fits) return callBuiltin(analysis.emitter, expr.name, arguments);

  Callable& callable = requireOverload(analysis.reporter, expr.location, overloads, resolution, arguments);
  if (callable.owner == nullptr) return callFunction(analysis, callable, nullptr, arguments);
  if (analysis.names.frame == nullptr || analysis.names.frame->self == nullptr)
    analysis.emitter.fail(kBadOperand, expr.name.text(), "a call without an object");
  const Value self = selfValue(analysis);
  return callFunction(analysis, callable, &self, arguments);
}

Value checkMethodCall(Analysis& analysis, const ast::Expr& expr) {
  const std::span values = evaluateAll(analysis, expr.operands);
  const Value& object = values[0];
  const BuiltinCall builtin{analysis.emitter, expr.name.text(), values.subspan(1)};
  std::optional<Value> result;
  switch (object.type()->kind) {
    case ir::TypeKind::Texture: result = callTextureMethod(builtin, object); break;
    case ir::TypeKind::Buffer: result = callBufferMethod(builtin, object); break;
    case ir::TypeKind::Stream: result = callStreamMethod(builtin, object); break;
    case ir::TypeKind::Struct:
      for (const Record* record = analysis.records.at(object.expr->type); record != nullptr;
           record = record->base) {
        const Entity* overloads =
            analysis.names.globals.findExactly(qualify(record->scope, expr.name), EntityKind::Function);
        if (overloads == nullptr) continue;
        const Resolution resolution = resolveOverload(overloads, UINT32_MAX, builtin.arguments);
        return callFunction(
            analysis,
            requireOverload(analysis.reporter, expr.location, overloads, resolution, builtin.arguments),
            &object, builtin.arguments);
      }
      break;
    default: break;
  }
  if (!result) failNoMember(analysis.reporter, expr, object.type());
  return *result;
}

}  // namespace shaderlabc::hlsl
