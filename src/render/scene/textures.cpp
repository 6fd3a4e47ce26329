#include "render/scene/textures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/noise.hpp>
#include <numbers>

#include "base/text.h"
#include "render/device/texels.h"
#include "render/scene/image.h"

namespace shaderlabc::render {
namespace {

bool isCubeMap(TextureDimension dimension) {
  return dimension == TextureDimension::Cube || dimension == TextureDimension::CubeArray;
}

bool hasSlices(TextureDimension dimension) {
  return dimension == TextureDimension::Tex3D || dimension == TextureDimension::Tex2DArray;
}

uint32_t paintedLayers(TextureDimension dimension, uint32_t size) {
  if (isCubeMap(dimension)) return 6;
  return hasSlices(dimension) ? size : 1;
}

Float3 cubeDirection(uint32_t face, float u, float v) {
  const float s = 2 * u - 1;
  const float t = 2 * v - 1;
  const std::array<glm::vec3, 6> faces{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  const glm::vec3 direction = glm::normalize(faces[face]);
  return {direction.x, direction.y, direction.z};
}

/// From 0 to 1. It repeats over the unit cube.
float cloudsAt(const Float3& point, int octaves) {
  float sum = 0.5F;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto cells = static_cast<float>(4 << octave);
    sum +=
        glm::perlin(glm::vec3(point[0], point[1], point[2]) * cells + 0.37F, glm::vec3(cells)) * 2.6F / cells;
  }
  return glm::clamp(sum, 0.0F, 1.0F);
}

Float4 checkerPattern(const Float3& point) {
  const bool odd = static_cast<int>(std::floor(point[0] * 8) + std::floor(point[1] * 8)) % 2 != 0;
  return odd ? Float4{0.95F, 0.95F, 0.95F, 1}
             : Float4{0.15F + 0.7F * point[0], 0.15F + 0.7F * point[1], 0.45F, 1};
}

Float4 noisePattern(const Float3& point) {
  const float value = cloudsAt(point, 4);
  return {value, value, value, value};
}

Float4 ripplesPattern(const Float3& point) {
  constexpr float kStep = 1.0F / 256;
  const float height = cloudsAt(point, 3);
  const glm::vec3 normal =
      glm::normalize(glm::vec3(height - cloudsAt({point[0] + kStep, point[1], point[2]}, 3),
                               height - cloudsAt({point[0], point[1] + kStep, point[2]}, 3), kStep * 12));
  return {normal.x * 0.5F + 0.5F, normal.y * 0.5F + 0.5F, normal.z * 0.5F + 0.5F, 1};
}

Float4 firePattern(const Float3& point) {
  const float heat = 3 * (1 - point[0]) - 0.3F;
  return {glm::clamp(heat, 0.0F, 1.0F), glm::clamp(heat - 1, 0.0F, 1.0F), glm::clamp(heat - 2, 0.0F, 1.0F),
          1};
}

Float4 tatteredPattern(const Float3& point) {
  Float4 color = checkerPattern(point);
  color[3] = glm::smoothstep(0.3F, 0.6F, cloudsAt(point, 2));
  return color;
}

Float4 rampPattern(const Float3& point) {
  const float step = std::min(std::floor(point[0] * 4), 3.0F) / 3;
  return {0.2F + 0.8F * step, 0.15F + 0.85F * step, 0.35F + 0.6F * step, 1};
}

/// A star with soft edges, on a clear ground.
Float4 spritePattern(const Float3& point) {
  const glm::vec2 offset = glm::vec2(point[0], point[1]) - 0.5F;
  const float edge = 0.34F + 0.09F * std::cos(5 * std::atan2(offset.x, offset.y));
  const float inside = glm::clamp((edge - glm::length(offset)) * 40, 0.0F, 1.0F);
  const float ring = 0.5F + 0.5F * std::cos(18 * glm::length(offset) / edge);
  return {inside, inside * (0.45F + 0.45F * ring), inside * 0.6F * point[1], inside};
}

/// Clouds over hills, by direction. A flat texture shows just the sky.
Float4 landscapePattern(const Float3& point) {
  const float clouds = cloudsAt({point[0] / 2, point[1], point[2] / 2}, 3);
  const float height = point[1] - 0.4F * (cloudsAt({point[0] / 2, 0, point[2] / 2}, 2) - 0.5F);
  const glm::vec3 sky =
      glm::mix(glm::mix(glm::vec3(1, 0.8F, 0.55F), glm::vec3(0.15F, 0.4F, 0.9F), std::sqrt(std::abs(height))),
               glm::vec3(1), glm::smoothstep(0.55F, 0.75F, clouds));
  const glm::vec3 color = height > 0 ? sky : glm::vec3(0.35F, 0.5F, 0.2F) * (0.3F + clouds);
  return {color.r, color.g, color.b, 1};
}

struct Pattern {
  std::string_view name;
  /// Without a formula it is one colour.
  Float4 color{};
  bool linear = false;
  Float4 (*formula)(const Float3&) = nullptr;
  Wrap wrap = Wrap::Repeat;
};

constexpr std::array kPatterns{
    Pattern{"white", {1, 1, 1, 1}},
    Pattern{"black", {0, 0, 0, 1}},
    Pattern{"gray", {0.5F, 0.5F, 0.5F, 1}},
    Pattern{"linearGray", {0.5F, 0.5F, 0.5F, 1}, true},
    Pattern{"bump", {0.5F, 0.5F, 1, 1}, true},
    Pattern{"red", {1, 0, 0, 1}},
    Pattern{.name = "checker", .formula = checkerPattern},
    Pattern{.name = "noise", .linear = true, .formula = noisePattern},
    Pattern{.name = "ripples", .linear = true, .formula = ripplesPattern},
    Pattern{.name = "fire", .formula = firePattern, .wrap = Wrap::Clamp},
    Pattern{.name = "tattered", .formula = tatteredPattern},
    Pattern{.name = "ramp", .formula = rampPattern, .wrap = Wrap::Clamp},
    Pattern{.name = "sprite", .formula = spritePattern, .wrap = Wrap::Clamp},
    Pattern{.name = "landscape", .formula = landscapePattern},
};

constexpr auto kPatternNames = [] {
  std::array<std::string_view, kPatterns.size()> names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = kPatterns[i].name;
  return names;
}();

Texture patternTexture(const Pattern& pattern, TextureDimension dimension) {
  if (!pattern.formula) return solidTexture(dimension, pattern.color);
  return paintTexture(dimension, dimension == TextureDimension::Tex2D ? 256 : 32, pattern.formula);
}

Texture cubeFromPanorama(const Pixels& image, TextureDimension dimension) {
  return paintTexture(dimension, std::bit_ceil(std::max(image.width / 4, 1U)), [&](const Float3& direction) {
    constexpr float kPi = std::numbers::pi_v<float>;
    const float u = 0.5F + std::atan2(direction[0], direction[2]) / (2 * kPi);
    const float v = 0.5F + std::asin(direction[1]) / kPi;
    return image.at(std::min(static_cast<uint32_t>(u * static_cast<float>(image.width)), image.width - 1),
                    std::min(static_cast<uint32_t>(v * static_cast<float>(image.height)), image.height - 1));
  });
}

Texture imageTexture(const std::string& path, TextureDimension dimension) {
  const Pixels image = readImage(path);
  if (isCubeMap(dimension)) return cubeFromPanorama(image, dimension);

  Texture texture{.dimension = dimension, .width = image.width, .height = image.height};
  if (hasSlices(dimension) && image.width % image.height == 0) {
    texture.width = image.height;
    texture.layers = image.width / image.height;
  }
  std::vector<Float4>& texels = texture.levels.emplace_back();
  texels.reserve(image.texels.size());
  for (uint32_t layer = 0; layer < texture.layers; ++layer) {
    for (uint32_t row = 0; row < texture.height; ++row) {
      const Float4* first = &image.at(layer * texture.width, row);
      texels.insert(texels.end(), first, first + texture.width);
    }
  }
  generateMips(texture);
  return texture;
}

}  // namespace

std::vector<Float4> paintLevel(TextureDimension dimension, uint32_t size, const TexelFormula& formula) {
  const auto centre = [&](uint32_t index) {
    return (static_cast<float>(index) + 0.5F) / static_cast<float>(size);
  };
  std::vector<Float4> texels;
  for (uint32_t layer = 0; layer < paintedLayers(dimension, size); ++layer) {
    for (uint32_t row = 0; row < size; ++row) {
      for (uint32_t x = 0; x < size; ++x) {
        texels.push_back(formula(isCubeMap(dimension) ? cubeDirection(layer, centre(x), centre(row))
                                                      : Float3{centre(x), centre(row), centre(layer)}));
      }
    }
  }
  return texels;
}

Texture paintTexture(TextureDimension dimension, uint32_t size, const TexelFormula& formula) {
  Texture texture{
      .dimension = dimension, .width = size, .height = size, .layers = paintedLayers(dimension, size)};
  texture.levels.push_back(paintLevel(dimension, size, formula));
  generateMips(texture);
  return texture;
}

std::span<const std::string_view> patternNames() { return kPatternNames; }

TextureSource defaultTextureSource(std::string_view name) {
  if (equalsIgnoringCase(name, "linearGrey")) name = "linearGray";
  for (const Pattern& pattern : kPatterns) {
    if (!pattern.formula && equalsIgnoringCase(pattern.name, name))
      return {.name = std::string(pattern.name)};
  }
  return {.name = "gray"};
}

Texture loadTexture(const TextureSource& source, TextureDimension dimension) {
  const auto pattern = std::ranges::find(kPatterns, source.name, &Pattern::name);
  const bool builtIn = pattern != kPatterns.end();
  Texture texture = builtIn ? patternTexture(*pattern, dimension) : imageTexture(source.name, dimension);
  texture.format = source.linear.value_or(builtIn && pattern->linear) ? Format::Rgba8 : Format::Rgba8Srgb;
  texture.sampler = source.sampler;
  if (isCubeMap(dimension) || (builtIn && pattern->wrap == Wrap::Clamp)) {
    texture.sampler = {source.sampler.filter, Wrap::Clamp, Wrap::Clamp, Wrap::Clamp};
  }
  return texture;
}

}  // namespace shaderlabc::render
