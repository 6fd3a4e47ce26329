#include "os/entries.h"

#include "os/paths.h"
#include "os/windows/system.h"

#include <tuple>

namespace shaderlabc::os {
namespace {

/// Opens a folder too.
Outcome<Handle> openEntry(const std::string& path, DWORD access, Links links = Links::Follow) {
  return openShared(path, access, OPEN_EXISTING,
                    FILE_FLAG_BACKUP_SEMANTICS | (links == Links::Keep ? FILE_FLAG_OPEN_REPARSE_POINT : 0));
}

/// Other reparse points, such as OneDrive's, are ordinary files and folders.
EntryKind kindOfAttributes(DWORD attributes, DWORD reparseTag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparseTag))
    return EntryKind::Link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::Folder : EntryKind::File;
}

/// Windows counts tenths of a microsecond since 1601.
int64_t nanosecondsOf(LARGE_INTEGER time) { return (time.QuadPart - 116'444'736'000'000'000) * 100; }

Status statusOfHandle(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts))
    return {.kind = EntryKind::Other};
  FILE_BASIC_INFO times{};
  FILE_ATTRIBUTE_TAG_INFO tag{};
  GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
  GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
  // FAT keeps no time of change.
  if (times.ChangeTime.QuadPart == 0) times.ChangeTime = times.LastWriteTime;
  return {
      .kind = kindOfAttributes(facts.dwFileAttributes, tag.ReparseTag),
      .size = uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow,
      .modified = nanosecondsOf(times.LastWriteTime),
      .changed = nanosecondsOf(times.ChangeTime),
      .identity = {facts.dwVolumeSerialNumber, uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow}};
}

/// A folder cannot be listed while another run removes it, nor removed while that lists it. `attempt` says
/// whether it succeeded.
template <typename Attempt>
std::error_code patiently(const Attempt& attempt) {
  constexpr int kAttempts = 20;
  for (int count = 1;; ++count) {
    const std::error_code error = errorUnless(attempt());
    if (error != std::errc::device_or_resource_busy || count == kAttempts) return error;
    Sleep(10);
  }
}

}  // namespace

Status statusOf(const std::string& path, Links links) {
  const Outcome<Handle> entry = openEntry(path, FILE_READ_ATTRIBUTES, links);
  if (!entry) return {.error = entry.error};
  const Status status = statusOfHandle(nativeHandle(entry.value));
  std::ignore = closeHandle(entry.value);
  return status;
}

Outcome<std::vector<Entry>> entriesOf(const std::string& folder) {
  WIN32_FIND_DATAW found{};
  HANDLE search = INVALID_HANDLE_VALUE;
  const std::wstring pattern = nativePath(joinPath(folder, "*"));
  const std::error_code error = patiently([&] {
    search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    return search != INVALID_HANDLE_VALUE;
  });
  if (error) return {{}, error};
  std::vector<Entry> entries;
  do {
    if (std::string name = narrow(found.cFileName); name != "." && name != "..")
      entries.push_back({std::move(name), kindOfAttributes(found.dwFileAttributes, found.dwReserved0)});
  } while (FindNextFileW(search, &found));
  FindClose(search);
  return {std::move(entries)};
}

Outcome<std::string> followLinks(const std::string& path) {
  const Outcome<Handle> entry = openEntry(path, 0);
  if (!entry) return {{}, entry.error};
  const std::string real = askForText([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(nativeHandle(entry.value), text, size, 0);
  });
  std::ignore = closeHandle(entry.value);
  // Some drivers of virtual drives cannot tell.
  return {absolutePath(real.empty() ? path : real)};
}

std::error_code checkAccess(const std::string& path, Access access) {
  const Outcome<Handle> entry = openEntry(path, access == Access::Read ? FILE_READ_DATA : FILE_WRITE_DATA);
  if (entry) std::ignore = closeHandle(entry.value);
  // A folder that is some program's working folder cannot be opened so, and can still be written in.
  return entry.error == std::errc::device_or_resource_busy ? std::error_code() : entry.error;
}

std::error_code makeFolder(const std::string& path) {
  return errorUnless(CreateDirectoryW(nativePath(path).c_str(), nullptr));
}

std::error_code removeFile(const std::string& path) {
  return errorUnless(DeleteFileW(nativePath(path).c_str()));
}

bool removeEmptyFolder(const std::string& path) {
  return !patiently([&] { return RemoveDirectoryW(nativePath(path).c_str()); });
}

std::error_code moveEntry(const std::string& from, const std::string& to) {
  // A virus scanner or an indexer holds each new file for a moment.
  constexpr int kAttempts = 20;
  for (int attempt = 1;; ++attempt) {
    const std::error_code error =
        errorUnless(MoveFileExW(nativePath(from).c_str(), nativePath(to).c_str(), MOVEFILE_REPLACE_EXISTING));
    const bool isHeld = error == std::errc::permission_denied || error == std::errc::device_or_resource_busy;
    if (isHeld && statusOf(to).kind == EntryKind::Folder) return make_error_code(std::errc::file_exists);
    if (!isHeld || attempt == kAttempts) return error;
    Sleep(25);
  }
}

bool linkFile(const std::string& file, const std::string& newName) {
  return CreateHardLinkW(nativePath(newName).c_str(), nativePath(file).c_str(), nullptr) != 0;
}

bool exchangeFolders(const std::string& /*first*/, const std::string& /*second*/) { return false; }

void touch(const std::string& path) {
  const Outcome<Handle> entry = openEntry(path, FILE_WRITE_ATTRIBUTES);
  if (!entry) return;
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  SetFileTime(nativeHandle(entry.value), nullptr, nullptr, &now);
  std::ignore = closeHandle(entry.value);
}

std::string workingFolder() {
  return askForText([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); });
}

std::string temporaryFolder() {
  return askForText([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
}

bool hasDrives() { return true; }

}  // namespace shaderlabc::os
