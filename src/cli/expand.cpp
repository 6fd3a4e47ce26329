#include "lower/surface/expand.h"

#include "cli/command.h"
#include "cli/shared_options.h"
#include "driver/workspace/graphs.h"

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
    const std::optional<std::string> text = loaded.file != nullptr ? expand(workspace, loaded) : std::nullopt;
    const std::vector<Diagnostic> diagnostics = workspace.resolve(loaded);
    printDiagnostics(diagnostics);
    if (loaded.file == nullptr) return ExitStatus::Fault;
    if (!text || driver::hasErrors(diagnostics)) return ExitStatus::Failure;
    print(*text);
    return ExitStatus::Success;
  }

 private:
  static std::optional<std::string> expand(driver::Workspace& workspace, driver::LoadedShader& loaded) {
    // A graph's text is printed unread, since that is where its errors point.
    if (driver::isGraphPath(loaded.path)) {
      const SourceFile* generated = nullptr;
      workspace.threads().run([&] { generated = driver::lowerGraph(loaded); });
      return generated != nullptr ? std::optional(std::string(generated->text())) : std::nullopt;
    }
    workspace.parseAndLower(loaded);
    if (!loaded.shader || loaded.diagnostics.hasErrors()) return std::nullopt;
    return lower::surface::expand(*loaded.shader, loaded.plain, workspace.contextOf(loaded),
                                  loaded.diagnostics);
  }

  std::string path_;
  Options options_;
};

}  // namespace

std::unique_ptr<Command> makeExpandCommand() { return std::make_unique<ExpandCommand>(); }

}  // namespace shaderlabc::cli
