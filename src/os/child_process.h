// Runs work in another process, so that its crash or hang does not end this one.
//
// The two exchange whole messages, over the child's standard input. The child shares the other streams, the
// environment and the working folder. It is started anew and never forked, since Windows cannot fork.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::os {

/// One end of the connection. One thread may send while another receives.
class Channel {
 public:
  using Clock = std::chrono::steady_clock;

  struct Received {
    enum class Kind : uint8_t { Message, Closed, TimedOut };

    Kind kind;
    std::string message;
  };

  /// For the child, once. From then on it ends at once if its parent does, whatever it is doing.
  static Channel toParent();

  /// False if the other end is gone.
  bool send(std::string_view message) const;
  /// After a time-out the channel is of no more use.
  Received receive(std::optional<std::chrono::milliseconds> limit = std::nullopt) const;

 private:
  friend class ChildProcess;
  explicit Channel(intptr_t handle) : handle_(handle) {}

  /// Both return 0 if the other end is gone. At the deadline there is nothing.
  size_t sendSome(std::string_view bytes) const;
  std::optional<size_t> receiveSome(std::span<char> bytes, Clock::time_point deadline) const;

  intptr_t handle_;
};

class ChildProcess {
 public:
  struct Exit {
    /// -1 after a crash or a kill.
    int status;
    /// Such as "exit status 3" or "signal 8 (Floating point exception)".
    std::string description;
  };

  /// `program` is a path, such as ownProgram(). Throws std::system_error if it cannot be started.
  ChildProcess(const std::string& program, const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills it, if it still runs.
  ~ChildProcess();

  const Channel& channel() const { return channel_; }

  /// Has the child receive Closed, and waits for it to end.
  Exit wait();
  Exit kill();

 private:
  Channel channel_{-1};
  intptr_t id_ = 0;
  std::optional<Exit> exit_;
};

}  // namespace shaderlabc::os
