// A client of a server in the same process, with a temporary folder as its workspace.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "lsp/server.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::test {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

struct EditorSettings {
  Options options;
  /// Merged into the parameters of `initialize`. Null to send none.
  Json initialize = Json::object();
  /// Off, the full check runs on the test's own steps.
  bool threads = false;
  /// Off, only the quick check runs.
  bool fullChecks = true;
};

/// A place in a file is given as some of its text, with `|` for the cursor. The first match counts.
class Editor {
 public:
  explicit Editor(const EditorSettings& settings = {});

  std::string uri(const std::string& name) const;
  void open(const std::string& name, const std::string& text);
  void close(const std::string& name);
  /// Sends the bytes from `begin` up to `end` as a range.
  void edit(const std::string& name, size_t begin, size_t end, const std::string& text);
  void replace(const std::string& name, const std::string& before, const std::string& after);
  /// Of a WorkspaceEdit. Files that are not open are changed on disk.
  void apply(const Json& edit);
  std::string text(const std::string& name) const;

  void sendBytes(std::string_view bytes) { input_ += bytes; }
  void send(const Json& message);
  void notify(const std::string& method, const Json& params);
  /// Steps until the server has nothing left to do, or until it ends. Returns whether it still runs.
  bool settle();
  /// The whole response.
  Json call(const std::string& method, const Json& params);
  /// Its result. An error fails the test.
  Json request(const std::string& method, const Json& params);

  Json document(const std::string& name) const { return {{"textDocument", {{"uri", uri(name)}}}}; }
  Json at(const std::string& name, const std::string& marked) const;
  Json at(const std::string& name, size_t index) const;
  Json ask(const std::string& feature, const std::string& name, const std::string& marked,
           const Json& more = Json::object());

  /// As "a.shader:3 name", with the line from 1 and the text of the range.
  std::string describe(const std::string& uri, const Json& range) const;
  Strings describe(const Json& locations) const;
  /// As they stand once it has settled, each as "3 name undeclared": its line, the text of its range and its
  /// code.
  Strings problems(const std::string& name);
  const Json& diagnostics(const std::string& name) { return published_[uri(name)]["diagnostics"]; }

  Scratch folder;
  Json capabilities;
  /// All that came but diagnostics and the responses to `call`.
  std::vector<Json> received;
  /// Is called before the server reads.
  std::function<void()> beforeRead;
  lsp::Server& server() { return *server_; }

 private:
  void take(std::string_view frame);
  size_t indexOf(std::string_view text, const Json& position) const;
  Json positionOf(std::string_view text, size_t index) const;

  bool fullChecks_;
  bool utf8_ = false;
  std::string input_;
  int nextId_ = 0;
  Json response_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, Json> published_;
  std::unique_ptr<lsp::Server> server_;
};

/// A shader of one pass, whose `code` starts on line 4 and must have `frag`.
std::string shaderWith(const std::string& code, const std::string& properties = "");
/// That member of each element.
Strings each(const Json& array, const std::string& member);
bool has(const Strings& list, const std::string& wanted);

}  // namespace shaderlabc::test
