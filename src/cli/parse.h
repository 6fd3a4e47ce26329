// From the words of a command line to a command that is ready to run.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/command.h"

namespace shaderlabc::cli {

/// `words` leaves out the program's name. Returns null once it has answered --help or --version. Throws
/// std::invalid_argument for bad usage.
std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words);

/// For a command that keeps running, once a file of its options has changed.
template <typename Same>
std::unique_ptr<Same> parseAgain(const Same& command) {
  std::unique_ptr<Command> parsed = parseCommandLine(command.invocation->words());
  if (dynamic_cast<Same*>(parsed.get()) == nullptr)
    throw std::invalid_argument("the response file no longer asks for this command");
  return std::unique_ptr<Same>(static_cast<Same*>(parsed.release()));
}

}  // namespace shaderlabc::cli
