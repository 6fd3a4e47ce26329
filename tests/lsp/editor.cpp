#include "lsp/editor.h"

#include <fmt/format.h>

#include <algorithm>

#include "driver/report/format_diagnostics.h"
#include "lsp/protocol/positions.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"

namespace shaderlabc::test {
namespace {

/// Worked out apart from the server's own: what a byte of UTF-8 adds to a count of UTF-16 units.
int utf16UnitsOf(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0xF0 ? 2 : static_cast<int>((byte & 0xC0) != 0x80);
}

}  // namespace

Editor::Editor(const EditorSettings& settings) : fullChecks_(settings.fullChecks) {
  const auto read = [this](std::chrono::milliseconds) {
    if (beforeRead) beforeRead();
    return std::optional(std::exchange(input_, {}));
  };
  const auto write = [this](std::string_view frame) {
    take(frame);
    return true;
  };
  using std::chrono::hours;
  server_ = std::make_unique<lsp::Server>(lsp::ServerSettings{.streams = {read, write},
                                                              .options = settings.options,
                                                              .libraryFolder = folder.path(".cache"),
                                                              .threads = settings.threads,
                                                              .pause = hours(fullChecks_ ? 0 : 1),
                                                              .pollPeriod = hours(1)});
  if (settings.initialize.is_null()) return;
  Json params{{"rootUri", driver::toUri(folder.path())}, {"capabilities", Json::object()}};
  params.update(settings.initialize);
  capabilities = request("initialize", params)["capabilities"];
  utf8_ = capabilities["positionEncoding"] == "utf-8";
  notify("initialized", Json::object());
}

void Editor::take(std::string_view frame) {
  const size_t start = frame.find("\r\n\r\n") + 4;
  if (frame.substr(0, start) != fmt::format("Content-Length: {}\r\n\r\n", frame.size() - start)) std::abort();
  Json message = Json::parse(frame.substr(start));
  if (message.value("method", "") == "textDocument/publishDiagnostics") {
    published_[message["params"]["uri"]] = message["params"];
  } else if (!message.contains("method") && message["id"] == nextId_) {
    response_ = std::move(message);
  } else {
    received.push_back(std::move(message));
  }
}

std::string Editor::uri(const std::string& name) const {
  if (name.find(':') != std::string::npos) return name;
  return driver::toUri(os::isAbsolute(name) ? name : folder.path(name));
}

void Editor::send(const Json& message) {
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  sendBytes(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
}

void Editor::notify(const std::string& method, const Json& params) {
  send({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}});
}

bool Editor::settle() {
  // Without full checks the server stays busy, and the rest takes a step for each message and shader.
  for (int idle = 0; idle < 16 || (fullChecks_ && server_->isBusy()); ++idle) {
    if (!server_->step()) return false;
    if (idle > 64) os::sleep(std::chrono::milliseconds(1));
  }
  return true;
}

Json Editor::call(const std::string& method, const Json& params) {
  response_ = nullptr;
  send({{"jsonrpc", "2.0"}, {"id", ++nextId_}, {"method", method}, {"params", params}});
  while (response_.is_null() && server_->step()) continue;
  return response_;
}

Json Editor::request(const std::string& method, const Json& params) {
  Json response = call(method, params);
  if (!response.contains("result")) FAIL(method << " " << params << " gave " << response);
  return response["result"];
}

void Editor::open(const std::string& name, const std::string& text) {
  texts_[uri(name)] = text;
  const char* language = name.ends_with(".shader") ? "shaderlab" : "hlsl";
  notify("textDocument/didOpen",
         {{"textDocument", {{"uri", uri(name)}, {"languageId", language}, {"version", 1}, {"text", text}}}});
}

void Editor::close(const std::string& name) {
  texts_.erase(uri(name));
  notify("textDocument/didClose", document(name));
}

void Editor::edit(const std::string& name, size_t begin, size_t end, const std::string& text) {
  std::string& whole = texts_.at(uri(name));
  Json params = document(name);
  params["contentChanges"][0] = {
      {"range", {{"start", positionOf(whole, begin)}, {"end", positionOf(whole, end)}}}, {"text", text}};
  whole.replace(begin, end - begin, text);
  notify("textDocument/didChange", params);
}

void Editor::replace(const std::string& name, const std::string& before, const std::string& after) {
  const size_t begin = text(name).find(before);
  REQUIRE(begin != std::string::npos);
  edit(name, begin, begin + before.size(), after);
}

void Editor::apply(const Json& workspaceEdit) {
  for (const auto& [file, edits] : workspaceEdit["changes"].items()) {
    std::string whole = text(file);
    std::map<size_t, std::pair<size_t, std::string>, std::greater<>> lastFirst;
    for (const Json& one : edits)
      lastFirst[indexOf(whole, one["range"]["start"])] = {indexOf(whole, one["range"]["end"]),
                                                          one["newText"]};
    for (const auto& [begin, change] : lastFirst) {
      whole.replace(begin, change.first - begin, change.second);
      if (texts_.contains(file)) edit(file, begin, change.first, change.second);
    }
    if (!texts_.contains(file)) os::writeFile(lsp::pathOfUri(file), whole);
  }
  notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
}

std::string Editor::text(const std::string& name) const {
  const auto open = texts_.find(uri(name));
  if (open != texts_.end()) return open->second;
  const std::string saved = os::readFile(lsp::pathOfUri(uri(name)));
  return saved.substr(saved.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

size_t Editor::indexOf(std::string_view text, const Json& position) const {
  size_t index = 0;
  for (int line = position["line"]; line > 0; --line) index = text.find('\n', index) + 1;
  for (int units = position["character"];
       index < text.size() && (units > 0 || utf16UnitsOf(text[index]) == 0); ++index)
    units -= utf8_ ? 1 : utf16UnitsOf(text[index]);
  return index;
}

Json Editor::positionOf(std::string_view text, size_t index) const {
  const std::string_view before = text.substr(0, index);
  int units = 0;
  for (const char c : before.substr(before.rfind('\n') + 1)) units += utf8_ ? 1 : utf16UnitsOf(c);
  int line = 0;
  for (size_t end = 0; (end = before.find('\n', end) + 1) != 0;) ++line;
  return {{"line", line}, {"character", units}};
}

Json Editor::at(const std::string& name, size_t index) const {
  Json params = document(name);
  const Json position = params["position"] = positionOf(text(name), index);
  params["range"] = {{"start", position}, {"end", position}};
  return params;
}

Json Editor::at(const std::string& name, const std::string& marked) const {
  const size_t cursor = marked.find('|');
  const size_t start = text(name).find(std::string(marked).erase(cursor, 1));
  if (start == std::string::npos) FAIL("no '" << marked << "' in " << name);
  return at(name, start + cursor);
}

Json Editor::ask(const std::string& feature, const std::string& name, const std::string& marked,
                 const Json& more) {
  Json params = at(name, marked);
  params.update(more);
  return request("textDocument/" + feature, params);
}

std::string Editor::describe(const std::string& file, const Json& range) const {
  const std::string whole = text(file);
  const size_t begin = indexOf(whole, range["start"]);
  return fmt::format("{}:{} {}", os::fileName(lsp::pathOfUri(file)), range["start"]["line"].get<int>() + 1,
                     whole.substr(begin, indexOf(whole, range["end"]) - begin));
}

Strings Editor::describe(const Json& locations) const {
  Strings texts;
  for (const Json& location : locations) texts.push_back(describe(location["uri"], location["range"]));
  return texts;
}

Strings Editor::problems(const std::string& name) {
  settle();
  Strings texts;
  for (const Json& diagnostic : diagnostics(name)) {
    const std::string place = describe(uri(name), diagnostic["range"]);
    texts.push_back(place.substr(place.find(':') + 1) + " " + diagnostic["code"].get<std::string>());
  }
  return texts;
}

std::string shaderWith(const std::string& code, const std::string& properties) {
  return "Shader \"Test\" { Properties { " + properties +
         " }\nSubShader { Pass { Name \"Main\" CGPROGRAM\n#pragma vertex vert\n" + code +
         "\n#pragma fragment frag\nfloat4 vert(float4 p : POSITION) : SV_POSITION { return p; }\nENDCG } } "
         "}\n";
}

Strings each(const Json& array, const std::string& member) {
  Strings values;
  for (const Json& element : array) values.push_back(element[member]);
  return values;
}

bool has(const Strings& list, const std::string& wanted) { return std::ranges::count(list, wanted) > 0; }

}  // namespace shaderlabc::test
