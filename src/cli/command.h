// What a subcommand is. It declares its options as data, so that only parse.cpp sees CLI11, and the help, the
// man page and shell completion all come from one description.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/invocation.h"

namespace shaderlabc::cli {

enum class ExitStatus {
  Success = 0,
  /// An error in a shader, or a difference found.
  Failure = 1,
  /// Bad usage, or a fault in files or devices.
  Fault = 2,
};

struct Argument {
  enum class Count { None, One, Many };

  /// "-o,--output" for an option, or "INPUT" for a positional argument.
  std::string names;
  /// Such as "DIR".
  std::string valueName;
  std::string help;
  Count count = Count::One;
  /// Takes each value in turn, and throws std::invalid_argument if it is bad.
  std::function<void(const std::string&)> apply;
  /// If not empty, the only values allowed.
  std::vector<std::string> choices;
  bool required = false;
  bool commaSeparated = false;

  bool isPositional() const { return !names.starts_with('-'); }
  std::string longName() const { return names.substr(names.find(',') + 1); }
  /// The name of the value, or else its choices.
  std::string valueText() const;
};

/// Binds arguments to variables, which keep their values if the argument is not given.
class Arguments {
 public:
  using Apply = std::function<void(const std::string&)>;

  Argument& flag(std::string names, bool& target, std::string help);
  Argument& option(std::string names, std::string valueName, Apply apply, std::string help);
  Argument& option(std::string names, std::string valueName, std::string& target, std::string help);
  Argument& option(std::string names, std::string valueName, int& target, std::string help);
  Argument& option(std::string names, std::string valueName, float& target, std::string help);
  /// An option that may be given many times, with one value each time.
  Argument& repeated(std::string names, std::string valueName, Apply apply, std::string help);
  Argument& repeated(std::string names, std::string valueName, std::vector<std::string>& target,
                     std::string help);
  /// Positional arguments are required.
  Argument& positional(std::string name, std::string& target, std::string help);
  Argument& positional(std::string name, std::vector<std::string>& target, std::string help);

  template <typename T>
  Argument& choice(std::string names, T& target, const std::vector<std::pair<std::string, T>>& values,
                   std::string help) {
    const auto apply = [&target, values](const std::string& given) {
      for (const auto& [name, value] : values) {
        if (name == given) target = value;
      }
    };
    Argument& argument = option(std::move(names), "", apply, std::move(help));
    for (const auto& value : values) argument.choices.push_back(value.first);
    return argument;
  }

  const std::deque<Argument>& all() const { return arguments_; }

 private:
  std::deque<Argument> arguments_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// An exception ends the program with its message and ExitStatus::Fault.
  virtual ExitStatus run() = 0;

  /// Set before `run`.
  std::unique_ptr<Invocation> invocation;
};

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

/// A new command, with the arguments that are bound to it.
struct DeclaredCommand {
  explicit DeclaredCommand(const CommandInfo& info) : command(info.make()) { command->declare(arguments); }

  std::unique_ptr<Command> command;
  Arguments arguments;
};

std::span<const CommandInfo> allCommands();

#ifdef SHADERLABC_HARNESS
inline constexpr bool kHasHarness = true;
#else
inline constexpr bool kHasHarness = false;
#endif

#define SHADERLABC_COMMAND(name, make, summary) std::unique_ptr<Command> make();
#include "cli/commands.def"
#undef SHADERLABC_COMMAND

/// Writes to standard output. Throws if that fails.
void print(std::string_view text);
/// Writes to standard error.
void printError(std::string_view text);
/// The line that reports bad usage, or a fault in files or devices.
std::string formatFault(const std::exception& error);

}  // namespace shaderlabc::cli
