// Decides which shaders are checked, and when, and publishes what is found.
#pragma once

#include "lsp/checks/full_check.h"
#include "lsp/checks/verdict.h"
#include "lsp/protocol/connection.h"

#include <utility>

namespace shaderlabc::lsp {

/// The shaders are those that are open, and one for each open include file.
class Checks {
 public:
  /// Without `threads`, the full check runs between messages, and starts again after one has come.
  Checks(Session& session, Connection& connection, bool threads);

  void takeOptions();
  void edited(const std::string& path, std::string_view before, std::string_view after);
  void documentsChanged() { subjectsStale_ = true; }
  void variantChanged(const std::string& shader);
  /// Looks for changes on disk, unless a full check is under way.
  void poll();

  /// Checks one shader that has changed. False if there is none.
  bool runQuick();
  /// Takes the result of a full check that is done.
  void collectFull();
  bool startFull();
  bool isFullRunning() const { return !full_->shader().empty(); }
  bool isFullDue() const;

  /// Each once, whichever shaders have it.
  std::map<std::string, std::vector<Finding>> findingsByFile() const;
  /// The documents whose variant or text has changed since the last call.
  std::set<std::string> takeChangedDocuments() { return std::exchange(changedDocuments_, {}); }

 private:
  struct Shader {
    Verdict verdict;
    bool quickDue = true;
    bool fullDue = true;
    /// Set while nothing else has changed since a quick check that parsed.
    std::optional<LineRange> edited;
    bool parsed = false;
  };

  void updateSubjects();
  void invalidate(const std::string& path, Shader& shader);
  void publish();

  Session& session_;
  Connection& connection_;
  bool threads_;
  std::map<std::string, Shader> shaders_;
  std::unique_ptr<FullCheck> full_;
  bool subjectsStale_ = false;
  bool editedSincePoll_ = false;
  /// The last parameters sent for each file that has diagnostics.
  std::map<std::string, std::string> published_;
  /// These are sent even if they are the same, so that a client knows that its edit was checked.
  std::set<std::string> owed_;
  std::set<std::string> changedDocuments_;
};

/// The part of its line that a position means.
Range rangeOf(const SourcePosition& position, Encoding encoding);
void write(JsonWriter& json, const Finding& finding, Session& session);

}  // namespace shaderlabc::lsp
