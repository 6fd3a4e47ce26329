// Gives each uniform and texture of a draw its value, by the names in the programs' reflection.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "render/pipeline/assets.h"
#include "render/pipeline/material.h"
#include "render/pipeline/seeds.h"
#include "render/pipeline/usage.h"
#include "render/pipeline/view.h"

namespace shaderlabc::render {

/// The engine's texture of this name, if it has one. Asking may add the steps that draw it.
using EngineTextures =
    std::function<std::optional<TextureId>(const std::string& name, TextureDimension dimension)>;

/// What one draw takes its values from, besides the engine's uniforms.
struct ValueSources {
  const Material& material;
  const KeywordNames& keywords;
  const EngineTextures& engineTextures;
  /// If present, what nothing sets gets a seeded value.
  std::optional<uint32_t> seed;
  /// An image effect's _MainTex, or URP's _BlitTexture.
  std::optional<TextureId> effectSource;
  /// For seeded textures. May be null.
  const SeedNames* seedNames = nullptr;
};

/// The plain name of a value of the first instance.
/// GPU instancing makes "PropsArray[0]._Color" of _Color, and "...[0].unity_ObjectToWorldArray" of a
/// built-in.
std::optional<std::string> instancedName(const std::string& name);

class Binder {
 public:
  Binder(Assets& assets, Frame& frame, const View& camera, bool linear)
      : assets_(assets), frame_(frame), camera_(camera), linear_(linear) {}

  /// Puts the material's values in front of `draw.parameters`, which hold the engine's. What the user set
  /// beats the engine, which beats a property's default. Throws SceneError.
  void bind(Draw& draw, const Pass& pass, const ValueSources& sources);

  /// Adds it to the frame, once.
  TextureId texture(const TextureSource& source, TextureDimension dimension);
  /// In a gamma project, sRGB textures are sampled as they are stored.
  TextureId add(Texture texture);

  const Usage& usageOf(const Material& material) { return usages_[&material]; }

 private:
  std::optional<TextureId> findTexture(const std::string& name, TextureDimension dimension,
                                       const ValueSources& sources);
  std::optional<UniformValue> findUniform(const Uniform& uniform, const Draw& draw,
                                          const ValueSources& sources);
  std::optional<UniformValue> givenValue(const Uniform& uniform, const MaterialValue& value) const;
  /// _ST, _TexelSize and _HDR.
  std::optional<UniformValue> textureCompanion(const std::string& name, const ValueSources& sources);

  Assets& assets_;
  Frame& frame_;
  const View& camera_;
  bool linear_;
  std::map<std::pair<TextureSource, TextureDimension>, TextureId> loaded_;
  std::map<std::pair<std::string, TextureDimension>, TextureId> seeded_;
  std::map<const Material*, Usage> usages_;
};

}  // namespace shaderlabc::render
