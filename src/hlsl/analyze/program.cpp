#include "hlsl/analyze/program.h"

#include <algorithm>

#include "hlsl/analyze/entry.h"
#include "hlsl/analyze/functions.h"
#include "hlsl/analyze/types.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/emit/adapt_to_stage.h"

namespace shaderlabc::hlsl {
namespace {

/// Declares what the roots reach. False if the syntax is too broken for that.
bool declareReached(Analysis& analysis, std::span<const Symbol> roots, bool withUserCode) {
  const std::optional<ast::Declarations> declarations = analysis.syntax.declarations(roots, withUserCode);
  if (!declarations) return false;
  Context& context = analysis.names.context;
  // Nothing later is declared yet, so all that is declared is visible.
  context.position = UINT32_MAX;
  std::vector<Symbol> outerScopes;
  for (const ast::Declaration* declaration : *declarations) {
    attempt([&] {
      switch (declaration->kind) {
        case ast::DeclarationKind::Variables: return declareGlobals(analysis, *declaration);
        case ast::DeclarationKind::Typedef: return declareTypedefs(analysis, *declaration);
        case ast::DeclarationKind::Function: return declareFunction(analysis, *declaration);
        case ast::DeclarationKind::ConstantBuffer: return declareConstantBuffer(analysis, *declaration);
        case ast::DeclarationKind::Error: return analysis.names.excuse(declaration->tokens);
        case ast::DeclarationKind::NamespaceBegin:
          outerScopes.push_back(
              std::exchange(context.scope, qualify(context.scope, declaration->declarators[0].name)));
          return;
        case ast::DeclarationKind::NamespaceEnd:
          if (outerScopes.empty())
            analysis.reporter.fail(kExpected, declaration->declarators[0].location, "a declaration", "'}'");
          context.scope = outerScopes.back();
          outerScopes.pop_back();
      }
    });
  }
  return true;
}

void checkUserCode(Analysis& analysis) {
  // Both lists grow meanwhile, by the members of local structs.
  for (Static* global : std::vector(analysis.statics)) {
    if (global->isUsers) attempt([&] { initializeStatic(analysis, *global, {}); });
  }
  for (Callable* callable : std::vector(analysis.callables)) {
    const preprocess::Token* body = callable->declaration->body;
    if (body != nullptr && isUserCode(*body)) attempt([&] { checkedFunction(analysis, *callable, {}); });
  }
}

/// A missing body or `return` matters only in a function that runs.
void reportUnfinishedFunctions(Analysis& analysis) {
  for (const Callable* callable : analysis.callables) {
    const bool undefined = callable->declaration->body == nullptr;
    if (!(undefined || callable->neverReturns) ||
        std::ranges::count(analysis.module.functions, callable->function) == 0)
      continue;
    Report& report = analysis.reporter.report(undefined ? kUndefinedFunction : kBadReturn,
                                              callable->function->location, callable->name.text(), "a value");
    if (!undefined) analysis.reporter.noteCommentHiding(report, "return");
  }
}

/// FXC refuses it only in a function that runs.
void reportMissingReturns(Analysis& analysis) {
  for (const Callable* callable : analysis.callables) {
    if (!callable->mayNotReturn) continue;
    const Location location = callable->function->location;
    Report& report = analysis.reporter.report(kMissingReturn, location, callable->name.text());
    report.refused = std::ranges::count(analysis.module.functions, callable->function) > 0 &&
                     !analysis.reporter.isLibrary(location);
    if (report.refused) quoteUnity(report, "Not all control paths return a value");
  }
}

DeclaredFunction describeFunction(const Callable& callable) {
  const ast::Declaration& declaration = *callable.declaration;
  DeclaredFunction function{callable.name, declaration.declarators[0].location, callable.result.ir};
  for (size_t i = 0; i < callable.parameters.size(); ++i) {
    const Parameter& parameter = callable.parameters[i];
    function.parameters.push_back({declaration.children[i]->declarators[0].name, parameter.type.ir,
                                   parameter.direction, parameter.defaultValue != nullptr});
  }
  return function;
}

}  // namespace

void checkProgram(Analysis& analysis) {
  const CheckOptions& options = analysis.options;
  if (!declareReached(analysis, {&options.entry, 1}, options.checkUnreached)) return;
  // The entry point comes first, so that the module is the same whether or not the rest is checked.
  if (!options.entry.empty()) attempt([&] { checkEntryPoint(analysis); });
  if (options.checkUnreached) checkUserCode(analysis);
  const bool isWhole = analysis.reporter.errorCount() == 0 && !options.entry.empty();
  if (isWhole) analysis.globals.assembleProgram();
  reportMissingReturns(analysis);
  if (!isWhole) return;

  reportUnfinishedFunctions(analysis);
  if (analysis.emitter.samplers.anyHasDimension()) attempt([&] { separateSamplerStates(analysis.emitter); });
  if (options.inspect && analysis.reporter.errorCount() == 0) options.inspect(analysis.module);
  adaptToStage(analysis.emitter);
}

void describeDeclarations(Analysis& analysis, std::span<const Symbol> names, Declarations& declarations) {
  if (!declareReached(analysis, names, false)) return;
  for (const Symbol name : names) {
    for (const Callable* callable : analysis.callables) {
      if (callable->name == name) declarations.functions.push_back(describeFunction(*callable));
    }
    const Entity* type = analysis.names.globals.findExactly(name, EntityKind::Type);
    if (type != nullptr && type->type.ir != nullptr && type->type->isStruct())
      declarations.structs.push_back(type->type.ir);
    const Entity* global = analysis.names.globals.findExactly(name, EntityKind::Variable);
    if (global != nullptr && global->variable != nullptr) declarations.globals.push_back(global->variable);
  }
}

}  // namespace shaderlabc::hlsl
