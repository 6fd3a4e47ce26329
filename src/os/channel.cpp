#include "os/child_process.h"

namespace shaderlabc::os {

bool Channel::send(std::string_view message) const {
  const uint64_t size = message.size();
  for (std::string_view bytes :
       {std::string_view(reinterpret_cast<const char*>(&size), sizeof size), message}) {
    while (!bytes.empty()) {
      const size_t count = sendSome(bytes);
      if (count == 0) return false;
      bytes.remove_prefix(count);
    }
  }
  return true;
}

Channel::Received Channel::receive(std::optional<std::chrono::milliseconds> limit) const {
  using enum Received::Kind;
  const Clock::time_point deadline = limit ? Clock::now() + *limit : Clock::time_point::max();
  const auto fill = [&](std::span<char> bytes) {
    while (!bytes.empty()) {
      const std::optional<size_t> count = receiveSome(bytes, deadline);
      if (!count || *count == 0) return count ? Closed : TimedOut;
      bytes = bytes.subspan(*count);
    }
    return Message;
  };
  uint64_t size = 0;
  if (const Received::Kind kind = fill({reinterpret_cast<char*>(&size), sizeof size}); kind != Message)
    return {kind};
  std::string message(size, '\0');
  const Received::Kind kind = fill(message);
  return {kind, kind == Message ? std::move(message) : std::string()};
}

}  // namespace shaderlabc::os
