#include "driver/output/output_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/characters.h"
#include "base/text.h"
#include "driver/output/earlier_output.h"
#include "driver/output/staging.h"
#include "os/paths.h"

namespace shaderlabc::driver {
namespace {

bool fileHolds(const std::string& path, const Spool& spool, Spool::Piece piece) {
  const Spool file(path);
  if (file.size() != piece.size) return false;
  bool equal = true;
  uint64_t offset = 0;
  spool.stream(piece, [&](std::string_view part) {
    equal = equal && file.read({offset, part.size()}) == part;
    offset += part.size();
  });
  return equal;
}

}  // namespace

std::vector<Difference> compareOutput(const std::string& folder, const OutputFiles& files) {
  using enum Difference::Kind;
  if (files.inPlace) return {};
  std::vector<Difference> differences;
  const bool exists = os::isFolder(folder);
  bool manifestIsCurrent = !files.pieces.empty();
  for (const auto& [file, piece] : files.pieces) {
    if (exists && fileHolds(os::joinPath(folder, file), *files.spool, piece)) continue;
    differences.push_back({exists && os::exists(os::joinPath(folder, file)) ? Changed : Missing, file});
    if (file == kManifestName) manifestIsCurrent = false;
  }
  if (!exists || manifestIsCurrent) return differences;
  for (std::string& file : earlierOutput(folder)) {
    if (!files.pieces.contains(file)) differences.push_back({Stale, std::move(file)});
  }
  return differences;
}

std::vector<Difference> updateOutput(const std::string& folder, const OutputFiles& files,
                                     ThreadPool& threads) {
  // Output that is up to date needs no lock, and so no right to write.
  if (!Staging::isInUse(folder) && compareOutput(folder, files).empty()) return {};
  Staging staging(folder);
  std::vector<Difference> differences = compareOutput(folder, files);
  if (differences.empty()) return {};
  const auto manifest = std::ranges::find(differences, kManifestName, &Difference::file);
  if (manifest != differences.end() && manifest->kind == Difference::Kind::Changed &&
      holdsForeignManifest(folder)) {
    throw std::runtime_error(
        fmt::format("'{}' is not a manifest of shaderlabc; move it, or choose another output folder",
                    os::joinPath(folder, kManifestName)));
  }
  Staging::Names kept;
  Staging::Names stale;
  for (const auto& entry : files.pieces) kept.insert(entry.first);
  // The largest start first, so that they do not end alone.
  std::multimap<uint64_t, const std::string*, std::greater<>> bySize;
  for (const auto& [kind, file] : differences) {
    if (kind == Difference::Kind::Stale) {
      stale.insert(file);
    } else {
      kept.erase(file);
      bySize.emplace(files.pieces.at(file).size, &file);
    }
  }
  const std::vector<std::pair<uint64_t, const std::string*>> written(bySize.begin(), bySize.end());
  threads.forEach(written.size(), [&](size_t index) {
    const std::string& file = *written[index].second;
    staging.write(file, [&](const os::ByteSink& sink) { files.spool->stream(files.pieces.at(file), sink); });
  });
  staging.commit(kept, stale);
  for (const auto& [kind, file] : differences) {
    if (kind != Difference::Kind::Stale) continue;
    const std::string path = os::joinPath(folder, file);
    if (const std::error_code error = os::removeFile(path); error && os::exists(path))
      os::failOnFile("update", path, error);
    removeEmptyFolders(folder, os::parentPath(file));
  }
  return differences;
}

void removeEmptyFolders(const std::string& root, std::string_view below) {
  while (!below.empty() && os::removeEmptyFolder(os::joinPath(root, below))) below = os::parentPath(below);
}

Result readOutput(const std::string& manifestPath) {
  const std::string json = os::readFile(manifestPath);
  const std::string folder(os::parentPath(manifestPath));
  if (isLfsPointer(json)) throw std::runtime_error(fmt::format("'{}' is {}", manifestPath, kLfsPointer));
  Result result{.succeeded = true};
  try {
    result.manifest = parseManifest(json);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("'{}' is {}", manifestPath, error.what()));
  }
  for (const Program& program : result.manifest.programs) {
    if (!os::isFileWithin(folder, program.file)) {
      throw std::runtime_error(
          fmt::format("'{}' lists a file that its folder does not hold: '{}'", manifestPath, program.file));
    }
    result.files[program.file] = os::readFile(os::joinPath(folder, program.file));
  }
  return result;
}

std::vector<std::string> findOutputs(const std::string& root) {
  std::vector<std::string> names;
  if (!os::isFolder(root)) return names;
  const auto isStaging = [](std::string_view name) { return name.starts_with(kStagingPrefix); };
  const os::Found found = os::findFiles(os::disk(), root, {kManifestName, isStaging, /*followsLinks=*/false});
  if (found.error) os::failOnFile("search", found.unlisted, found.error);
  for (const std::string& file : found.files) {
    if (file != kManifestName && os::fileName(file) == kManifestName)
      names.emplace_back(os::parentPath(file));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<Input> withDistinctOutputs(std::vector<Input> inputs) {
  std::vector<Input> distinct;
  std::unordered_map<std::string, size_t> owners;
  for (Input& input : inputs) {
    const auto [owner, isNew] = owners.try_emplace(toLower(input.name), distinct.size());
    if (isNew) {
      distinct.push_back(std::move(input));
    } else if (const Input& other = distinct[owner->second];
               os::statusOf(other.path).identity != os::statusOf(input.path).identity) {
      throw std::invalid_argument(
          fmt::format("'{}' and '{}' would both be written to '{}'", other.path, input.path, input.name));
    }
  }
  return distinct;
}

}  // namespace shaderlabc::driver
