#include <optional>

#include "cli/diff_pictures.h"
#include "cli/input_kinds.h"
#include "cli/shared_options.h"
#include "diff/format.h"
#include "diff/side.h"
#include "os/files.h"
#include "os/paths.h"

namespace shaderlabc::cli {
namespace {

std::string pathOf(const diff::Side& side, const std::string& name) {
  return side.shaders().contains(name) ? side.shaders().at(name) : "";
}

std::string formatAsJson(std::span<const diff::ShaderDiff> diffs, bool /*allTargets*/) {
  return diff::formatJson(diffs);
}

class DiffCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("OLD", oldPath_,
                         "A .shader, .compute or .shadergraph file, a folder of them, or an output folder");
    arguments.positional("NEW", newPath_, "The same, after the change");
    arguments.choice("--format", format_,
                     {{"text", diff::formatText}, {"json", formatAsJson}, {"markdown", diff::formatMarkdown}},
                     "The form of standard output");
    arguments.flag("--all-targets", allTargets_,
                   "Show each target's code, even where it changes with another's");
    arguments.option("--report", "DIR", reportFolder_,
                     "Write report.md there, with pictures of each changed shader");
    declareKinds(arguments, kinds_);
    declareTargetOptions(arguments, options_);
    declareSharedOptions(arguments, options_);
  }

  ExitStatus run() override {
    diff::Side before(oldPath_, options_, kinds_);
    diff::Side after(newPath_, options_, kinds_);
    reportPassedOver({newPath_}, kinds_);
    std::vector<diff::ShaderDiff> diffs;
    std::optional<DiffPainter> painter;
    if (!reportFolder_.empty()) painter.emplace(options_, reportFolder_);
    for (const diff::Pairing& pairing : diff::pairShaders(before, after)) {
      std::optional<diff::ShaderDiff> diff = compare(before, after, pairing, painter ? &*painter : nullptr);
      if (!diff && pairing.isRename) diff = {pairing.title, diff::ShaderDiff::Status::Renamed};
      if (pairing.isRename) diff->oldName = pairing.oldName;
      if (diff) diffs.push_back(*std::move(diff));
    }
    if (const driver::Workspace* workspace = after.workspace()) warnOfUnmetKeywords(*workspace);
    if (!reportFolder_.empty())
      os::writeFile(os::joinPath(reportFolder_, "report.md"), diff::formatMarkdown(diffs, allTargets_));
    print(format_(diffs, allTargets_));
    return diffs.empty() ? ExitStatus::Success : ExitStatus::Failure;
  }

 private:
  static std::optional<diff::ShaderDiff> compare(diff::Side& before, diff::Side& after,
                                                 const diff::Pairing& pairing, DiffPainter* painter) {
    const diff::Side::Shader oldShader = before.load(pairing.oldName);
    const diff::Side::Shader newShader = after.load(pairing.newName);
    printDiagnostics(oldShader.errors);
    printDiagnostics(newShader.errors);
    std::optional<diff::ShaderDiff> diff = compareBuilds(pairing.title, oldShader, newShader);
    const bool bothCompile = oldShader.errors.empty() && newShader.errors.empty();
    if (diff && painter && bothCompile && !driver::isComputePath(pairing.title))
      painter->paint(pathOf(before, pairing.oldName), pathOf(after, pairing.newName), *diff);
    if (!oldShader.graph || !newShader.graph) return diff;
    const std::vector<diff::Change> changes = diff::compareGraphFiles(*oldShader.graph, *newShader.graph);
    if (changes.empty()) return diff;
    if (!diff) diff = {pairing.title};
    diff->changes.insert(diff->changes.begin(), changes.begin(), changes.end());
    return diff;
  }

  static std::optional<diff::ShaderDiff> compareBuilds(const std::string& title,
                                                       const diff::Side::Shader& before,
                                                       const diff::Side::Shader& after) {
    using enum diff::ShaderDiff::Status;
    if (!after.errors.empty()) return diff::ShaderDiff{title, Broken};
    if (!before.errors.empty()) return diff::ShaderDiff{title, after.compiled ? Mended : Removed};
    return diff::compare(title, before.compiled.get(), after.compiled.get());
  }

  std::string oldPath_;
  std::string newPath_;
  std::string reportFolder_;
  std::string (*format_)(std::span<const diff::ShaderDiff>, bool) = diff::formatText;
  bool allTargets_ = false;
  driver::Kinds kinds_;
  Options options_;
};

}  // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

}  // namespace shaderlabc::cli
