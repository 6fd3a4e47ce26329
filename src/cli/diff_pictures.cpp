#include "cli/diff_pictures.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "cli/command.h"
#include "driver/output/output_folder.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"
#include "render/backends/backends.h"
#include "render/pipeline/passes.h"
#include "render/scene/image.h"
#include "render/verify/verifier.h"

namespace shaderlabc::cli {
namespace {

render::Backend backendFor(const std::vector<Target>& targets) {
  const auto found = std::ranges::find_if(render::kBackends, [&](render::Backend backend) {
    return std::ranges::count(targets, targetOf(backend)) > 0;
  });
  return found == render::kBackends.end() ? render::Backend::Vulkan : *found;
}

Options withOneTarget(Options options) {
  options.targets = {targetOf(backendFor(options.targets))};
  // Both sides are drawn alike, whatever their projects say.
  options.keepColorSpace = true;
  return options;
}

}  // namespace

struct DiffPainter::State {
  std::string reportFolder;
  render::Assets assets;
  std::unique_ptr<render::Device> device;
  bool deviceMissing = false;
  size_t shaderCount = 0;

  std::optional<render::Pixels> draw(const std::string& path, const VariantChoice* variant = nullptr) {
    if (path.empty() || deviceMissing) return std::nullopt;
    try {
      if (!device)
        device = render::openDevice(backendFor(assets.options().targets), {.host = os::ownProgram()});
      const std::string file = os::isFolder(path) ? os::joinPath(path, driver::kManifestName) : path;
      render::Shader shader(render::compileFrom(assets.compiler(), file));
      render::Scene scene = render::verificationScene();
      scene.width = scene.height = 256;
      scene.subject.material.keywords.insert(assets.options().keywords.begin(),
                                             assets.options().keywords.end());
      if (variant) {
        // Any other pass is drawn in its place in the frame.
        const size_t first = render::chooseSubShader(shader.manifest(), {}).value_or(0);
        const std::vector<size_t> passes = render::colorPasses(shader.manifest().subShaders.at(first));
        if (std::ranges::count(passes, variant->pass) == 0) scene.subject.pass = variant->pass;
        scene.subject.material.keywords.insert(variant->keywords.begin(), variant->keywords.end());
      }
      return render::drawScene(*device, assets, shader, scene, {.seed = 1}).pixels;
    } catch (const std::runtime_error& error) {
      deviceMissing = !device;
      printError(fmt::format("{}: warning: no picture: {}\n", path, error.what()));
      return std::nullopt;
    }
  }
};

DiffPainter::DiffPainter(const Options& options, std::string reportFolder)
    : state_(new State{std::move(reportFolder), render::Assets(withOneTarget(options))}) {}

DiffPainter::~DiffPainter() = default;

void DiffPainter::paint(const std::string& oldPath, const std::string& newPath, diff::ShaderDiff& diff) {
  std::optional<render::Pixels> before = state_->draw(oldPath);
  std::optional<render::Pixels> after = state_->draw(newPath);
  if (before && after && before->texels == after->texels && diff.changedVariant) {
    const VariantChoice& variant = *diff.changedVariant;
    before = state_->draw(oldPath, &variant);
    after = state_->draw(newPath, &variant);
    diff.drawnWith =
        trim(fmt::format("pass {}-{} {}", variant.subShader, variant.pass, join(variant.keywords, " ")));
  }
  ++state_->shaderCount;
  std::vector<diff::Picture>& pictures = diff.pictures;
  const auto add = [&](const std::string& role, const render::Pixels& pixels) {
    pictures.push_back({role, fmt::format("pictures/{}-{}.png", state_->shaderCount, role)});
    os::writeFile(os::joinPath(state_->reportFolder, pictures.back().file), render::encodePng(pixels));
  };
  if (before) add("before", *before);
  if (after) add("after", *after);
  if (before && after) add("difference", render::comparePictures(*before, *after).map);
}

}  // namespace shaderlabc::cli
