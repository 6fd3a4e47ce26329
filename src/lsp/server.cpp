#include "lsp/server.h"

#include <algorithm>

#include "lsp/features/features.h"
#include "os/files.h"
#include "os/paths.h"

namespace shaderlabc::lsp {

class Server::State {
 public:
  explicit State(ServerSettings settings)
      : settings_(std::move(settings)),
        connection_(settings_.streams),
        session_(settings_.options, settings_.libraryFolder),
        checks_(session_, connection_, settings_.threads) {
    session_.checkWanted = [this] {
      connection_.receive();
      if (connection_.isCancelled()) throw RequestError("cancelled", ErrorCode::Cancelled);
    };
  }

  bool step() {
    // The front end recurses as deeply as its limits allow, which takes the stack of a pool's thread.
    thread_.run([this] {
      try {
        advance();
      } catch (const std::exception& error) {
        tell("window/logMessage", error.what());
      }
    });
    return !exited_;
  }

  bool isBusy() const { return hasWork_ || checks_.isFullDue() || checks_.isFullRunning(); }
  bool endedWell() const { return shutDown_; }

 private:
  using Clock = std::chrono::steady_clock;

  void advance() {
    connection_.receive(patience());
    if (connection_.hasMessage()) {
      hasWork_ = true;
      handle(connection_.take());
      lastMessage_ = Clock::now();
    } else if (connection_.isClosed()) {
      exited_ = true;
    } else if (!initialized_ || shutDown_) {
      hasWork_ = false;
    } else {
      work();
    }
  }

  std::chrono::milliseconds patience() const {
    constexpr std::chrono::milliseconds kGlance{10};
    return hasWork_ ? std::chrono::milliseconds() : (isBusy() && !shutDown_ ? kGlance : settings_.pollPeriod);
  }

  void work() {
    hasWork_ = checks_.runQuick();
    if (hasWork_) return;
    for (const std::string& path : checks_.takeChangedDocuments()) {
      if (!client_.wantsRegions || !session_.documents().contains(path)) continue;
      connection_.notify("shaderlabc/inactiveRegions",
                         [&](JsonWriter& json) { writeInactiveRegions(session_, path, json); });
    }
    checks_.collectFull();
    if (!checks_.isFullRunning() && Clock::now() >= nextPoll_) return poll();
    if (Clock::now() - lastMessage_ >= settings_.pause) checks_.startFull();
    hasWork_ = connection_.hasMessage();
  }

  void poll() {
    nextPoll_ = Clock::now() + settings_.pollPeriod;
    hasWork_ = true;
    checks_.poll();
    try {
      if (const std::optional<Options> options =
              settings_.changedOptions ? settings_.changedOptions() : std::nullopt) {
        session_.setOptions(*options);
        checks_.takeOptions();
        lastFault_.clear();
      }
    } catch (const std::exception& error) {
      if (std::exchange(lastFault_, error.what()) != error.what())
        tell("window/showMessage", fmt::format("{}; the earlier options still hold", error.what()));
    }
  }

  void tell(std::string_view method, std::string_view warning) {
    connection_.notify(method, [&](JsonWriter& json) {
      json.member("type", 2).member("message", fmt::format("shaderlabc: {}", warning));
    });
  }

  void handle(const Message& message) {
    if (message.id.empty()) {
      exited_ = message.method == "exit";
      if (initialized_ && !shutDown_) notice(message.method, message.params);
      return;
    }
    try {
      connection_.respond(message.id, [&](JsonWriter& json) { answer(message, json); });
    } catch (const RequestError& error) {
      connection_.fail(message.id, error.code, error.what());
    } catch (const std::invalid_argument& error) {
      connection_.fail(message.id, ErrorCode::InvalidParams, error.what());
    } catch (const std::exception& error) {
      connection_.fail(message.id, ErrorCode::Internal, error.what());
    }
    if (message.method == "initialize") warnOfUnreadOptions();
    session_.trim();
  }

  void answer(const Message& message, JsonWriter& json) {
    if (message.cancelled) throw RequestError("cancelled", ErrorCode::Cancelled);
    if (shutDown_) throw RequestError("the server has shut down", ErrorCode::InvalidRequest);
    if (message.method == "initialize") return initialize(message.params, json);
    if (!initialized_) throw RequestError("'initialize' must come first", ErrorCode::NotInitialized);
    if (message.method == "shutdown") {
      shutDown_ = true;
      json.raw("null");
      return;
    }
    const Method* method = findRequestMethod(message.method);
    if (method == nullptr)
      throw RequestError(fmt::format("there is no method '{}'", message.method), ErrorCode::MethodNotFound);
    if (!method->isUrgent) {
      while (!connection_.isWaiting("textDocument/didChange") && checks_.runQuick()) session_.checkWanted();
    }
    method->answer({session_, checks_, connection_, client_, message.params}, json);
  }

