#include "diff/graph_files.h"

#include <set>

#include "diff/graph_changes.h"
#include "diff/graph_words.h"
#include "os/paths.h"

namespace shaderlabc::diff {

std::unique_ptr<GraphFiles> readGraphFiles(driver::Workspace& workspace, const std::string& path) {
  driver::LoadedShader opened = workspace.open(path);
  Diagnostics unreported;
  std::optional<graph::Graph> main =
      opened.file != nullptr ? graph::read(*opened.file, unreported) : std::nullopt;
  if (!main) return nullptr;
  auto files = std::make_unique<GraphFiles>(GraphFiles{std::move(opened), *std::move(main)});

  preprocess::Files& sources = *files->opened.files;
  std::set<std::string> sought;
  std::vector<const graph::Graph*> waiting{&files->main};
  while (!waiting.empty()) {
    const graph::Graph& caller = *waiting.back();
    waiting.pop_back();
    for (const graph::Node& node : caller.nodes) {
      const std::string guid(guidIn(node.fields.text("m_SerializedSubGraph")));
      if (guid.empty() || !sought.insert(guid).second) continue;
      const std::string found =
          files->opened.snapshot->guids.find(guid, ".shadersubgraph", path, sources.recorder()).path;
      const SourceFile* file = found.empty() ? nullptr : sources.read(found);
      if (std::optional<graph::Graph> subGraph =
              file != nullptr ? graph::read(*file, unreported) : std::nullopt)
        waiting.push_back(&files->subGraphs.emplace(guid, *std::move(subGraph)).first->second);
    }
  }
  return files;
}

std::vector<Change> compareGraphFiles(const GraphFiles& before, const GraphFiles& after) {
  std::vector<Change> changes = compareGraphs(before.main, after.main);
  for (const auto& [guid, subGraph] : after.subGraphs) {
    const auto old = before.subGraphs.find(guid);
    if (old == before.subGraphs.end() || old->second.file->text() == subGraph.file->text()) continue;
    for (Change& change : compareGraphs(old->second, subGraph)) {
      change.subGraph = os::fileName(subGraph.file->path());
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace shaderlabc::diff
