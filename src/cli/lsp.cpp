#include "cli/command.h"
#include "cli/parse.h"
#include "cli/shared_options.h"
#include "lsp/server.h"
#include "os/process.h"

namespace shaderlabc::cli {
namespace {

class LspCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    declareTargetOptions(arguments, options_);
    declareSharedOptions(arguments, options_, Platforms::Several);
    arguments.flag("--stdio", stdio_, "Has no effect; some editors pass it");
  }

  ExitStatus run() override {
    const auto write = [](std::string_view bytes) { return !os::writeStream(os::Stream::Output, bytes); };
    const bool endedWell = lsp::serve({.streams = {os::readInput, write},
                                       .options = options_,
                                       .optionFiles = invocation->files(),
                                       .changedOptions = [this] { return changedOptions(); }});
    return endedWell ? ExitStatus::Success : ExitStatus::Failure;
  }

 private:
  std::optional<Options> changedOptions() {
    if (!invocation->isOutdated()) return std::nullopt;
    const std::unique_ptr<LspCommand> next = parseAgain(*this);
    invocation = std::move(next->invocation);
    return next->options_;
  }

  Options options_;
  bool stdio_ = false;
};

}  // namespace

std::unique_ptr<Command> makeLspCommand() { return std::make_unique<LspCommand>(); }

}  // namespace shaderlabc::cli
