#include <algorithm>
#include <array>
#include <chrono>

#include "base/limits.h"
#include "os/entries.h"
#include "os/file_system.h"
#include "os/files.h"
#include "os/paths.h"

namespace shaderlabc::os {
namespace {

/// Some file systems keep times in steps of two seconds, so a file this young may change and keep its time.
constexpr std::chrono::seconds kSettlingTime(3);

class Disk final : public FileSystem {
 public:
  Contents read(const std::string& path) const override {
    const Status status = statusOf(path);
    if (status.error) return {{}, status.error};
    if (status.kind != EntryKind::File) return {{}, std::make_error_code(std::errc::not_supported)};
    if (status.size > limits::kFileBytes) return {{}, std::make_error_code(std::errc::file_too_large)};
    return tryReadFile(path);
  }

  Listing list(const std::string& folder) const override {
    Outcome<std::vector<Entry>> entries = entriesOf(folder);
    Listing listing{{}, entries.error};
    for (Entry& entry : entries.value) {
      const bool isLink = entry.kind == EntryKind::Link;
      const EntryKind kind = isLink ? statusOf(joinPath(folder, entry.name)).kind : entry.kind;
      if (kind == EntryKind::Folder || kind == EntryKind::File)
        listing.value.push_back({std::move(entry.name), kind == EntryKind::Folder, isLink});
    }
    std::ranges::sort(listing.value, {}, &FolderEntry::name);
    return listing;
  }

  std::string realPath(const std::string& path) const override {
    const Outcome<std::string> real = followLinks(path);
    return absolutePath(real ? real.value : path);
  }

  std::optional<Hash> stamp(const std::string& path) const override {
    const Status status = statusOf(path);
    if (status.error) return Hash{};
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    if (now - std::chrono::nanoseconds(status.changed) < kSettlingTime) return std::nullopt;
    const std::array<uint64_t, 4> facts{status.identity[1], status.size,
                                        static_cast<uint64_t>(status.modified),
                                        static_cast<uint64_t>(status.changed)};
    return hashOf({reinterpret_cast<const char*>(facts.data()), sizeof facts});
  }
};

}  // namespace

const FileSystem& disk() {
  static const Disk instance;
  return instance;
}

}  // namespace shaderlabc::os
