#include "hlsl/analyze/types.h"

#include <algorithm>
#include <charconv>

#include "base/limits.h"
#include "base/text.h"
#include "hlsl/analyze/expressions.h"
#include "hlsl/analyze/functions.h"
#include "hlsl/analyze/strict_syntax.h"
#include "hlsl/analyze/unknown_names.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/emit/precision.h"

namespace shaderlabc::hlsl {
namespace {

int typeDepth(const ir::Type* type) {
  int deepest = type->element != nullptr ? typeDepth(type->element) : 0;
  for (const ir::Field& field : type->fields) deepest = std::max(deepest, typeDepth(field.type));
  return deepest + 1;
}

/// As scalarCount, but an empty struct counts too, so that the limit bounds every walk over a type.
uint64_t leafCount(const ir::Type* type) {
  if (type->isArray()) return type->length * leafCount(type->element);
  uint64_t count = type->components();
  for (const ir::Field& field : type->fields) count += leafCount(field.type);
  return std::max<uint64_t>(count, 1);
}

void checkTypeLimits(Reporter& reporter, const ir::Type* type, Location location) {
  if (leafCount(type) > limits::kTypeScalars)
    reporter.fail(kTypeTooLarge, location, ir::toString(type), limits::kTypeScalars);
  if (typeDepth(type) > limits::kNesting) reporter.fail(kTooDeep, location, "types are", limits::kNesting);
}

Type arrayOfLength(Analysis& analysis, Type element, uint64_t length, Location location) {
  const Type type = element.with(analysis.module.arrayType(element.ir, static_cast<uint32_t>(length)));
  checkTypeLimits(analysis.reporter, type.ir, location);
  return type;
}

Type resolveResourceType(Analysis& analysis, const ast::TypeName& name, const BuiltinType& builtin) {
  using enum BuiltinType::Arguments;
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds)
      analysis.reporter.fail(kBadType, name.location, fmt::format("'{}' takes {}", name.name.text(), what));
  };
  ir::Type shape = builtin.shape;
  Type element{shape.kind == ir::TypeKind::Buffer ? ir::scalarType(ir::Scalar::Uint)
                                                  : ir::vectorType(ir::Scalar::Float, 4)};
  if (name.argument != nullptr) element = resolveType(analysis, *name.argument);

  if (builtin.arguments == None) {
    require(name.argument == nullptr, "no type in angle brackets");
  } else if (builtin.arguments == Texel) {
    require(!element->isArray() && !ir::containsResource(element.ir) && ir::scalarCount(element.ir) >= 1 &&
                ir::scalarCount(element.ir) <= 4 && !element->is(ir::Scalar::Bool),
            "a scalar or vector of floats or integers");
    element.form = builtin.type.form;
    if (element->isStruct() || element->isMatrix() || element->is(ir::Scalar::Double))
      element = {ir::vectorType(ir::Scalar::Float, 4), Precision::Full, Form::PackedTexel};
  } else {
    require(name.argument != nullptr && !element->isVoid() && !ir::containsResource(element.ir),
            "a type of data in angle brackets");
  }
  if (builtin.arguments == ConstantBuffer) return element;
  if (builtin.arguments == InputPatch || builtin.arguments == OutputPatch) {
    require(name.sizes.size() == 1, "a type and a number of control points");
    return arrayOfLength(analysis, element,
                         constantSize(analysis, *name.sizes[0], "the number of control points", 32),
                         name.location);
  }
  if (shape.kind != ir::TypeKind::Sampler) shape.element = element.ir;
  ir::ResourceTraits traits = builtin.type.traits;
  if (name.argument != nullptr) traits.halfTexels &= isHalf(analysis.module, element);
  if (shape.kind == ir::TypeKind::Texture && shape.writable)
    traits.halfFormat = element.precision == Precision::Half || element.precision == Precision::Minimum;
  if (builtin.arguments == Texel && element->isFloating()) {
    traits.unorm = (name.argumentQualifiers & kUnorm) != 0;
    traits.snorm = (name.argumentQualifiers & kSnorm) != 0 && !traits.unorm;
  }
  return {analysis.module.intern(shape), element.precision,
          builtin.arguments == None ? builtin.type.form : element.form, traits};
}

