// The man page, shell completion and the list of diagnostics, all made from what the program itself declares.
#include <fmt/format.h>

#include <algorithm>

#include "base/enums.h"
#include "base/split.h"
#include "base/text.h"
#include "cli/command.h"
#include "driver/diagnostics.h"
#include "shaderlabc/compiler.h"
#include "target/engine_values.h"

namespace shaderlabc::cli {
namespace {

std::string replaceAll(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

/// "-o,--output" gives "-o" and "--output" with `separator` between.
std::string spellings(const Argument& argument, std::string_view separator) {
  return replaceAll(argument.names, ',', separator);
}

std::string roff(std::string_view text) { return replaceAll(replaceAll(text, '\\', "\\e"), '-', "\\-"); }

std::string manPage() {
  std::string text = fmt::format(R"(.TH SHADERLABC 1 "" "shaderlabc {}" "User Commands"
.SH NAME
shaderlabc \- compile Unity ShaderLab to GLSL, HLSL, SPIR\-V and Metal
.SH SYNOPSIS
.B shaderlabc
.I COMMAND
.RI [ OPTION ]...
.IR ARGUMENT ...
.SH DESCRIPTION
.B shaderlabc
compiles .shader files without Unity.
.BI @ FILE
stands for the words in that file.
Options are also read from
.I shaderlabc.toml
in the working folder, or from the file that
.B \-\-config
names.
.SH COMMANDS
)",
                                 version());
  for (const CommandInfo& info : allCommands()) {
    text += fmt::format(".SS {}\n{}.\n", info.name, roff(info.summary));
    for (const DeclaredCommand declared(info); const Argument& argument : declared.arguments.all()) {
      text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n\\&{}\n", roff(spellings(argument, ", ")),
                          roff(argument.valueText()), roff(argument.help));
    }
  }
  return text + R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
An error in a shader, or a difference found.
.TP
.B 2
Bad usage, or a fault in files or devices.
)";
}

std::string bashCompletion() {
  std::string commands;
  std::string values;
  std::string options;
  for (const CommandInfo& info : allCommands()) {
    commands += fmt::format("{} ", info.name);
    std::string names;
    for (const DeclaredCommand declared(info); const Argument& argument : declared.arguments.all()) {
      if (!argument.isPositional()) names += spellings(argument, " ") + ' ';
      if (argument.choices.empty()) continue;
      values += fmt::format("    '{} '{}) words='{}' ;;\n", info.name,
                            argument.isPositional() ? "*" : argument.names, join(argument.choices, " "));
    }
    options += fmt::format("    '{} '-*) words='{}--config --help' ;;\n", info.name, names);
  }
  return fmt::format(R"(_shaderlabc() {{
  local words=''
  case "${{COMP_WORDS[1]}} $3" in
{}  esac
  case "${{COMP_WORDS[1]}} $2" in
{}  esac
  ((COMP_CWORD == 1)) && words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _shaderlabc shaderlabc
)",
                     values, options, commands);
}

std::string zshCompletion() {
  const auto quoted = [](std::string_view text) {
    return replaceAll(replaceAll(replaceAll(text, '\'', "'\\''"), ']', "\\]"), ':', "\\:");
  };
  std::string commands;
  std::string cases;
  for (const CommandInfo& info : allCommands()) {
    commands += fmt::format("    '{}:{}'\n", info.name, quoted(info.summary));
    cases +=
        fmt::format("  {}) _arguments '--config[Read options from a TOML file]:value:_files'", info.name);
    for (const DeclaredCommand declared(info); const Argument& argument : declared.arguments.all()) {
      const std::string action =
          argument.choices.empty() ? "_files" : fmt::format("({})", join(argument.choices, " "));
      if (argument.isPositional()) {
        cases += fmt::format(" \\\n    '{}:{}:{}'", argument.count == Argument::Count::Many ? "*" : "",
                             argument.names, action);
        continue;
      }
      const std::string value = argument.count == Argument::Count::None ? "" : ":value:" + action;
      for (const std::string_view name : split(argument.names, ","))
        cases += fmt::format(" \\\n    '*{}[{}]{}'", name, quoted(argument.help), value);
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef shaderlabc
if ((CURRENT == 2)); then
  local -a commands=(
{}  )
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     commands, cases);
}

std::string diagnosticsTable() {
  std::vector<std::string> rows;
  for (const DiagnosticKind& kind : driver::allDiagnosticKinds()) {
    const char* level = choose(kind.level, "error", "warning", "warning, off by default",
                               "warning, with `--platform`", "error, with `--platform`");
    const std::string message = replaceAll(driver::patternOf(kind), '|', "\\|");
    rows.push_back(fmt::format("| `{}` | {} | {} |\n", kind.name, level, message));
  }
  std::ranges::sort(rows);
  return "| Name | Kind | Message |\n|---|---|---|\n" + join(rows, "");
}

std::string engineValuesTables() {
  std::string text;
  std::string_view topic;
  for (const target::EngineValue& value : target::engineValues()) {
    if (std::exchange(topic, value.topic) != value.topic)
      text += fmt::format("\n## {}\n\n| Name | Meaning | Neutral |\n|---|---|---|\n", topic);
    const auto [x, y, z, w] = value.neutral.vector;
    const std::string numbers =
        x == y && y == z && z == w ? fmt::format("{}", x) : fmt::format("{}, {}, {}, {}", x, y, z, w);
    text += fmt::format("| `{}` | {} | {} |\n", join(split(value.names, " "), "`, `"), value.meaning,
                        choose<target::Neutral::Kind, std::string_view>(value.neutral.kind, numbers,
                                                                        "identity", value.neutral.texture));
  }
  return text;
}

class ManualCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments
        .choice("WHAT", write_,
                {{"man", manPage},
                 {"bash", bashCompletion},
                 {"zsh", zshCompletion},
                 {"diagnostics", diagnosticsTable},
                 {"engine-values", engineValuesTables}},
                "What to print")
        .required = true;
  }

  ExitStatus run() override {
    print(write_());
    return ExitStatus::Success;
  }

 private:
  std::string (*write_)() = nullptr;
};

}  // namespace

std::unique_ptr<Command> makeManualCommand() { return std::make_unique<ManualCommand>(); }

}  // namespace shaderlabc::cli
