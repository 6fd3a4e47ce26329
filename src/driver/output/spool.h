// Holds a shader's output until all of it has compiled, so that memory does not grow with the output.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>

#include "os/files.h"

namespace shaderlabc::driver {

/// The temporary file cannot be made or written. No shader is to blame.
struct SpoolFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bytes in the order that they were added. All but the last few MiB lie in a temporary file that has no
/// name. Thread-safe.
class Spool {
 public:
  struct Piece {
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  Spool() = default;
  /// For reading a file as it is now, even if another replaces it. Empty if it cannot be opened.
  explicit Spool(const std::string& path);

  uint64_t size() const;
  Piece add(std::string_view bytes);
  /// One piece that reads as these do in turn. It copies nothing.
  Piece join(std::span<const Piece> parts);
  /// Throws if the piece is not all there.
  std::string read(Piece piece) const;
  /// Reads a piece of any size in parts, whose bounds depend only on that size.
  void stream(Piece piece, const os::ByteSink& sink) const;

 private:
  /// Joined pieces lie from here on, beyond all real bytes.
  static constexpr uint64_t kJoinedOffset = uint64_t{1} << 62;

  void spill();
  std::string readJoined(Piece piece) const;

  mutable std::mutex mutex_;
  os::File file_;
  uint64_t fileSize_ = 0;
  /// What follows the file's bytes.
  std::string tail_;
  /// Their parts, by the offset at which each ends.
  std::map<uint64_t, Piece> joined_;
};

/// One shader's files, by their paths below its folder. The manifest is among them.
struct OutputFiles {
  std::shared_ptr<Spool> spool = std::make_shared<Spool>();
  std::map<std::string, Spool::Piece> pieces;
  /// The shader's folder was found to hold them. The spool's bytes are then unchecked.
  bool inPlace = false;
};

}  // namespace shaderlabc::driver
