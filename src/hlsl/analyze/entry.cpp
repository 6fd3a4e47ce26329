#include "hlsl/analyze/entry.h"

#include <algorithm>

#include "base/advice.h"
#include "base/text.h"
#include "hlsl/analyze/expressions.h"
#include "hlsl/analyze/functions.h"
#include "ir/fold.h"
#include "ir/walk.h"

namespace shaderlabc::hlsl {
namespace {

/// An expression records whether it uses a global, and some parameters have just become such.
void renewUsesOfGlobals(ir::Module& module, ir::Block body) {
  ir::Builder builder(module);
  ir::rewrite(builder, body, ir::Contents(ir::ExprKind::Variable), [&](const ir::Expr* expr) {
    return expr->is(ir::ExprKind::Variable) && expr->variable->isGlobal() ? builder.variable(expr->variable)
                                                                          : expr;
  });
}

struct RequiredAttribute {
  Stage stage;
  std::string_view name;
  std::string_view usage;
};

constexpr RequiredAttribute kRequiredAttributes[] = {
    {Stage::Geometry, "maxvertexcount", "[maxvertexcount(n)]"},
    {Stage::Domain, "domain", R"([domain("tri")], "quad" or "isoline")"},
    {Stage::Hull, "domain", R"([domain("tri")], "quad" or "isoline")"},
    {Stage::Hull, "partitioning",
     R"([partitioning("integer")], "pow2", "fractional_even" or "fractional_odd")"},
    {Stage::Hull, "outputtopology", R"([outputtopology("triangle_cw")], "triangle_ccw", "line" or "point")"},
    {Stage::Hull, "outputcontrolpoints", "[outputcontrolpoints(n)]"},
    {Stage::Hull, "patchconstantfunc", R"([patchconstantfunc("name")])"},
    {Stage::Compute, "numthreads", "[numthreads(x, y, z)], with at most 1024 threads in all"},
};

/// `choices` are the spellings of the enumerators from `first` on.
template <typename Enum>
std::optional<Enum> attributeChoice(const ast::Expr& argument,
                                    std::initializer_list<std::string_view> choices, Enum first = {}) {
  if (argument.kind != ast::ExprKind::String) return std::nullopt;
  const auto found = std::ranges::find(choices, toLower(unquoted(argument.name).text()));
  return found == choices.end()
             ? std::nullopt
             : std::optional(static_cast<Enum>(found - choices.begin() + static_cast<int>(first)));
}

/// A function that the pipeline calls. Its uniform parameters become globals.
Callable& checkRoot(Analysis& analysis, Symbol name, Location location, std::string_view role) {
  const Entity* entity = analysis.names.globals.findExactly(name, EntityKind::Function);
  if (entity != nullptr && entity->callable == nullptr) throw Abandoned{};
  if (entity == nullptr && analysis.names.isExcused(name)) throw Abandoned{};
  if (entity == nullptr || entity->callable->declaration->body == nullptr) {
    std::vector<std::string_view> names;
    analysis.names.globals.listNames(EntityKind::Function, names);
    Report& report = analysis.reporter.report(kNoEntryPoint, location, role, name.text());
    suggestSpelling(report, name.text(), names);
    analysis.reporter.noteCommentHiding(report, name.text());
    throw Abandoned{};
  }

  Callable& callable = *entity->callable;
  recordUse(analysis, location, name, callable.location);
  ir::Function* function = checkedFunction(analysis, callable, location);
  std::vector<ir::Variable*> varying;
  for (size_t i = 0; i < callable.parameters.size(); ++i) {
    const ast::Declaration& declaration = *callable.declaration->children[i];
    ir::Variable* parameter = function->parameters[i];
    const bool isResource = parameter->type->isResource() && parameter->type->kind != ir::TypeKind::Stream;
    if ((declaration.qualifiers & kUniform) != 0 || isResource) {
      parameter->storage = ir::Storage::Uniform;
      analysis.globals.add(parameter, analysis.syntax.positionOf(declaration.declarators[0]));
    } else {
      varying.push_back(parameter);
    }
  }
  if (varying.size() != function->parameters.size()) renewUsesOfGlobals(analysis.module, function->body);
  function->parameters = analysis.module.arena.copy(varying);
  return callable;
}

/// Nothing unless it has three numbers, within Direct3D's limits.
std::optional<std::array<uint32_t, 3>> groupSizeOf(Analysis& analysis, const ast::Attribute& attribute) {
  constexpr uint32_t kMostThreads = 1024;
  constexpr uint32_t kMostLayers = 64;
  if (attribute.arguments.size() != 3) return std::nullopt;
  const uint32_t x = constantSize(analysis, *attribute.arguments[0], "a group's width", kMostThreads);
  const uint32_t y = constantSize(analysis, *attribute.arguments[1], "a group's height", kMostThreads);
  const uint32_t z = constantSize(analysis, *attribute.arguments[2], "a group's depth", kMostLayers);
  return x * y * z <= kMostThreads ? std::optional(std::array{x, y, z}) : std::nullopt;
}

void applyStageAttribute(Analysis& analysis, const ast::Attribute& attribute, const ast::Declaration& entry) {
  ir::StageAttributes& attributes = analysis.module.attributes;
  const std::string name = toLower(attribute.name.text());
  const auto require = [&](auto given) {
    if (given) return *given;
    const auto known = std::ranges::find(kRequiredAttributes, name, &RequiredAttribute::name);
    analysis.reporter.fail(kStageAttribute, attribute.location, pragmaName(analysis.options.stage),
                           entry.declarators[0].name.text(),
                           known != std::end(kRequiredAttributes) ? std::string(known->usage)
                                                                  : fmt::format("a number in [{}]", name));
  };
  const auto argument = [&]() -> const ast::Expr& {
    return *require(attribute.arguments.size() == 1 ? attribute.arguments.data() : nullptr);
  };

  if (name == "earlydepthstencil") {
    attributes.earlyDepthStencil = true;
  } else if (name == "maxvertexcount") {
    attributes.maxVertexCount = constantSize(analysis, argument(), "maxvertexcount", 1024);
  } else if (name == "instance") {
    attributes.instances = constantSize(analysis, argument(), "the number of instances", 32);
  } else if (name == "outputcontrolpoints") {
    attributes.outputControlPoints = constantSize(analysis, argument(), "outputcontrolpoints", 32);
  } else if (name == "numthreads" && analysis.options.stage == Stage::Compute) {
    attributes.groupSize = require(groupSizeOf(analysis, attribute));
  } else if (name == "maxtessfactor") {
    attributes.maxTessFactor =
        static_cast<float>(require(ir::foldScalar(evaluate(analysis, argument()).expr)));
  } else if (name == "domain") {
    attributes.domain = require(
        attributeChoice<ir::PatchDomain>(argument(), {"tri", "quad", "isoline"}, ir::PatchDomain::Triangle));
  } else if (name == "partitioning") {
    attributes.partitioning = require(attributeChoice<ir::Partitioning>(
        argument(), {"integer", "pow2", "fractional_even", "fractional_odd"}));
  } else if (name == "outputtopology") {
    attributes.topology = require(
        attributeChoice<ir::PatchTopology>(argument(), {"point", "line", "triangle_cw", "triangle_ccw"}));
  } else if (name == "patchconstantfunc" && analysis.options.stage == Stage::Hull) {
    const Symbol quoted = require(argument().kind == ast::ExprKind::String ? &argument().name : nullptr);
    analysis.module.patchFunction =
        checkRoot(analysis, unquoted(quoted), attribute.location, "patch constant").function;
  }
}

void checkStageAttributes(Analysis& analysis, const ast::Declaration& entry) {
  for (const ast::Attribute& attribute : entry.attributes)
    attempt([&] { applyStageAttribute(analysis, attribute, entry); });
  for (const RequiredAttribute& required : kRequiredAttributes) {
    const auto matches = [&](const ast::Attribute& given) {
      return equalsIgnoringCase(given.name.text(), required.name);
    };
    if (required.stage != analysis.options.stage || std::ranges::any_of(entry.attributes, matches)) continue;
    const ast::Declarator& head = entry.declarators[0];
    analysis.reporter.report(kStageAttribute, head.location, pragmaName(analysis.options.stage),
                             head.name.text(), required.usage);
  }
}

}  // namespace

void checkEntryPoint(Analysis& analysis) {
  const CheckOptions& options = analysis.options;
  const Callable& entry =
      checkRoot(analysis, options.entry, options.entryLocation, pragmaName(options.stage));
  analysis.module.entry = entry.function;
  const Detour detour(analysis, entry.context, nullptr, entry.function->location);
  checkStageAttributes(analysis, *entry.declaration);
}

}  // namespace shaderlabc::hlsl
