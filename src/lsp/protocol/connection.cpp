#include "lsp/protocol/connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace shaderlabc::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr size_t kLongestHeader = 1024;
/// Room for the largest file, with its escapes.
constexpr uint64_t kLongestMessage = 4 * uint64_t{limits::kFileBytes};

}  // namespace

void Connection::receive(std::chrono::milliseconds limit) {
  if (hasMessage()) limit = {};
  // A client that never pauses must still be answered.
  constexpr size_t kMostWaiting = 4096;
  while (!closed_ && waiting_.size() < kMostWaiting) {
    const std::optional<std::string> more = streams_.read(std::exchange(limit, {}));
    closed_ = !more;
    if (!more || more->empty()) return;
    bytes_ += *more;
    while (readFrame()) continue;
  }
}

// Whatever stands before a length is passed over, so a broken frame costs only itself.
bool Connection::readFrame() {
  const auto dropped = static_cast<size_t>(std::min<uint64_t>(unwanted_, bytes_.size()));
  bytes_.erase(0, dropped);
  unwanted_ -= dropped;

  const auto field =
      std::ranges::search(bytes_, kLengthField, [](char a, char b) { return toLower(a) == b; });
  if (field.empty()) {
    bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), kLengthField.size()));
    return false;
  }
  bytes_.erase(bytes_.begin(), field.begin());
  const std::string_view header = std::string_view(bytes_).substr(0, kLongestHeader);
  const size_t blank = std::min(header.find("\n\r\n"), header.find("\n\n"));
  if (blank == std::string_view::npos && header.size() < kLongestHeader) return false;

  const std::string_view digits = trim(header.substr(0, header.find('\n')).substr(kLengthField.size()));
  uint64_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (blank == std::string_view::npos || error != std::errc() || end != digits.data() + digits.size()) {
    fail("null", ErrorCode::Parse, "the header has no valid Content-Length");
    bytes_.erase(0, kLengthField.size());
    return true;
  }
  const size_t start = header.find('\n', blank + 1) + 1;
  if (length > kLongestMessage) {
    fail("null", ErrorCode::Parse, fmt::format("a message may have {} MiB", kLongestMessage >> 20));
    unwanted_ = length;
    bytes_.erase(0, start);
    return true;
  }
  if (bytes_.size() - start < length) return false;
  accept(std::string_view(bytes_).substr(start, length));
  bytes_.erase(0, start + length);
  return true;
}

void Connection::accept(std::string_view body) {
  const std::optional<JsonValue> json = JsonValue::parse(body);
  if (!json) return fail("null", ErrorCode::Parse, "the message is not JSON");
  const auto idOf = [](const JsonValue& id) { return id.isString() || id.isNumber() ? id.dump() : ""; };
  Message message{idOf((*json)["id"]), std::string((*json)["method"].text()), (*json)["params"]};
  if (message.method == "$/cancelRequest") {
    const std::string id = idOf(message.params["id"]);
    current_.cancelled |= !id.empty() && current_.id == id;
    for (Message& other : waiting_) other.cancelled |= !id.empty() && other.id == id;
  } else if (!message.method.empty()) {
    waiting_.push_back(std::move(message));
  } else if (message.id.empty() || !(*json)["method"].isNull()) {
    fail(message.id.empty() ? "null" : message.id, ErrorCode::InvalidRequest, "the message names no method");
  }
}

bool Connection::isWaiting(std::string_view method) const {
  return std::ranges::find(waiting_, method, &Message::method) != waiting_.end();
}

Message Connection::take() {
  Message message = std::move(waiting_.front());
  waiting_.pop_front();
  current_ = {.id = message.id, .cancelled = message.cancelled};
  return message;
}

void Connection::respond(std::string_view id, const Write& result) {
  send([&](JsonWriter& json) { result(json.key("id").raw(id).key("result")); });
}

void Connection::fail(std::string_view id, ErrorCode code, std::string_view message) {
  send([&](JsonWriter& json) {
    json.key("id").raw(id).key("error").beginObject();
    json.member("code", static_cast<int>(code)).member("message", message).end();
  });
}

void Connection::notify(std::string_view method, const Write& members) {
  send([&](JsonWriter& json) {
    members(json.member("method", method).key("params").beginObject());
    json.end();
  });
}

void Connection::request(std::string_view method) {
  send([&](JsonWriter& json) { json.member("id", ++requests_).member("method", method); });
}

void Connection::send(const Write& members) {
  JsonWriter json;
  members(json.beginObject(JsonWriter::Layout::OneLine).member("jsonrpc", "2.0"));
  const std::string body = json.end().take();
  if (!streams_.write(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body))) closed_ = true;
}

}  // namespace shaderlabc::lsp