Type resolveBuiltinType(Analysis& analysis, const ast::TypeName& name, const BuiltinType& builtin) {
  if (builtin.type.ir == nullptr) return resolveResourceType(analysis, name, builtin);
  if (name.argument == nullptr) return builtin.type;
  const bool isMatrix = builtin.arguments == BuiltinType::Arguments::Matrix;
  const Type component = resolveType(analysis, *name.argument);
  if (builtin.arguments == BuiltinType::Arguments::None || !component->isScalar() ||
      name.sizes.size() != (isMatrix ? 2 : 1)) {
    analysis.reporter.fail(kBadType, name.location,
                           fmt::format("'{}' cannot take these arguments", name.name.text()));
  }
  const uint32_t rows = isMatrix ? constantSize(analysis, *name.sizes.front(), "the number of rows", 4) : 1;
  const uint32_t columns = constantSize(analysis, *name.sizes.back(), "the number of components", 4);
  if (!isMatrix && columns > 1) return {ir::vectorType(component->scalar, columns), component.precision};
  return matrixType(component->scalar, rows, columns, component.precision);
}

void addFields(Analysis& analysis, const ast::Declaration& member, std::vector<ir::Field>& fields,
               std::vector<Type>& types) {
  Type base;
  const bool resolved = attempt([&] { base = resolveType(analysis, *member.type); });
  for (const ast::Declarator& declarator : member.declarators) {
    Type type{ir::voidType()};
    if (resolved)
      attempt([&] {
        type = analysis.emitter.samplers.declared(analysis.module, declaredType(analysis, declarator, base),
                                                  declarator.location);
      });
    const auto earlier = std::ranges::find(fields, declarator.name, &ir::Field::name);
    if (earlier != fields.end())
      analysis.names.reportRedefinition(declarator.name, declarator.location, earlier->location);
    if (declarator.initializer != nullptr)
      analysis.reporter.report(kBadType, declarator.location,
                               "a struct's member cannot have an initial value");
    if (!type->isVoid()) checkStrictDeclaration(analysis, member, declarator, type, Declared::Field);
    const auto [semantic, interpolation] = interpretSemantic(declarator.semantic, member.qualifiers);
    const bool rowMajor = (member.qualifiers & kRowMajor) != 0 && ir::innermostElement(type.ir)->isMatrix();
    fields.push_back({declarator.name, type.ir, declarator.location, semantic, interpolation, rowMajor});
    fields.back().traits = traitsOf(type, member.qualifiers);
    fields.back().half = isHalf(analysis.module, type);
    types.push_back(type);
    recordDeclaration(analysis, Model::Declaration::Kind::Field, declarator.name, declarator.location, type);
  }
}

Type defineStruct(Analysis& analysis, const ast::TypeName& name) {
  const Symbol written = name.name.empty() ? Symbol("Unnamed") : name.name;
  const uint32_t begin = analysis.syntax.outline().positionOf(name.definition.data());
  Entity* entity =
      name.name.empty() ? nullptr : analysis.names.bind(EntityKind::Type, name.name, name.location, begin);
  auto* record = analysis.arena.make<Record>();
  record->scope = qualify(analysis.names.context.scope, written);
  std::vector<ir::Field> fields;
  std::vector<Type> fieldTypes;
  fields.reserve(name.members.size());
  fieldTypes.reserve(name.members.size());
  if (!name.base.empty()) {
    const Type base = resolveType(analysis, {name.location, name.base});
    if (!base->isStruct())
      analysis.reporter.fail(kBadType, name.location, fmt::format("'{}' is not a struct", name.base.text()));
    record->base = analysis.records.at(base.ir);
    fields.assign(base->fields.begin(), base->fields.end());
    fieldTypes.assign(record->base->fieldTypes.begin(), record->base->fieldTypes.end());
  }

  const Override inside(analysis.names.context.scope, record->scope);
  for (const ast::Declaration* member : name.members) {
    if (member->kind == ast::DeclarationKind::Typedef) {
      attempt([&] { declareTypedefs(analysis, *member); });
    } else if (member->kind == ast::DeclarationKind::Variables && (member->qualifiers & kStatic) != 0) {
      const Override<Frame*> global(analysis.names.frame, nullptr);
      attempt([&] { declareGlobals(analysis, *member); });
    } else if (member->kind == ast::DeclarationKind::Variables) {
      addFields(analysis, *member, fields, fieldTypes);
    }
  }
  record->type = {analysis.module.structType(plainName(record->scope), fields,
                                             analysis.reporter.isInHeader(name.location))};
  record->fieldTypes = analysis.arena.copy(fieldTypes);
  analysis.records[record->type.ir] = record;
  checkTypeLimits(analysis.reporter, record->type.ir, name.location);
  if (entity != nullptr) {
    entity->type = record->type;
    recordDeclaration(analysis, Model::Declaration::Kind::Type, entity->name, entity->location, entity->type);
  }

  // Methods see one another, whatever their order.
  const Override<uint32_t> whole(analysis.names.context.position, begin + name.definition.size());
  for (const ast::Declaration* member : name.members) {
    if (member->kind == ast::DeclarationKind::Function)
      attempt([&] { declareFunction(analysis, *member, record); });
  }
  return record->type;
}

}  // namespace

