#include "os/file.h"

#include <fmt/format.h>

#include <random>
#include <tuple>
#include <utility>

#include "os/entries.h"
#include "os/handles.h"
#include "os/paths.h"

namespace shaderlabc::os {
namespace {

Handle openToWrite(const std::string& path, OpenMode mode) {
  const Outcome<Handle> handle = openHandle(path, mode);
  if (!handle) failOnFile("write", path, handle.error);
  return handle.value;
}

}  // namespace

void failOnFile(std::string_view action, const std::string& path, std::error_code error) {
  throw std::system_error(error, fmt::format("cannot {} '{}'", action, path));
}

std::string unusedPathIn(std::string_view folder) {
  // Not the id of the process, which containers that share a folder may have in common.
  std::random_device random;
  return joinPath(folder, fmt::format(".shaderlabc-{:08x}{:08x}.tmp", random(), random()));
}

File::File(File&& other) noexcept { *this = std::move(other); }

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (isOpen()) std::ignore = closeHandle(handle_);
}

File File::openToRead(const std::string& path) {
  const Outcome<Handle> handle = openHandle(path, OpenMode::ReadAtOnce);
  return {handle ? handle.value : kClosed, path};
}

File File::createNew(const std::string& path) { return {openToWrite(path, OpenMode::CreateNew), path}; }

File File::overwrite(const std::string& path) { return {openToWrite(path, OpenMode::Overwrite), path}; }

File File::createTemporary() {
  const std::string path = unusedPathIn(temporaryFolder());
  return {openToWrite(path, OpenMode::Temporary), path};
}

uint64_t File::size() const { return isOpen() ? sizeOfHandle(handle_) : 0; }

std::string File::read(uint64_t offset, size_t size) const {
  std::string bytes(size, '\0');
  for (size_t done = 0; done < size;) {
    const Outcome<size_t> count = readSome(handle_, std::span(bytes).subspan(done), offset + done);
    if (count.value == 0)
      failOnFile("read", path_, count ? make_error_code(std::errc::io_error) : count.error);
    done += count.value;
  }
  return bytes;
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const Outcome<size_t> written = appendSome(handle_, bytes);
    if (!written) failOnFile("write", path_, written.error);
    bytes.remove_prefix(written.value);
  }
}

void File::close() {
  if (const std::error_code error = closeHandle(std::exchange(handle_, kClosed)))
    failOnFile("write", path_, error);
}

}  // namespace shaderlabc::os
