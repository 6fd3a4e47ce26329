// What a probe draws: one variant of one pass.
#pragma once

#include <cstdint>
#include <vector>

#include "render/pipeline/seeds.h"
#include "render/pipeline/shader.h"
#include "render/scene/scene.h"

namespace shaderlabc::render {

struct ProbeCase {
  const Manifest& manifest;
  const Pass& pass;
  /// They choose the kind of light.
  KeywordNames keywords;
  /// Its values hold in every round.
  MaterialSettings material;
  uint32_t seed = 1;
  /// The programs are for different platforms or devices. Values at which those may part are then avoided.
  bool portable = true;
  SeedNames seedNames;

  /// Whether the pass is drawn for its depth, and not for its colour.
  bool drawsOnlyDepth() const;
};

/// The keywords that the engine enables for this pass under each kind of light. Empty for a pass that the
/// built-in pipeline does not light.
std::vector<KeywordNames> lightingsOf(const Pass& pass);

}  // namespace shaderlabc::render
