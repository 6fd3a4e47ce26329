#include "hlsl/analyze/variables.h"

#include "hlsl/analyze/expressions.h"
#include "hlsl/analyze/functions.h"
#include "hlsl/analyze/strict_syntax.h"
#include "hlsl/analyze/types.h"
#include "hlsl/emit/locals.h"
#include "hlsl/emit/precision.h"
#include "ir/fold.h"

namespace shaderlabc::hlsl {
namespace {

/// For `static float S::member = 1`, which gives a value to what the struct declared. False for any other.
bool definesStaticMember(Analysis& analysis, const ast::Declarator& declarator) {
  if (declarator.name == plainName(declarator.name)) return false;
  const Entity* member = analysis.names.lookup(declarator.name, EntityKind::Variable);
  if (member == nullptr || member->global == nullptr) return false;
  member->global->initializer = declarator.initializer;
  member->global->emitted->position = analysis.syntax.positionOf(declarator);
  member->global->isUsers = isUserCode(*declarator.token);
  return true;
}

void declareLocal(Analysis& analysis, const ast::Declarator& declarator, uint32_t qualifiers, Type base,
                  Entity& entity) {
  Emitter& emitter = analysis.emitter;
  if ((qualifiers & kGroupShared) != 0)
    analysis.reporter.report(kMisplaced, declarator.location, "groupshared", "the declaration of a global");
  defineVariable(analysis, entity, declarator, qualifiers, declaredType(analysis, declarator, base),
                 ir::Storage::Local);
  const bool isStatic = (qualifiers & kStatic) != 0 && !entity.isConst;
  if (isStatic) entity.variable->storage = ir::Storage::Static;
  const Emitter::Mark start = emitter.mark();
  const ir::Expr* value = declarator.initializer != nullptr
                              ? initialValue(analysis, *declarator.initializer, entity.type)
                              : nullptr;
  emitter.location = declarator.location;
  if (isStatic) {
    analysis.globals.addStaticLocal(entity.variable, analysis.syntax.positionOf(declarator), value, start);
  } else if (std::exchange(entity.usedEarlyOrLate, false)) {
    emitSelfReadingLocal(emitter, entity.variable, value, start);
  } else {
    emitLocal(emitter, entity.variable, value);
  }
}

void shareWithGroup(Analysis& analysis, ir::Variable& variable) {
  if (analysis.options.stage != Stage::Compute)
    analysis.reporter.report(kMisplaced, variable.location, "groupshared", "a compute program");
  if (ir::containsResource(variable.type))
    analysis.reporter.report(kBadType, variable.location, "a groupshared variable cannot hold a resource");
  variable.groupShared = variable.written = true;
}

uint32_t attachmentNumber(Analysis& analysis, const ast::Declaration& declaration,
                          const ir::Variable& input) {
  for (const ast::Attribute& attribute : declaration.attributes) {
    if (attribute.name.text() != "vk::input_attachment_index" || attribute.arguments.size() != 1) continue;
    const std::optional<double> number = ir::foldScalar(evaluate(analysis, *attribute.arguments[0]).expr);
    if (number && *number >= 0 && *number <= UINT8_MAX && !input.type->isArray())
      return static_cast<uint32_t>(*number);
  }
  analysis.reporter.fail(
      kBadType, input.location,
      "each subpass input needs its own declaration, with [[vk::input_attachment_index(n)]]");
}

}  // namespace

void defineVariable(Analysis& analysis, Entity& entity, const ast::Declarator& declarator,
                    uint32_t qualifiers, Type type, ir::Storage storage) {
  entity.type = analysis.emitter.samplers.declared(analysis.module, type, declarator.location);
  entity.isConst = (qualifiers & kConst) != 0;
  ir::Variable* variable = entity.variable =
      analysis.module.makeVariable(declarator.name, entity.type.ir, storage, declarator.location);
  variable->readOnly = entity.isConst;
  variable->precise = (qualifiers & kPrecise) != 0;
  variable->rowMajor = (qualifiers & kRowMajor) != 0 && ir::innermostElement(type.ir)->isMatrix();
  variable->packOffset = declarator.packOffset;
  variable->binding = declarator.binding;
  variable->traits = traitsOf(type, qualifiers);
  const bool isHalfTexture = analysis.module.halfPrecision && storage == ir::Storage::Uniform &&
                             variable->traits.halfTexels &&
                             ir::innermostElement(variable->type)->kind == ir::TypeKind::Texture;
  variable->half = isHalfTexture || isHalf(analysis.module, type);

  using enum Model::Declaration::Kind;
  const auto kind = variable->isGlobal() ? Global : storage == ir::Storage::Local ? Local : Parameter;
  if (!entity.name.empty()) recordDeclaration(analysis, kind, entity.name, entity.location, entity.type);
}

void declareGlobals(Analysis& analysis, const ast::Declaration& declaration,
                    std::vector<ir::Variable*>* bufferMembers) {
  const bool isStatic = (declaration.qualifiers & (kStatic | kGroupShared)) != 0;
  Type base;
  const bool resolved = attempt([&] { base = resolveType(analysis, *declaration.type); });
  for (const ast::Declarator& declarator : declaration.declarators) {
    if (definesStaticMember(analysis, declarator)) continue;
    const uint32_t position = analysis.syntax.positionOf(declarator);
    Entity& entity =
        *analysis.names.bind(EntityKind::Variable, declarator.name, declarator.location, position);
    Type type;
    if (!resolved || !attempt([&] { type = declaredType(analysis, declarator, base); })) continue;
    checkStrictDeclaration(analysis, declaration, declarator, type,
                           bufferMembers != nullptr ? Declared::BufferMember : Declared::Global);

    defineVariable(analysis, entity, declarator, declaration.qualifiers, type,
                   isStatic ? ir::Storage::Static : ir::Storage::Uniform);
    entity.variable->name = plainName(entity.name);
    entity.variable->plainSampler = declaration.type->name.text() == "sampler";
    Globals::Entry* emitted = analysis.globals.add(entity.variable, position);
    if ((declaration.qualifiers & kGroupShared) != 0) {
      shareWithGroup(analysis, *entity.variable);
      if (declarator.initializer != nullptr)
        analysis.reporter.report(kSharedInitializer, declarator.location, declarator.name.text());
      continue;
    }
    if (isStatic) {
      entity.global = analysis.statics.emplace_back(
          analysis.arena.make<Static>(emitted, entity.type, analysis.names.context.scope,
                                      declarator.initializer, isUserCode(*declarator.token)));
      continue;
    }
    if (ir::innermostElement(type.ir)->dimension == ir::Dimension::Attachment)
      attempt(
          [&] { entity.variable->attachment = attachmentNumber(analysis, declaration, *entity.variable); });
    if (declarator.initializer != nullptr)
      analysis.reporter.report(kIgnoredInitializer, declarator.location, declarator.name.text());
    if (bufferMembers != nullptr && !ir::containsResource(type.ir)) bufferMembers->push_back(entity.variable);
  }
}

void declareConstantBuffer(Analysis& analysis, const ast::Declaration& declaration) {
  checkStrictBuffer(analysis.reporter, declaration);
  std::vector<ir::Variable*> members;
  for (const ast::Declaration* member : declaration.children) {
    attempt([&] {
      if (member->kind == ast::DeclarationKind::Function) return declareFunction(analysis, *member);
      if (member->kind == ast::DeclarationKind::Typedef) return declareTypedefs(analysis, *member);
      declareGlobals(analysis, *member, &members);
    });
  }
  const ast::Declarator& head = declaration.declarators[0];
  Arena& arena = analysis.module.arena;
  const auto* buffer = arena.make<ir::ConstantBuffer>(head.name, arena.copy(members), head.binding);
  for (ir::Variable* member : members) member->buffer = buffer;
}

void declareLocals(Analysis& analysis, const ast::Declaration& declaration) {
  if (declaration.kind == ast::DeclarationKind::Typedef) return declareTypedefs(analysis, declaration);
  Type base;
  const bool resolved = attempt([&] { base = resolveType(analysis, *declaration.type); });
  for (const ast::Declarator& declarator : declaration.declarators) {
    Entity* entity = analysis.names.bind(EntityKind::Variable, declarator.name, declarator.location, 0);
    const Override initializing(entity->initializing, true);
    if (resolved &&
        attempt([&] { declareLocal(analysis, declarator, declaration.qualifiers, base, *entity); }))
      checkStrictDeclaration(analysis, declaration, declarator, entity->type, Declared::Local);
  }
}

void initializeStatic(Analysis& analysis, Static& global, Location use) {
  if (global.progress == Progress::Done) return;
  const ir::Variable* variable = global.emitted->variable;
  if (global.progress == Progress::Checking) analysis.reporter.fail(kRecursion, use, variable->name.text());
  const Detour detour(analysis, {global.scope, global.emitted->position}, nullptr, variable->location);
  global.progress = Progress::Checking;
  const Emitter::Mark start = analysis.emitter.mark();
  attempt([&] {
    const ir::Expr* value =
        global.initializer != nullptr ? initialValue(analysis, *global.initializer, global.type) : nullptr;
    analysis.globals.initialize(*global.emitted, value, start);
  });
  global.progress = Progress::Done;
}

Value implicitUniform(Analysis& analysis, Symbol name) {
  Entity* entity = analysis.names.lookup(name, EntityKind::Variable);
  if (entity == nullptr) {
    entity = analysis.arena.make<Entity>(EntityKind::Variable, name);
    entity->type = {ir::scalarType(ir::Scalar::Int)};
    entity->isConst = true;
    entity->variable =
        analysis.module.makeVariable(name, entity->type.ir, ir::Storage::Uniform, analysis.emitter.location);
    analysis.globals.add(entity->variable, 0);
    analysis.names.globals.add(entity);
  }
  if (entity->variable == nullptr) analysis.reporter.failUnfinished(name.text(), analysis.emitter.location);
  return valueOf(analysis.emitter.variable(entity->variable));
}

}  // namespace shaderlabc::hlsl
