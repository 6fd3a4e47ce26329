#include "driver/workspace/graphs.h"

namespace shaderlabc::driver {
namespace {

class ProjectHost final : public graph::Host {
 public:
  explicit ProjectHost(LoadedShader& loaded) : loaded_(loaded), files_(*loaded.files) {}

  const SourceFile* subGraph(std::string_view guid) override {
    const std::string path = find(guid, ".shadersubgraph").path;
    return path.empty() ? nullptr : files_.read(path);
  }

  std::string includeName(std::string_view guid) override { return find(guid, ".hlsl .cginc .cg").name; }

  const SourceFile* packageFile(std::string_view name) override {
    return files_.resolve(name, *loaded_.file, *loaded_.file);
  }

  std::optional<std::string> packageVersion(std::string_view name) override {
    const project::Package* package = files_.packageOf(name, *loaded_.file);
    return package != nullptr ? std::optional(package->version) : std::nullopt;
  }

  std::vector<std::string> adviceOn(std::string_view package) override {
    return files_.packages().adviceOn(package, loaded_.path);
  }

  std::string_view pipeline() override { return loaded_.settings->pipeline; }

 private:
  project::Asset find(std::string_view guid, std::string_view endings) {
    return loaded_.snapshot->guids.find(guid, endings, loaded_.path, files_.recorder());
  }

  LoadedShader& loaded_;
  preprocess::Files& files_;
};

}  // namespace

const SourceFile* lowerGraph(LoadedShader& loaded) {
  ProjectHost host(loaded);
  std::optional<graph::Lowered> lowered = graph::lower(*loaded.file, host, loaded.diagnostics);
  if (!lowered) return nullptr;
  loaded.origins = std::move(lowered->origins);
  // Beside the graph, so that includes are found from there. Its lines are those that `expand` prints.
  return &loaded.files->add(loaded.path + " (expanded)", std::move(lowered->text),
                            {.origin = lowered->target});
}

void blameNode(const LoadedShader& loaded, Report& report) {
  if (loaded.origins.empty() || !loaded.shader) return;
  const SourceFile& expanded = *loaded.shader->file;
  if (loaded.files->sources().fileAt(report.location.offset) != &expanded) return;
  const auto origin = loaded.origins.find(expanded.lineColumn(report.location.offset).line);
  if (origin == loaded.origins.end()) return;
  report.notes.insert(report.notes.begin(), {{report.location.offset}, "it arises in this generated code"});
  report.message = fmt::format("in {}: {}", origin->second.description, report.message);
  report.location = origin->second.location;
  report.extent = {};
}

}  // namespace shaderlabc::driver
