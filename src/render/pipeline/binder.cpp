#include "render/pipeline/binder.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/pipeline/engine_uniforms.h"
#include "render/pipeline/seeds.h"
#include "render/scene/textures.h"
#include "target/platforms.h"

namespace shaderlabc::render {
namespace {

bool isMobile(const Options& options) {
  return !options.platforms.empty() && target::info(options.platforms[0]).mobile;
}

/// A phone's normal maps have x in alpha. One that has it there already is left alone.
void encodeNormalsForAstc(Texture& texture) {
  for (std::vector<Float4>& level : texture.levels) {
    for (Float4& texel : level) texel[3] = texel[3] == 1 ? texel[0] : texel[3];
  }
}

const UniformValue* engineValue(const Draw& draw, const std::string& name) {
  for (const SharedParameters& parameters : draw.parameters) {
    const auto found = parameters->uniforms.find(name);
    if (found != parameters->uniforms.end()) return &found->second;
  }
  return nullptr;
}

/// The numbers are elements of the uniform's own size, or else whole vectors or 4 by 4 matrices, as a script
/// would give. Matrices go row by row.
UniformValue shapeNumbers(const Uniform& uniform, const Numbers& numbers) {
  const bool matrix = uniform.rows > 1;
  UniformValue value{.shape = matrix ? UniformValue::Matrix : UniformValue::Vector};
  const size_t ownSize = size_t{uniform.rows} * uniform.columns;
  const bool whole = ownSize > 1 && numbers.size() % value.shape == 0 &&
                     numbers.size() != ownSize * std::max(uniform.arraySize, 1U);
  const size_t columns = whole ? 4 : uniform.columns;
  const size_t size = whole ? size_t{value.shape} : ownSize;
  value.numbers.resize((numbers.size() + size - 1) / size * value.shape);
  for (size_t i = 0; i < numbers.size(); ++i) {
    const size_t row = i % size / columns;
    const size_t column = i % size % columns;
    value.numbers[i / size * value.shape + (matrix ? column * 4 + row : column)] = numbers[i];
  }
  return value;
}

std::optional<std::string> withoutEnding(const std::string& name, std::string_view ending) {
  if (!name.ends_with(ending)) return std::nullopt;
  return name.substr(0, name.size() - ending.size());
}

void setDynamicKeywords(Parameters& parameters, const Pass& pass, const KeywordNames& enabled) {
  for (const KeywordSet& set : pass.keywordSets) {
    if (set.kind != KeywordSet::Kind::DynamicBranch) continue;
    for (const std::vector<std::string>& option : set.options) {
      for (const std::string& keyword : option) {
        parameters.uniforms[keyword] = {UniformValue::Scalar, {enabled.contains(keyword) ? 1.0 : 0.0}};
      }
    }
  }
}

}  // namespace

std::optional<std::string> instancedName(const std::string& name) {
  constexpr std::string_view kFirstInstance = "Array[0].";
  const size_t at = name.find(kFirstInstance);
  if (at == std::string::npos) return std::nullopt;
  std::string member = name.substr(at + kFirstInstance.size());
  if (member.ends_with("Array")) member.resize(member.size() - std::string_view("Array").size());
  return member;
}

void Binder::bind(Draw& draw, const Pass& pass, const ValueSources& sources) {
  Parameters own;
  setDynamicKeywords(own, pass, sources.keywords);
  Usage& usage = usages_[&sources.material];
  const auto bindUniform = [&](const Uniform& uniform) {
    usage.names.insert(instancedName(uniform.name).value_or(uniform.name));
    if (own.uniforms.contains(uniform.name)) return;
    if (std::optional<UniformValue> value = findUniform(uniform, draw, sources))
      own.uniforms[uniform.name] = *std::move(value);
  };

  for (const auto& [stage, program] : draw.programs->stages) {
    usage.stages.insert(stage);
    if (stage == Stage::Vertex) {
      for (const StageVariable& input : program.reflection.inputs) usage.attributes.insert(input.semantic);
    }
    std::ranges::for_each(program.reflection.uniforms, bindUniform);
    for (const UniformBlock& block : program.reflection.blocks)
      std::ranges::for_each(block.uniforms, bindUniform);
    for (const TextureBinding& binding : program.reflection.textures) {
      usage.names.insert(binding.name);
      // The device has stand-ins for the kinds that no image can fill.
      if (binding.writable || binding.texelBuffer || binding.multisampled ||
          binding.scalar != ScalarType::Float)
        continue;
      const std::optional<TextureId> id = binding.shadow
                                              ? sources.engineTextures(binding.name, binding.dimension)
                                              : findTexture(binding.name, binding.dimension, sources);
      if (!id) continue;
      own.textures[binding.name] = *id;
      const Property* property = sources.material.property(binding.name);
      if (property && isNormalMap(*property) && isMobile(assets_.options()))
        encodeNormalsForAstc(frame_.textures[*id]);
    }
  }
  draw.parameters.insert(draw.parameters.begin(), std::make_shared<const Parameters>(std::move(own)));
}

TextureId Binder::texture(const TextureSource& source, TextureDimension dimension) {
  const auto found = loaded_.find({source, dimension});
  if (found != loaded_.end()) return found->second;
  return loaded_[{source, dimension}] = add(assets_.texture(source, dimension));
}

TextureId Binder::add(Texture texture) {
  if (texture.format == Format::Rgba8Srgb && !linear_) texture.format = Format::Rgba8;
  return frame_.add(std::move(texture));
}

std::optional<TextureId> Binder::findTexture(const std::string& name, TextureDimension dimension,
                                             const ValueSources& sources) {
  if (const std::optional<TextureSource> given = sources.material.texture(name))
    return texture(*given, dimension);
  const Property* property = sources.material.property(name);
  if (!property && sources.material.value(name)) {
    throw SceneError(fmt::format("the texture '{}' takes an image or the name of a texture", name));
  }
  if (sources.effectSource && (name == "_MainTex" || name == "_BlitTexture" || name == "_SourceTex"))
    return sources.effectSource;
  // As in Unity, a property hides the engine's texture of the same name.
  if (!property) {
    if (const std::optional<TextureId> id = sources.engineTextures(name, dimension)) return id;
  }
  usages_[&sources.material].unsetTextures.emplace(name, dimension);
  if (!sources.seed) {
    // A cube map or a volume is grey whatever its property says.
    const bool named = property && dimension == TextureDimension::Tex2D;
    return texture(defaultTextureSource(named ? property->defaultTexture : ""), dimension);
  }
  const auto found = seeded_.find({name, dimension});
  if (found != seeded_.end()) return found->second;
  const std::string& seedName = sources.seedNames ? seedNameOf(*sources.seedNames, name) : name;
  return seeded_[{name, dimension}] =
             add(seededTexture(*sources.seed, seedName, dimension, property && isNormalMap(*property)));
}

std::optional<UniformValue> Binder::findUniform(const Uniform& uniform, const Draw& draw,
                                                const ValueSources& sources) {
  const std::string name = instancedName(uniform.name).value_or(uniform.name);
  const Property* property = sources.material.property(name);
  if (property && property->type == Property::Type::Texture) return std::nullopt;
  if (const MaterialValue* given = sources.material.value(name)) {
    return property ? shapeNumbers(uniform, sources.material.numbers(*property))
                    : givenValue(uniform, *given);
  }
  // An instance that has no value of its own takes the plain one.
  for (const std::string* key : {&uniform.name, &name}) {
    if (const UniformValue* value = engineValue(draw, *key)) return *value;
  }
  if (property) usages_[&sources.material].unsetUniforms.emplace(name, uniform);
  if (property && !(sources.seed && isBlank(*property)))
    return shapeNumbers(uniform, sources.material.numbers(*property));
  if (std::optional<UniformValue> value = textureCompanion(name, sources)) return value;
  usages_[&sources.material].unsetUniforms.emplace(name, uniform);
  if (!sources.seed || name.starts_with("unity_")) return std::nullopt;
  return seededUniform(*sources.seed, uniform, property);
}

std::optional<UniformValue> Binder::givenValue(const Uniform& uniform, const MaterialValue& value) const {
  const bool matrix = uniform.rows > 1;
  const auto* fromCamera = std::get_if<CameraValue>(&value);
  if (fromCamera && matrix) return toUniformValue(cameraMatrix(camera_, *fromCamera));
  const auto* numbers = std::get_if<Numbers>(&value);
  const size_t own = size_t{uniform.rows} * uniform.columns;
  const size_t most = (matrix ? 16 : own > 1 ? 4 : 1) * size_t{std::max(uniform.arraySize, 1U)};
  if (numbers && numbers->size() <= most &&
      (!matrix || numbers->size() % own == 0 || numbers->size() % 16 == 0)) {
    return shapeNumbers(uniform, *numbers);
  }
  const size_t count = own * std::max(uniform.arraySize, 1U);
  throw SceneError(
      fmt::format("the uniform '{}' takes {} number{}", uniform.name, count, count > 1 ? "s" : ""));
}

std::optional<UniformValue> Binder::textureCompanion(const std::string& name, const ValueSources& sources) {
  if (name.ends_with("_HDR")) return UniformValue{.numbers = {1, 1, 0, 0}};
  if (name.ends_with("_ST")) {
    return sources.seed ? UniformValue{.numbers = {1.125, 0.875, 0.0625, 0.03125}}
                        : UniformValue{.numbers = {1, 1, 0, 0}};
  }
  const std::optional<std::string> textureName = withoutEnding(name, "_TexelSize");
  const std::optional<TextureId> id =
      textureName ? findTexture(*textureName, TextureDimension::Tex2D, sources) : std::nullopt;
  if (!id) return std::nullopt;
  const double width = frame_.textures[*id].width;
  const double height = frame_.textures[*id].height;
  return UniformValue{.numbers = {1 / width, 1 / height, width, height}};
}

}  // namespace shaderlabc::render
