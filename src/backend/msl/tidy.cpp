#include "backend/msl/tidy.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "base/hash.h"
#include "base/numbers.h"
#include "base/text.h"

namespace shaderlabc::msl {
namespace {

constexpr size_t kMetalWidth = 110;

/// A name, a number, or one other character.
std::string_view takeWord(std::string_view& text) {
  const bool isNumber = isDigit(text[0]);
  size_t length = 1;
  while (isNameCharacter(text[0]) && length < text.size() &&
         (isNameCharacter(text[length]) || (isNumber && text[length] == '.')))
    ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

bool isNamedById(std::string_view word) {
  return word.size() > 1 && word[0] == '_' && std::ranges::all_of(word.substr(1), isDigit);
}

/// Metal has no doubles, so a literal's digits beyond a float's say nothing.
std::string shortestSpelling(std::string_view number) {
  float value = 0;
  if (number.size() < 10 || number.find('.') == std::string_view::npos || !readWholeNumber(number, value))
    return std::string(number);
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// The length of the braces that `text` starts with, if they hold nothing but zeros of numeric types.
/// Otherwise 0.
size_t lengthOfZeros(std::string_view text) {
  const size_t whole = text.size();
  for (int depth = 0; !text.empty();) {
    const std::string_view word = takeWord(text);
    depth += int{word == "{"} - int{word == "}"};
    if (depth == 0) return whole - text.size();
    if (word == "spvUnsafeArray") text.remove_prefix(std::min(text.find('('), text.size()));
    const std::string_view stem = word.substr(0, word.find_last_not_of("x234") + 1);
    const bool isType = word == "spvUnsafeArray" || (isNameCharacter(word[0]) && text.starts_with('{')) ||
                        stem == "float" || stem == "half" || stem == "int" || stem == "uint" ||
                        stem == "bool";
    const bool isZero = word == "0" || word == "0u" || word == "0.0" || word == "false";
    if (!isType && !isZero && std::string_view("{}(), ").find(word) == std::string_view::npos) return 0;
  }
  return 0;
}

/// The space at which to break: the last that fits, of those within the fewest brackets. 0 if there is none.
size_t breakIn(std::string_view line, size_t room) {
  size_t best = 0;
  int bestCost = 0;
  int depth = 0;
  for (size_t at = 1; at + 2 < line.size() && (at <= room || best == 0); ++at) {
    depth += int{line[at] == '(' || line[at] == '[' || line[at] == '{'} -
             int{line[at] == ')' || line[at] == ']' || line[at] == '}'};
    const bool beforeOperator =
        line[at + 2] == ' ' && std::string_view("+-*/?:").find(line[at + 1]) != std::string_view::npos;
    if (line[at] != ' ' || !(line[at - 1] == ',' || beforeOperator) || at < room / 3) continue;
    const int cost = 2 * depth + int{beforeOperator};
    if (best == 0 || cost <= bestCost) std::tie(best, bestCost) = std::pair(at, cost);
  }
  return best;
}

void appendWrapped(std::string& text, std::string_view line) {
  const size_t indent = std::min(line.find_first_not_of(' '), line.size()) + 4;
  for (size_t room = kMetalWidth; line.size() > room && !line.starts_with('#') && indent < kMetalWidth / 2;) {
    const size_t at = breakIn(line, room);
    if (at == 0) break;
    text.append(line.substr(0, at)).append("\n").append(indent, ' ');
    line.remove_prefix(at + 1);
    room = kMetalWidth - indent;
  }
  text.append(line).append("\n");
}

class Tidier {
 public:
  explicit Tidier(std::string_view code) : code_(code) {
    while (!code.empty()) {
      const std::string_view word = takeWord(code);
      if (isNamedById(word) || word.starts_with(kPrefix)) ++mentions_[word];
    }
  }

  std::string run() {
    std::string text;
    for (std::string_view rest = code_; !rest.empty();) {
      const std::string_view line = takeLine(rest);
      if (line == "}") localNames_.clear();
      if (!isUnusedConstant(line) && !(line.empty() && text.ends_with("\n\n")))
        appendWrapped(text, respelt(line));
    }
    return text;
  }

 private:
  static constexpr std::string_view kPrefix = "tmp_";

  bool isUnusedConstant(std::string_view line) const {
    const size_t equals = line.find(" = ");
    if (!line.starts_with("constant ") || equals == std::string_view::npos) return false;
    const size_t start = line.rfind(' ', equals - 1) + 1;
    const auto found = mentions_.find(line.substr(start, equals - start));
    return found != mentions_.end() && found->second == 1;
  }

  std::string respelt(std::string_view line) {
    std::string text;
    for (std::string_view rest = line; !rest.empty();) {
      const std::string_view word = takeWord(rest);
      if (isNamedById(word) && !names_.contains(word)) names_[word] = nameFor(line);
      if (isNamedById(word)) {
        text += names_[word];
      } else if (isDigit(word[0])) {
        text += shortestSpelling(word);
      } else {
        text += word;
      }
      if (const size_t zeros = isNameCharacter(word[0]) && rest.starts_with("{ ") ? lengthOfZeros(rest) : 0;
          zeros > 0) {
        text += "{}";
        rest.remove_prefix(zeros);
      }
    }
    return text;
  }

  /// From the line that first mentions it, so that an edit elsewhere leaves it alone.
  std::string nameFor(std::string_view line) {
    const bool isGlobal = !line.starts_with(' ');
    std::string shape;
    for (line = trim(line); !line.empty();) {
      const std::string_view word = takeWord(line);
      if (!isNamedById(word)) shape += word;
    }
    const std::string stem =
        fmt::format("{}{}{}", kPrefix, isGlobal ? "g" : "", hashOf(shape).hex().substr(0, 3));
    std::string name;
    do {
      const int earlier = (isGlobal ? globalNames_ : localNames_)[stem]++;
      name = earlier == 0 ? stem : fmt::format("{}_{}", stem, earlier);
    } while (mentions_.contains(name));
    return name;
  }

  std::string_view code_;
  std::unordered_map<std::string_view, int> mentions_;
  std::unordered_map<std::string_view, std::string> names_;
  /// How often each stem has been given.
  std::unordered_map<std::string, int> globalNames_;
  std::unordered_map<std::string, int> localNames_;
};

}  // namespace

std::string tidy(std::string_view code) { return Tidier(code).run(); }

}  // namespace shaderlabc::msl
