#include "cli/parse.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <deque>
#include <map>

#include "base/text.h"
#include "cli/config_file.h"
#include "cli/response_file.h"
#include "os/files.h"
#include "shaderlabc/compiler.h"

namespace shaderlabc::cli {
namespace {

constexpr const char* kConfigFile = "shaderlabc.toml";

/// From the long name of each option that the configuration file sets to "file:line: ".
using Places = std::map<std::string, std::string>;

bool isLeftOut(std::string_view command) {
  return !kHasHarness && (command == "render" || command == "verify");
}

void checkSetting(const Setting& setting, const std::string& place) {
  if (isLeftOut(setting.section)) return;
  if (!setting.section.empty() && std::ranges::count(allCommands(), setting.section, &CommandInfo::name) == 0)
    throw std::invalid_argument(fmt::format("{}unknown section '{}'", place, setting.section));
  const auto takesIt = [&setting](const CommandInfo& info) {
    return std::ranges::count(DeclaredCommand(info).arguments.all(), "--" + setting.key,
                              &Argument::longName) > 0;
  };
  if (std::ranges::any_of(allCommands(), takesIt)) return;
  if (kHasHarness) throw std::invalid_argument(fmt::format("{}unknown key '{}'", place, setting.key));
  printError(
      fmt::format("{}warning: unknown key '{}', unless it is for render or verify\n", place, setting.key));
}

bool isTruthValue(const std::vector<std::string>& values) {
  bool on = false;
  return values.size() == 1 && (values[0].empty() || CLI::detail::lexical_cast(values[0], on));
}

/// One file serves every subcommand. Each takes its own section, and the top-level keys that it knows.
/// CLI11 would open it by itself, but not through src/os.
class ConfiguredApp : public CLI::App {
 public:
  ConfiguredApp(const CommandInfo& command, Invocation& invocation)
      : App(std::string(command.summary), fmt::format("shaderlabc {}", command.name)),
        command_(command.name),
        invocation_(invocation) {
    // As the first option, it is applied before the others.
    const CLI::callback_t read = [this](const CLI::results_t& paths) {
      const bool isGiven = std::ranges::count(parse_order(), get_option("--config")) > 0;
      const std::string path = isGiven ? paths.back() : kConfigFile;
      // If there is none yet, one may come.
      if (!path.empty()) invocation_.note(path);
      if (isGiven ? !path.empty() : os::statusOf(path).kind == os::EntryKind::File)
        _parse_config(readItems(path));
      return true;
    };
    add_option("--config", read, "Read options from a TOML file")
        ->type_name("FILE")
        ->take_last()
        ->force_callback();
  }

  const Places& places() const { return places_; }

 private:
  std::vector<CLI::ConfigItem> readItems(const std::string& path) {
    const std::string bytes = os::readFile(path);
    // The first value for a key counts, and a section must win.
    std::deque<Setting> settings;
    for (Setting& setting : readSettings(optionsText(bytes, path), path)) {
      checkSetting(setting, placeOf(setting, path));
      if (setting.section == command_) settings.push_front(setting);
      if (setting.section.empty()) settings.push_back(setting);
    }
    std::vector<CLI::ConfigItem> items;
    for (const Setting& setting : settings) {
      const CLI::Option* option = get_option_no_throw("--" + setting.key);
      if (option == nullptr || !option->empty() || setting.values.empty()) continue;
      if (!places_.try_emplace("--" + setting.key, placeOf(setting, path)).second) continue;
      if (option->get_expected_min() == 0 && !isTruthValue(setting.values))
        throw std::invalid_argument(
            fmt::format("{}'{}' is true or false", placeOf(setting, path), setting.key));
      items.push_back({{}, setting.key, setting.values});
    }
    return items;
  }

  static std::string placeOf(const Setting& setting, const std::string& path) {
    return fmt::format("{}:{}: ", path, setting.line);
  }

  std::string_view command_;
  Invocation& invocation_;
  Places places_;
};

void applyValue(const Argument& argument, const std::string& value, const Places& places) {
  std::string name = argument.longName();
  if (const auto place = places.find(name); place != places.end()) name = place->second + name.substr(2);
  if (!argument.choices.empty() && std::ranges::count(argument.choices, value) == 0) {
    throw CLI::ValidationError(name, fmt::format("'{}' is none of {}", value, join(argument.choices, ", ")));
  }
  try {
    argument.apply(value);
  } catch (const std::invalid_argument& error) {
    throw CLI::ValidationError(name, error.what());
  }
}

void addArgument(CLI::App& app, const Argument& argument, const Places& places) {
  if (argument.count == Argument::Count::None) {
    app.add_flag_callback(argument.names, [&argument] { argument.apply({}); }, argument.help);
    return;
  }
  const CLI::callback_t applyAll = [&argument, &places](const CLI::results_t& values) {
    for (const std::string& value : values) applyValue(argument, value, places);
    return true;
  };
  CLI::Option* option = app.add_option(argument.names, applyAll, argument.help)->required(argument.required);
  option->type_name(argument.valueText());
  if (argument.commaSeparated) option->delimiter(',');
  if (argument.count == Argument::Count::One) {
    option->take_last();
  } else if (argument.isPositional()) {
    option->expected(1, -1)->allow_extra_args();
  } else {
    option->take_all();
  }
}

/// False if the user asked for help or the version.
bool parseInto(CLI::App& app, std::vector<std::string> words) {
  // On Windows, CLI11 would take a path that starts with a slash for an option.
  app.allow_windows_style_options(false);
  std::ranges::reverse(words);
  try {
    app.parse(words);
    return true;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{}\nsee '{} --help'", error.what(), app.get_name()));
  }
  return false;
}

void answerWithoutCommand(const std::vector<std::string>& words) {
  CLI::App app("Compiles Unity ShaderLab to GLSL, HLSL, SPIR-V and Metal.", "shaderlabc");
  app.set_version_flag("--version", fmt::format("shaderlabc {}", version()));
  std::vector<std::string_view> names;
  for (const CommandInfo& command : allCommands()) {
    app.add_subcommand(std::string(command.name), std::string(command.summary));
    names.push_back(command.name);
  }
  if (words.empty()) throw std::invalid_argument("no subcommand given\n\n" + app.help());
  if (words.front().starts_with('-') && !parseInto(app, words)) return;
  if (isLeftOut(words.front()))
    throw std::invalid_argument(fmt::format("'{}' needs a GPU, and this build cannot draw", words.front()));
  const std::string_view meant = closestSpelling(words.front(), names);
  throw std::invalid_argument(
      fmt::format("'{}' is not a subcommand; {}", words.front(),
                  meant.empty() ? "see 'shaderlabc --help'" : fmt::format("did you mean '{}'?", meant)));
}

}  // namespace

std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words) {
  const std::span<const CommandInfo> commands = allCommands();
  auto invocation = std::make_unique<Invocation>(std::move(words));
  words = expandResponseFiles(*invocation);
  const auto info =
      words.empty() ? commands.end() : std::ranges::find(commands, words.front(), &CommandInfo::name);
  if (info == commands.end()) {
    answerWithoutCommand(words);
    return nullptr;
  }

  // Only the chosen command's options are built, which keeps start-up short.
  auto [command, arguments] = DeclaredCommand(*info);
  ConfiguredApp app(*info, *invocation);
  for (const Argument& argument : arguments.all()) addArgument(app, argument, app.places());
  if (!parseInto(app, {words.begin() + 1, words.end()})) return nullptr;
  command->invocation = std::move(invocation);
  return std::move(command);
}

}  // namespace shaderlabc::cli
