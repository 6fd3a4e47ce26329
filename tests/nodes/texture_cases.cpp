// Nodes that sample. Texels are linear in their place, so away from the border a filter gives stage::texelAt.
#include <fmt/format.h>

#include "nodes/stage.h"

namespace shaderlabc::test {
namespace {

using stage::kTextureSize;
using stage::texelAt;

const dvec2 kPlace{0.4, 0.6};
const dvec2 kTiledPlace = kPlace * dvec2(stage::kTiling) + dvec2(stage::kTiling.z, stage::kTiling.w);
/// Drivers filter and choose mip levels at about eight bits.
constexpr double kFilterError = 1e-3;

struct Textures {
  Wire plain;
  Wire tiled;
};

dvec4 flatAt(dvec2 place, double level = 0) { return texelAt({place, 0}, level); }

void givesChannels(Subject subject, int red, const dvec4& color) {
  subject.within(kFilterError).gives("0 RGBA", color).gives(fmt::format("{} R", red), color.r);
  subject.gives("G", color.g).gives("B", color.b).gives("A", color.a);
}

/// Coordinates that move by so many texels a pixel.
Wire stepping(Bench& bench, double texels) {
  return bench.ramp(kPlace, {texels / kTextureSize.x, 0}, {0, 0});
}

/// The mip modes Standard, LOD, Gradient and Bias, each with the ports that lead it to level 1.
std::array<std::vector<Feed>, 4> mipModes(Bench& bench, int lod, int bias, int ddx) {
  return {{{{"2 UV", stepping(bench, 2)}},
           {{"2 UV", kPlace}, {fmt::format("{} LOD", lod), 1.0}},
           {{"2 UV", kPlace},
            {fmt::format("{} DDX", ddx), dvec2(2 / kTextureSize.x, 0)},
            {"DDY", dvec2(0, 1 / kTextureSize.y)}},
           {{"2 UV", stepping(bench, 0.5)}, {fmt::format("{} Bias", bias), 2.0}}}};
}

void addFlatSamples(Bench& bench, const Textures& textures) {
  givesChannels(bench.node("SampleTexture2D", {{"1 Texture", textures.tiled}, {"UV", kPlace}}), 4,
                flatAt(kTiledPlace));
  givesChannels(bench.node("SampleTexture2D", {{"1 Texture", Held{"Texture2DInput"}}, {"UV", Held{"UV"}}}), 4,
                flatAt(stage::kUv));
  givesChannels(
      bench.node("SampleTexture2DLOD", {{"1 Texture", textures.tiled}, {"UV", kPlace}, {"4 LOD", 0.5}}), 5,
      flatAt(kTiledPlace, 0.5));
  const Wire array = bench.node("Texture2DArrayAsset").out();
  const dvec4 texel = flatAt(kPlace);
  for (const int space : {0, 1}) {
    const dvec4 normal(space == 0 ? stage::unpackNormal(texel) : dvec3(texel) * 2.0 - 1.0, texel.a);
    const std::string fields = "'m_TextureType': 1, " + field("m_NormalMapSpace", space);
    givesChannels(bench.node("SampleTexture2D", {{"1 Texture", textures.plain}, {"UV", kPlace}}, fields), 4,
                  normal);
    givesChannels(bench.node("SampleTexture2DLOD",
                             {{"1 Texture", textures.plain}, {"UV", kPlace}, {"4 LOD", 0.0}}, fields),
                  5, normal);
    givesChannels(bench.node("SampleTexture2DArray",
                             {{"1 Texture Array", array}, {"UV", kPlace}, {"8 Index", 0.0}}, fields),
                  4, normal);
  }
  for (int mode = 0; mode < (bench.setup.package < 14 ? 1 : 4); ++mode) {
    for (const int biased : {0, 1}) {
      const std::string fields =
          fmt::format("'m_MipSamplingMode': {}, 'm_EnableGlobalMipBias': {}", mode, biased);
      std::vector<Feed> feeds = mipModes(bench, 9, 8, 10).at(mode);
      feeds.push_back({"1 Texture", textures.plain});
      bench.node("SampleTexture2D", feeds, fields).within(kFilterError).gives("0 RGBA", flatAt(kPlace, 1));
      feeds = mipModes(bench, 9, 10, 11).at(mode);
      feeds.insert(feeds.end(), {{"1 Texture Array", array}, {"8 Index", 2.0}});
      givesChannels(bench.node("SampleTexture2DArray", feeds, fields), 4, texelAt({kPlace, 2}, 1));
    }
  }
}

void addSamplers(Bench& bench, const Textures& textures) {
  const auto sample = [&](const Wire& sampler, dvec2 uv, double level) {
    return bench
        .node("SampleTexture2DLOD",
              {{"1 Texture", textures.plain}, {"UV", uv}, {"Sampler", sampler}, {"LOD", level}})
        .within(kFilterError);
  };
  const auto state = [&](int filter, int wrap) {
    return bench.node("SamplerState", {}, fmt::format("'m_filter': {}, 'm_wrap': {}", filter, wrap)).out();
  };
  const dvec4 nearest = flatAt((glm::floor(kPlace * kTextureSize) + 0.5) / kTextureSize);
  sample(state(0, 0), kPlace, 0.25).gives("0 RGBA", flatAt(kPlace));
  sample(state(1, 0), kPlace, 0.25).gives("0 RGBA", nearest);
  sample(state(2, 0), kPlace, 0.25).gives("0 RGBA", flatAt(kPlace, 0.25));
  int wrap = 0;
  for (const double u : {0.7, 0.5 / kTextureSize.x, 0.3, 0.3})
    sample(state(0, wrap++), {-0.3, kPlace.y}, 0).gives("0 RGBA", flatAt({u, kPlace.y}));
  const GraphInput& property =
      bench.graph.input("SamplerStateShaderProperty", "Nearest", "'m_Value': {'m_filter': 1, 'm_wrap': 1}");
  sample(bench.graph.read(property), kPlace, 0).gives("0 RGBA", nearest);
}

void addSolidSamples(Bench& bench) {
  const Wire solid = bench.node("Texture3DAsset").out();
  const dvec3 place(kPlace, 0.3);
  givesChannels(bench.node("SampleTexture3D", {{"1 Texture", solid}, {"UV", place}}), 5, texelAt(place));
  if (bench.setup.package >= 14) {
    givesChannels(bench.node("SampleTexture3D", {{"1 Texture", solid}, {"UV", place}, {"4 LOD", 1.0}},
                             field("m_MipSamplingMode", 1)),
                  5, texelAt(place, 1));
  }
  // The faces are numbered +x, -x, +y, -y, +z and -z.
  const Wire cube = bench.node("CubemapAsset").out();
  bench.node("SampleRawCubemap", {{"1 Cube", cube}, {"Dir", dvec3(0.1, -0.2, -1)}, {"4 LOD", 1.0}})
      .gives("0 Out", texelAt({0.5, 0.5, 5}, 1));
  bench
      .node("SampleCubemap", {{"1 Cube", cube},
                              {"ViewDir", dvec3(-1, 0.1, 0.2)},
                              {"Normal", dvec3(-1, 1, 0) / std::sqrt(2.0)},
                              {"LOD", 1.0}})
      .gives("0 Out", texelAt({0.5, 0.5, 2}, 1));
}

void addTextureFacts(Bench& bench, const Textures& textures) {
  bench.node("Texture2DProperties", {{"1 Texture", textures.plain}})
      .gives("0 Width", kTextureSize.x)
      .gives("2 Height", kTextureSize.y)
      .gives("Texel Width", 1 / kTextureSize.x)
      .gives("Texel Height", 1 / kTextureSize.y);
  Subject split = bench.node("SplitTextureTransform", {{"In", textures.tiled}});
  split.gives("Tiling", dvec2(stage::kTiling)).gives("Offset", dvec2(stage::kTiling.z, stage::kTiling.w));
  givesChannels(bench.node("SampleTexture2D", {{"1 Texture", split.out("TextureOnly")}, {"UV", kPlace}}), 4,
                flatAt(kPlace));

  for (const int clamps : {0, 1}) {
    for (const double level : {1.0, 4.0}) {
      bench
          .node("CalculateLevelOfDetailTexture2D",
                {{"1 Texture", textures.plain}, {"UV", stepping(bench, std::exp2(level))}},
                field("m_Clamp", clamps))
          .within(0.02)
          .gives("0 LOD", clamps == 1 ? std::min(level, 2.0) : level);
    }
  }
  // Around the corner at (3, 2), and then one texel further on and one down.
  const auto red = [](double x, double y) { return flatAt(dvec2(x, y) / kTextureSize).r; };
  givesChannels(
      bench.node("GatherTexture2D",
                 {{"1 Texture", textures.plain}, {"UV", kPlace - dvec2(0, 0.1)}, {"4 Offset", dvec2(1, -1)}}),
      5, {red(3.5, 1.5), red(4.5, 1.5), red(4.5, 0.5), red(3.5, 0.5)});
}

void addProjections(Bench& bench, const Textures& textures) {
  const dvec3 position(0.2, 0.3, 0.15), normal = dvec3(2, -3, 6) / 7.0;
  const dvec3 place = position * 2.0;
  const dvec3 powers = glm::pow(glm::abs(normal), dvec3(3));
  const dvec3 weights = powers / (powers.x + powers.y + powers.z);
  const glm::dmat3x4 sides(flatAt({place.z, place.y}), flatAt({place.x, place.z}),
                           flatAt({place.x, place.y}));
  const std::vector<Feed> feeds{{"1 Texture", textures.plain},
                                {"3 Position", position},
                                {"Normal", normal},
                                {"Tile", 2.0},
                                {"Blend", 3.0}};
  bench.node("Triplanar", feeds, "'m_TextureType': 0, 'm_InputSpace': 4")
      .within(kFilterError)
      .gives("0 Out", sides * weights);

  const dvec3 x = stage::unpackNormal(sides[0]), y = stage::unpackNormal(sides[1]),
              z = stage::unpackNormal(sides[2]);
  const dvec3 bumped = glm::normalize(dmat3(dvec3(x.z * normal.x, x.y + normal.y, x.x + normal.z),
                                            dvec3(y.x + normal.x, y.z * normal.y, y.y + normal.z),
                                            dvec3(z.x + normal.x, z.y + normal.y, z.z * normal.z)) *
                                      weights);
  const auto bump = [&](int from, int to) {
    return bench
        .node("Triplanar", feeds,
              fmt::format("'m_TextureType': 1, 'm_InputSpace': {}, 'm_NormalOutputSpace': {}", from, to))
        .within(kFilterError);
  };
  const dmat3 model(stage::kModel);
  bump(4, 3).gives("0 Out", dvec4(bumped * stage::tangentFrame(), 1));
  if (bench.setup.package < 14) return;
  bump(4, 2).gives("0 Out", dvec4(bumped, 1));
  bump(0, 2).gives("0 Out", dvec4(glm::normalize(bumped * glm::inverse(model)), 1));
  bump(2, 0).gives("0 Out", dvec4(glm::normalize(bumped * model), 1));
  bump(1, 2).gives("0 Out", dvec4(bumped * dmat3(stage::kView), 1));
  bump(3, 2).gives("0 Out", dvec4(stage::tangentFrame() * bumped, 1));
  bump(2, 1).gives("0 Out", dvec4(dmat3(stage::kView) * bumped, 1));
}

void addReliefs(Bench& bench, const Textures& textures) {
  // An offset of 1 is a tenth of the texture, and it enters in the third power.
  const double reach = 0.1 * std::pow(0.9, 3);
  const dvec2 rise =
      dvec2(flatAt(kPlace + dvec2(reach, 0)).r, flatAt(kPlace + dvec2(0, reach)).r) - flatAt(kPlace).r;
  bench
      .node("NormalFromTexture",
            {{"Texture", textures.plain}, {"UV", kPlace}, {"3 Offset", 0.9}, {"Strength", 8.0}})
      .within(kFilterError)
      .gives(glm::normalize(dvec3(-8.0 * rise, 1)));

  const dvec3 view =
      glm::normalize(stage::kCameraPosition - stage::worldPositionAt(stage::kPixel)) * stage::tangentFrame();
  const dvec3 scaledView = view / dvec3(stage::kObjectScale.x, stage::kObjectScale.z, 1);
  const dvec2 tiling(0.5, 1), shift(0.25, -0.1), primitive(2, 1.5);
  for (int channel = 0; channel < 4; ++channel) {
    if (bench.setup.package < 14 && channel > 0) break;
    // Before there was a choice, one read green and the other red.
    const std::string fields = bench.setup.package < 14 ? "" : field("m_Channel", channel);
    const double height = flatAt(kTiledPlace)[fields.empty() ? 1 : channel];
    bench
        .node("ParallaxMapping", {{"1 Heightmap", textures.tiled}, {"3 Amplitude", 30.0}, {"UVs", kPlace}},
              fields)
        .within(2e-4)
        .gives("0 ParallaxUVs", kTiledPlace + 0.3 * (height - 0.5) * dvec2(view) / (view.z + 0.42));

    // The relief is a slope, so the ray meets it where two lines cross.
    const double depth = 0.12 * 2 / (tiling.x + tiling.y);
    const dvec2 start = kPlace * tiling + shift;
    const dvec2 across = -dvec2(scaledView) / scaledView.z * depth * tiling / primitive;
    const double sunk =
        (1 - flatAt(start)[channel]) / (1 + flatAt(start + across)[channel] - flatAt(start)[channel]);
    bench
        .node("ParallaxOcclusionMapping",
              {{"2 Heightmap", textures.plain},
               {"4 Amplitude", 12.0},
               {"Steps", 6.0},
               {"UVs", kPlace},
               {"LOD", 0.0},
               {"LODThreshold", 0.0},
               {"10 Tiling", tiling},
               {"Offset", shift},
               {"PrimitiveSize", primitive}},
              fields)
        .within(2e-4)
        .gives("0 PixelDepthOffset", depth * sunk / scaledView.z)
        .gives("ParallaxUVs", start + across * sunk);
  }
}

}  // namespace

void addTextureCases(Bench& bench) {
  const Textures textures{
      bench.node("Texture2DAsset").out(),
      bench.graph.read(bench.graph.input("Texture2DShaderProperty", "Tiled", "'useTilingAndOffset': true"))};
  for (const auto add : {addFlatSamples, addSamplers, addTextureFacts, addProjections, addReliefs})
    add(bench, textures);
  addSolidSamples(bench);
}

}  // namespace shaderlabc::test
