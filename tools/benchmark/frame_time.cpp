// Times one variant of a shader's first pass on the GPU, as Unity compiled it and as we do.
//
// frame_time SHADER LISTING UNITY_VERSION CGINCLUDES KEYWORD...
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "render/listing/against.h"
#include "render/listing/unity_program.h"
#include "render/pipeline/seeds.h"
#include "render/pipeline/shader.h"
#include "render/scene/files.h"
#include "render/verify/probe.h"

namespace shaderlabc::render {
namespace {

constexpr uint32_t kSize = 2048;
/// A software device can only show that the programs run.
constexpr uint32_t kSoftwareSize = 16;
/// Few enough that no draw comes near a driver's time limit.
constexpr uint32_t kInstances = 50;
/// Setting up a frame varies by milliseconds, which must be small beside these.
constexpr uint32_t kFurtherDraws = 12;
constexpr int kRuns = 8;

/// The sphere of `verify --against`, drawn over itself without a depth buffer.
Frame frameFor(Assets& assets, const ProbeCase& subject, const std::shared_ptr<const ProgramSet>& programs,
               uint32_t size, uint32_t draws) {
  // In this round the switches are off, as they are in most materials.
  constexpr size_t kRound = 3;
  Frame frame;
  const auto mesh = std::make_shared<Mesh>(probeMesh(assets, *programs));
  const auto parameters = std::make_shared<Parameters>();
  std::vector<SharedParameters> values = probeRounds(subject, *programs, {})[kRound].uniforms;
  values.push_back(parameters);
  for (const auto& [stage, program] : programs->stages) {
    for (const TextureBinding& texture : program.reflection.textures) {
      parameters->textures[texture.name] =
          frame.add(seededTexture(1, texture.name, texture.dimension, false));
    }
  }
  const Draw draw{.programs = programs, .mesh = mesh, .parameters = values, .instances = kInstances};
  frame.steps = {RenderPass{.colors = {{frame.add({.width = size, .height = size})}},
                            .draws = std::vector(draws, draw)}};
  // Reading anything waits for the device.
  frame.readBack = {frame.add({})};
  frame.steps.emplace_back(RenderPass{.colors = {{frame.readBack[0]}}, .clearColor = Float4{}});
  return frame;
}

/// The frames take turns, so that a change in the device's clock meets them all alike.
std::vector<double> fastestRuns(Device& device, std::span<const Frame> frames, size_t runs) {
  std::vector fastest(frames.size(), std::numeric_limits<double>::infinity());
  for (size_t run = 0; run < runs * frames.size(); ++run) {
    const auto start = std::chrono::steady_clock::now();
    device.execute(frames[run % frames.size()]);
    const std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - start;
    fastest[run % frames.size()] = std::min(fastest[run % frames.size()], spent.count());
  }
  return fastest;
}

int measure(std::span<const std::string> arguments) {
  const KeywordNames keywords(arguments.begin() + 4, arguments.end());
  const auto passes = listing::parseListing(readSceneInput(arguments[1], "listing"));
  const auto& programs = passes.at(0).programs;
  const auto listed = std::ranges::find_if(programs, [&](const listing::ListedProgram& program) {
    return std::ranges::equal(program.keywords, keywords);
  });
  if (listed == programs.end()) throw std::invalid_argument("the listing's first pass has no such variant");

  Assets assets({.targets = {listed->target},
                 .unityIncludes = arguments[3],
                 .unityVersion = arguments[2],
                 .optimize = true});
  Shader shader(compileFrom(assets.compiler(), arguments[0]));
  const ProbeCase subject = listing::listedCase(shader.manifest(), {}, *listed, 1);
  const auto device = gl::openDevice(listed->target, {});
  const auto ours = shader.programs({}, keywords, listed->target).set;
  const auto unitys = std::make_shared<const ProgramSet>(listing::loadUnityProgram(*device, *listed, *ours));

  fmt::print("{}\n", device->name());
  const bool isSoftware = device->name().find("llvmpipe") != std::string::npos;
  std::vector<Frame> frames;
  for (const auto& set : {unitys, ours}) {
    for (const uint32_t draws : {1U, 1 + kFurtherDraws})
      frames.push_back(frameFor(assets, subject, set, isSoftware ? kSoftwareSize : kSize, draws));
  }
  const std::vector<double> times = fastestRuns(*device, frames, isSoftware ? 1 : kRuns);
  // The difference leaves out compiling and setting up.
  const double theirs = (times[1] - times[0]) / (kFurtherDraws * kInstances);
  const double own = (times[3] - times[2]) / (kFurtherDraws * kInstances);
  fmt::print("Unity {:.1f} us a sphere, shaderlabc {:.1f}: {:.3f}\n", theirs, own, own / theirs);
  return 0;
}

}  // namespace
}  // namespace shaderlabc::render

int main(int count, char** values) try {
  const std::vector<std::string> arguments(values + 1, values + count);
  if (arguments.size() < 4)
    throw std::invalid_argument("usage: frame_time SHADER LISTING UNITY_VERSION CGINCLUDES KEYWORD...");
  return shaderlabc::render::measure(arguments);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
