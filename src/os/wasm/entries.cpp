#include "os/entries.h"

#include "base/split.h"
#include "os/wasm/host.h"

namespace shaderlabc::os {

Status statusOf(const std::string& path, Links links) {
  std::array<double, 6> facts{};
  if (const auto error = host::errorOf(host::status(path.c_str(), links == Links::Follow, facts.data())))
    return {.error = error};
  const auto [kind, size, modified, changed, device, file] = facts;
  return {.kind = static_cast<EntryKind>(kind),
          .size = static_cast<uint64_t>(size),
          .modified = static_cast<int64_t>(modified * 1e6),
          .changed = static_cast<int64_t>(changed * 1e6),
          .identity = {static_cast<uint64_t>(device), static_cast<uint64_t>(file)}};
}

Outcome<std::vector<Entry>> entriesOf(const std::string& folder) {
  const Contents text = host::textOf(host::list(folder.c_str()));
  Outcome<std::vector<Entry>> entries{{}, text.error};
  for (const std::string_view entry : split(text.value, "/"))
    entries.value.push_back({std::string(entry.substr(1)), static_cast<EntryKind>(entry[0] - '0')});
  return entries;
}

Outcome<std::string> followLinks(const std::string& path) {
  return host::textOf(host::followLinks(path.c_str()));
}

std::error_code checkAccess(const std::string& path, Access access) {
  return host::errorOf(host::checkAccess(path.c_str(), access == Access::Write));
}

std::error_code makeFolder(const std::string& path) { return host::errorOf(host::makeFolder(path.c_str())); }

std::error_code removeFile(const std::string& path) { return host::errorOf(host::removeFile(path.c_str())); }

bool removeEmptyFolder(const std::string& path) { return host::removeFolder(path.c_str()) == 0; }

std::error_code moveEntry(const std::string& from, const std::string& to) {
  return host::errorOf(host::move(from.c_str(), to.c_str()));
}

// Links serve only to prepare an exchange, which JavaScript cannot make.
bool linkFile(const std::string& /*file*/, const std::string& /*newName*/) { return false; }

bool exchangeFolders(const std::string& /*first*/, const std::string& /*second*/) { return false; }

void touch(const std::string& path) { host::touch(path.c_str()); }

std::string workingFolder() {
  static const std::string folder = host::textOf(host::workingFolder()).value;
  return folder;
}

std::string temporaryFolder() { return host::textOf(host::temporaryFolder()).value; }

bool hasDrives() {
  static const bool answer = !workingFolder().starts_with('/');
  return answer;
}

}  // namespace shaderlabc::os
