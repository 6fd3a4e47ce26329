// This process, and its standard streams.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace shaderlabc::os {

/// Sets signals and the allocator as a compiler wants them, and returns the arguments in UTF-8, without the
/// program's name. For `main` alone: a library must not do that.
std::vector<std::string> startProcess(int count, char** words);

/// The path by which to start the running program again.
std::string ownProgram();

enum class Stream : uint8_t { Output, Error };

/// Writes all of the bytes as they are. A console gets them as UTF-8.
std::error_code writeStream(Stream stream, std::string_view bytes);

/// One that takes the escape sequences for colour.
bool standardErrorIsTerminal();

/// The bytes that standard input has, after waiting for some if need be. Empty if none came within `limit`,
/// and nothing at its end.
std::optional<std::string> readInput(std::chrono::milliseconds limit);

void sleep(std::chrono::milliseconds time);

}  // namespace shaderlabc::os
