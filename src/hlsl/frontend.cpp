#include "hlsl/frontend.h"

#include <algorithm>

#include "base/limits.h"
#include "hlsl/analyze/program.h"

namespace shaderlabc::hlsl {
namespace {

/// Reports about a value cover all of its expression. Others cover the token that they point at.
bool concernsValue(const Report& report) {
  static constexpr std::array kKinds{&kAmbiguousCall,   &kArgumentCount,  &kBadOperand,
                                     &kCannotConvert,   &kComponentCount, &kDivisionByZero,
                                     &kIndexOutOfRange, &kNoOverload,     &kNotAssignable,
                                     &kNotConstant,     &kTruncation,     &kVectorCondition};
  return std::ranges::count(kKinds, report.kind) != 0;
}

/// The three parts of the front end, set to work on one program.
struct Run {
  Run(const Outline& outline, const CheckOptions& options, PlainSamplers& samplers, Model* model)
      : reporter(reports, options.sources),
        syntax(outline, reporter),
        emitter(*module, reporter, samplers),
        analysis(syntax, emitter, options, model) {
    module->stage = options.stage;
    module->halfPrecision = options.halfPrecision;
  }

  template <typename Work>
  void perform(const Work& work) {
    try {
      work(analysis);
    } catch (const GaveUp&) {
      gaveUp = true;
    }
  }

  void passOnReports(Diagnostics& diagnostics) {
    std::vector<Location> values;
    for (const Report& report : reports.reports()) {
      if (concernsValue(report)) values.push_back(report.location);
    }
    std::ranges::sort(values);
    const std::vector<Extent> extents = values.empty() ? std::vector<Extent>() : syntax.extentsAt(values);
    for (Report& report : reports.takeReports()) {
      if (concernsValue(report))
        report.extent = extents[std::ranges::lower_bound(values, report.location) - values.begin()];
      diagnostics.add(std::move(report));
    }
  }

  std::unique_ptr<ir::Module> module = std::make_unique<ir::Module>();
  Diagnostics reports;
  Reporter reporter;
  SyntaxTree syntax;
  Emitter emitter;
  Analysis analysis;
  bool gaveUp = false;
};

/// `work` must report nothing before it has parsed all that it needs.
template <typename Work>
auto onPiecesOrWhole(const Outline& outline, const Work& work) {
  try {
    return work(outline);
  } catch (const NeedsWholeText&) {
    return work(outline.joined());
  }
}

/// Gives the module even after an error. See emit/plain_samplers.h for why it may take several rounds.
std::unique_ptr<ir::Module> checkUntilSettled(const Outline& outline, const CheckOptions& options,
                                              Model* model, Diagnostics& diagnostics) {
  PlainSamplers samplers;
  for (int round = 1;; ++round) {
    if (model != nullptr) *model = {};
    Run run(outline, options, samplers, model);
    run.perform(checkProgram);
    if (samplers.settle()) {
      if (round < limits::kNesting) continue;
      diagnostics.report(kTooDeep, options.entryLocation, "copies of a plain sampler are", limits::kNesting);
    }
    run.passOnReports(diagnostics);
    return std::move(run.module);
  }
}

}  // namespace

std::unique_ptr<ir::Module> check(const Outline& outline, const CheckOptions& options,
                                  Diagnostics& diagnostics) {
  const int errorsBefore = diagnostics.errorCount();
  std::unique_ptr<ir::Module> module = onPiecesOrWhole(
      outline, [&](const Outline& text) { return checkUntilSettled(text, options, nullptr, diagnostics); });
  return diagnostics.errorCount() == errorsBefore ? std::move(module) : nullptr;
}

Model analyze(const Outline& outline, const CheckOptions& options, Diagnostics& diagnostics) {
  Model model;
  std::unique_ptr<ir::Module> module = checkUntilSettled(outline.joined(), options, &model, diagnostics);
  model.module = std::move(module);
  return model;
}

Declarations describe(const Outline& outline, std::span<const Symbol> names, Diagnostics& diagnostics) {
  return onPiecesOrWhole(outline, [&](const Outline& text) -> Declarations {
    const CheckOptions options;
    PlainSamplers samplers;
    Run run(text, options, samplers, nullptr);
    Declarations declarations;
    run.perform([&](Analysis& analysis) { describeDeclarations(analysis, names, declarations); });
    run.passOnReports(diagnostics);
    if (run.gaveUp) return {};
    declarations.module = std::move(run.module);
    return declarations;
  });
}

}  // namespace shaderlabc::hlsl
