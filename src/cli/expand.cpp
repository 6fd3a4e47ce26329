#include "driver/expand.h"

#include "cli/command.h"
#include "cli/shared_options.h"

namespace shaderlabc::cli {
namespace {

class ExpandCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", path_, "A .shader or .shadergraph file");
    declareSharedOptions(arguments, options_);
  }

  ExitStatus run() override {
    const std::vector<driver::Input> inputs = driver::findInputs({path_});
    if (inputs.size() != 1 || driver::isComputePath(path_))
      throw std::invalid_argument("expand takes one .shader or .shadergraph file");
    driver::Workspace workspace(options_, inputs);
    driver::LoadedShader loaded = workspace.open(path_);
    const std::optional<std::string> text = driver::expandShader(workspace, loaded);
    const std::vector<Diagnostic> diagnostics = workspace.resolve(loaded);
    printDiagnostics(diagnostics);
    if (loaded.file == nullptr) return ExitStatus::Fault;
    if (!text || driver::hasErrors(diagnostics)) return ExitStatus::Failure;
    print(*text);
    return ExitStatus::Success;
  }

 private:
  std::string path_;
  Options options_;
};

}  // namespace

std::unique_ptr<Command> makeExpandCommand() { return std::make_unique<ExpandCommand>(); }

}  // namespace shaderlabc::cli
