#include "graph/code.h"

#include <algorithm>
#include <utility>

namespace shaderlabc::graph {
namespace {

/// No graph's text can hold it: see plainText, and the bodies of custom functions.
constexpr char kMark = '\x01';

int braceBalance(std::string_view line) {
  int balance = 0;
  bool inString = false;
  for (size_t at = 0; at < line.size() && (inString || line.substr(at, 2) != "//"); ++at) {
    if (line[at] == '"') inString = !inString;
    if (!inString) balance += line[at] == '{' ? 1 : line[at] == '}' ? -1 : 0;
  }
  return balance;
}

}  // namespace

void Needs::add(const Needs& other) {
  definitions.insert(other.definitions.begin(), other.definitions.end());
  inputs.insert(other.inputs.begin(), other.inputs.end());
}

size_t Definitions::add(Definition definition) {
  all_.push_back(std::move(definition));
  return all_.size() - 1;
}

void Definitions::require(size_t index, Needs& needs) const {
  if (needs.definitions.insert(index).second) needs.add(all_[index].needs);
}

void Definitions::scan(std::string_view code, size_t origin, Needs& needs) {
  forEachName(code, [&](std::string_view name, size_t at) {
    if (name == "IN" && code.substr(at + 2).starts_with('.')) {
      const std::string_view rest = code.substr(at + 3);
      needs.inputs.emplace(rest.substr(0, std::ranges::find_if_not(rest, isNameCharacter) - rest.begin()),
                           origin);
    } else if (name.starts_with("Graph_")) {
      const Section* section = findSection("helper", name);
      if (section == nullptr)
        section = findSection("helper", fmt::format("{}_*", name.substr(0, name.rfind('_'))));
      if (section != nullptr) require(helper(name, *section), needs);
    }
  });
}

size_t Definitions::helper(std::string_view name, const Section& section) {
  if (const auto known = helpers_.find(name); known != helpers_.end()) return known->second;
  Definition definition;
  const Facts facts{{&facts_}};
  for (const Line& line : section.lines) {
    if (!line.holds(facts)) continue;
    if (line.verb() == "@include") {
      definition.includes.push_back(fmt::format("#include \"{}\"\n", line.rest()));
    } else if (line.verb() == "@define") {
      definition.defines.push_back(fmt::format("#define {}\n", line.rest()));
    } else {
      definition.text.append(line.text).append("\n");
    }
  }
  std::string& text = definition.text;
  for (size_t at = text.find("_*"); at != std::string::npos; at = text.find("_*", at))
    text.replace(at, 2, name.substr(name.rfind('_')));
  forEachName(text, [&](std::string_view called, size_t /*at*/) {
    if (called != name) scan(called, 0, definition.needs);
  });
  return helpers_[std::string(name)] = add(std::move(definition));
}

size_t Origins::add(const Origin& origin) {
  const auto [found, isNew] = indices_.try_emplace({origin.location, origin.description}, all_.size());
  if (isNew) all_.push_back(origin);
  return found->second;
}

std::string Origins::mark(std::string_view text, size_t origin) {
  std::string marked;
  do {
    fmt::format_to(std::back_inserter(marked), "{0}{1}{0}{2}\n", kMark, origin, takeLine(text));
  } while (!text.empty());
  return marked;
}

Lowered Origins::layOut(std::string_view text) const {
  constexpr int kDeepest = 16;
  Lowered lowered;
  lowered.text.reserve(text.size() * 3 / 2);
  uint32_t lines = 0;
  int depth = 0;
  bool wantsBlank = false;
  std::string_view last = "{";
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    size_t origin = all_.size();
    if (const size_t start = line.find(kMark); start != std::string_view::npos) {
      const size_t end = line.find(kMark, start + 1);
      origin = integerIn(line.substr(start + 1, end - start - 1), -1);
      line.remove_prefix(end + 1);
    }
    line = trim(line);
    if (line.empty() && !last.ends_with('\\')) {
      wantsBlank = last != "{";
      continue;
    }
    const bool closes = line.starts_with('}');
    if (std::exchange(wantsBlank, false) && !closes) {
      lowered.text += '\n';
      ++lines;
    }
    lowered.text.append(4 * std::clamp(depth - (closes ? 1 : 0), 0, kDeepest), ' ').append(line) += '\n';
    ++lines;
    if (origin < all_.size()) lowered.origins.emplace_hint(lowered.origins.end(), lines, all_[origin]);
    depth += braceBalance(line);
    last = line;
  }
  return lowered;
}

}  // namespace shaderlabc::graph
