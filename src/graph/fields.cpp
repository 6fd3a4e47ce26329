#include "graph/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.h"

namespace shaderlabc::graph {
namespace {

std::string_view keyOf(const Fields::Entry& entry) { return entry.first; }

}  // namespace

Fields::Fields(std::vector<Entry> entries) : entries_(std::move(entries)) { std::ranges::sort(entries_); }

const std::string* Fields::find(std::string_view key) const {
  const auto found = std::ranges::lower_bound(entries_, key, {}, keyOf);
  return found != entries_.end() && found->first == key ? &found->second : nullptr;
}

std::string_view Fields::text(std::string_view key) const {
  const std::string* value = find(key);
  return value != nullptr ? *value : std::string_view();
}

double Fields::number(std::string_view key, double otherwise) const { return numberIn(text(key), otherwise); }

int Fields::integer(std::string_view key, int otherwise) const { return integerIn(text(key), otherwise); }

size_t Fields::count(std::string_view array) const {
  // A file may hold a key that poses as a length.
  return std::min<size_t>(std::max(integer(fmt::format("{}.#", array)), 0), entries_.size());
}

std::vector<std::string_view> Fields::list(std::string_view array, std::string_view member) const {
  std::vector<std::string_view> values(count(array));
  for (size_t index = 0; index < values.size(); ++index)
    values[index] = text(fmt::format("{}.{}{}{}", array, index, member.empty() ? "" : ".", member));
  return values;
}

void Fields::set(std::string_view key, std::string_view value) {
  const auto found = std::ranges::lower_bound(entries_, key, {}, keyOf);
  if (found != entries_.end() && found->first == key) {
    found->second = value;
  } else {
    entries_.emplace(found, key, value);
  }
}

double numberIn(std::string_view text, double otherwise) {
  double number = 0;
  return readWholeNumber(text, number) ? number : otherwise;
}

int integerIn(std::string_view text, int otherwise) {
  int number = 0;
  return readWholeNumber(text, number) ? number : otherwise;
}

}  // namespace shaderlabc::graph
