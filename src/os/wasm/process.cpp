#include "os/process.h"

#include "os/handles.h"
#include "os/wasm/host.h"

namespace shaderlabc::os {

std::vector<std::string> startProcess(int count, char** words) { return {words + 1, words + count}; }

std::error_code writeStream(Stream stream, std::string_view bytes) {
  while (!bytes.empty()) {
    const Outcome<size_t> written = appendSome(stream == Stream::Output ? 1 : 2, bytes);
    if (!written) return written.error;
    bytes.remove_prefix(written.value);
  }
  return {};
}

bool standardErrorIsTerminal() { return host::errorIsTerminal(); }

std::optional<std::string> readInput(std::chrono::milliseconds limit) {
  Contents input = host::textOf(host::readInput(static_cast<int>(limit.count())));
  return input ? std::optional(std::move(input.value)) : std::nullopt;
}

void sleep(std::chrono::milliseconds time) { host::sleep(static_cast<int>(time.count())); }

}  // namespace shaderlabc::os
