// The only ways by which a graph's own text reaches generated code. None can end the place where it stands.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/source.h"
#include "base/text.h"

namespace shaderlabc::graph {

/// For a ShaderLab string or a message: on one line, and without double quotes or backslashes.
std::string plainText(std::string_view text);

/// Its letters and digits alone.
std::string alphanumeric(std::string_view text);

/// A name like the label, such as "SampleTexture2D". It is never empty.
std::string identifierFrom(std::string_view label);

/// For a name that must be kept as it is. Throws a Fault unless it is an identifier. `role` completes "cannot
/// be".
std::string_view checkedIdentifier(std::string_view name, std::string_view role, Location location);

/// Whether ShaderLab would take a part of `text` for the end of a program.
bool endsProgram(std::string_view text);

/// Hands out each name once.
class Namer {
 public:
  void reserve(std::string_view name) { taken_.emplace(name); }
  /// "Add_1", then "Add_2".
  std::string numbered(std::string_view stem);
  /// "Add", then "Add_2".
  std::string unique(std::string_view stem);

 private:
  std::set<std::string, std::less<>> taken_;
  std::map<std::string, int, std::less<>> counts_;
};

/// Calls `visit(name, index)` for each name in `code` that is no member and no part of a number.
void forEachName(std::string_view code, auto&& visit) {
  for (size_t at = 0; at < code.size();) {
    size_t end = at;
    while (end < code.size() && isNameCharacter(code[end])) ++end;
    if (end > at && !isDigit(code[at]) && (at == 0 || code[at - 1] != '.'))
      visit(code.substr(at, end - at), at);
    at = end + 1;
  }
}

}  // namespace shaderlabc::graph
