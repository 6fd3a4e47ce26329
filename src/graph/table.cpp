#include "graph/table.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/embedded_file.h"
#include "base/split.h"
#include "base/text.h"
#include "graph/diagnostics.h"

namespace shaderlabc::graph {

/// The build generates these.
std::span<const EmbeddedFile> nodeTables();
std::span<const EmbeddedFile> targetTables();

namespace {

using Sections = std::map<std::pair<std::string_view, std::string_view>, Section>;

std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text = trim(text.substr(word.size()));
  return word;
}

Condition parseCondition(std::string_view text) {
  using enum Condition::Test;
  const size_t sign = text.find_first_of("=!<>");
  const char first = text.at(sign);
  Condition condition{text.substr(0, sign), first == '='   ? Among
                                            : first == '!' ? NotAmong
                                            : first == '<' ? Below
                                                           : AtLeast};
  for (const std::string_view value : split(text.substr(sign), "=!<>,"))
    condition.values.push_back(integerIn(value));
  return condition;
}

Line parseLine(std::string_view text) {
  Line line;
  const size_t close = text.find(']');
  // Brackets without a comparison hold an attribute, such as [unroll].
  if (text.starts_with('[') && text.find_first_of("=<>") < close) {
    for (const std::string_view word : split(text.substr(1, close - 1), " "))
      line.conditions.push_back(parseCondition(word));
    text = trim(text.substr(close + 1));
  }
  line.text = text;
  return line;
}

void parseSections(std::string_view text, Sections& sections) {
  Section* section = nullptr;
  while (!text.empty()) {
    const std::string_view raw = takeLine(text);
    std::string_view line = trim(raw);
    if (line.empty() || raw.starts_with("//")) continue;
    if (!raw.starts_with(' ') || section == nullptr) {
      const std::string_view kind = takeWord(line);
      const std::string_view name = takeWord(line);
      section = &sections.try_emplace({kind, name}, Section{kind, name, line}).first->second;
    } else if (raw.starts_with("   ") && section->kind != "helper") {
      section->lines.back().text.append(" ").append(line);
    } else if (line.starts_with("defaults ")) {
      takeWord(line);
      for (const std::string_view pair : split(line, " "))
        section->defaults.set(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
    } else {
      section->lines.push_back(parseLine(line));
    }
  }
}

const Sections& allSections() {
  static const Sections sections = [] {
    Sections all;
    for (const auto tables : {nodeTables(), targetTables()}) {
      for (const EmbeddedFile& table : tables) parseSections(table.text, all);
    }
    return all;
  }();
  return sections;
}

std::string fillHole(std::string_view hole, const Facts& facts) {
  const size_t sign = hole.find_first_of("#&|:");
  const std::string_view key = hole.substr(0, sign);
  if (sign == std::string_view::npos) return floatLiteral(numberIn(facts.text(key)));
  const int value = facts.integer(key);
  if (hole[sign] == '#') return fmt::to_string(value);
  if (hole[sign] == '&') return (value & integerIn(hole.substr(sign + 1))) != 0 ? "1" : "0";
  std::string_view choices = hole.substr(sign);
  if (hole[sign] == ':') choices = findSection("choices", choices.substr(1))->lines.front().text;
  for (int index = 0; !choices.empty(); ++index) {
    const std::string_view choice = choices.substr(1, choices.find('|', 1) - 1);
    if (index == value) return std::string(choice);
    choices.remove_prefix(choice.size() + 1);
  }
  throw Fault(kBadNode, facts.location, facts.owner,
              fmt::format("has the unknown value {} for its setting {}", value, key));
}

}  // namespace

std::string_view Facts::text(std::string_view key) const {
  for (const Fields* layer : layers) {
    if (const std::string* value = layer->find(key)) return *value;
  }
  return {};
}

bool Line::holds(const Facts& facts) const {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    const int value = facts.integer(condition.key);
    switch (condition.test) {
      case Condition::Test::Among: return std::ranges::count(condition.values, value) > 0;
      case Condition::Test::NotAmong: return std::ranges::count(condition.values, value) == 0;
      case Condition::Test::Below: return value < condition.values.front();
      case Condition::Test::AtLeast: return value >= condition.values.front();
    }
    return false;
  });
}

std::string_view Line::verb() const { return std::string_view(text).substr(0, text.find(' ')); }

std::string_view Line::rest() const { return trim(std::string_view(text).substr(verb().size())); }

const Section* findSection(std::string_view kind, std::string_view name) {
  const auto found = allSections().find({kind, name});
  return found != allSections().end() ? &found->second : nullptr;
}

std::vector<const Section*> sectionsOf(std::string_view kind) {
  std::vector<const Section*> found;
  for (const auto& [key, section] : allSections()) {
    if (section.kind == kind) found.push_back(&section);
  }
  return found;
}

std::string substitute(std::string_view text, const Facts& facts) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '{' || at + 1 == text.size() || !isLetter(text[at + 1])) {
      result += text[at];
      continue;
    }
    const size_t close = text.find('}', at);
    result += fillHole(text.substr(at + 1, close - at - 1), facts);
    at = close;
  }
  return result;
}

std::string shortNumber(double value) {
  // Neither language has a literal for infinity.
  constexpr double kLargest = 3.402823e38;
  const double finite = std::isnan(value) ? 0 : std::clamp(value, -kLargest, kLargest);
  return fmt::format("{:.7g}", static_cast<double>(static_cast<float>(finite)));
}

std::string floatLiteral(double value) {
  const std::string text = shortNumber(value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace shaderlabc::graph
