// The uniforms and textures that Unity itself sets. The manifest, the harness and the manual all read this
// table.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace shaderlabc::target {

/// What draws a plain picture: no light, fog, shadow or baked data.
struct Neutral {
  enum class Kind : uint8_t { Vector, Identity, Texture };

  Kind kind = Kind::Vector;
  std::array<float, 4> vector{};
  std::string_view texture;
  /// The harness has no reason to give another value.
  bool isConstant = false;
};

struct EngineValue {
  std::string_view topic;
  /// With spaces between.
  std::string_view names;
  Neutral neutral;
  std::string_view meaning;
};

std::span<const EngineValue> engineValues();

/// Beside each texture, Unity sets the vectors whose names add these to its own.
inline constexpr std::array kTextureCompanions{"_ST", "_TexelSize", "_HDR"};

/// Null if it is not in the table.
const EngineValue* findEngineValue(std::string_view name);

}  // namespace shaderlabc::target
