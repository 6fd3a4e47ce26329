#include "render/scene/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/limits.h"
#include "os/file.h"
#include "render/scene/files.h"
#include "render/scene/scene.h"
#include "render/scene/textures.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_GIF
#define STBI_NO_HDR
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_MAX_DIMENSIONS static_cast<int>(::shaderlabc::limits::kImageSide)
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace shaderlabc::render {

Pixels readImage(const std::string& path) {
  const std::string bytes = readSceneInput(path, "image", patternNames());
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> data(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &width, &height, nullptr, 4),
      &stbi_image_free);
  if (!data) {
    throw SceneError(fmt::format("cannot decode the image '{}' as PNG, JPEG, TGA, BMP or PSD: {}", path,
                                 stbi_failure_reason()));
  }

  Pixels image{.width = static_cast<uint32_t>(width), .height = static_cast<uint32_t>(height)};
  image.texels.reserve(size_t{image.width} * image.height);
  for (size_t row = image.height; row-- > 0;) {
    for (size_t x = 0; x < image.width; ++x) {
      const stbi_uc* texel = data.get() + (row * image.width + x) * 4;
      image.texels.push_back({texel[0] / 255.0F, texel[1] / 255.0F, texel[2] / 255.0F, texel[3] / 255.0F});
    }
  }
  return image;
}

std::string encodePng(const Pixels& image) {
  std::vector<uint8_t> rows;
  rows.reserve(image.texels.size() * 3);
  for (uint32_t row = image.height; row-- > 0;) {
    for (uint32_t x = 0; x < image.width; ++x) {
      for (size_t channel = 0; channel < 3; ++channel) {
        const float value = image.at(x, row)[channel];
        rows.push_back(value > 0 ? static_cast<uint8_t>(std::lround(std::min(value, 1.0F) * 255)) : 0);
      }
    }
  }

  std::string png;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<size_t>(size));
  };
  stbi_write_png_to_func(append, &png, static_cast<int>(image.width), static_cast<int>(image.height), 3,
                         rows.data(), 0);
  return png;
}

void writePng(const std::string& path, const Pixels& image) try {
  os::File file = os::File::overwrite(path);
  file.append(encodePng(image));
  file.close();
} catch (const std::system_error& error) {
  throw SceneError(error.what());
}

Pixels shrink(const Pixels& image, uint32_t factor) {
  Pixels small{.width = image.width / factor, .height = image.height / factor};
  small.texels.resize(size_t{small.width} * small.height);
  const float weight = 1.0F / static_cast<float>(factor * factor);
  for (uint32_t row = 0; row < small.height * factor; ++row) {
    for (uint32_t x = 0; x < small.width * factor; ++x) {
      Float4& sum = small.texels[size_t{row / factor} * small.width + x / factor];
      for (size_t channel = 0; channel < 4; ++channel) sum[channel] += image.at(x, row)[channel] * weight;
    }
  }
  return small;
}

float srgbToLinear(float value) {
  if (value <= 0.04045F) return value / 12.92F;
  // Unity continues the curve above white with a plain power.
  return value < 1 ? std::pow((value + 0.055F) / 1.055F, 2.4F) : std::pow(value, 2.2F);
}

float linearToSrgb(float value) {
  if (value <= 0.0031308F) return value * 12.92F;
  return value < 1 ? 1.055F * std::pow(value, 1 / 2.4F) - 0.055F : std::pow(value, 1 / 2.2F);
}

Float4 srgbToLinear(const Float4& color) {
  return {srgbToLinear(color[0]), srgbToLinear(color[1]), srgbToLinear(color[2]), color[3]};
}

Float4 linearToSrgb(const Float4& color) {
  return {linearToSrgb(color[0]), linearToSrgb(color[1]), linearToSrgb(color[2]), color[3]};
}

}  // namespace shaderlabc::render
