#include "driver/output/spool.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

namespace shaderlabc::driver {
namespace {

/// Most shaders stay below this, and need no file.
constexpr size_t kTailBytes = size_t{4} << 20;
constexpr const char* kTooShort = "a file is shorter than it says";
constexpr uint64_t kStreamedBytes = uint64_t{1} << 20;

}  // namespace

Spool::Spool(const std::string& path) : file_(os::File::openToRead(path)), fileSize_(file_.size()) {}

uint64_t Spool::size() const {
  const std::scoped_lock lock(mutex_);
  return fileSize_ + tail_.size();
}

Spool::Piece Spool::add(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  if (tail_.size() + bytes.size() > kTailBytes) spill();
  // Pages that are never touched cost nothing, and doubling would touch each twice.
  if (tail_.size() + bytes.size() > kTailBytes / 32) tail_.reserve(kTailBytes);
  const Piece piece{fileSize_ + tail_.size(), bytes.size()};
  tail_ += bytes;
  return piece;
}

Spool::Piece Spool::join(std::span<const Piece> parts) {
  const std::scoped_lock lock(mutex_);
  Piece whole{joined_.empty() ? kJoinedOffset : joined_.rbegin()->first};
  for (const Piece part : parts) {
    whole.size += part.size;
    if (part.size > 0) joined_.emplace_hint(joined_.end(), whole.offset + whole.size, part);
  }
  return whole;
}

std::string Spool::readJoined(Piece piece) const {
  std::string bytes;
  bytes.reserve(piece.size);
  while (bytes.size() < piece.size) {
    std::unique_lock lock(mutex_);
    const auto next = joined_.upper_bound(piece.offset + bytes.size());
    if (next == joined_.end()) throw std::out_of_range(kTooShort);
    const auto [end, part] = *next;
    lock.unlock();
    const uint64_t left = end - (piece.offset + bytes.size());
    bytes += read({part.offset + part.size - left, std::min<uint64_t>(left, piece.size - bytes.size())});
  }
  return bytes;
}

void Spool::spill() try {
  if (!file_.isOpen()) file_ = os::File::createTemporary();
  file_.append(tail_);
  fileSize_ += tail_.size();
  tail_.clear();
} catch (const std::system_error& error) {
  throw SpoolFault(
      fmt::format("cannot write a temporary file in TMPDIR or /tmp: {}", error.code().message()));
}

std::string Spool::read(Piece piece) const {
  if (piece.offset >= kJoinedOffset) return readJoined(piece);
  std::unique_lock lock(mutex_);
  const uint64_t whole = fileSize_ + tail_.size();
  if (piece.size > whole || piece.offset > whole - piece.size) throw std::out_of_range(kTooShort);
  if (piece.size > 0 && piece.offset + piece.size <= fileSize_) {
    // What is in the file never changes.
    lock.unlock();
    return file_.read(piece.offset, piece.size);
  }
  const uint64_t start = std::min(piece.offset, fileSize_);
  std::string bytes = file_.read(start, std::min(piece.size, fileSize_ - start));
  bytes.append(tail_, piece.offset - start, piece.size - bytes.size());
  return bytes;
}

void Spool::stream(Piece piece, const os::ByteSink& sink) const {
  for (uint64_t done = 0; done < piece.size; done += kStreamedBytes)
    sink(read({piece.offset + done, std::min(kStreamedBytes, piece.size - done)}));
}

}  // namespace shaderlabc::driver
