#include "driver/workspace/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "os/files.h"
#include "os/paths.h"

namespace shaderlabc::driver {
namespace {

constexpr std::string_view kShaderEnding = ".shader";
constexpr std::string_view kComputeEnding = ".compute";
constexpr std::string_view kGraphEnding = ".shadergraph";

/// A file named "...shader" keeps its ending, or its output would go to "..".
std::string outputName(const std::string& path) {
  if (!os::hasEnding(path, kShaderEnding)) return path;
  const std::string name = path.substr(0, path.size() - kShaderEnding.size());
  const bool onlyDots = os::fileName(name).find_first_not_of('.') == std::string::npos;
  return onlyDots ? path : name;
}

std::vector<std::string> visibleFilesIn(const std::string& folder) {
  const auto isHidden = [](std::string_view name) { return name.starts_with('.'); };
  os::Found found = os::findFiles(os::disk(), folder, {.skips = isHidden});
  if (found.error) os::failOnFile("search", found.unlisted, found.error);
  return std::move(found.files);
}

std::vector<std::string_view> endingsOf(Kinds kinds) {
  std::vector<std::string_view> endings;
  if (kinds.shader) endings.push_back(kShaderEnding);
  if (kinds.compute) endings.push_back(kComputeEnding);
  if (kinds.graph) endings.push_back(kGraphEnding);
  return endings;
}

[[noreturn]] void failOnEmptyFolder(const std::string& folder, Kinds kinds) {
  const std::string wanted = join(endingsOf(kinds), " or ");
  const std::string others = describePassedOver({folder}, kinds);
  throw std::invalid_argument(
      fmt::format("there is no {} file in '{}'{}{}", wanted, folder, others.empty() ? "" : "; ", others));
}

}  // namespace

bool isComputePath(std::string_view path) { return os::hasEnding(path, kComputeEnding); }

bool isGraphPath(std::string_view path) { return os::hasEnding(path, kGraphEnding); }

std::vector<std::string> findShaders(const std::string& folder, Kinds kinds) {
  std::vector<std::string> files = visibleFilesIn(folder);
  const std::vector<std::string_view> endings = endingsOf(kinds);
  std::erase_if(files, [&](const std::string& file) {
    return std::ranges::none_of(endings,
                                [&](std::string_view ending) { return os::hasEnding(file, ending); });
  });
  return files;
}

std::vector<Input> findInputs(const std::vector<std::string>& paths, Kinds kinds) {
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    os::requireReadable(path);
    if (!os::isFolder(path)) {
      if (os::hasEnding(path, ".shadersubgraph"))
        throw std::invalid_argument(fmt::format("'{}' is a sub-graph; name a graph that uses it", path));
      inputs.push_back({path, outputName(std::string(os::fileName(path)))});
      continue;
    }
    const std::vector<std::string> files = findShaders(path, kinds);
    if (files.empty()) failOnEmptyFolder(path, kinds);
    for (const std::string& file : files) inputs.push_back({os::joinPath(path, file), outputName(file)});
  }
  return inputs;
}

std::string describePassedOver(const std::vector<std::string>& paths, Kinds kinds) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (os::isFolder(path)) std::ranges::move(visibleFilesIn(path), std::back_inserter(files));
  }
  std::vector<std::string> parts;
  for (const std::string_view ending : endingsOf({!kinds.shader, !kinds.compute, !kinds.graph})) {
    const auto found =
        std::ranges::count_if(files, [&](const std::string& file) { return os::hasEnding(file, ending); });
    if (found > 0) parts.push_back(counted(found, fmt::format("{} file", ending)) + " (not in --kinds)");
  }
  return parts.empty() ? "" : "passed over " + join(parts, " and ");
}

std::vector<std::string> pathsOf(const std::vector<Input>& inputs) {
  std::vector<std::string> paths;
  paths.reserve(inputs.size());
  for (const Input& input : inputs) paths.push_back(input.path);
  return paths;
}

}  // namespace shaderlabc::driver