std::pair<ir::Semantic, ir::Interpolation> interpretSemantic(Symbol written, uint32_t qualifiers) {
  ir::Interpolation interpolation{(qualifiers & kFlat) != 0, (qualifiers & kNoPerspective) != 0,
                                  (qualifiers & kCentroid) != 0, (qualifiers & kSample) != 0};
  if (written.empty()) return {{}, interpolation};
  const std::string upper = toUpper(written.text());
  std::string_view name = upper;
  if (constexpr std::string_view kSuffix = "_CENTROID"; name.ends_with(kSuffix) && name != kSuffix) {
    name.remove_suffix(kSuffix.size());
    interpolation.centroid = true;
  }
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  ir::Semantic semantic{Symbol(name.substr(0, digits))};
  std::from_chars(name.data() + digits, name.data() + name.size(), semantic.index);
  return {semantic, interpolation};
}

Type resolveType(Analysis& analysis, const ast::TypeName& name) {
  if (name.definesStruct) return defineStruct(analysis, name);
  const BuiltinType* builtin = wordFor(name.name).type;
  // Programs define `Matrix` and the like for themselves.
  const Entity* entity = builtin == nullptr || builtin->arguments != BuiltinType::Arguments::None
                             ? analysis.names.lookup(name.name, EntityKind::Type)
                             : nullptr;
  if (entity == nullptr && builtin == nullptr) builtin = typeOfAnyCase(name.name);
  if (entity == nullptr && builtin == nullptr)
    failUndeclared(analysis, name.name, EntityKind::Type, name.location);
  if (entity != nullptr) recordUse(analysis, name.location, entity->name, entity->location);
  const Type type = entity != nullptr ? entity->type : resolveBuiltinType(analysis, name, *builtin);
  if (type.ir == nullptr) analysis.reporter.failUnfinished(name.name.text(), name.location);
  if (!name.isUnsigned) return type;
  if (!type->isInteger())
    analysis.reporter.fail(kBadType, name.location, "only an integer type can be unsigned");
  return type.with(ir::withScalar(type.ir, ir::Scalar::Uint));
}

Type arrayOf(Analysis& analysis, Type element, ast::Exprs dimensions, Location location) {
  for (size_t i = dimensions.size(); i-- > 0;) {
    if (dimensions[i] == nullptr) analysis.reporter.fail(kBadType, location, "this array needs a size");
    element =
        arrayOfLength(analysis, element,
                      constantSize(analysis, *dimensions[i], "the size of an array", UINT32_MAX), location);
  }
  return element;
}

Type declaredType(Analysis& analysis, const ast::Declarator& declarator, Type base) {
  if (base->isVoid()) analysis.reporter.fail(kBadType, declarator.location, "a variable cannot be void");
  const ast::Exprs dimensions = declarator.dimensions;
  if (dimensions.empty() || dimensions[0] != nullptr || declarator.initializer == nullptr)
    return arrayOf(analysis, base, dimensions, declarator.location);
  // The initializer gives the size. It is checked once more for its value.
  const Type element = arrayOf(analysis, base, dimensions.subspan(1), declarator.location);
  const uint64_t scalars = countScalars(analysis, *declarator.initializer);
  const uint64_t each = std::max<uint64_t>(ir::scalarCount(element.ir), 1);
  return arrayOfLength(analysis, element, std::clamp<uint64_t>((scalars + each - 1) / each, 1, UINT32_MAX),
                       declarator.location);
}

void declareTypedefs(Analysis& analysis, const ast::Declaration& declaration) {
  const Type base = resolveType(analysis, *declaration.type);
  for (const ast::Declarator& declarator : declaration.declarators) {
    const Type type = arrayOf(analysis, base, declarator.dimensions, declarator.location);
    checkStrictDeclaration(analysis, declaration, declarator, type, Declared::Typedef);
    // As in `typedef struct Ray { ... } Ray`.
    const Entity* earlier = analysis.names.lookup(declarator.name, EntityKind::Type);
    if (earlier != nullptr && earlier->type == type) continue;
    Entity* entity = analysis.names.bind(EntityKind::Type, declarator.name, declarator.location,
                                         analysis.syntax.positionOf(declarator));
    entity->type = type;
    recordDeclaration(analysis, Model::Declaration::Kind::Type, entity->name, entity->location, type);
  }
}

}  // namespace shaderlabc::hlsl
