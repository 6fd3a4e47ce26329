#include "driver/report/resolve.h"

#include <algorithm>

#include "preprocess/lexer.h"

namespace shaderlabc::driver {
namespace {

/// Of the token that `text` starts with. ShaderLab's words and strings are read alike.
size_t tokenSize(std::string_view text) {
  std::vector<preprocess::Token> tokens;
  preprocess::tokenize(text, 1, 0, tokens);
  return !tokens.empty() && tokens[0].location.offset == 1 ? spelling(tokens[0]).size() : 1;
}

}  // namespace

std::optional<Severity> Resolver::severity(const Report& report) const {
  if (report.isError()) return Severity::Error;
  const bool refused = report.refused && !options_.platforms.empty();
  if (!refused && report.location && !isUserCode(report.location)) return std::nullopt;
  const DiagnosticLevel level = report.kind->level;
  const bool isOn = level == DiagnosticLevel::Warning ||
                    (level != DiagnosticLevel::OptionalWarning && !options_.platforms.empty());
  WarningAction action = refused ? WarningAction::Fail
                         : isOn  ? options_.otherWarnings
                                 : WarningAction::Ignore;
  if (const auto named = options_.warnings.find(std::string(report.kind->name));
      named != options_.warnings.end()) {
    action = named->second;
  }
  if (action == WarningAction::Ignore) return std::nullopt;
  return action == WarningAction::Fail ? Severity::Error : Severity::Warning;
}

Diagnostic Resolver::resolve(const Report& report, Location fallback, const IncludeChains& includes) const {
  const Location blamed = blame(report, fallback, includes);
  Diagnostic diagnostic{*severity(report), std::string(report.kind->name), report.message,
                        position(blamed.offset, report.location == blamed ? report.extent : Extent())};
  std::vector<DiagnosticNote>& notes = diagnostic.notes;
  if (report.location && report.location != blamed) {
    notes.push_back({position(report.location.offset, report.extent), "it arises in this library code"});
  }
  if (report.location.macroOffset != 0) {
    notes.push_back({position(report.location.macroOffset), "expanded from this macro"});
  }
  for (const Report::Note& note : report.notes)
    notes.push_back({position(note.location.offset), note.message});

  for (const Location link : chainFrom(blamed, includes)) {
    if (link == blamed) continue;
    notes.push_back({position(link.offset), "included from here"});
    notes.back().position.lineText.clear();
  }
  return diagnostic;
}

SourcePosition Resolver::position(uint32_t offset, Extent extent) const {
  const SourceFile* file = sources_.fileAt(offset);
  if (file == nullptr) return {};
  const auto [line, column] = file->lineColumn(offset);
  constexpr size_t kKeptBytes = 4096;
  SourcePosition position{file->path(), line, column,
                          std::string(file->lineText(line).substr(0, column <= kKeptBytes ? kKeptBytes : 0))};
  const std::string_view text = position.lineText;
  if (column > text.size()) return position;
  // An extent that runs over several lines is cut to this one.
  const uint32_t lineStart = offset - (column - 1);
  if (extent.first == 0) extent = {offset, offset};
  const size_t first = extent.first >= lineStart ? extent.first - lineStart : text.find_first_not_of(" \t");
  const size_t last = extent.last - lineStart;
  const size_t end =
      last < text.size() ? last + tokenSize(text.substr(last)) : text.find_last_not_of(" \t") + 1;
  position.beginColumn = std::min(static_cast<uint32_t>(first + 1), column);
  position.endColumn = std::max(static_cast<uint32_t>(end), column) + 1;
  return position;
}

bool Resolver::isUserCode(Location location) const {
  const SourceFile* file = sources_.fileAt(location.offset);
  return file != nullptr && !file->traits().library && !file->traits().origin;
}

/// `location`, then the line that asked for its file, and so on outwards.
std::vector<Location> Resolver::chainFrom(Location location, const IncludeChains& includes) const {
  std::vector<Location> chain;
  while (location && std::ranges::find(chain, location) == chain.end()) {
    chain.push_back(location);
    const SourceFile* file = sources_.fileAt(location.offset);
    const auto included = includes.find(file);
    location = included != includes.end() ? included->second : file->traits().origin;
  }
  return chain;
}

Location Resolver::blame(const Report& report, Location fallback, const IncludeChains& includes) const {
  // The fallback may lie in generated text too.
  for (const Location start : {report.location, fallback}) {
    for (const Location link : chainFrom(start, includes)) {
      if (isUserCode(link)) return link;
    }
  }
  return fallback ? fallback : report.location;
}

}  // namespace shaderlabc::driver
