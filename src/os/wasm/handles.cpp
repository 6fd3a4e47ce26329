#include "os/handles.h"

#include "os/wasm/host.h"

namespace shaderlabc::os {
namespace {

Outcome<size_t> countOf(int result) {
  return {static_cast<size_t>(result < 0 ? 0 : result), host::errorOf(result)};
}

}  // namespace

Outcome<Handle> openHandle(const std::string& path, OpenMode mode) {
  const int handle = host::open(path.c_str(), static_cast<int>(mode));
  return {handle, host::errorOf(handle)};
}

uint64_t sizeOfHandle(Handle handle) { return static_cast<uint64_t>(host::size(handle)); }

Outcome<size_t> readSome(Handle handle, std::span<char> bytes, std::optional<uint64_t> offset) {
  return countOf(host::read(handle, bytes.data(), bytes.size(), offset ? static_cast<double>(*offset) : -1));
}

Outcome<size_t> appendSome(Handle handle, std::string_view bytes) {
  return countOf(host::write(handle, bytes.data(), bytes.size()));
}

std::error_code closeHandle(Handle handle) { return host::errorOf(host::close(handle)); }

}  // namespace shaderlabc::os
