// Which SubShader and which passes Unity's forward path draws.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "render/pipeline/shader.h"

namespace shaderlabc::render {

/// What a pass is for, by its LightMode.
enum class PassRole : uint8_t {
  Grab,
  /// Always, or none: drawn once.
  Unlit,
  ForwardBase,
  ForwardAdd,
  /// Lit by vertex, where the SubShader has no ForwardBase pass.
  Vertex,
  /// URP's forward passes, which take all lights at once.
  Universal,
  /// Fills the G-buffer, which no frame here has.
  Deferred,
  ShadowCaster,
  /// URP's pass for the camera's depth texture.
  DepthOnly,
  /// Meta and the rest.
  Other,
};

/// Objects up to this queue are in the depth textures, and receive shadows.
inline constexpr int kLastOpaqueQueue = 2500;

bool hasTag(const Tags& tags, const std::string& key, std::string_view value);

PassRole roleOf(const Pass& pass);

/// The passes that draw to the screen or grab it, in order.
std::vector<size_t> colorPasses(const SubShader& subShader);

bool isForHdrp(const SubShader& subShader);

/// The first that is written for the built-in pipeline or URP and is not `ruledOut`.
std::optional<size_t> chooseSubShader(const Manifest& manifest, const std::set<size_t>& ruledOut);

/// The first such pass of the SubShader, or else of the Fallback.
std::optional<PassIndex> findPass(const Manifest& manifest, size_t subShader, PassRole role);

/// It was made from a Shader Graph.
inline bool isGraph(const SubShader& subShader) {
  return hasTag(subShader.tags, "ShaderGraphShader", "true");
}

}  // namespace shaderlabc::render
