// The language server. docs/editors.md describes what it offers.
#pragma once

#include <memory>

#include "lsp/protocol/connection.h"
#include "lsp/session/library_copies.h"
#include "os/thread.h"
#include "shaderlabc/options.h"

namespace shaderlabc::lsp {

struct ServerSettings {
  Streams streams;
  Options options;
  /// The files that the options were read from.
  std::vector<std::string> optionFiles;
  /// Optional. Gives new options once those files have changed, and throws if they are bad.
  std::function<std::optional<Options>()> changedOptions;
  std::string libraryFolder = defaultLibraryFolder();
  bool threads = os::kHasThreads;
  /// From the last message to the start of a full check.
  std::chrono::milliseconds pause{200};
  /// Between two looks at the disk.
  std::chrono::milliseconds pollPeriod{2000};
};

class Server {
 public:
  /// Throws std::invalid_argument for an option that makes no sense.
  explicit Server(ServerSettings settings);
  ~Server();

  /// Handles one message, or else does one piece of work, or else waits a while for a message. False at the
  /// end.
  bool step();
  /// Whether there is work that `step` would do without another message.
  bool isBusy() const;
  /// The client asked it to shut down before the end.
  bool endedWell() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Steps to the end, and returns whether that was orderly.
bool serve(ServerSettings settings);

}  // namespace shaderlabc::lsp
