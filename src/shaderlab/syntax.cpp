#include "shaderlab/syntax.h"

#include <algorithm>
#include <charconv>

#include "base/advice.h"
#include "base/numbers.h"
#include "base/text.h"
#include "shaderlab/diagnostics.h"

namespace shaderlabc::shaderlab {

std::string Word::inner() const {
  const std::string_view inside = text.substr(1, text.size() - 2);
  if (isProperty()) return std::string(trim(inside));
  // A string that spans lines is the same whatever the file's line ends.
  std::string result;
  for (size_t index = 0; index < inside.size(); ++index) {
    if (!inside.substr(index).starts_with("\r\n")) result += inside[index] == '\r' ? '\n' : inside[index];
  }
  return result;
}

bool isWhole(const antlr4::ParserRuleContext* rule) {
  return rule->exception == nullptr &&
         std::ranges::all_of(rule->children, [](antlr4::tree::ParseTree* child) {
           const auto* inner = dynamic_cast<antlr4::ParserRuleContext*>(child);
           return inner == nullptr || isWhole(inner);
         });
}

Word Syntax::between(const antlr4::Token* first, const antlr4::Token* last) const {
  const size_t begin = first->getStartIndex();
  return {file.text().substr(begin, last->getStopIndex() + 1 - begin), file.locationAt(begin)};
}

std::optional<size_t> Syntax::choose(Word word, std::span<const char* const> names, std::string_view what) {
  for (size_t index = 0; index < names.size(); ++index) {
    if (equalsIgnoringCase(word.text, names[index])) return index;
  }
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  Report& report = diagnostics.report(kBadValue, word.location, word.text, what);
  if (!suggestSpelling(report, word.text, candidates))
    report.note({}, "expected one of " + join(candidates, ", "));
  return std::nullopt;
}

float Syntax::number(Word word) {
  const bool negative = word.text.starts_with('-');
  const std::string_view digits = trim(word.text.substr(negative || word.text.starts_with('+') ? 1 : 0));
  double value = 0;
  const char* end = readNumber(digits, value).ptr;
  if (isLetter(digits[0]) || digits.data() + digits.size() - end > (toLower(digits.back()) == 'f' ? 1 : 0)) {
    diagnostics.report(kBadValue, word.location, word.text, "a number");
    return 0;
  }
  const auto magnitude = static_cast<float>(std::min<double>(value, std::numeric_limits<float>::max()));
  return negative ? -magnitude : magnitude;
}

int Syntax::integer(Word word, int lowest, int highest) {
  const double value = number(word);
  if (value >= lowest && value <= highest) return static_cast<int>(value);
  diagnostics.report(kBadValue, word.location, word.text, fmt::format("from {} to {}", lowest, highest));
  return 0;
}

bool Syntax::flag(Word word) {
  static constexpr std::array kFlagNames{"Off", "On", "False", "True", "0", "1"};
  return choose(word, kFlagNames, "On or Off").value_or(0) % 2 == 1;
}

std::array<float, 4> Syntax::vector(Grammar::VectorContext* vector) {
  std::array<float, 4> result{0, 0, 0, 1};
  const std::vector<Grammar::ComponentContext*> components = vector->component();
  if (components.size() < 2 || components.size() > 4) {
    diagnostics.report(kBadValue, word(vector).location, word(vector).text, "three or four numbers");
    return result;
  }
  for (size_t index = 0; index < components.size(); ++index) result[index] = number(word(components[index]));
  return result;
}

void Syntax::set(Setting<Comparison>& setting, Word word) {
  if (equalsIgnoringCase(word.text, "Off") || equalsIgnoringCase(word.text, "False")) {
    setting = {Comparison::Disabled};
  } else if (equalsIgnoringCase(word.text, "On") || equalsIgnoringCase(word.text, "True")) {
    setting = {Comparison::LEqual};
  } else {
    setNamed(setting, word, "a comparison");
  }
}

}  // namespace shaderlabc::shaderlab
