#include "driver/front_end.h"

#include <algorithm>

#include "hlsl/frontend.h"
#include "hlsl/reporter.h"
#include "ir/rewrite/normalize.h"
#include "ir/rewrite/remove_dead_code.h"
#include "preprocess/diagnostics.h"
#include "rules/rules.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::driver {
namespace {

std::vector<uint32_t> offsetsOf(std::span<const SourceRange> text) {
  std::vector<uint32_t> offsets;
  for (const SourceRange range : text) offsets.insert(offsets.end(), {range.begin, range.end});
  return offsets;
}

const hlsl::Outline& outlineOf(VariantState::Tokens& tokens) {
  return tokens.outline ? *tokens.outline : tokens.outline.emplace(tokens.output.pieces);
}

/// Moves the front end's own refusals to `refusals`, and drops a warning that one of those repeats.
Diagnostics withoutRefusals(Diagnostics all, Diagnostics& refusals) {
  Diagnostics rest;
  for (Report& report : all.takeReports()) {
    const auto repeats = [&](const Report& other) { return other.location == report.location; };
    if (report.kind->level == DiagnosticLevel::Refusal) {
      refusals.add(std::move(report));
    } else if (report.kind != &hlsl::kNoDerivatives || std::ranges::none_of(refusals.reports(), repeats)) {
      rest.add(std::move(report));
    }
  }
  return rest;
}

}  // namespace

FrontEnd::FrontEnd(const Workspace& workspace, const lower::Context& context, const lower::Program& program,
                   std::span<const Property> properties)
    : workspace_(workspace),
      context_(context),
      program_(program),
      properties_(properties),
      environment_(program, context.platform),
      staticKeywords_(lower::staticKeywords(program.pragmas.keywordSets)),
      dynamicKeywords_(lower::dynamicKeywords(program.pragmas.keywordSets)) {}

const CheckedStage& FrontEnd::check(VariantState& state, Stage stage) {
  const TextKey text{stage, state.destination.hasHalfPrecision(), offsetsOf(state.text)};
  const auto definitions = environment_.definitions(state.keywords, state.destination, stage);
  {
    const std::scoped_lock lock(mutex_);
    if (const std::optional<uint32_t> known = byDefinitions_[text].find(definitions)) return stages_[*known];
    if (overrun_ != nullptr) return *overrun_;
  }
  VariantState::Tokens& tokens = preprocess(state, stage);
  CheckedStage checked = tokens.diagnostics.hasErrors() ? CheckedStage{} : checkTokens(state, stage, tokens);
  FindingsList findings;
  addFindings(findings, workspace_.resolver(), tokens.diagnostics, tokens.output.inclusions);
  checked.findings.insert(checked.findings.begin(), findings.begin(), findings.end());

  const std::scoped_lock lock(mutex_);
  byDefinitions_[text].add(definitions, tokens.output.consulted, stages_.size());
  stages_.push_back(std::move(checked));
  if (tokens.diagnostics.contains(preprocess::kExpansionLimit.name)) overrun_ = &stages_.back();
  return stages_.back();
}

VariantState::Tokens& FrontEnd::preprocess(VariantState& state, Stage stage) {
  auto definitions = environment_.definitions(state.keywords, state.destination, stage);
  for (VariantState::Tokens& earlier : state.tokens) {
    const auto agrees = [&](uint32_t index) { return earlier.definitions[index] == definitions[index]; };
    if (std::ranges::all_of(earlier.output.consulted, agrees)) return earlier;
  }
  VariantState::Tokens& tokens = state.tokens.emplace_back();
  tokens.definitions = std::move(definitions);
  const preprocess::Input input{state.text, program_.shader, tokens.definitions,
                                program_.language == shaderlab::Language::Glsl};
  tokens.output = preprocess::run(context_.files, input, tokens.diagnostics);
  return tokens;
}

