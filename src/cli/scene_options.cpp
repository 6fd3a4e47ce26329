#include "cli/scene_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/limits.h"
#include "base/numbers.h"
#include "os/process.h"
#include "render/pipeline/material_file.h"
#include "render/scene/files.h"
#include "render/scene/meshes.h"
#include "render/scene/scene_file.h"
#include "render/scene/values.h"

namespace shaderlabc::cli {
namespace {

template <typename Number>
Number numberBetween(std::string_view text, Number least, Number most) {
  Number number{};
  const auto [end, error] = readNumber(text, number);
  if (error != std::errc() || end != text.data() + text.size() || !(number >= least && number <= most)) {
    throw std::invalid_argument(fmt::format("'{}' is not a number from {} to {}", text, least, most));
  }
  return number;
}

void setPictureSize(render::Scene& scene, std::string_view text) {
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos)
    throw std::invalid_argument(fmt::format("'{}' is not a size such as 640x480", text));
  scene.width = numberBetween(text.substr(0, cross), 1U, limits::kImageSide);
  scene.height = numberBetween(text.substr(cross + 1), 1U, limits::kImageSide);
}

}  // namespace

void SceneOptions::declare(Arguments& arguments) {
  using render::Scene;
  const auto edit = [this](void (*apply)(Scene&, const std::string&)) {
    return [this, apply](const std::string& text) {
      // Tried at once, so that a bad value is reported with its option.
      Scene trial;
      apply(trial, text);
      edits_.emplace_back([apply, text](Scene& scene) { apply(scene, text); });
    };
  };
  arguments.option("--scene", "FILE", sceneFile_, "A JSON file with the camera, lights and further objects");
  arguments.option("--size", "WxH",
                   edit([](Scene& scene, const std::string& text) { setPictureSize(scene, text); }),
                   "The picture's size in pixels");
  arguments.option("--supersample", "N", edit([](Scene& scene, const std::string& text) {
                     scene.supersample = numberBetween(text, 1U, 8U);
                   }),
                   "Smooth edges by drawing N times as wide and high");
  arguments.option("--mesh", "NAME|FILE",
                   edit([](Scene& scene, const std::string& text) { scene.subject.mesh = text; }),
                   "An OBJ file, or " + render::listOfChoices(render::meshNames()));
  arguments.option("--time", "T", edit([](Scene& scene, const std::string& text) {
                     scene.time = numberBetween(text, -1e9F, 1e9F);
                   }),
                   "The time in seconds");
  arguments.repeated("--set", "NAME=VALUE", edit([](Scene& scene, const std::string& text) {
                       render::applyAssignment(scene.subject.material, text);
                     }),
                     "Set a property or a uniform to numbers or an image");
  arguments.option("--material", "FILE", materialFile_,
                   "Take values, textures and keywords from a .mat file");
  arguments.option("--pass", "N", edit([](Scene& scene, const std::string& text) {
                     scene.subject.pass = numberBetween(text, 0U, 1000U);
                   }),
                   "Draw just this pass, counted from 0");
  arguments
      .option("--image-effect", "", edit([](Scene& scene, const std::string&) { scene.imageEffect = true; }),
              "Run the shader over the picture of the scene")
      .count = Argument::Count::None;
  arguments.option("--device", "NAME", device_.name, "Use the device that has NAME in its name");
  arguments.option(
      "--timeout", "SECONDS",
      [this](const std::string& text) {
        device_.timeLimit = std::chrono::seconds(numberBetween(text, 1U, 1'000'000U));
      },
      "Stop a driver that takes longer over one frame");
}

render::DeviceOptions SceneOptions::device() const {
  render::DeviceOptions options = device_;
  options.host = os::ownProgram();
  return options;
}

render::Scene SceneOptions::scene(const render::Scene& fallback, const Options& options) const {
  render::Scene scene = sceneFile_.empty() ? fallback : render::readScene(sceneFile_);
  render::MaterialSettings& material = scene.subject.material;
  if (!materialFile_.empty()) {
    for (const std::string& warning : render::applyMaterialFile(material, materialFile_, options.project)) {
      printError(fmt::format("{}: warning: {}\n", materialFile_, warning));
    }
  }
  for (const auto& edit : edits_) edit(scene);
  material.keywords.insert(options.keywords.begin(), options.keywords.end());
  material.excludedKeywords.insert(options.excludedKeywords.begin(), options.excludedKeywords.end());
  return scene;
}

std::vector<std::string> SceneOptions::filesOf(const render::Scene& scene) const {
  std::vector<std::string> files{sceneFile_, materialFile_};
  const auto addObject = [&files](const render::SceneObject& object) {
    files.insert(files.end(), {object.mesh, object.shader});
    for (const auto* values : {&object.material.values, &object.material.savedValues}) {
      for (const auto& [name, value] : *values) {
        if (const auto* texture = std::get_if<render::TextureSource>(&value)) files.push_back(texture->name);
      }
    }
  };
  addObject(scene.subject);
  std::ranges::for_each(scene.objects, addObject);
  for (const render::Light& light : scene.lights) {
    if (light.cookie) files.push_back(light.cookie->name);
  }
  if (scene.ambient.reflection) files.push_back(scene.ambient.reflection->name);
  return files;
}

std::vector<std::pair<std::string, render::Backend>> backendChoices() {
  std::vector<std::pair<std::string, render::Backend>> choices;
  choices.reserve(render::kBackends.size());
  for (const render::Backend backend : render::kBackends) choices.emplace_back(name(backend), backend);
  return choices;
}

}  // namespace shaderlabc::cli
