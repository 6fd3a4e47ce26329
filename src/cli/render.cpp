#include <fmt/format.h>

#include "cli/input_kinds.h"
#include "cli/scene_options.h"
#include "cli/shared_options.h"
#include "cli/studio.h"
#include "driver/output/output_folder.h"
#include "driver/workspace/inputs.h"
#include "driver/workspace/settings.h"
#include "os/files.h"
#include "os/paths.h"
#include "project/asset_error.h"
#include "project/material_shader.h"
#include "render/preview/contact_sheet.h"
#include "render/preview/preview.h"
#include "render/scene/image.h"

namespace shaderlabc::cli {
namespace {

constexpr uint32_t kSheetPictureSide = 160;

class RenderCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional(
        "INPUT", paths_,
        "A .shader, .shadergraph or .mat file, or a manifest.json that compile wrote. A folder, or several "
        "shaders, give a contact sheet");
    arguments.option("-o,--output", "PNG", output_, "Where to write the picture").required = true;
    Argument& backend = arguments.choice("--backend", backend_, backendChoices(), "What draws it");
    backend.apply = [this, choose = backend.apply](const std::string& name) {
      choose(name);
      isBackendGiven_ = true;
    };
    arguments.flag("--preview", previews_,
                   "Choose a scene that suits the shader, and fill in its blank values");
    declareKinds(arguments, kinds_);
    sceneOptions_.declare(arguments);
    declareSharedOptions(arguments, options_);
  }

  ExitStatus run() override {
    const bool makesSheet = paths_.size() > 1 || os::isFolder(paths_[0]);
    if (!makesSheet) takeMaterial();
    const std::vector<driver::Input> inputs = driver::findInputs(paths_, kinds_);
    for (const driver::Input& input : inputs) {
      if (driver::isComputePath(input.path))
        throw std::invalid_argument("render does not take a .compute file, which draws nothing");
      if (os::hasEnding(input.path, ".mat"))
        throw std::invalid_argument("a contact sheet takes no .mat file");
    }
    if (!render::isManifestPath(inputs[0].path)) options_ = driver::withSettingsOf(inputs[0].path, options_);
    render::Scene fallback = previews_ ? render::openScene() : render::Scene{};
    if (makesSheet) fallback.width = fallback.height = kSheetPictureSide;
    const render::Scene scene = sceneOptions_.scene(fallback, options_);
    options_.targets = {render::targetOf(backend_)};
    protectInputs(driver::pathsOf(inputs), scene);

    std::vector backends{backend_};
    // Many shaders name only the renderers that their author had.
    if (previews_ && !isBackendGiven_) backends = render::builtBackends();
    Studio studio(options_, backends, sceneOptions_.device(), previews_);
    if (makesSheet) return drawSheet(studio, inputs, scene);
    const Studio::Shot shot = studio.shoot(paths_[0], scene);
    if (!shot.pixels) return ExitStatus::Failure;
    save(*shot.pixels);
    return ExitStatus::Success;
  }

 private:
  /// Puts the shader of a .mat file in its place.
  void takeMaterial() {
    std::string& path = paths_[0];
    os::requireReadable(path);
    if (os::hasEnding(path, ".mat")) {
      if (!sceneOptions_.material().empty())
        throw std::invalid_argument("a .mat file leaves no room for --material");
      sceneOptions_.setMaterial(path);
      path = project::findShaderOf({.folder = options_.project, .packages = options_.packages}, path);
    } else if (!sceneOptions_.material().empty()) {
      warnOfForeignMaterial(sceneOptions_.material(), path);
    }
  }

  static void warnOfForeignMaterial(const std::string& material, const std::string& shader) {
    try {
      if (project::belongsToAnotherShader(os::disk(), material, shader))
        printError(fmt::format("{}: warning: it belongs to another shader than '{}'\n", material, shader));
    } catch (const project::AssetError& fault) {
      printError(fmt::format("{}: warning: its shader is unknown, because {}\n", material, fault.what()));
    }
  }

  ExitStatus drawSheet(Studio& studio, const std::vector<driver::Input>& inputs,
                       const render::Scene& scene) const {
    reportPassedOver(paths_, kinds_);
    render::ContactSheet sheet(inputs.size(), scene.width, scene.height);
    ExitStatus status = ExitStatus::Success;
    for (size_t i = 0; i < inputs.size(); ++i) {
      Studio::Shot shot;
      try {
        shot = studio.shoot(inputs[i].path, scene);
        if (!shot.pixels) status = std::max(status, ExitStatus::Failure);
      } catch (const std::runtime_error& fault) {
        const auto* ofDevice = dynamic_cast<const render::DeviceError*>(&fault);
        if (ofDevice && ofDevice->kind() == render::DeviceError::Kind::Unavailable) throw;
        printError(fmt::format("{}: error: {}\n", inputs[i].path, fault.what()));
        shot.remark = "cannot be drawn";
        status = ExitStatus::Fault;
      }
      if (shot.pixels) sheet.setPicture(i, *shot.pixels);
      if (!shot.remark.empty()) sheet.setRemark(i, shot.remark);
      const std::string& name = inputs[i].name;
      sheet.setName(i, driver::isGraphPath(name) ? name.substr(0, name.rfind('.')) : name);
    }
    save(sheet.pixels());
    return status;
  }

  void save(const render::Pixels& picture) const {
    os::makeFolders(std::string(os::parentPath(output_)));
    render::writePng(output_, picture);
  }

  void protectInputs(const std::vector<std::string>& shaders, const render::Scene& scene) const {
    const os::File earlier = os::File::openToRead(output_);
    if (earlier.size() == 0) return;
    invocation->protect(shaders, "--output", output_);
    invocation->protect(sceneOptions_.filesOf(scene), "--output", output_);
    // Finding a shader's own files costs a compile, and no picture is among them.
    if (earlier.read(0, 1) == "\x89") return;
    for (const std::string& shader : shaders) invocation->protect(filesOfShader(shader), "--output", output_);
  }

  std::vector<std::string> filesOfShader(const std::string& path) const {
    if (!render::isManifestPath(path)) return Compiler(options_).compileFile(path).dependencies;
    std::vector<std::string> files;
    for (const auto& file : driver::readOutput(path).files)
      files.push_back(os::joinPath(os::parentPath(path), file.first));
    return files;
  }

  std::vector<std::string> paths_;
  driver::Kinds kinds_;
  bool previews_ = false;
  bool isBackendGiven_ = false;
  std::string output_;
  render::Backend backend_ = render::Backend::Vulkan;
  SceneOptions sceneOptions_;
  Options options_{.variants = VariantMode::Default};
};

}  // namespace

std::unique_ptr<Command> makeRenderCommand() { return std::make_unique<RenderCommand>(); }

}  // namespace shaderlabc::cli