CheckedStage FrontEnd::checkTokens(VariantState& state, Stage stage, VariantState::Tokens& tokens) {
  // One stage is enough to check the functions that none reaches, and the last reaches most of them anyway.
  const bool checkUnreached = stage == program_.pragmas.entryPoints.rbegin()->first;
  const hlsl::Outline& outline = outlineOf(tokens);
  const CodeKey key{stage, outline.reachedFrom(program_.pragmas.entryPoints.at(stage).name),
                    checkUnreached ? outline.userCode() : hlsl::Fingerprint{},
                    state.destination.hasHalfPrecision()};
  bool checkedHere = false;
  const auto checkHere = [&] {
    checkedHere = true;
    CheckedStage checked{key.reached};
    Diagnostics diagnostics;
    Verdict verdict;
    std::unique_ptr<ir::Module> module =
        buildModule(tokens, stage, checkUnreached, key.halfPrecision, diagnostics,
                    workspace_.appliesRules() ? &verdict : nullptr);
    if (auto signature = module ? ir::describeInterface(*module, diagnostics) : std::nullopt) {
      if (workspace_.options().optimize && stage == Stage::Fragment)
        ir::markUnreadInputs(*module, *signature);
      checked.signature = std::make_shared<const ir::StageSignature>(std::move(*signature));
      properties_.check(*module, diagnostics);
      state.modules[stage] = std::move(module);
    }
    if (workspace_.appliesRules()) diagnostics = withoutRefusals(std::move(diagnostics), verdict.diagnostics);
    addFindings(checked.findings, workspace_.resolver(), diagnostics, tokens.output.inclusions);
    addFindings(checked.fxcFindings, workspace_.resolver(), verdict.diagnostics, tokens.output.inclusions);
    checked.usage = std::move(verdict.usage);
    return checked;
  };
  const CheckedStage& shared = byCode_.get(key, checkHere);
  // Equal code may stand in two places, and an error must point at its own.
  return shared.signature || checkedHere ? shared : checkHere();
}

std::unique_ptr<ir::Module> FrontEnd::takeModule(VariantState& state, Stage stage) {
  if (auto kept = state.modules.extract(stage)) return std::move(kept.mapped());
  Diagnostics diagnostics;
  std::unique_ptr<ir::Module> module =
      buildModule(preprocess(state, stage), stage, false, state.destination.hasHalfPrecision(), diagnostics);
  if (!module) throw InternalError("code that passed its check fails it the second time");
  return module;
}

std::unique_ptr<ir::Module> FrontEnd::buildModule(VariantState::Tokens& tokens, Stage stage,
                                                  bool checkUnreached, bool halfPrecision,
                                                  Diagnostics& diagnostics, Verdict* verdict) const {
  const lower::EntryPoint& entry = program_.pragmas.entryPoints.at(stage);
  // A keyword that is on is a macro, so its name never reaches the checker.
  hlsl::CheckOptions options{.stage = stage,
                             .entry = entry.name,
                             .entryLocation = entry.location,
                             .checkUnreached = checkUnreached,
                             .halfPrecision = halfPrecision,
                             .disabledKeywords = staticKeywords_,
                             .dynamicKeywords = dynamicKeywords_,
                             .waves = !program_.pragmas.dxcTargets.empty(),
                             .headerDeclaring = unitylib::headerDeclaring,
                             .sources = &context_.files.sources()};
  if (verdict != nullptr) {
    options.inspect = [verdict](const ir::Module& checked) {
      verdict->diagnostics = {};
      verdict->usage = std::make_shared<const rules::Usage>(rules::checkCode(checked, verdict->diagnostics));
    };
  }
  std::unique_ptr<ir::Module> module = hlsl::check(outlineOf(tokens), options, diagnostics);
  if (module && !ir::normalize(*module, diagnostics, workspace_.options().validate)) return nullptr;
  return module;
}

}  // namespace shaderlabc::driver
