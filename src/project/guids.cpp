#include "project/guids.h"

#include <algorithm>

#include "base/split.h"
#include "os/paths.h"
#include "project/asset_error.h"
#include "project/meta.h"

namespace shaderlabc::project {
namespace {

constexpr std::string_view kMetaEnding = ".meta";

std::string_view assetOf(std::string_view meta) { return meta.substr(0, meta.size() - kMetaEnding.size()); }

}  // namespace

Asset Guids::find(std::string_view guid, std::string_view endings, const std::string& user,
                  Recorder& recorder) {
  Asset asset = guid.empty() ? Asset() : search(guid, endings, user);
  Answer answer{hashOf(asset.path + '\n' + asset.name)};
  if (!asset.path.empty()) answer.files.push_back(metaPathOf(asset.path));
  recorder.add({Question::Kind::Guid, std::string(guid), user, std::string(endings)}, std::move(answer));
  return asset;
}

std::vector<Guids::Place> Guids::placesFor(const std::string& user) {
  std::vector<Place> places;
  // Unity sees a package's Samples~ only once they are copied into a project, where they find each other.
  const std::string start = folderOf(user);
  for (std::string_view folder = start; !folder.empty(); folder = os::parentPath(folder)) {
    if (folder.ends_with('~')) places.push_back({std::string(folder)});
  }
  const std::string root = layout_.rootOf(user);
  if (!root.empty()) places.push_back({os::joinPath(root, "Assets"), "Assets"});
  for (const auto& [name, folder] : packages_.foldersFor(user))
    places.push_back({folder, "Packages/" + name});
  if (!layout_.folder.empty()) places.push_back({os::absolutePath(layout_.folder)});
  if (root.empty()) places.push_back({start});
  return places;
}

Asset Guids::search(std::string_view guid, std::string_view endings, const std::string& user) {
  const std::vector<std::string_view> wanted = split(endings, " ");
  for (const Place& place : placesFor(user)) {
    const auto list = [&] { return findAssets(*layout_.files, place.folder, kMetaEnding); };
    for (const std::string& meta : metas_.get(place.folder, list)) {
      const auto isIt = [&](std::string_view ending) { return os::hasEnding(assetOf(meta), ending); };
      if (std::ranges::none_of(wanted, isIt) || guidIn(meta) != guid) continue;
      const std::string path = os::absolutePath(assetOf(meta));
      return {std::string(assetOf(meta)), place.name.empty()
                                              ? os::relativePath(path, folderOf(user))
                                              : place.name + '/' + os::relativePath(path, place.folder)};
    }
  }
  return {};
}

const std::string& Guids::guidIn(const std::string& meta) {
  return byMeta_.get(meta, [&]() -> std::string {
    // Packages hold hundreds of these files, and nearly all are as Unity wrote them.
    constexpr std::string_view kKey = "\nguid: ";
    const std::string text = layout_.files->read(meta).value;
    if (const size_t at = text.find(kKey); at != std::string::npos)
      return text.substr(at + kKey.size(), text.find_first_of(" \r\n", at + kKey.size()) - at - kKey.size());
    try {
      return guidOf(*layout_.files, std::string(assetOf(meta)));
    } catch (const AssetError&) {
      // Whoever looks for this asset reports that it is missing.
      return {};
    }
  });
}

}  // namespace shaderlabc::project
