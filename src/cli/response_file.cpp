#include "cli/response_file.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/limits.h"
#include "os/entries.h"
#include "os/files.h"

namespace shaderlabc::cli {
namespace {

std::vector<std::string> splitResponseWords(std::string_view text) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    const bool separates = quote == 0 && std::string_view(" \t\r\n").find(c) != std::string_view::npos;
    if (!separates && !inWord) words.emplace_back();
    inWord = !separates;
    // On Windows, backslashes stand in paths.
    if (c == '\\' && index + 1 < text.size() && !os::hasDrives()) {
      words.back() += text[++index];
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else if (!separates) {
      words.back() += c;
    }
  }
  return words;
}

void expandInto(std::vector<std::string>& out, const std::vector<std::string>& words, Invocation& invocation,
                int depth) {
  for (const std::string& word : words) {
    if (!word.starts_with('@')) {
      out.push_back(word);
      continue;
    }
    const std::string path = word.substr(1);
    if (depth == limits::kIncludeDepth)
      throw std::invalid_argument(fmt::format("the response file '{}' names itself", path));
    invocation.note(path);
    expandInto(out, splitResponseWords(optionsText(os::readFile(path), path)), invocation, depth + 1);
  }
}

}  // namespace

std::vector<std::string> expandResponseFiles(Invocation& invocation) {
  std::vector<std::string> expanded;
  expandInto(expanded, invocation.words(), invocation, 0);
  return expanded;
}

}  // namespace shaderlabc::cli