  void initialize(const JsonValue& params, JsonWriter& json) {
    if (std::exchange(initialized_, true))
      throw RequestError("it is initialized already", ErrorCode::InvalidRequest);
    client_ = readClient(params);
    session_.encoding = client_.encoding;
    roots_.push_back(pathOfUri(params["rootUri"].text()));
    for (const JsonValue& folder : params["workspaceFolders"].elements())
      roots_.push_back(pathOfUri(folder["uri"].text()));
    std::erase(roots_, "");
    for (const std::string& root : roots_) session_.index().addFolder(root);
    writeCapabilities(client_, json);
  }

  /// The file's relative paths start at the working folder, so it is not read from any other.
  void warnOfUnreadOptions() {
    const std::vector<std::string> roots = std::exchange(roots_, {});
    if (roots.empty() || !settings_.optionFiles.empty() ||
        !os::exists(os::joinPath(roots[0], "shaderlabc.toml")))
      return;
    tell("window/showMessage",
         fmt::format("shaderlabc.toml is not read, since the server was not started in '{}'", roots[0]));
  }

  void notice(std::string_view method, const JsonValue& params) {
    const JsonValue document = params["textDocument"];
    if (method == "textDocument/didOpen") {
      open(document);
    } else if (method == "textDocument/didChange") {
      change(document, params["contentChanges"]);
    } else if (method == "textDocument/didClose") {
      const std::string path = session_.pathOf(document["uri"].requireText("uri"));
      const std::string before = session_.textOf(path);
      session_.close(path);
      checks_.edited(path, before, session_.files().read(path).value);
      checks_.documentsChanged();
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      session_.lookAgain();
      checks_.documentsChanged();
      nextPoll_ = {};
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const JsonValue& folder : params["event"]["removed"].elements())
        session_.index().removeFolder(pathOfUri(folder["uri"].text()));
      for (const JsonValue& folder : params["event"]["added"].elements()) {
        if (const std::string path = pathOfUri(folder["uri"].text()); !path.empty())
          session_.index().addFolder(path);
      }
    }
  }

  void open(const JsonValue& document) {
    const std::string_view uri = document["uri"].requireText("uri");
    const std::string_view text = document["text"].requireText("text");
    const std::string before = session_.files().read(pathOfUri(uri)).value;
    session_.open(uri, document["languageId"].text(), versionOf(document), std::string(text));
    checks_.edited(session_.pathOf(uri), before, text);
    checks_.documentsChanged();
  }

  void change(const JsonValue& document, const JsonValue& changes) {
    const std::string path = session_.pathOf(document["uri"].requireText("uri"));
    if (!session_.documents().contains(path))
      throw std::invalid_argument(fmt::format("'{}' was changed, but is not open", path));
    const std::string& before = session_.documents().at(path).text;
    std::string text = before;
    for (const JsonValue& edit : changes.elements()) {
      Span span = Span::of(0, text.size());
      if (!edit["range"].isNull()) {
        const Range range = readRange(edit["range"]);
        const Lines lines(text, session_.encoding);
        span = {lines.indexOf(range.start), lines.indexOf(range.end)};
      }
      text.replace(span.begin, span.end - span.begin, edit["text"].requireText("text"));
    }
    checks_.edited(path, before, text);
    session_.change(path, versionOf(document), std::move(text));
  }

  static int64_t versionOf(const JsonValue& document) {
    return document["version"].isNumber() ? document["version"].requireInteger("version") : 0;
  }

  ServerSettings settings_;
  Connection connection_;
  Session session_;
  Checks checks_;
  Client client_;
  std::vector<std::string> roots_;
  std::string lastFault_;
  Clock::time_point lastMessage_;
  Clock::time_point nextPoll_;
  bool hasWork_ = false;
  bool initialized_ = false;
  bool shutDown_ = false;
  bool exited_ = false;
  driver::ThreadPool thread_{1};
};

Server::Server(ServerSettings settings) : state_(std::make_unique<State>(std::move(settings))) {}
Server::~Server() = default;
bool Server::step() { return state_->step(); }
bool Server::isBusy() const { return state_->isBusy(); }
bool Server::endedWell() const { return state_->endedWell(); }

bool serve(ServerSettings settings) {
  Server server(std::move(settings));
  while (server.step()) continue;
  return server.endedWell();
}

}  // namespace shaderlabc::lsp
