// JSON-RPC over a pair of byte streams.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <stdexcept>

#include "base/json_writer.h"
#include "lsp/protocol/json_value.h"

namespace shaderlabc::lsp {

struct Streams {
  /// As os::readInput.
  std::function<std::optional<std::string>(std::chrono::milliseconds limit)> read;
  /// False once nobody listens.
  std::function<bool(std::string_view bytes)> write;
};

enum class ErrorCode : int {
  Parse = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  Internal = -32603,
  NotInitialized = -32002,
  Cancelled = -32800,
  ContentModified = -32801,
  Failed = -32803,
};

/// Becomes the answer to the request that is being served.
class RequestError : public std::runtime_error {
 public:
  explicit RequestError(const std::string& why, ErrorCode kind = ErrorCode::Failed)
      : std::runtime_error(why), code(kind) {}

  ErrorCode code;
};

struct Message {
  /// As JSON. Empty for a notification.
  std::string id;
  std::string method;
  JsonValue params;
  bool cancelled = false;
};

/// It answers malformed messages by itself, and passes over the client's responses. For one thread at a time.
class Connection {
 public:
  explicit Connection(Streams streams) : streams_(std::move(streams)) {}

  /// Reads all that has come, after waiting for some if no message is at hand.
  void receive(std::chrono::milliseconds limit = {});
  bool hasMessage() const { return !waiting_.empty(); }
  bool isWaiting(std::string_view method) const;
  bool isClosed() const { return closed_; }
  Message take();
  /// Whether the request that was taken last has been cancelled.
  bool isCancelled() const { return current_.cancelled; }

  using Write = std::function<void(JsonWriter&)>;
  /// Nothing is sent if `result` throws.
  void respond(std::string_view id, const Write& result);
  void fail(std::string_view id, ErrorCode code, std::string_view message);
  /// `members` writes those of the parameters.
  void notify(std::string_view method, const Write& members);
  /// One without parameters, whose answer does not matter.
  void request(std::string_view method);

 private:
  bool readFrame();
  void accept(std::string_view body);
  void send(const Write& members);

  Streams streams_;
  std::string bytes_;
  /// What is left of a message that is too large to keep.
  uint64_t unwanted_ = 0;
  std::deque<Message> waiting_;
  Message current_;
  int64_t requests_ = 0;
  bool closed_ = false;
};

}  // namespace shaderlabc::lsp
