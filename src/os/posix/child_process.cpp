#include "os/child_process.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fcntl.h>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <span>
#include <thread>

#include "os/file.h"
#include "os/handles.h"
#include "os/posix/errors.h"

#ifdef __APPLE__
#include <crt_externs.h>
#include <tuple>
#define environ (*_NSGetEnviron())
#define SOCK_CLOEXEC 0
#endif

namespace shaderlabc::os {

Channel Channel::toParent() {
  std::thread([] {
    // Asked for no event, poll returns only when the other end is closed for good.
    pollfd parent{STDIN_FILENO, 0};
    while (poll(&parent, 1, -1) <= 0) continue;
    std::_Exit(EXIT_FAILURE);
  }).detach();
  return Channel(STDIN_FILENO);
}

size_t Channel::sendSome(std::string_view bytes) const {
  while (true) {
    const ssize_t count = ::send(static_cast<int>(handle_), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0 || errno != EINTR) return std::max<ssize_t>(count, 0);
  }
}

std::optional<size_t> Channel::receiveSome(std::span<char> bytes, Clock::time_point deadline) const {
  while (true) {
    const int64_t left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd wanted{static_cast<int>(handle_), POLLIN};
    if (poll(&wanted, 1, static_cast<int>(std::clamp<int64_t>(left, 0, std::numeric_limits<int>::max()))) > 0)
      return readSome(handle_, bytes, std::nullopt).value;
    if (Clock::now() >= deadline) return std::nullopt;
  }
}

ChildProcess::ChildProcess(const std::string& program, const std::vector<std::string>& arguments) {
  std::vector<char*> words{const_cast<char*>(program.c_str())};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) failOnFile("run", program, lastError());
  // For a system that lacks the flag above.
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    failOnFile("run", program, {error, std::generic_category()});
  }
  id_ = child;
  channel_ = Channel(ends[0]);
}

ChildProcess::~ChildProcess() {
  kill();
  std::ignore = closeHandle(channel_.handle_);
}

ChildProcess::Exit ChildProcess::wait() {
  if (exit_) return *exit_;
  shutdown(static_cast<int>(channel_.handle_), SHUT_WR);
  int status = 0;
  while (waitpid(static_cast<pid_t>(id_), &status, 0) < 0 && errno == EINTR) continue;
  exit_ = WIFEXITED(status)
              ? Exit{WEXITSTATUS(status), fmt::format("exit status {}", WEXITSTATUS(status))}
              : Exit{-1, fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
  return *exit_;
}

ChildProcess::Exit ChildProcess::kill() {
  if (!exit_) ::kill(static_cast<pid_t>(id_), SIGKILL);
  return wait();
}

}  // namespace shaderlabc::os
