// Symbols and folding, which need no more than a file's own text.
#include <algorithm>

#include "base/text.h"
#include "lsp/features/features.h"
#include "lsp/features/matching.h"
#include "lsp/protocol/ordered.h"

namespace shaderlabc::lsp {
namespace {

constexpr size_t kMostSymbols = 500;

void writeSymbol(JsonWriter& json, const ProjectIndex::Entry& entry, const std::string& uri) {
  json.beginObject().member("name", entry.name).member("kind", static_cast<int>(entry.kind));
  write(json.member("containerName", entry.container).key("location"), Place{uri, entry.range}).end();
}

}  // namespace

void answerDocumentSymbols(const Request& request, JsonWriter& json) {
  const std::string path = request.path();
  const std::string text = request.session.textOf(path);
  const Lines lines = request.session.linesOf(path, text);
  const FileOutline outline(text, kindOfFile(path) == FileKind::Shader);
  const std::string uri(request.params["textDocument"]["uri"].text());
  std::vector<const OutlineEntry*> around;
  const auto closeBefore = [&](uint32_t end) {
    for (; !around.empty() && around.back()->span.end < end; around.pop_back()) {
      if (request.client.nestsSymbols) json.end().end();
    }
  };
  json.beginArray();
  for (const OutlineEntry& entry : outline.entries) {
    closeBefore(entry.span.end);
    if (request.client.nestsSymbols) {
      json.beginObject()
          .member("name", entry.name)
          .member("detail", entry.detail)
          .member("kind", static_cast<int>(entry.kind));
      write(json.key("range"), lines.rangeOf(entry.span));
      write(json.key("selectionRange"), lines.rangeOf(entry.nameSpan)).key("children").beginArray();
    } else {
      writeSymbol(
          json,
          {entry.name, entry.kind, lines.rangeOf(entry.span), around.empty() ? "" : around.back()->name},
          uri);
    }
    around.push_back(&entry);
  }
  closeBefore(UINT32_MAX);
  json.end();
}

void answerWorkspaceSymbols(const Request& request, JsonWriter& json) {
  const std::string_view query = request.params["query"].requireText("query");
  ProjectIndex& index = request.session.index();
  std::vector<std::tuple<Match, const std::string*, const ProjectIndex::Entry*>> found;
  for (const std::string& path : index.files()) {
    request.session.checkWanted();
    for (const ProjectIndex::Entry& entry : index.entriesOf(path, request.session.encoding)) {
      if (const Match match = matchOf(query, entry.name); match != Match::None)
        found.emplace_back(match, &path, &entry);
    }
  }
  orderBy(found, [](const auto& symbol) { return std::get<Match>(symbol); });
  found.resize(std::min(found.size(), kMostSymbols));
  json.beginArray();
  for (const auto& [match, path, entry] : found) writeSymbol(json, *entry, request.session.uriOf(*path));
  json.end();
}

void answerFoldingRanges(const Request& request, JsonWriter& json) {
  const std::string path = request.path();
  const std::string text = request.session.textOf(path);
  const Lines lines = request.session.linesOf(path, text);
  json.beginArray();
  for (const Fold& fold : FileOutline(text, kindOfFile(path) == FileKind::Shader).folds) {
    uint32_t first = lines.lineOf(fold.span.begin);
    const uint32_t end = lines.lineOf(fold.span.end) + (fold.keepsLastLine ? 0 : 1);
    // A comment after code belongs to that code.
    if (fold.kind == "comment" && !trim(Span{lines.spanOf(first).begin, fold.span.begin}.in(text)).empty())
      ++first;
    if (end <= first + 1) continue;
    json.beginObject().member("startLine", first).member("endLine", end - 1);
    if (!fold.kind.empty()) json.member("kind", fold.kind);
    json.end();
  }
  json.end();
}

}  // namespace shaderlabc::lsp
