#include "preprocess/file_search.h"

#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "os/letter_case.h"
#include "os/paths.h"

namespace shaderlabc::preprocess {
namespace {

project::Answer answerOf(const Source* source) {
  if (source == nullptr) return {};
  const std::string& path = source->file().path();
  // An embedded file changes only with the compiler.
  if (path.starts_with(kEmbeddedFolder)) return {hashOf(path)};
  return {source->digest(), {path}};
}

}  // namespace

IncludePath::IncludePath(std::string_view written) : text(trim(written)) {
  std::ranges::replace(text, '\\', '/');
  const std::vector<std::string_view> parts = split(text, "/");
  if (parts.size() < 2) return;
  inAssets = equalsIgnoringCase(parts[0], "Assets");
  if (parts.size() > 2 && equalsIgnoringCase(parts[0], "Packages")) {
    package = toLower(parts[1]);
    inPackage = text.substr(parts[2].data() - text.data());
  }
  if (inAssets || !package.empty()) text.erase(0, parts[0].data() - text.data());
}

FileSearch::FileSearch(SourceManager& sources, IncludeOptions options)
    : options_(std::move(options)), store_(sources, *options_.layout.files) {
  if (!options_.unityIncludes.empty()) libraryFolders_.push_back(os::absolutePath(options_.unityIncludes));
  for (const auto& [name, folder] : options_.layout.packages)
    libraryFolders_.push_back(os::absolutePath(folder));
}

const Source* FileSearch::read(const std::string& path, project::Recorder& recorder) {
  const Source* source = store_.read(path);
  recorder.add({project::Question::Kind::File, path}, answerOf(source));
  return source;
}

const Source* FileSearch::include(std::string_view name, const std::string& includer,
                                  const std::string& shader, project::Recorder& recorder) {
  const IncludePath path(name);
  // The library's own includes are settled when it is built, so they need no record.
  if (options_.unityIncludes.empty() && includer.starts_with(kEmbeddedFolder)) {
    if (const EmbeddedFile* header = unitylib::findHeader(path.text)) return &store_.embedded(*header);
  }
  const Source* source = search(path, includer, shader, recorder);
  recorder.add({project::Question::Kind::Include, std::string(name), shader, includer}, answerOf(source));
  return source;
}

const Source* FileSearch::search(const IncludePath& path, const std::string& includer,
                                 const std::string& shader, project::Recorder& recorder) {
  const bool usesEmbedded = options_.unityIncludes.empty();
  const Source* found = nullptr;
  const auto look = [&](std::string_view folder, std::string_view relative) {
    if (found != nullptr) return;
    const std::string absolute = os::absolutePath(relative, os::absolutePath(folder));
    const size_t names = std::ranges::count(relative, '/') + 1;
    found = candidate(os::kDiskMayIgnoreCase ? respell(absolute, names) : absolute);
  };
  if (!isBuiltIn(includer)) look(project::folderOf(includer), path.text);
  if (found == nullptr && !path.package.empty()) {
    if (const project::Package* package = packages_.find(path.package, shader, recorder))
      look(package->folder, path.inPackage);
  }
  if (found == nullptr && !isBuiltIn(shader)) {
    const std::string folder = project::folderOf(shader);
    if (path.inAssets || !path.package.empty()) {
      for (const std::string& root : project::holdersOf("Assets", folder)) look(root, path.text);
    }
    for (const std::string& root : {options_.layout.rootOf(shader), options_.layout.folder}) {
      if (!root.empty()) look(root, path.text);
    }
    look(folder, path.text);
  }
  for (const std::string& folder : options_.folders) look(folder, path.text);
  if (!usesEmbedded) look(options_.unityIncludes, path.text);
  // Our own shaders and generated code may use headers that Unity does not have.
  if (found != nullptr || (!usesEmbedded && !isBuiltIn(includer))) return found;
  const EmbeddedFile* header = unitylib::findHeader(path.text);
  return header != nullptr ? &store_.embedded(*header) : nullptr;
}

/// The file at an absolute path, in any letter case: most projects are written on Windows or macOS.
const Source* FileSearch::candidate(const std::string& path) {
  return candidates_.get(path, [&]() -> const Source* {
    if (const Source* exact = readExactly(path)) return exact;
    const std::string actual = matchCase(path);
    return actual.empty() ? nullptr : readExactly(actual);
  });
}

const Source* FileSearch::readExactly(const std::string& path) {
  const bool library = path.find("/Library/PackageCache/") != std::string::npos ||
                       std::ranges::any_of(libraryFolders_, [&](const std::string& folder) {
                         return os::isBelow(path, folder);
                       });
  return store_.read(os::displayPath(path), library);
}

/// With its last `names` as the file system spells them, so that one file has one path.
std::string FileSearch::respell(const std::string& path, size_t names) {
  const std::string parent(os::parentPath(path));
  if (names == 0 || parent.empty()) return path;
  const std::string folder = respell(parent, names - 1);
  const auto& listed = folderAt(folder).names;
  const std::string name(os::fileName(path));
  auto found = listed.find(name);
  if (found == listed.end()) found = listed.find(toLower(name));
  return os::joinPath(folder, found == listed.end() ? name : found->second);
}

/// Empty if there is no such file or folder.
std::string FileSearch::matchCase(const std::string& path) {
  constexpr size_t kLongestPath = 4096;
  const std::string parent(os::parentPath(path));
  if (parent.empty() || path.size() > kLongestPath) return {};
  const Folder& folder = folderAt(parent);
  const auto found = folder.names.find(toLower(os::fileName(path)));
  return found == folder.names.end() ? std::string() : os::joinPath(folder.path, found->second);
}

const FileSearch::Folder& FileSearch::folderAt(const std::string& path) {
  return folders_.get(path, [&] {
    Folder folder{path};
    os::Listing listing = options_.layout.files->list(os::displayPath(path));
    if (!listing) folder.path = matchCase(path);
    if (!listing && !folder.path.empty()) listing = options_.layout.files->list(os::displayPath(folder.path));
    for (const os::FolderEntry& entry : listing.value) {
      folder.names.emplace(toLower(entry.name), entry.name);
      folder.names[entry.name] = entry.name;
    }
    return folder;
  });
}

}  // namespace shaderlabc::preprocess
