#include "hlsl/analyze/functions.h"

#include <algorithm>

#include "hlsl/analyze/overloads.h"
#include "hlsl/analyze/statements.h"
#include "hlsl/analyze/strict_syntax.h"
#include "hlsl/analyze/types.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/emit/control_flow.h"
#include "hlsl/emit/precision.h"

namespace shaderlabc::hlsl {
namespace {

ir::Direction parameterDirection(uint32_t qualifiers, Type type) {
  if (type->kind == ir::TypeKind::Stream) return ir::Direction::InOut;
  if ((qualifiers & kOut) == 0) return ir::Direction::In;
  return (qualifiers & kIn) != 0 ? ir::Direction::InOut : ir::Direction::Out;
}

ir::Primitive inputPrimitive(uint32_t qualifiers) {
  if ((qualifiers & kPoint) != 0) return ir::Primitive::Point;
  if ((qualifiers & kLine) != 0) return ir::Primitive::Line;
  if ((qualifiers & kTriangle) != 0) return ir::Primitive::Triangle;
  if ((qualifiers & kLineAdjacent) != 0) return ir::Primitive::LineAdjacent;
  return (qualifiers & kTriangleAdjacent) != 0 ? ir::Primitive::TriangleAdjacent : ir::Primitive::None;
}

ir::Patch patchRole(const ast::TypeName& type) {
  const BuiltinType* builtin = wordFor(type.name).type;
  if (builtin != nullptr && builtin->arguments == BuiltinType::Arguments::InputPatch) return ir::Patch::Input;
  return builtin != nullptr && builtin->arguments == BuiltinType::Arguments::OutputPatch ? ir::Patch::Output
                                                                                         : ir::Patch::None;
}

/// Narrower than ir::fallsThrough: it trusts endless loops and complete switches, so that a warning is rarely
/// false.
bool mayEndWithoutReturn(ir::Block block) {
  if (block.empty()) return true;
  const ir::Stmt* last = block.back();
  if (const auto* branch = last->as<ir::If>())
    return mayEndWithoutReturn(branch->then) || mayEndWithoutReturn(branch->otherwise);
  if (const auto* scope = last->as<ir::Scope>()) return mayEndWithoutReturn(scope->body);
  if (const auto* loop = last->as<ir::Loop>())
    return loop->condition != nullptr && (loop->testFirst || mayEndWithoutReturn(loop->body));
  if (const auto* choice = last->as<ir::Switch>())
    return std::ranges::none_of(choice->cases, &ir::Case::isDefault);
  return last->kind != ir::StmtKind::Return && last->kind != ir::StmtKind::Discard;
}

std::span<ir::Variable*> declareParameters(Analysis& analysis, const Callable& callable) {
  const size_t first = callable.owner != nullptr ? 1 : 0;
  const std::span variables = analysis.module.arena.array<ir::Variable*>(first + callable.parameters.size());
  if (callable.owner != nullptr) {
    analysis.names.frame->self = variables[0] = analysis.module.makeVariable(
        Symbol("self"), callable.owner->type.ir, ir::Storage::Parameter, analysis.emitter.location);
  }
  for (size_t i = 0; i < callable.parameters.size(); ++i) {
    const ast::Declaration& declaration = *callable.declaration->children[i];
    const ast::Declarator& declarator = declaration.declarators[0];
    Entity unnamed;
    Entity& entity = declarator.name.empty() ? unnamed
                                             : *analysis.names.bind(EntityKind::Variable, declarator.name,
                                                                    declarator.location, 0);
    defineVariable(analysis, entity, declarator, declaration.qualifiers, callable.parameters[i].type,
                   ir::Storage::Parameter);
    ir::Variable* variable = variables[first + i] = entity.variable;
    if (declarator.name.empty()) variable->name = Symbol("unused");
    variable->direction = callable.parameters[i].direction;
    std::tie(variable->semantic, variable->interpolation) =
        interpretSemantic(declarator.semantic, declaration.qualifiers);
    variable->primitive = inputPrimitive(declaration.qualifiers);
    variable->patch = patchRole(*declaration.type);
  }
  return variables;
}

void checkDefinition(Analysis& analysis, Callable& callable) {
  const int errorsBefore = analysis.reporter.errorCount();
  const CheckedBody body = checkBody(analysis, analysis.syntax.body(*callable.declaration));
  ir::Function& function = *callable.function;
  if (!function.returnType->isVoid() && ir::fallsThrough(body.block) && mayEndWithoutReturn(body.block) &&
      analysis.reporter.errorCount() == errorsBefore) {
    callable.neverReturns = !body.hasReturn;
    callable.mayNotReturn = body.hasReturn;
  }
  finishFunction(analysis.emitter, function, body.block);
}

}  // namespace

void declareFunction(Analysis& analysis, const ast::Declaration& declaration, const Record* owner) {
  const ast::Declarator& head = declaration.declarators[0];
  const Symbol name = qualify(analysis.names.context.scope, head.name);
  // `float S::method()` is checked within S.
  const size_t separator = name.text().rfind("::");
  const Symbol scope =
      separator == std::string_view::npos ? Symbol() : Symbol(name.text().substr(0, separator));
  const uint32_t position = analysis.syntax.positionOf(head);
  const Context context{scope, owner != nullptr ? analysis.names.context.position : position};
  auto* entity = analysis.arena.make<Entity>(EntityKind::Function, name, head.location, position);
  auto* callable = analysis.arena.make<Callable>(name, head.location, &declaration, context);
  callable->owner = (declaration.qualifiers & kStatic) == 0 ? owner : nullptr;
  callable->parameters = analysis.arena.array<Parameter>(declaration.children.size());
  const bool resolved = attempt([&] {
    callable->result = resolveType(analysis, *declaration.type);
    checkStrictAttributes(analysis.reporter, declaration.attributes);
    checkStrictDeclaration(analysis, declaration, head, callable->result, Declared::Function);
    for (size_t i = 0; i < callable->parameters.size(); ++i) {
      const ast::Declaration& parameter = *declaration.children[i];
      const Type type =
          declaredType(analysis, parameter.declarators[0], resolveType(analysis, *parameter.type));
      checkStrictDeclaration(analysis, parameter, parameter.declarators[0], type, Declared::Parameter);
      callable->parameters[i] = {type, parameterDirection(parameter.qualifiers, type),
                                 parameter.declarators[0].initializer};
    }
  });
  if (!resolved) return analysis.names.globals.add(entity);

  for (const Entity* other = analysis.names.globals.findExactly(name, EntityKind::Function); other != nullptr;
       other = other->previous) {
    Callable* earlier = other->callable;
    const auto same = [](const Parameter& a, const Parameter& b) {
      return a.type == b.type && a.direction == b.direction;
    };
    if (earlier == nullptr || !std::ranges::equal(earlier->parameters, callable->parameters, same)) continue;
    if (owner != nullptr && earlier->owner != callable->owner) continue;
    recordUse(analysis, head.location, name, earlier->location);
    if (declaration.body == nullptr) return;
    if (earlier->declaration->body != nullptr)
      return analysis.names.reportRedefinition(head.name, head.location, other->location);
    for (size_t i = 0; i < callable->parameters.size(); ++i) {
      if (const ast::Expr* given = callable->parameters[i].defaultValue)
        earlier->parameters[i].defaultValue = given;
    }
    earlier->declaration = &declaration;
    earlier->context = context;
    earlier->result = callable->result;
    return;
  }
  if (analysis.model != nullptr) {
    analysis.model->declare(
        {Model::Declaration::Kind::Function, name, head.location, callable->result, signatureOf(*callable)});
  }
  entity->callable = analysis.callables.emplace_back(callable);
  analysis.names.globals.add(entity);
}

ir::Function* checkedFunction(Analysis& analysis, Callable& callable, Location use) {
  if (callable.progress == Progress::Done) return callable.function;
  if (callable.progress == Progress::Checking) analysis.reporter.fail(kRecursion, use, callable.name.text());
  const ast::Declarator& head = callable.declaration->declarators[0];
  Frame frame{analysis.names.localsAt(analysis.detours), &callable};
  const Detour detour(analysis, callable.context, &frame, head.location);
  callable.progress = Progress::Checking;
  ir::Function* function = callable.function =
      analysis.module.makeFunction(plainName(callable.name), callable.result.ir, head.location);
  std::tie(function->returnSemantic, function->returnInterpolation) =
      interpretSemantic(head.semantic, callable.declaration->qualifiers);
  function->returnsHalf = isHalf(analysis.module, callable.result);
  // A surface program's is known by its name, so that it gives the same code once it has been expanded.
  function->library = analysis.reporter.isInHeader(head.location) || function->name.text() == "frag_surf";
  frame.locals.open();
  function->parameters = declareParameters(analysis, callable);
  // A call that does nothing is dropped, which would hide that the body is missing.
  function->writesOrDiscards = true;
  if (callable.declaration->body != nullptr) checkDefinition(analysis, callable);
  if (frame.self != nullptr && frame.self->written) frame.self->direction = ir::Direction::InOut;
  callable.progress = Progress::Done;
  return function;
}

}  // namespace shaderlabc::hlsl
