#include "project/packages.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/characters.h"
#include "base/text.h"
#include "os/paths.h"

namespace shaderlabc::project {
namespace {

/// Null if there is no such file, and discarded if it is not JSON.
nlohmann::json readJson(const os::FileSystem& files, const std::string& path,
                        std::vector<std::string>& faults) {
  const os::Contents contents = files.read(path);
  if (!contents) return nullptr;
  nlohmann::json json = nlohmann::json::parse(contents.value, nullptr, false);
  if (json.is_discarded())
    faults.push_back(
        fmt::format("'{}' is {}", path, isLfsPointer(contents.value) ? kLfsPointer : "not JSON"));
  return json;
}

/// Empty unless `object` has such a string.
std::string textIn(const nlohmann::json& object, const std::string& key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : std::string();
}

Package readPackage(const os::FileSystem& files, const std::string& folder,
                    std::vector<std::string>& faults) {
  const std::string path = os::displayPath(os::joinPath(folder, "package.json"));
  const nlohmann::json json = readJson(files, path, faults);
  return {folder, json.is_null() ? "" : path, toLower(textIn(json, "name")), textIn(json, "version")};
}

std::string describeBadArchive(const os::FileSystem& files, const std::string& path) {
  const os::Contents contents = files.read(path);
  if (!contents) return fmt::format("'{}' cannot be read: {}", path, contents.error.message());
  return fmt::format(
      "'{}' is {}", path,
      isLfsPointer(contents.value) ? kLfsPointer : "not a whole gzipped tar file of a folder 'package'");
}

}  // namespace

const Package* Packages::find(std::string_view name, const std::string& shader, Recorder& recorder) {
  Answer answer;
  const Package* package = findOutsideProject(name, shader);
  if (package == nullptr) {
    const Index& index = indexOf(shader);
    answer = {hashOf(join(adviceOn(name, shader), "\n")), index.manifests};
    if (const auto found = index.byName.find(name); found != index.byName.end()) package = &found->second;
  }
  if (package != nullptr) {
    answer.digest = hashOf(os::displayPath(package->folder) + '\n' + package->version);
    if (!package->manifest.empty()) answer.files.push_back(package->manifest);
  }
  recorder.add({Question::Kind::Package, std::string(name), shader}, std::move(answer));
  return package;
}

std::vector<std::pair<std::string, std::string>> Packages::foldersFor(const std::string& shader) {
  std::vector<std::pair<std::string, std::string>> folders;
  const auto add = [&](const std::string& name, const Package& package) {
    const Package* chosen = findOutsideProject(name, shader);
    const std::pair entry(name, package.folder);
    if ((chosen == nullptr || chosen->folder == package.folder) && std::ranges::count(folders, entry) == 0)
      folders.push_back(entry);
  };
  const std::string start = folderOf(shader);
  for (std::string_view folder = start; !folder.empty(); folder = os::parentPath(folder)) {
    if (const Package& around = packageIn(std::string(folder)); !around.name.empty())
      add(around.name, around);
  }
  for (const auto& [name, folder] : layout_.packages) add(toLower(name), packageIn(os::absolutePath(folder)));
  for (const auto& [name, package] : indexOf(shader).byName) add(name, package);
  return folders;
}

const Package& Packages::packageIn(const std::string& folder) {
  return byFolder_.get(folder, [&] {
    std::vector<std::string> notOfTheProject;
    return readPackage(*layout_.files, folder, notOfTheProject);
  });
}

const Package* Packages::findOutsideProject(std::string_view name, const std::string& shader) {
  for (const auto& [given, folder] : layout_.packages) {
    if (equalsIgnoringCase(given, name)) return &packageIn(os::absolutePath(folder));
  }
  const std::string start = folderOf(shader);
  for (std::string_view folder = start; !folder.empty(); folder = os::parentPath(folder)) {
    if (const Package& around = packageIn(std::string(folder)); around.name == name) return &around;
  }
  return nullptr;
}

const Packages::Index& Packages::indexOf(const std::string& shader) {
  const std::string root = layout_.rootOf(shader);
  return indices_.get(root, [&] { return makeIndex(root); });
}

std::vector<std::string> Packages::adviceOn(std::string_view name, const std::string& shader) {
  const Index& index = indexOf(shader);
  std::vector<std::string> advice = index.faults;
  const auto pin = index.pins.find(name);
  if (pin == index.pins.end()) return advice;
  // The other pipelines' packages would be the next errors.
  std::vector<std::string> missing;
  for (const auto& [other, otherPin] : index.pins) {
    const bool holdsShaders =
        other.starts_with("com.unity.render-pipelines.") || other == "com.unity.shadergraph";
    if ((other == name || holdsShaders) && !index.byName.contains(other) &&
        findOutsideProject(other, shader) == nullptr)
      missing.push_back(fmt::format("{} {}", other, otherPin.version));
  }
  advice.push_back("the project pins these, and has no copy of them: " + join(missing, ", "));
  if (!pin->second.passedOver.empty())
    advice.push_back("its Library/PackageCache has only " + join(pin->second.passedOver, ", "));
  advice.emplace_back(
      "Unity puts them in Library/PackageCache when it opens the project; keep or restore that folder");
  if (pin->second.builtIn)
    advice.emplace_back(
        "an install of the project's Unity version has them in "
        "Editor/Data/Resources/PackageManager/BuiltInPackages");
  return advice;
}

/// Of two packages with one name, the first that is added wins.
void Packages::addPackage(const std::string& folder, bool isCached, Index& index) const {
  const Package package = readPackage(*layout_.files, folder, index.faults);
  // The package cache's folders are called NAME@VERSION.
  const std::string_view folderName = os::fileName(folder).substr(0, os::fileName(folder).find('@'));
  const std::string name = package.name.empty() ? toLower(folderName) : package.name;
  const auto pin = index.pins.find(name);
  const bool isOtherVersion = isCached && pin != index.pins.end() && !pin->second.version.empty() &&
                              isDigit(pin->second.version.front()) && !package.version.empty() &&
                              package.version != pin->second.version;
  if (isOtherVersion) return pin->second.passedOver.push_back(package.version);
  index.byName.emplace(name, package);
}

void Packages::addProject(const std::string& project, Index& index) const {
  const os::FileSystem& files = *layout_.files;
  const auto addEach = [&](const std::string& parent, bool isCached) {
    for (const os::FolderEntry& entry : files.list(os::displayPath(parent)).value) {
      if (entry.isFolder) addPackage(os::joinPath(parent, entry.name), isCached, index);
    }
  };
  const std::string embedded = os::joinPath(project, "Packages");
  const auto dependenciesIn = [&](const char* file) {
    const std::string path = os::displayPath(os::joinPath(embedded, file));
    const nlohmann::json json = readJson(files, path, index.faults);
    if (!json.is_null()) index.manifests.push_back(path);
    return json.contains("dependencies") && json["dependencies"].is_object() ? json["dependencies"]
                                                                             : nlohmann::json::object();
  };
  const nlohmann::json locked = dependenciesIn("packages-lock.json");
  const nlohmann::json asked = dependenciesIn("manifest.json");
  for (const auto& [name, entry] : locked.items())
    index.pins.emplace(toLower(name), Pin{textIn(entry, "version"), textIn(entry, "source") == "builtin"});
  for (const auto& entry : asked.items())
    index.pins.emplace(toLower(entry.key()), Pin{textIn(asked, entry.key())});

  addEach(embedded, false);
  // A `file:` dependency is named from Packages.
  constexpr std::string_view kScheme = "file:";
  for (const auto& entry : asked.items()) {
    const std::string source = textIn(asked, entry.key());
    if (!source.starts_with(kScheme)) continue;
    const std::string place = os::absolutePath(source.substr(kScheme.size()), embedded);
    const std::string inArchive = os::joinPath(place, "package");
    if (!source.ends_with(".tgz")) {
      addPackage(place, false, index);
    } else if (files.list(os::displayPath(inArchive))) {
      addPackage(inArchive, false, index);
    } else {
      index.faults.push_back(describeBadArchive(files, os::displayPath(place)));
    }
  }
  addEach(os::joinPath(project, "Library/PackageCache"), true);
}

Packages::Index Packages::makeIndex(const std::string& root) const {
  Index index;
  const std::string searched = layout_.folder.empty() ? "" : os::absolutePath(layout_.folder);
  if (!root.empty()) addProject(root, index);
  if (!searched.empty() && searched != root) addProject(searched, index);
  if (!searched.empty()) {
    for (const std::string& path : findAssets(*layout_.files, searched, "package.json")) {
      if (folderOf(path).find("/Library/PackageCache/") == std::string::npos || root != searched)
        addPackage(folderOf(path), false, index);
    }
  }
  std::ranges::sort(index.faults);
  index.faults.erase(std::unique(index.faults.begin(), index.faults.end()), index.faults.end());
  return index;
}

}  // namespace shaderlabc::project
