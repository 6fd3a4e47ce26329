#include "lower/surface/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/diagnostics.h"
#include "base/text.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lower::surface {
namespace {

std::map<std::string_view, std::string_view> readParts() {
  constexpr std::string_view kMarker = "\n//: ";
  std::map<std::string_view, std::string_view> parts;
  for (const EmbeddedFile& file : unitylib::surfaceFiles()) {
    for (size_t at = file.text.find(kMarker); at != std::string_view::npos;) {
      const size_t start = at + kMarker.size();
      at = file.text.find(kMarker, start);
      std::string_view text = file.text.substr(start, at - start);
      const std::string_view name = takeLine(text);
      parts[name] = trim(text);
    }
  }
  return parts;
}

void appendFilled(std::string_view line, std::initializer_list<Filling> fillings, std::string& out) {
  const std::string_view whole = trim(line);
  for (size_t at = 0; (at = line.find('$')) != std::string_view::npos;) {
    const std::string_view before = line.substr(0, at);
    const std::string_view name(line.begin() + at + 1,
                                std::find_if_not(line.begin() + at + 1, line.end(), isLetter));
    const Filling* filling = std::ranges::find(fillings, name, &Filling::name);
    if (filling == fillings.end())
      throw InternalError(fmt::format("nothing fills ${} in a surface program", name));
    if (whole.substr(1) == name) {
      for (std::string_view lines = filling->text; !lines.empty();)
        out.append(before).append(takeLine(lines)) += '\n';
      return;
    }
    out.append(before).append(filling->text);
    line.remove_prefix(at + 1 + name.size());
  }
  out.append(line) += '\n';
}

}  // namespace

std::string fixedPart(std::string_view name, std::initializer_list<Filling> fillings) {
  static const std::map<std::string_view, std::string_view> parts = readParts();
  const auto found = parts.find(name);
  if (found == parts.end()) throw InternalError(fmt::format("surface programs have no part '{}'", name));
  std::string text;
  for (std::string_view lines = found->second; !lines.empty();) appendFilled(takeLine(lines), fillings, text);
  return text;
}

}  // namespace shaderlabc::lower::surface
