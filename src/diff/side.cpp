#include "diff/side.h"

#include <fmt/format.h>
#include <algorithm>

#include "driver/build.h"
#include "os/paths.h"
#include "project/asset_error.h"
#include "project/meta.h"

namespace shaderlabc::diff {
namespace {

std::unique_ptr<CompiledShader> readCompiled(const std::string& folder) {
  Result result = driver::readOutput(os::joinPath(folder, driver::kManifestName));
  return std::make_unique<CompiledShader>(
      CompiledShader{std::move(result.manifest), std::move(result.files)});
}

/// The names of `side` that `other` lacks, with their identities.
std::map<std::string, std::array<std::string, 3>> unpairedOf(Side& side, const Side& other) {
  std::map<std::string, std::array<std::string, 3>> identities;
  for (const auto& [name, path] : side.shaders()) {
    if (!other.shaders().contains(name)) identities[name] = side.identitiesOf(name);
  }
  return identities;
}

/// From each new name to the old one.
std::map<std::string, std::string> findRenames(Side& before, Side& after) {
  std::array sides{unpairedOf(before, after), decltype(unpairedOf(before, after))()};
  if (!sides[0].empty()) sides[1] = unpairedOf(after, before);
  std::map<std::string, std::string> renames;
  for (size_t kind = 0; kind < 3; ++kind) {
    std::map<std::string, std::array<std::vector<std::string>, 2>> holders;
    for (size_t side = 0; side < 2; ++side) {
      for (const auto& [name, identities] : sides[side]) holders[identities[kind]][side].push_back(name);
    }
    for (const auto& [identity, names] : holders) {
      if (identity.empty() || names[0].size() != 1 || names[1].size() != 1) continue;
      renames[names[1][0]] = names[0][0];
      for (size_t side = 0; side < 2; ++side) sides[side].erase(names[side][0]);
    }
  }
  return renames;
}

}  // namespace

Side::Side(const std::string& path, const Options& options, driver::Kinds kinds)
    : root_(os::absolutePath(path)), single_(!os::isFolder(path)) {
  if (single_) root_ = os::parentPath(root_);
  if (single_ || !driver::findShaders(path, kinds).empty()) {
    const std::vector<driver::Input> inputs = driver::findInputs({path}, kinds);
    for (const driver::Input& input : inputs) shaders_[input.name] = input.path;
    workspace_.emplace(options, inputs);
    return;
  }
  for (const std::string& name : driver::findOutputs(path)) shaders_[name] = os::joinPath(path, name);
  single_ = shaders_.empty() && os::isFileWithin(path, std::string(driver::kManifestName));
  if (single_) shaders_["shader"] = path;
  if (shaders_.empty())
    throw std::invalid_argument(fmt::format("'{}' holds no .shader file and no manifest", path));
}

Side::Shader Side::load(const std::string& name) {
  const auto found = shaders_.find(name);
  if (found == shaders_.end()) return {};
  if (!workspace_) return {readCompiled(found->second)};
  Shader shader;
  if (driver::isGraphPath(found->second)) shader.graph = readGraphFiles(*workspace_, found->second);
  driver::Build build = driver::buildShader(*workspace_, workspace_->load(found->second));
  if (build.succeeded) {
    shader.compiled = std::make_unique<CompiledShader>(
        CompiledShader{std::move(build.manifest), std::move(build.programs), sourcesOf(build.dependencies)});
  } else {
    std::ranges::copy_if(build.diagnostics, std::back_inserter(shader.errors),
                         [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; });
  }
  return shader;
}

std::map<std::string, Hash> Side::sourcesOf(const std::vector<std::string>& dependencies) const {
  std::map<std::string, Hash> sources;
  for (const std::string& path : dependencies) {
    if (os::hasEnding(path, ".meta") || os::hasEnding(path, ".mat")) continue;
    sources[os::relativePath(os::absolutePath(path), root_)] = hashOf(os::tryReadFile(path).value);
  }
  return sources;
}

std::array<std::string, 3> Side::identitiesOf(const std::string& name) {
  const std::string& path = shaders_.at(name);
  if (!workspace_) return {"", "", readCompiled(path)->manifest.name};
  const driver::LoadedShader loaded = workspace_->load(path);
  std::array<std::string, 3> identities{"", loaded.file ? hashOf(loaded.file->text()).hex() : "",
                                        loaded.shader ? loaded.shader->name : ""};
  try {
    identities[0] = project::guidOf(os::disk(), path);
  } catch (const project::AssetError&) {  // NOLINT(bugprone-empty-catch)
    // The other two still tell.
  }
  return identities;
}

std::vector<Pairing> pairShaders(Side& before, Side& after) {
  if (before.isSingle() && after.isSingle()) {
    const std::string& newName = after.shaders().begin()->first;
    return {{before.shaders().begin()->first, newName, newName}};
  }
  std::map<std::string, std::string> all = before.shaders();
  all.insert(after.shaders().begin(), after.shaders().end());
  const std::map<std::string, std::string> renames = findRenames(before, after);
  for (const auto& [newName, oldName] : renames) all.erase(oldName);
  std::vector<Pairing> pairings;
  pairings.reserve(all.size());
  for (const auto& [name, path] : all) {
    const bool isRename = renames.contains(name);
    pairings.push_back({isRename ? renames.at(name) : name, name, name, isRename});
  }
  return pairings;
}

}  // namespace shaderlabc::diff
