#include "graph/names.h"

#include <algorithm>

#include "graph/diagnostics.h"

namespace shaderlabc::graph {

std::string plainText(std::string_view text) {
  std::string plain(text);
  for (char& c : plain) {
    if (c == '"') c = '\'';
    if (c == '\\') c = '/';
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') c = ' ';
  }
  return plain;
}

std::string alphanumeric(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char c) { return !isLetter(c) && !isDigit(c); });
  return kept;
}

std::string identifierFrom(std::string_view label) {
  constexpr size_t kLongestName = 64;
  std::string name;
  bool startsWord = true;
  for (const char c : label.substr(0, kLongestName)) {
    const bool isKept = isLetter(c) || isDigit(c);
    if (isKept) name += startsWord ? toUpper(c) : c;
    startsWord = !isKept;
  }
  if (endsProgram(name)) return "Unnamed";
  return name.empty() || isDigit(name[0]) ? "Unnamed" + name : name;
}

std::string_view checkedIdentifier(std::string_view name, std::string_view role, Location location) {
  if (name.empty() || isDigit(name[0]) || !std::ranges::all_of(name, isNameCharacter) || endsProgram(name))
    throw Fault(kBadGraphName, location, plainText(name), role);
  return name;
}

bool endsProgram(std::string_view text) { return toUpper(text).find("ENDHLSL") != std::string::npos; }

std::string Namer::numbered(std::string_view stem) {
  int& count = counts_[std::string(stem)];
  std::string name;
  do {
    name = fmt::format("{}_{}", stem, ++count);
  } while (!taken_.insert(name).second);
  return name;
}

std::string Namer::unique(std::string_view stem) {
  if (taken_.emplace(stem).second) return std::string(stem);
  counts_.emplace(stem, 1);
  return numbered(stem);
}

}  // namespace shaderlabc::graph
