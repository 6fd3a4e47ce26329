#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>

#include "cli/batch.h"
#include "cli/parse.h"
#include "driver/output/depfile.h"
#include "os/paths.h"
#include "os/process.h"

namespace shaderlabc::cli {
namespace {

using driver::Input;

class CompileCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.option("-o,--output", "DIR", output_, "The folder to write to").required = true;
    batch_.declare(arguments);
    arguments.flag("--check", compareOnly_, "Write nothing, and fail unless the output folder is up to date");
    arguments.flag("--keep-orphans", keepOrphans_,
                   "Keep the output of shaders that the input folders do not hold");
    arguments.option("--depfile", "FILE", depfile_, "Write the files that were read, for Make or Ninja");
    arguments.option("--depfile-target", "NAME", depfileTarget_,
                     "The depfile's target, in place of the manifests");
    arguments.flag("--watch", watch_, "Keep running, and compile each shader again when its files change");
  }

  ExitStatus run() override {
    const ExitStatus status = compileAll();
    if (watch_) watch();
    return status;
  }

 private:
  std::vector<Input> findInputs() const { return driver::withDistinctOutputs(batch_.findInputs()); }

  ExitStatus compileAll() {
    if (output_.empty()) throw std::invalid_argument("the output folder has no name");
    const std::vector<Input> inputs = findInputs();
    workspace_.emplace(batch_.options(), inputs);
    return compile(inputs, batch_.shardOf(inputs));
  }

  void compileChanged() {
    const std::vector<Input> inputs = findInputs();
    const bool inputsChanged = workspace_->setInputs(inputs);
    if (!workspace_->refresh() && !inputsChanged) return;
    std::vector<Input> changed = batch_.shardOf(inputs);
    std::erase_if(changed, [&](const Input& input) {
      return built_.contains(input.path) && workspace_->holds(built_.at(input.path));
    });
    if (inputsChanged) forgetAllBut(inputs);
    if (inputsChanged || !changed.empty()) compile(inputs, changed);
  }

  /// The output of a shader that has gone is removed, so it must be built anew if it comes back.
  void forgetAllBut(const std::vector<Input>& inputs) {
    std::map<std::string, project::Record> kept;
    for (const Input& input : inputs) kept.insert(built_.extract(input.path));
    built_ = std::move(kept);
  }

  ExitStatus compile(const std::vector<Input>& inputs, const std::vector<Input>& chosen) {
    const bool writesDepfile = !depfile_.empty() && !compareOnly_;
    if (writesDepfile) invocation->protect(driver::pathsOf(inputs), "--depfile", depfile_);
    const Batch::Handlers handlers{
        .onBuild = std::bind_front(&CompileCommand::deliver, this),
        .folderOf = [&](const Input& input) { return os::joinPath(output_, input.name); }};
    const ExitStatus status =
        batch_.run(*workspace_, inputs.size(), chosen, driver::BuildOutput::Spooled, handlers);
    if (writesDepfile) writeDepfile(inputs);
    return std::max(status, removeOrphans(inputs));
  }

  Batch::Outcome deliver(const Input& input, const driver::Build& build) {
    {
      const std::scoped_lock lock(mutex_);
      built_[input.path] = build.record;
    }
    return build.succeeded ? synchronise(input.name, build.files) : Batch::Outcome{};
  }

  Batch::Outcome synchronise(const std::string& name, const driver::OutputFiles& files) {
    const std::string folder = os::joinPath(output_, name);
    Batch::Outcome outcome;
    if (!compareOnly_) {
      if (!driver::updateOutput(folder, files, workspace_->threads()).empty() && files.pieces.empty())
        outcome.text = fmt::format("removed {}, whose shader is not among the inputs\n", folder);
      return outcome;
    }
    for (const auto& [kind, file] : driver::compareOutput(folder, files)) {
      constexpr std::array kKinds{"changed", "missing", "stale"};
      outcome.status = ExitStatus::Failure;
      outcome.text += fmt::format("{}: {}\n", kKinds[static_cast<size_t>(kind)], os::joinPath(folder, file));
    }
    return outcome;
  }

  /// The output folder mirrors the inputs only if they are all folders, and it is not the home of any of
  /// them.
  ExitStatus removeOrphans(const std::vector<Input>& inputs) {
    const auto isMirrored = [&](const std::string& path) {
      return os::isFolder(path) && !os::isWithin(path, output_);
    };
    ExitStatus status = ExitStatus::Success;
    if (keepOrphans_ || !std::ranges::all_of(batch_.paths(), isMirrored)) return status;
    std::set<std::string_view> names;
    for (const Input& input : inputs) names.insert(input.name);
    for (const std::string& name : driver::findOutputs(output_)) {
      if (names.contains(name)) continue;
      const Batch::Outcome outcome = synchronise(name, {});
      if (!compareOnly_ && !outcome.text.empty()) driver::removeEmptyFolders(output_, name);
      printError(outcome.text);
      status = std::max(status, outcome.status);
    }
    return status;
  }

  void writeDepfile(const std::vector<Input>& inputs) {
    std::set<std::string> targets;
    std::set<std::string> prerequisites(invocation->files().begin(), invocation->files().end());
    for (const Input& input : batch_.shardOf(inputs)) {
      const std::string manifest = os::joinPath(os::joinPath(output_, input.name), driver::kManifestName);
      targets.insert(depfileTarget_.empty() ? manifest : depfileTarget_);
      if (const auto built = built_.find(input.path); built != built_.end())
        std::ranges::copy(project::filesIn(built->second), std::inserter(prerequisites, prerequisites.end()));
    }
    invocation->protect(std::vector(prerequisites.begin(), prerequisites.end()), "--depfile", depfile_);
    os::writeFile(depfile_, driver::formatDepfile(targets, prerequisites));
  }

  [[noreturn]] void watch() {
    // Once a file of options has changed, a command that was parsed anew takes over.
    std::unique_ptr<CompileCommand> successor;
    CompileCommand* current = this;
    for (std::string lastFault;;) {
      os::sleep(std::chrono::milliseconds(200));
      try {
        if (current->invocation->isOutdated()) {
          std::unique_ptr<CompileCommand> next = parseAgain(*this);
          current->workspace_.reset();
          successor = std::move(next);
          current = successor.get();
        }
        if (current->workspace_) {
          current->compileChanged();
        } else {
          current->compileAll();
        }
        lastFault.clear();
      } catch (const std::exception& error) {
        // An editor may take a file away for a moment as it saves.
        if (std::exchange(lastFault, error.what()) != error.what()) printError(formatFault(error));
      }
    }
  }

  Batch batch_;
  std::string output_;
  std::string depfile_;
  std::string depfileTarget_;
  bool compareOnly_ = false;
  bool keepOrphans_ = false;
  bool watch_ = false;

  std::optional<driver::Workspace> workspace_;
  std::mutex mutex_;
  /// The record of each shader's last build, by its path.
  std::map<std::string, project::Record> built_;
};

}  // namespace

std::unique_ptr<Command> makeCompileCommand() { return std::make_unique<CompileCommand>(); }

}  // namespace shaderlabc::cli
