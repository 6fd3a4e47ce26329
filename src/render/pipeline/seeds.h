// Varied values for what a new material leaves blank, so that back ends that agree have computed something.
//
// Each depends only on the seed and the name, so it is the same on every back end.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "render/device/frame.h"
#include "shaderlabc/reflection.h"

namespace shaderlabc::render {

/// Names that take the values of other names.
using SeedNames = std::map<std::string, std::string>;

inline const std::string& seedNameOf(const SeedNames& names, const std::string& name) {
  const auto found = names.find(name);
  return found == names.end() ? name : found->second;
}

/// From 0 up to 1.
float seededFraction(uint32_t seed, std::string_view name, uint32_t index);

/// Floats are well inside 0 to 1, or else `property`'s range; integers are 1 to 3; matrices are near the
/// identity.
UniformValue seededUniform(uint32_t seed, const Uniform& uniform, const Property* property);

/// Whether it is a [Toggle], an [Enum] or one of their kin.
bool isChoice(const Property& property);

/// Whether it is zero by default, and is no switch or choice.
bool isBlank(const Property& property);

/// Smooth and repeating, so that a sampler's rounding matters little.
Texture seededTexture(uint32_t seed, std::string_view name, TextureDimension dimension, bool normalMap);

/// With smooth colours, and four different sets of texture coordinates.
Mesh seededMesh(uint32_t seed, Mesh mesh);

}  // namespace shaderlabc::render
