#include "render/verify/probe.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "render/pipeline/binder.h"
#include "render/pipeline/builtin/engine_textures.h"
#include "render/pipeline/layout.h"
#include "render/pipeline/seeds.h"

namespace shaderlabc::render {
namespace {

/// The passes of shaders/probe.shader.
constexpr PassIndex kPaintDepthPass{0, 0};
constexpr PassIndex kShowDepthPass{0, 1};

constexpr Sampler kProbeClamp{Filter::Bilinear, Wrap::Clamp, Wrap::Clamp, Wrap::Clamp};

std::span<const StageVariable> colorOutputs(const ProgramSet& programs) {
  const auto fragment = programs.stages.find(Stage::Fragment);
  if (fragment == programs.stages.end()) return {};
  return fragment->second.reflection.outputs;
}

bool comparesWith(const ProgramSet& programs, std::string_view texture) {
  return std::ranges::any_of(programs.stages, [&](const auto& stage) {
    return std::ranges::any_of(stage.second.reflection.textures, [&](const TextureBinding& binding) {
      return binding.shadow && binding.name == texture;
    });
  });
}

/// A target holds no defined value in the channels that its output lacks.
void blankUnwrittenChannels(Pixels& tile, const ProgramSet& programs, uint32_t location) {
  const std::span<const StageVariable> outputs = colorOutputs(programs);
  const auto output = std::ranges::find(outputs, location, &StageVariable::location);
  const uint32_t written = output == outputs.end() ? 0 : output->components;
  for (Float4& texel : tile.texels)
    std::copy(kUndrawn.begin() + written, kUndrawn.end(), texel.begin() + written);
}

class ProbeFrame {
 public:
  ProbeFrame(Target target, Assets& assets, const ProbeCase& subject,
             std::shared_ptr<const ProgramSet> programs)
      : target_(target),
        assets_(assets),
        subject_(subject),
        programs_(std::move(programs)),
        mesh_(std::make_shared<const Mesh>(probeMesh(assets, *programs_))),
        material_(subject.manifest, subject.material),
        binder_(assets, frame_, camera_, subject.manifest.linearColorSpace) {
    frame_.conventions = assets.conventions(target);
    for (const StageVariable& output : colorOutputs(*programs_)) {
      if (output.scalar != ScalarType::Float)
        throw DeviceError(DeviceError::Kind::Unsupported, programs_->label + ": it draws integers");
      outputs_ = std::max(outputs_, output.location + 1);
    }
  }

  Sheet draw(Device& device, std::span<const Round> rounds) {
    for (const Round& round : rounds) add(round);
    // A device may filter eight bits in eight bits, and a bright light would magnify that rounding.
    for (Texture& texture : frame_.textures) {
      if (texture.format == Format::Rgba8) texture.format = Format::Rgba16Float;
    }
    std::vector<Pixels> tiles = device.execute(frame_);

    const bool readsProbeVolume = readsUniform(*programs_, "unity_ProbeVolumeParams");
    Sheet sheet;
    auto tile = tiles.begin();
    for (const Round& round : rounds) {
      RoundPictures& pictures = sheet.emplace_back(RoundPictures{{std::move(*tile++)}});
      pictures.showsProbeVolume = round.usesProbeVolume && readsProbeVolume;
      for (uint32_t location = 0; location < outputs_; ++location)
        blankUnwrittenChannels(pictures.tiles.emplace_back(std::move(*tile++)), *programs_, location);
    }
    return sheet;
  }

 private:
  void add(const Round& round) {
    Draw draw{.programs = programs_,
              .mesh = mesh_,
              .state = {.cull = {CullMode::Off}},
              .parameters = round.uniforms,
              .invertWinding = round.invertWinding};
    const EngineTextures textures = [this](const std::string& name, TextureDimension dimension) {
      if (!engineTextures_.contains(name)) engineTextures_[name] = addEngineTexture(name, dimension);
      return engineTextures_[name];
    };
    binder_.bind(draw, subject_.pass,
                 {material_, subject_.keywords, textures, subject_.seed, {}, &subject_.seedNames});

    const TextureId depth = addTarget(Format::Depth);
    const Attachment depthPicture = addTile();
    RenderPass pass{
        .depth = Attachment{depth}, .clearColor = kUndrawn, .clearDepth = true, .draws = {std::move(draw)}};
    for (uint32_t i = 0; i < outputs_; ++i) pass.colors.push_back(addTile());
    frame_.steps.emplace_back(std::move(pass));
    frame_.steps.emplace_back(
        RenderPass{.colors = {depthPicture},
                   .clearColor = kUndrawn,
                   .draws = {cover(kShowDepthPass, {.textures = {{"_Depth", depth}}})}});
  }

  TextureId addTarget(Format format) {
    return frame_.add(
        {.format = format, .width = kTileWidth, .height = kTileHeight, .sampler = {Filter::Point}});
  }

  Attachment addTile() { return {frame_.readBack.emplace_back(addTarget(Format::Rgba32Float))}; }

