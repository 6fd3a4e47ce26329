#include <fmt/format.h>

#include "base/text.h"
#include "cli/shared_options.h"
#include "driver/front_end.h"
#include "driver/naming.h"
#include "driver/report/format_diagnostics.h"
#include "shaderlabc/names.h"

namespace shaderlabc::cli {
namespace {

class PreprocessCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", path_, "A .shader, .compute or .shadergraph file");
    const auto setTarget = [this](const std::string& text) {
      options_.targets = {*fromName<Target>(text)};
      options_.keepTargets = true;
    };
    arguments.option("--target", "", setTarget, "Whose platform macros to define")
        .choices.assign(kTargetNames.begin(), kTargetNames.end());
    arguments.option("--pass", "S-P", pass_, "Only this pass, such as 0-1");
    arguments.option("--stage", "", stage_, "Only this stage")
        .choices.assign(kAllStageNames.begin(), kAllStageNames.end());
    declareSharedOptions(arguments, options_);
  }

  ExitStatus run() override {
    if (options_.platforms.empty() && !options_.keepTargets) options_.targets = {Target::Hlsl};
    driver::Workspace workspace(options_, driver::findInputs({path_}));
    driver::LoadedShader loaded = workspace.load(path_);
    workspace.threads().run([&] {
      for (size_t outer = 0; outer < loaded.plain.subShaders.size(); ++outer) {
        for (size_t inner = 0; const lower::PlainPass& pass : loaded.plain.subShaders[outer].passes) {
          const bool wanted = pass.program && (pass_.empty() || pass_ == driver::passNumber(outer, inner));
          if (wanted) printPass(workspace, loaded, pass, driver::passLabel(outer, inner, pass.description));
          ++inner;
        }
      }
    });
    const std::vector<Diagnostic> diagnostics = workspace.resolve(loaded);
    printDiagnostics(diagnostics);
    if (loaded.file == nullptr) return ExitStatus::Fault;
    warnOfUnmetKeywords(workspace);
    if (driver::hasErrors(diagnostics)) return ExitStatus::Failure;
    if (!printed_) throw std::invalid_argument("the shader has no such program");
    return ExitStatus::Success;
  }

 private:
  void printPass(driver::Workspace& workspace, driver::LoadedShader& loaded, const lower::PlainPass& pass,
                 const std::string& label) {
    const lower::Program& program = *pass.program;
    const target::Destination destination = workspace.destinations().front();
    driver::FrontEnd frontEnd(workspace, workspace.contextOf(loaded), program);
    for (const lower::Keywords& keywords :
         lower::selectVariants(program.pragmas.keywordSets, workspace.variantRequest(loaded), pass.location,
                               loaded.diagnostics)) {
      driver::VariantState state{keywords, destination,
                                 program.textFor(keywords, destination, loaded.diagnostics)};
      for (const Stage stage : kAllStages) {
        if (!program.pragmas.entryPoints.contains(stage) || (!stage_.empty() && stage_ != name(stage)))
          continue;
        const driver::VariantState::Tokens& tokens = frontEnd.preprocess(state, stage);
        loaded.diagnostics.append(tokens.diagnostics);
        if (tokens.diagnostics.hasErrors()) continue;
        print(fmt::format("// Pass {}, {} stage, keywords: {}\n{}\n", driver::printable(label),
                          pragmaName(stage),
                          keywords.empty() ? "none" : join(driver::toStrings(keywords), " "),
                          preprocess::print(tokens.output.pieces.joined())));
        printed_ = true;
      }
    }
  }

  std::string path_;
  std::string pass_;
  std::string stage_;
  Options options_{.variants = VariantMode::Default};
  bool printed_ = false;
};

}  // namespace

std::unique_ptr<Command> makePreprocessCommand() { return std::make_unique<PreprocessCommand>(); }

}  // namespace shaderlabc::cli
