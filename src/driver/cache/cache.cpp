#include "driver/cache/cache.h"

#include <system_error>

#include "driver/cache/bytes.h"
#include "driver/cache/settings_key.h"
#include "manifest/diagnostics_json.h"
#include "os/paths.h"

namespace shaderlabc::driver {
namespace {

/// An entry is the header's hash, the counted header, and then the bytes of each file. The header holds the
/// checksum of the files.
constexpr uint64_t kEntryPrefixBytes = sizeof(Hash) + sizeof(uint64_t);

void streamFiles(const OutputFiles& files, const os::ByteSink& sink) {
  for (const auto& file : files.pieces) files.spool->stream(file.second, sink);
}

Hash checksumOf(const OutputFiles& files) {
  ByteWriter hashes;
  streamFiles(files, [&](std::string_view part) { hashes.write(hashOf(part)); });
  return hashOf(hashes.bytes);
}

/// Of the files of the same names in `folder`. Nothing if a size differs.
std::optional<Hash> checksumIn(const std::string& folder, const OutputFiles& files) {
  ByteWriter hashes;
  for (const auto& [name, piece] : files.pieces) {
    const Spool file(os::joinPath(folder, name));
    if (file.size() != piece.size) return std::nullopt;
    file.stream({0, piece.size}, [&](std::string_view part) { hashes.write(hashOf(part)); });
  }
  return hashOf(hashes.bytes);
}

/// Without its files, which come with confirming it.
void writeRecord(ByteWriter& writer, const project::Record& record) {
  writer.write(record.size());
  for (const auto& [question, answer] : record) {
    const auto& [kind, subject, shader, includer] = question;
    writer.write(kind, subject, shader, includer, answer.digest);
  }
}

project::Record readRecord(ByteReader& reader) {
  project::Record record;
  for (uint64_t count = reader.number(); count > 0; --count) {
    project::Question question{static_cast<project::Question::Kind>(reader.number()), reader.text(),
                               reader.text(), reader.text()};
    record.emplace(std::move(question), project::Answer{reader.hash()});
  }
  return record;
}

bool isNameOfEntry(const std::string& name) {
  return name.size() == 2 * sizeof(Hash) && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

Cache::Cache(std::string folder, const Options& options)
    : folder_(std::move(folder)), settings_(settingsKey(options)) {
  os::makeFolders(folder_);
  if (options.keywords.empty() && options.excludedKeywords.empty()) shortcutMode_ = options.variants;
}

Hash Cache::shortcutKeyOf(const LoadedShader& loaded, bool withOutput) const {
  return hashOf(ByteWriter()
                    .write(settings_, shortcutMode_, withOutput, loaded.path, hashOf(loaded.file->text()))
                    .bytes);
}

std::optional<Cache::Shortcut> Cache::findShortcut(const LoadedShader& loaded, bool withOutput) const try {
  if (!shortcutMode_) return std::nullopt;
  const Hash key = shortcutKeyOf(loaded, withOutput);
  const os::File file = os::File::openToRead(pathOf(key));
  const std::string bytes = file.read(0, file.size());
  if (bytes.size() < sizeof(Hash)) return std::nullopt;
  ByteReader reader(bytes);
  if (reader.hash() != hashOf(std::string_view(bytes).substr(sizeof(Hash))) || reader.hash() != key)
    return std::nullopt;
  os::touch(pathOf(key));
  return Shortcut{reader.hash(), static_cast<size_t>(reader.number()),
                  manifest::parseDiagnostics(reader.text())};
} catch (const std::exception&) {
  return std::nullopt;
}

void Cache::storeShortcut(const LoadedShader& loaded, bool withOutput, const Shortcut& shortcut) const {
  if (!shortcutMode_) return;
  const Hash key = shortcutKeyOf(loaded, withOutput);
  const std::string body = ByteWriter()
                               .write(key, shortcut.entry, shortcut.variantCount,
                                      manifest::diagnosticsToJson(shortcut.diagnostics))
                               .bytes;
  write(key, [&](const os::ByteSink& sink) { sink(ByteWriter().write(hashOf(body)).bytes + body); });
}

Hash Cache::keyOf(const LoadedShader& loaded, const Manifest& plan, bool withOutput) const {
  ByteWriter key;
  key.write(settings_, withOutput, loaded.path, hashOf(loaded.file->text()), toJson(plan));
  writeRecord(key, loaded.files->recorder().record());
  return hashOf(key.bytes);
}

bool Cache::load(Hash key, Snapshot& snapshot, const std::string& outputFolder, Build& build) const try {
  const auto entry = std::make_shared<Spool>(pathOf(key));
  if (entry->size() == 0) return false;
  const std::string prefixBytes = entry->read({0, kEntryPrefixBytes});
  ByteReader prefix(prefixBytes);
  const Hash headerHash = prefix.hash();
  const std::string header = entry->read({kEntryPrefixBytes, prefix.number()});
  ByteReader reader(header);
  if (hashOf(header) != headerHash || reader.hash() != key) return false;
  std::optional<project::Record> record = snapshot.confirm(readRecord(reader));
  if (!record) return false;

  Build cached{.files = {entry},
               .record = std::move(*record),
               .variantCount = build.variantCount,
               .programCount = static_cast<size_t>(reader.number()),
               .cached = true};
  cached.diagnostics = manifest::parseDiagnostics(reader.text());
  cached.succeeded = !hasErrors(cached.diagnostics);
  const Hash checksum = reader.hash();
  for (uint64_t offset = kEntryPrefixBytes + header.size(); !reader.atEnd();) {
    const std::string file = reader.text();
    if (os::isAbsolute(file) || file.find("..") != std::string::npos) return false;
    offset += (cached.files.pieces[file] = {offset, reader.number()}).size;
  }
  cached.files.inPlace = !outputFolder.empty() && checksumIn(outputFolder, cached.files) == checksum;
  if (!cached.files.inPlace && checksumOf(cached.files) != checksum) return false;
  build = std::move(cached);
  os::touch(pathOf(key));
  return true;
} catch (const std::exception&) {
  return false;
}

void Cache::store(Hash key, const Build& build) const {
  ByteWriter header;
  writeRecord(header.write(key), build.record);
  header.write(build.programCount, manifest::diagnosticsToJson(build.diagnostics), checksumOf(build.files));
  for (const auto& [file, piece] : build.files.pieces) header.write(file, piece.size);
  write(key, [&](const os::ByteSink& sink) {
    sink(ByteWriter().write(hashOf(header.bytes), header.bytes).bytes);
    streamFiles(build.files, sink);
  });
}

void Cache::write(Hash key, const os::ByteSource& bytes) const try {
  hasGrown_ = true;
  os::replaceFile(pathOf(key), bytes);
} catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
  // A read-only or full cache still serves.
}

void Cache::trim(uint64_t bytes) const {
  if (!hasGrown_) return;
  std::multimap<int64_t, std::pair<std::string, uint64_t>, std::greater<>> byUse;
  for (const os::Entry& entry : os::entriesOf(folder_).value) {
    if (!isNameOfEntry(entry.name)) continue;
    const std::string path = os::joinPath(folder_, entry.name);
    // Another process may take a file away at any time.
    if (const os::Status status = os::statusOf(path); status.kind == os::EntryKind::File)
      byUse.emplace(status.modified, std::pair(path, status.size));
  }
  for (uint64_t total = 0; const auto& [time, file] : byUse) {
    total += file.second;
    if (total > bytes) os::removeFile(file.first);
  }
}

std::string Cache::pathOf(Hash key) const { return os::joinPath(folder_, key.hex()); }

}  // namespace shaderlabc::driver
