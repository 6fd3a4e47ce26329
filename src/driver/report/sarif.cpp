#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/json_writer.h"
#include "base/text.h"
#include "base/utf8.h"
#include "driver/diagnostics.h"
#include "driver/report/format_diagnostics.h"
#include "os/entries.h"
#include "os/paths.h"
#include "shaderlabc/compiler.h"
#include "shaderlabc/names.h"

namespace shaderlabc::driver {
namespace {

size_t codePointColumn(const SourcePosition& position, uint32_t byteColumn) {
  if (position.lineText.empty()) return byteColumn;
  size_t column = 1;
  for (auto before = std::string_view(position.lineText).substr(0, byteColumn - 1); !before.empty();
       ++column) {
    before.remove_prefix(decodeUtf8(before).size);
  }
  return column;
}

void writeSarifMessage(JsonWriter& json, std::string_view text) {
  json.key("message").beginObject(JsonWriter::Layout::OneLine).member("text", text).end();
}

void writeSarifLocation(JsonWriter& json, const SourcePosition& position) {
  json.key("physicalLocation").beginObject(JsonWriter::Layout::OneLine);
  json.key("artifactLocation").beginObject().member("uri", toUri(position.path)).end();
  if (position.line > 0) {
    json.key("region").beginObject();
    const bool hasRange = position.endColumn != 0;
    json.member("startLine", position.line);
    json.member("startColumn", codePointColumn(position, hasRange ? position.beginColumn : position.column));
    if (hasRange) json.member("endColumn", codePointColumn(position, position.endColumn));
    json.end();
  }
  json.end();
}

void writeSarifRule(JsonWriter& json, const DiagnosticKind& kind) {
  std::string title(kind.name);
  std::ranges::replace(title, '-', ' ');
  title.front() = toUpper(title.front());
  const std::string help =
      kind.level == DiagnosticLevel::Error
          ? "The shader does not compile until this is mended."
          : fmt::format("-Wno-{0} hides this, and -Werror={0} makes it fail the run.", kind.name);
  json.beginObject(JsonWriter::Layout::OneLine).member("id", kind.name);
  json.key("shortDescription").beginObject().member("text", title).end();
  json.key("fullDescription")
      .beginObject()
      .member("text", fmt::format("{}: {}", title, patternOf(kind)))
      .end();
  json.key("help").beginObject().member("text", help).end().end();
}

void writeSarifResult(JsonWriter& json, const std::string& shader, const Diagnostic& diagnostic) {
  json.beginObject().member("ruleId", diagnostic.name).member("level", nameOf(diagnostic.severity));
  json.key("analysisTarget").beginObject(JsonWriter::Layout::OneLine).member("uri", toUri(shader)).end();
  std::string message = diagnostic.message;
  if (!diagnostic.pass.empty()) message += fmt::format(" ({})", describeVariant(diagnostic));
  json.key("locations").beginArray().beginObject();
  writeSarifLocation(json, diagnostic.position);
  json.end().end();

  json.key("relatedLocations").beginArray();
  int id = 0;
  for (const DiagnosticNote& note : diagnostic.notes) {
    if (note.position.path.empty()) {
      message += '\n' + note.message;
      continue;
    }
    json.beginObject().member("id", id++);
    writeSarifLocation(json, note.position);
    writeSarifMessage(json, note.message);
    json.end();
  }
  json.end();
  writeSarifMessage(json, message);
  json.end();
}

}  // namespace

std::string toUri(std::string_view path) {
  std::string uri;
  if (os::isAbsolute(path) && isLetter(path[0])) {
    uri = fmt::format("file:///{}", path.substr(0, 2));
    path.remove_prefix(2);
  } else if (os::isAbsolute(path)) {
    // On Windows that is a server, whose two slashes the URI takes over.
    uri = os::hasDrives() ? "file:" : "file://";
  }
  for (char c : path) {
    if (os::separators().find(c) != std::string_view::npos) c = '/';
    const bool unreserved = isNameCharacter(c) || std::string_view("/-.~").find(c) != std::string_view::npos;
    uri += unreserved ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string toSarif(std::span<const manifest::ShaderDiagnostics> shaders) {
  std::set<std::string_view> rules;
  for (const auto& [shader, diagnostics] : shaders) {
    for (const Diagnostic& diagnostic : diagnostics) rules.insert(diagnostic.name);
  }

  JsonWriter json;
  json.beginObject()
      .member("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
      .member("version", "2.1.0");
  json.key("runs").beginArray().beginObject();
  json.key("tool")
      .beginObject()
      .key("driver")
      .beginObject()
      .member("name", "shaderlabc")
      .member("version", version());
  json.key("rules").beginArray();
  for (const DiagnosticKind& kind : allDiagnosticKinds()) {
    if (rules.erase(kind.name) > 0) writeSarifRule(json, kind);
  }
  json.end().end().end();
  json.member("columnKind", "unicodeCodePoints").key("results").beginArray();
  for (const auto& [shader, diagnostics] : shaders) {
    for (const Diagnostic& diagnostic : diagnostics) writeSarifResult(json, shader, diagnostic);
  }
  return json.end().end().end().end().finish();
}

}  // namespace shaderlabc::driver
