#include "cli/command.h"

#include <fmt/format.h>

#include <array>
#include <system_error>
#include <tuple>

#include "base/numbers.h"
#include "base/text.h"
#include "os/process.h"

namespace shaderlabc::cli {
namespace {

template <typename Number>
Arguments::Apply storeNumber(Number& target) {
  return [&target](const std::string& text) {
    if (readWholeNumber(text, target)) return;
    throw std::invalid_argument(
        fmt::format("'{}' is not a {}number", text, std::is_integral_v<Number> ? "whole " : ""));
  };
}

}  // namespace

std::span<const CommandInfo> allCommands() {
  static constexpr std::array kCommands{
#define SHADERLABC_COMMAND(name, make, summary) CommandInfo{name, summary, make},
#include "cli/commands.def"
#undef SHADERLABC_COMMAND
  };
  return kCommands;
}

std::string Argument::valueText() const { return valueName.empty() ? join(choices, "|") : valueName; }

Argument& Arguments::flag(std::string names, bool& target, std::string help) {
  Argument& argument =
      option(std::move(names), "", [&target](const std::string&) { target = true; }, std::move(help));
  argument.count = Argument::Count::None;
  return argument;
}

Argument& Arguments::option(std::string names, std::string valueName, Apply apply, std::string help) {
  return arguments_.emplace_back(Argument{.names = std::move(names),
                                          .valueName = std::move(valueName),
                                          .help = std::move(help),
                                          .apply = std::move(apply)});
}

Argument& Arguments::option(std::string names, std::string valueName, std::string& target, std::string help) {
  const auto store = [&target](const std::string& text) { target = text; };
  return option(std::move(names), std::move(valueName), store, std::move(help));
}

Argument& Arguments::option(std::string names, std::string valueName, int& target, std::string help) {
  return option(std::move(names), std::move(valueName), storeNumber(target), std::move(help));
}

Argument& Arguments::option(std::string names, std::string valueName, float& target, std::string help) {
  return option(std::move(names), std::move(valueName), storeNumber(target), std::move(help));
}

Argument& Arguments::repeated(std::string names, std::string valueName, Apply apply, std::string help) {
  Argument& argument = option(std::move(names), std::move(valueName), std::move(apply), std::move(help));
  argument.count = Argument::Count::Many;
  return argument;
}

Argument& Arguments::repeated(std::string names, std::string valueName, std::vector<std::string>& target,
                              std::string help) {
  const auto append = [&target](const std::string& text) { target.push_back(text); };
  return repeated(std::move(names), std::move(valueName), append, std::move(help));
}

Argument& Arguments::positional(std::string name, std::string& target, std::string help) {
  Argument& argument = option(std::move(name), "", target, std::move(help));
  argument.required = true;
  return argument;
}

Argument& Arguments::positional(std::string name, std::vector<std::string>& target, std::string help) {
  Argument& argument = repeated(std::move(name), "", target, std::move(help));
  argument.required = true;
  return argument;
}

void print(std::string_view text) {
  if (const std::error_code error = os::writeStream(os::Stream::Output, text))
    throw std::system_error(error, "cannot write to standard output");
}

std::string formatFault(const std::exception& error) {
  return fmt::format("shaderlabc: error: {}\n", error.what());
}

void printError(std::string_view text) { std::ignore = os::writeStream(os::Stream::Error, text); }

}  // namespace shaderlabc::cli