  /// Not every device can write depth from the host, or read it back, so programs do both.
  Draw cover(PassIndex pass, Parameters parameters) const {
    parameters.uniforms["_Reversed"] = {UniformValue::Scalar, {frame_.conventions->reversedZ ? 1.0 : 0.0}};
    return {.programs = assets_.shader(OwnShader::Probe).programs(pass, {}, target_).set,
            .mesh = triangle_,
            .state = {.cull = {CullMode::Off}, .zTest = {Comparison::Always}},
            .parameters = {std::make_shared<const Parameters>(std::move(parameters))}};
  }

  TextureId addDepthTexture(TextureDimension dimension, Filter filter) {
    const uint32_t layers = dimension == TextureDimension::Tex2D ? 1 : 6;
    // Unfiltered, no texel may end at a pixel's centre, where the last bit would choose between two.
    const uint32_t side = filter == Filter::Point ? 15 : 16;
    const TextureId id = frame_.add({dimension, Format::Depth, side, side, layers, {}, kProbeClamp});
    frame_.textures[id].sampler.filter = filter;
    const Draw paint = cover(
        kPaintDepthPass, {.uniforms = {{"_Range", {.numbers = {kProbeShadowDepth, kProbeShadowSpread}}}}});
    for (uint32_t layer = 0; layer < layers; ++layer)
      frame_.steps.emplace_back(RenderPass{.depth = Attachment{id, layer}, .draws = {paint}});
    return id;
  }

  /// The binder seeds any other.
  std::optional<TextureId> addEngineTexture(const std::string& name, TextureDimension dimension) {
    if (comparesWith(*programs_, name)) return addDepthTexture(dimension, Filter::Bilinear);
    if (name.ends_with("CameraDepthTexture")) return addDepthTexture(dimension, Filter::Point);
    // Platforms read these tables from different channels.
    if (name == "_LightTextureB0" || (name == "unity_NHxRoughness" && subject_.portable) ||
        (name == "_LightTexture0" && subject_.keywords.contains("POINT")))
      return frame_.add(attenuationTexture());
    if (name == "_LightTexture0") {
      Texture cookie = seededTexture(subject_.seed, name, dimension, false);
      cookie.sampler = kProbeClamp;
      return frame_.add(std::move(cookie));
    }
    if (std::optional<Texture> texture = lookupTexture(name)) return frame_.add(*std::move(texture));
    return std::nullopt;
  }

  Target target_;
  Assets& assets_;
  const ProbeCase& subject_;
  std::shared_ptr<const ProgramSet> programs_;
  std::shared_ptr<const Mesh> mesh_;
  std::shared_ptr<const Mesh> triangle_ = screenTriangleMesh();
  uint32_t outputs_ = 0;
  Material material_;
  /// For the values that a material takes from the camera. Any will do, since every side has the same.
  View camera_ = View::unitSquare();
  Frame frame_;
  Binder binder_;
  std::map<std::string, std::optional<TextureId>> engineTextures_;
};

}  // namespace

Sheet drawProbe(Device& device, Assets& assets, const ProbeCase& subject,
                const std::shared_ptr<const ProgramSet>& programs, std::span<const Round> rounds) {
  return ProbeFrame(device.target(), assets, subject, programs).draw(device, rounds);
}

Sheet drawProbe(Device& device, Assets& assets, const ProbeCase& subject,
                const std::shared_ptr<const ProgramSet>& programs) {
  return drawProbe(device, assets, subject, programs,
                   probeRounds(subject, *programs, assets.conventions(device.target())));
}

Mesh probeMesh(Assets& assets, const ProgramSet& programs) {
  // A seeded factor may make thousands of triangles of each.
  Mesh mesh = *assets.mesh(programs.stages.contains(Stage::Hull) ? "coarse-sphere" : "sphere");
  std::erase_if(mesh.attributes, [](const auto& attribute) {
    const std::string& semantic = attribute.first;
    return semantic != "POSITION0" && semantic != "NORMAL0" && semantic != "TANGENT0" &&
           semantic != "TEXCOORD0";
  });
  // On this grid sums are exact in any order, and so is a triangle's centre. Programs make noise from both,
  // which would magnify a rounding error.
  constexpr float kGrid = 3.0F / 1024;
  for (Float4& position : mesh.attributes.at("POSITION0")) {
    for (float& coordinate : std::span(position).first(3))
      coordinate = std::round(coordinate / kGrid) * kGrid;
  }
  for (const StageVariable& input : programs.stages.at(Stage::Vertex).reflection.inputs) {
    const auto [attribute, added] =
        mesh.attributes.try_emplace(input.semantic, mesh.attributes.at("TEXCOORD0"));
    if (!added) continue;
    // No two vertices share a value, for a Meta pass takes its positions from these.
    for (uint32_t i = 0; i < 4; ++i) {
      const float start = 0.2F * seededFraction(1, input.semantic, i);
      const float scale = 0.5F + 0.3F * seededFraction(1, input.semantic, i + 4);
      std::ranges::transform(attribute->second, mesh.attributes.at("TEXCOORD0"), attribute->second.begin(),
                             [&](Float4 value, const Float4& uv) {
                               value[i] = start + scale * uv[i % 2];
                               return value;
                             });
    }
  }
  return mesh;
}

}  // namespace shaderlabc::render
