#include "driver/pass_compiler.h"

#include <algorithm>

#include "backend/glslprogram/glslprogram.h"
#include "base/text.h"
#include "driver/check_destination.h"
#include "driver/diagnostics.h"
#include "manifest/streaming.h"
#include "rules/rules.h"
#include "validate/validate.h"

namespace shaderlabc::driver {

PassCompiler::PassCompiler(const Workspace& workspace, const lower::Context& context,
                           const lower::Program& program, std::span<const Property> properties,
                           bool keepOutput, Spool* spool)
    : workspace_(workspace),
      program_(program),
      keepOutput_(keepOutput),
      spool_(spool),
      frontEnd_(workspace, context, program, properties) {}

CompiledPipeline PassCompiler::compile(const lower::Keywords& keywords, target::Destination destination) {
  CompiledPipeline pipeline;
  Diagnostics diagnostics;
  const lower::Requirements required = frontEnd_.requirements(keywords);
  try {
    checkRequirements(program_.pragmas, required, destination);
    checkDeviceKeywords(program_.pragmas, keywords);
    VariantState state{keywords, destination, program_.textFor(keywords, destination, diagnostics)};
    const auto route = program_.language == shaderlab::Language::Glsl ? &PassCompiler::compileGlsl
                                                                      : &PassCompiler::compileHlsl;
    if (!diagnostics.hasErrors()) (this->*route)(state, pipeline, diagnostics);
    if (!pipeline.programs.empty() && exceedsBrowser(required, destination))
      diagnostics.report(kLevelBeyondBrowser, {}, required.level() / 10, required.level() % 10);
  } catch (const UnsupportedByTarget& refusal) {
    pipeline.programs.clear();
    pipeline.skipped = refusal.what();
    if (dynamic_cast<const MissingFeature*>(&refusal) != nullptr &&
        missingFeatureFails(required, destination)) {
      diagnostics.report(kMissingFeature, refusal.location, pipeline.skipped);
    } else {
      Report& report = diagnostics.report(kSkippedPass, {}, pipeline.skipped);
      if (refusal.location) report.note(refusal.location, "because of this");
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const SpoolFault&) {
    throw;
  } catch (const std::exception& error) {
    diagnostics.report(kInternalError, {}, error.what());
  }
  for (const CompiledProgram* program : pipeline.programs) append(pipeline.findings, program->findings);
  addFindings(pipeline.findings, workspace_.resolver(), diagnostics);
  return pipeline;
}

void PassCompiler::compileHlsl(VariantState& state, CompiledPipeline& pipeline, Diagnostics& diagnostics) {
  std::vector<const CheckedStage*> stages;
  std::vector<const ir::StageSignature*> signatures;
  for (const auto& entryPoint : program_.pragmas.entryPoints) {
    const CheckedStage* checked = stages.emplace_back(&frontEnd_.check(state, entryPoint.first));
    append(pipeline.findings, checked->findings);
    applyRules(state, *checked, pipeline, diagnostics);
    if (checked->signature) signatures.push_back(checked->signature.get());
  }
  if (signatures.size() != stages.size()) return;
  for (const ir::StageSignature* signature : signatures)
    checkWaves(program_.pragmas, *signature, state.destination);
  const std::optional<std::vector<ir::Linkage>> linkages =
      ir::link(signatures, target::info(state.destination.target).capabilities, diagnostics);
  if (!linkages) return;

  for (size_t index = 0; index < stages.size(); ++index) {
    const Stage stage = signatures[index]->stage;
    const ir::Linkage& linkage = (*linkages)[index];
    const OutputKey key{state.destination.target, backendOptions(state.destination), stage,
                        stages[index]->fingerprint, linkage};
    const Generated& generated = generated_.get(key, [&] { return generate(state, stage, linkage); });
    if (generated.refusal) std::rethrow_exception(generated.refusal);
    pipeline.programs.push_back(generated.program);
  }
}

void PassCompiler::applyRules(const VariantState& state, const CheckedStage& stage,
                              CompiledPipeline& pipeline, Diagnostics& diagnostics) const {
  const lower::Pragmas& pragmas = program_.pragmas;
  if (!pragmas.usesDxc(state.destination.target)) append(pipeline.findings, stage.fxcFindings);
  if (!stage.signature || !stage.usage) return;
  pipeline.usages.push_back(stage.usage.get());
  rules::checkStage({.signature = *stage.signature,
                     .usage = *stage.usage,
                     .destination = state.destination,
                     .level = frontEnd_.environment().level(state.keywords),
                     .usesDxc = pragmas.usesDxc(state.destination.target),
                     .surface = program_.generator ? program_.generator->origin() : Location()},
                    diagnostics);
}

void PassCompiler::compileGlsl(VariantState& state, CompiledPipeline& pipeline, Diagnostics& diagnostics) {
  std::vector<glslprogram::StageSource> stages;
  for (const auto& [stage, entryPoint] : program_.pragmas.entryPoints) {
    const VariantState::Tokens& tokens = frontEnd_.preprocess(state, stage);
    addFindings(pipeline.findings, workspace_.resolver(), tokens.diagnostics, tokens.output.inclusions);
    if (tokens.diagnostics.hasErrors()) return;
    stages.push_back({stage, &tokens.output, entryPoint.location});
  }
  const Target target = state.destination.target;
  std::vector<backend::Output> outputs =
      glslprogram::compile(stages, target, backendOptions(state.destination), diagnostics);
  for (size_t index = 0; index < outputs.size(); ++index) {
    pipeline.programs.push_back(distinctProgram(target, stages[index].stage, std::move(outputs[index])));
  }
}

PassCompiler::Generated PassCompiler::generate(VariantState& state, Stage stage, const ir::Linkage& linkage) {
  const Target target = state.destination.target;
  const std::unique_ptr<ir::Module> module = frontEnd_.takeModule(state, stage);
  try {
    return {distinctProgram(target, stage,
                            backend::generate(*module, target, linkage, backendOptions(state.destination)))};
  } catch (const UnsupportedByTarget&) {
    return {nullptr, std::current_exception()};
  }
}

backend::Options PassCompiler::backendOptions(target::Destination destination) const {
  const Options& options = workspace_.options();
  return {.glslVersion = options.glslVersion,
          .optimize = options.optimize,
          .validate = options.validate,
          .halfPrecision = destination.hasHalfPrecision(),
          .roundHalves = options.roundHalves,
          .browser =
              destination.has(&target::PlatformInfo::browser) && target::info(destination.target).embedded};
}

CompiledProgram* PassCompiler::distinctProgram(Target target, Stage stage, backend::Output output) {
  const std::string reflection = spool_ != nullptr ? manifest::reflectionText(output.reflection) : "";
  const std::tuple key(target, stage, hashOf(output.code), hashOf(reflection));
  CompiledProgram program{stage};
  const auto findEqual = [&]() -> CompiledProgram* {
    for (CompiledProgram& known : programs_[key]) {
      if (!keepOutput_ || known.output.reflection == output.reflection) return &known;
    }
    return nullptr;
  };

  std::unique_lock lock(mutex_);
  if (workspace_.options().validate && findEqual() == nullptr) {
    lock.unlock();
    Diagnostics diagnostics;
    const std::string faults = validate::findFaults(target, stage, output.code);
    if (!faults.empty())
      diagnostics.report(kInvalidOutput, {}, name(target), pragmaName(stage), trim(faults));
    addFindings(program.findings, workspace_.resolver(), diagnostics);
    lock.lock();
  }
  if (CompiledProgram* known = findEqual()) return known;
  if (spool_ != nullptr) {
    program.code = spool_->add(output.code);
    program.reflection = spool_->add(reflection);
  }
  if (keepOutput_ || spool_ != nullptr) parameterUses_.add(output.reflection);
  if (keepOutput_) program.output = std::move(output);
  return &programs_[key].emplace_back(std::move(program));
}

}  // namespace shaderlabc::driver
