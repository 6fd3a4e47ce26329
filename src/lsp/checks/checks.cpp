#include "lsp/checks/checks.h"

#include <algorithm>

#include "driver/diagnostics.h"
#include "driver/report/format_diagnostics.h"
#include "lsp/protocol/ordered.h"

namespace shaderlabc::lsp {
namespace {

LineEdit compareLines(const std::string& path, std::string_view before, std::string_view after) {
  const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  const size_t tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
      before.rbegin();
  const Lines old(before.substr(0, before.size() - tail), Encoding::Utf8);
  const Lines added(after.substr(head, after.size() - tail - head), Encoding::Utf8);
  const uint32_t first = old.lineOf(head) + 1;
  return {path, {first, old.lineOf(before.size()) + 1}, first + added.lineOf(after.size())};
}

}  // namespace

Checks::Checks(Session& session, Connection& connection, bool threads)
    : session_(session), connection_(connection), threads_(threads) {
  takeOptions();
}

void Checks::takeOptions() {
  Options options = session_.options();
  if (!threads_) options.threads = 1;
  full_ = std::make_unique<FullCheck>(options, session_.files());
  for (auto& [path, shader] : shaders_) invalidate(path, shader);
  documentsChanged();
}

void Checks::invalidate(const std::string& path, Shader& shader) {
  shader.quickDue = shader.fullDue = true;
  shader.edited.reset();
  if (full_->shader() == path) full_->cancel();
}

void Checks::edited(const std::string& path, std::string_view before, std::string_view after) {
  owed_.insert(path);
  if (before == after) return;
  editedSincePoll_ = true;
  const LineEdit edit = compareLines(path, before, after);
  for (auto& [name, shader] : shaders_) {
    if (!shader.verdict.dependsOn(path)) continue;
    shader.verdict.follow(edit);
    LineRange lines{edit.before.first, edit.lastAfter};
    if (const std::optional<LineRange> earlier = shader.edited) {
      lines.first = std::min(lines.first, earlier->first);
      if (earlier->last > edit.before.last) lines.last = earlier->last + edit.lastAfter - edit.before.last;
    }
    const bool isAllThatChanged = name == path && shader.parsed && (!shader.quickDue || shader.edited);
    invalidate(name, shader);
    if (isAllThatChanged) shader.edited = lines;
  }
}

void Checks::variantChanged(const std::string& shader) {
  if (const auto found = shaders_.find(shader); found != shaders_.end()) invalidate(shader, found->second);
  for (const auto& [path, document] : session_.documents()) {
    if (path == shader || document.context == shader) owed_.insert(path);
  }
}

void Checks::poll() {
  if (isFullRunning()) return;
  if (std::exchange(editedSincePoll_, false)) {
    session_.forgetContexts();
    documentsChanged();
  }
  const bool changed = full_->noticeChanges();
  for (auto& [path, shader] : shaders_) {
    // The full check has not read the files of one that stands alone.
    const bool isAlone = kindOfFile(path) == FileKind::Include;
    if (shader.fullDue || !(changed || isAlone) || full_->holds(shader.verdict.record())) continue;
    invalidate(path, shader);
    session_.lookAgain();
    documentsChanged();
  }
}

void Checks::updateSubjects() {
  std::set<std::string> wanted;
  for (const auto& [path, document] : session_.documents()) {
    const std::string context = session_.contextOf(path);
    if (!session_.isLibraryCopy(context)) wanted.insert(context);
  }
  if (isFullRunning() && !wanted.contains(full_->shader())) full_->cancel();
  std::erase_if(shaders_, [&wanted](const auto& entry) { return !wanted.contains(entry.first); });
  for (const std::string& path : wanted) shaders_.try_emplace(path, Shader{Verdict(path)});
  session_.trim();
}

bool Checks::runQuick() {
  const bool subjectsChanged = std::exchange(subjectsStale_, false);
  if (subjectsChanged) updateSubjects();
  const auto due = std::ranges::find_if(shaders_, [](const auto& entry) { return entry.second.quickDue; });
  if (due == shaders_.end()) {
    if (subjectsChanged || !owed_.empty()) publish();
    return false;
  }
  auto& [path, shader] = *due;
  shader.quickDue = false;
  shader.fullDue = kindOfFile(path) != FileKind::Include;
  QuickResult result;
  try {
    result = checkQuickly(session_, path, std::exchange(shader.edited, std::nullopt));
  } catch (const std::exception& error) {
    const bool isUnreadable = dynamic_cast<const RequestError*>(&error) != nullptr;
    const std::string_view name = isUnreadable ? driver::kUnreadableFile.name : driver::kInternalError.name;
    result = {.diagnostics = {{.name = std::string(name), .message = error.what()}}, .parsed = false};
  }
  shader.parsed = result.parsed;
  shader.verdict.take(std::move(result));
  for (const auto& [open, document] : session_.documents()) {
    if (open == path || document.context == path) changedDocuments_.insert(open);
  }
  if (std::ranges::none_of(shaders_, [](const auto& entry) { return entry.second.quickDue; })) publish();
  return true;
}

bool Checks::isFullDue() const {
  return std::ranges::any_of(shaders_, [](const auto& entry) { return entry.second.fullDue; });
}

bool Checks::startFull() {
  const auto due = std::ranges::find_if(shaders_, [](const auto& entry) { return entry.second.fullDue; });
  if (due == shaders_.end() || isFullRunning()) return false;
  std::vector<driver::Input> neighbours = session_.neighboursOf(due->first);
  if (threads_) {
    full_->start(due->first, std::move(neighbours));
  } else {
    full_->runHere(due->first, neighbours, [this] {
      connection_.receive();
      return connection_.hasMessage() || connection_.isClosed();
    });
    collectFull();
  }
  return true;
}

void Checks::collectFull() {
  if (!full_->isDone()) return;
  const auto found = shaders_.find(full_->shader());
  std::optional<driver::Build> build = full_->finish();
  if (!build || found == shaders_.end()) return;
  found->second.fullDue = false;
  found->second.verdict.take(std::move(build->diagnostics), std::move(build->record),
                             session_.hasDefaultVariant(found->first));
  publish();
}

std::map<std::string, std::vector<Finding>> Checks::findingsByFile() const {
  std::map<std::string, std::vector<Finding>> byFile;
  for (const auto& [name, shader] : shaders_) {
    for (Finding& finding : shader.verdict.findings()) {
      const auto isIt = [&finding](const Finding& other) {
        return isSame(other.diagnostic, finding.diagnostic);
      };
      std::vector<Finding>& known = byFile[finding.diagnostic.position.path];
      if (std::ranges::none_of(known, isIt)) known.push_back(std::move(finding));
    }
  }
  for (auto& [path, findings] : byFile) {
    orderBy(findings, [](const Finding& finding) {
      return std::pair(finding.diagnostic.position.line, finding.diagnostic.position.column);
    });
  }
  return byFile;
}

void Checks::publish() {
  const std::set<std::string> owed = std::exchange(owed_, {});
  std::map<std::string, std::vector<Finding>> byFile = findingsByFile();
  for (const std::string& path : owed) byFile.try_emplace(path);
  for (const auto& entry : published_) byFile.try_emplace(entry.first);
  for (const auto& entry : byFile) {
    const std::string& path = entry.first;
    const std::vector<Finding>& findings = entry.second;
    JsonWriter list;
    list.beginArray(JsonWriter::Layout::OneLine);
    for (const Finding& finding : findings) write(list, finding, session_);
    const std::string text = list.end().take();
    const auto open = session_.documents().find(path);
    const bool isOpen = open != session_.documents().end();
    if (isOpen && owed.contains(path)) changedDocuments_.insert(path);
    const auto earlier = published_.find(path);
    const bool isKnown = earlier != published_.end() ? earlier->second == text : findings.empty();
    if (isKnown && !(isOpen && owed.contains(path))) continue;
    connection_.notify("textDocument/publishDiagnostics", [&](JsonWriter& json) {
      json.member("uri", session_.uriOf(path));
      if (isOpen) json.member("version", open->second.version);
      json.key("diagnostics").raw(text);
    });
    published_[path] = text;
    if (findings.empty()) published_.erase(path);
  }
}

Range rangeOf(const SourcePosition& position, Encoding encoding) {
  const auto at = [&](uint32_t column) {
    const size_t bytes = std::max(column, 1U) - 1;
    const std::string_view known = std::string_view(position.lineText).substr(0, bytes);
    return Position{std::max(position.line, 1U) - 1,
                    unitsIn(known, encoding) + static_cast<uint32_t>(bytes - known.size())};
  };
  if (position.endColumn == 0) return {at(position.column), at(position.column)};
  return {at(position.beginColumn), at(position.endColumn)};
}

void write(JsonWriter& json, const Finding& finding, Session& session) {
  const Diagnostic& diagnostic = finding.diagnostic;
  write(json.beginObject().key("range"), rangeOf(diagnostic.position, session.encoding));
  json.member("severity", diagnostic.severity == Severity::Error ? 1 : 2)
      .member("code", diagnostic.name)
      .member("source", "shaderlabc");
  std::string message = diagnostic.message;
  json.key("relatedInformation").beginArray();
  for (const DiagnosticNote& note : diagnostic.notes) {
    const std::string uri = session.tryUriOf(note.position.path);
    if (uri.empty()) {
      message += '\n' + note.message;
    } else {
      write(json.beginObject().key("location"), Place{uri, rangeOf(note.position, session.encoding)});
      json.member("message", note.message).end();
    }
  }
  if (!finding.inCurrentVariant && !diagnostic.pass.empty())
    message += '\n' + driver::describeVariant(diagnostic);
  json.end().member("message", message).end();
}

}  // namespace shaderlabc::lsp
