#include "render/verify/rounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <span>

#include "render/pipeline/binder.h"
#include "render/pipeline/builtin/lights.h"
#include "render/pipeline/builtin/shadows.h"
#include "render/pipeline/passes.h"
#include "render/pipeline/seeds.h"
#include "render/pipeline/urp/camera.h"
#include "render/pipeline/urp/lights.h"
#include "render/pipeline/urp/shadows.h"

namespace shaderlabc::render {
namespace {

/// Programs branch on whether a value is zero, or one.
enum class Values : uint8_t {
  /// The properties' own. The engine's switches are off.
  Defaults,
  Fractions,
  SwitchesOn,
  SwitchesOff,
  /// Each switch is on or off by chance.
  Switches,
  /// A fifth of all numbers are 0, and a fifth are 1. Devices may differ on what follows, such as 0 / 0.
  Extremes,
};

enum class Lens : uint8_t {
  Perspective,
  /// The object is mirrored too.
  Orthographic,
  /// The near plane cuts the object, and a caster is pushed back behind it.
  Cutting,
};

enum class Lighting : uint8_t {
  Front,
  /// A spot light looks past the object too, so that part of it lies behind the light.
  Side,
  /// From behind, where Fresnel's term counts.
  Rim,
};

struct RoundPlan {
  Values values;
  /// Above 1 the tolerance is a ratio, so a bright light shows a small term.
  float brightness = 1;
  Lens lens = Lens::Perspective;
  Lighting lighting = Lighting::Front;
};

constexpr std::array<RoundPlan, 12> kRoundPlans{{
    {Values::Defaults, 1},
    {Values::Fractions, 2},
    {Values::SwitchesOn, 1.5F},
    {Values::SwitchesOff, 60},
    {Values::Switches, 12, Lens::Orthographic},
    {Values::Switches, 0.5F, Lens::Cutting},
    {Values::Switches, 30, Lens::Perspective, Lighting::Side},
    {Values::Fractions, 200},
    {Values::Fractions, 20, Lens::Perspective, Lighting::Rim},
    {Values::SwitchesOn, 80},
    {Values::Extremes, 3},
    {Values::Extremes, 40},
}};

constexpr glm::vec3 kObjectCentre{0.1F, 0.2F, 0.15F};
constexpr float kEyeDistance = 1.4F;
constexpr float kLightDistance = 1.6F;

Float3 toFloat3(const glm::vec3& value) { return {value.x, value.y, value.z}; }

/// Whether Unity's headers take this component of one of the engine's uniforms for yes or no.
bool isEngineSwitch(std::string_view name, uint32_t component) {
  if (name == "unity_ProbeVolumeParams") return component < 2;
  return component == 3 && (name.ends_with("_ProbePosition") || name.ends_with("_HDR"));
}

bool isDrawn(const RoundPlan& plan, const ProbeCase& subject) {
  return !subject.portable || plan.values != Values::Extremes;
}

class RoundBuilder {
 public:
  RoundBuilder(const ProbeCase& subject, Conventions conventions, uint32_t index)
      : subject_(subject), plan_(kRoundPlans[index]), platform_{.conventions = conventions}, index_(index) {}

  Round build(const ProgramSet& programs) const {
    const View view = camera();
    const glm::mat4 toWorld = toMatrix({toFloat3(kObjectCentre),
                                        toFloat3(180.0F * offset("turn")),
                                        {plan_.lens == Lens::Orthographic ? -1.3F : 1.3F, 1.1F, 1.2F}});
    Round round{
        .uniforms = {narrowUniforms(), cameraUniforms(view, {kTileWidth, kTileHeight}, platform_.conventions),
                     transformUniforms(toWorld, view, platform_.conventions)},
        .invertWinding = view.invertsWinding(platform_.conventions) != (glm::determinant(toWorld) < 0),
        .usesProbeVolume = engineSwitch("unity_ProbeVolumeParams", 0)};
    addLights(view, round.uniforms);

    Parameters seeded;
    const auto seed = [&](const Uniform& uniform) { seedUniform(uniform, seeded); };
    for (const auto& [stage, program] : programs.stages) {
      std::ranges::for_each(program.reflection.uniforms, seed);
      for (const UniformBlock& block : program.reflection.blocks) std::ranges::for_each(block.uniforms, seed);
    }
    round.uniforms.push_back(std::make_shared<const Parameters>(std::move(seeded)));
    return round;
  }

 private:
  // ---- Chance

  /// From 0 up to 1. Each number has two independent draws.
  float chance(std::string_view name, uint32_t number = 0, uint32_t draw = 0) const {
    return seededFraction(subject_.seed, name, (number * 2 + draw) * kRoundPlans.size() + index_);
  }

  /// Each coordinate is from -1 to 1.
  glm::vec3 offset(std::string_view name, uint32_t number = 0) const {
    return 2.0F * glm::vec3(chance(name, 3 * number), chance(name, 3 * number + 1),
                            chance(name, 3 * number + 2)) -
           1.0F;
  }

  bool isOn(std::string_view name, uint32_t number) const {
    if (plan_.values == Values::Switches || plan_.values == Values::Extremes)
      return chance(name, number, 1) < 0.5F;
    return plan_.values == Values::SwitchesOn;
  }

  /// Those of the engine are on in some rounds of fractions too, since they guard much code.
  bool engineSwitch(std::string_view name, uint32_t number) const {
    if (plan_.values != Values::Fractions) return isOn(name, number);
    return name == "unity_ProbeVolumeParams" ? index_ == 1 && number == 0 : true;
  }

  // ---- The camera and the lights

  bool hasKeyword(std::string_view start) const {
    return std::ranges::any_of(subject_.keywords,
                               [&](const std::string& name) { return name.starts_with(start); });
  }

  glm::vec3 towardsEye() const { return glm::normalize(glm::vec3(0.3F, 0.35F, -1) + 0.4F * offset("eye")); }

  View camera() const {
    constexpr float kAspect = static_cast<float>(kTileWidth) / kTileHeight;
    constexpr float kFar = 2.5F;
    const glm::mat4 toWorld = lookingAt(kObjectCentre + kEyeDistance * towardsEye(), kObjectCentre);
    // Fog takes clip-space z for a distance, on which platforms agree only to within the near plane's.
    if (subject_.portable && hasKeyword("FOG_")) return View::perspective(toWorld, 50, kAspect, 2e-4F, kFar);
    if (plan_.lens == Lens::Orthographic)
      return View::orthographic(toWorld, {0.65F * kAspect, 0.65F}, 0.5F, kFar);
    const float cut = subject_.drawsOnlyDepth() ? 1.2F : 0.9F;
    return View::perspective(toWorld, 50, kAspect, plan_.lens == Lens::Cutting ? cut : 0.5F, kFar);
  }

  /// It stands well outside the object, and lights much of what the camera sees.
  Light light(Light::Type type, uint32_t number) const {
    const glm::vec3 aside = glm::normalize(glm::cross(towardsEye(), offset("light", number)));
    const float angle = glm::radians(std::array{30.0F, 55.0F, 135.0F}[static_cast<size_t>(plan_.lighting)]);
    const glm::vec3 towards = std::cos(angle) * towardsEye() + std::sin(angle) * aside;
    const glm::vec3 tint = 0.7F + 0.3F * offset("tint", number);
    const float turn =
        plan_.lighting == Lighting::Side && type == Light::Type::Spot ? 80 : 8 * offset("aim", number).x;
    return {.type = type,
            .color = {tint.r, tint.g, tint.b, 0.8F},
            // A lamp's falloff leaves it about a third.
            .intensity = plan_.brightness * (type == Light::Type::Directional ? 1.0F : 3.0F),
            .position = toFloat3(kObjectCentre + kLightDistance * towards),
            .rotation = {glm::degrees(std::asin(towards.y)),
                         glm::degrees(std::atan2(-towards.x, -towards.z)) + turn, 20},
            .range = 4,
            .spotAngle = 60,
            .cookieSize = 1.5F};
  }

  Light::Type pixelLightType() const {
    if (hasKeyword("SPOT")) return Light::Type::Spot;
    if (hasKeyword("POINT") || hasKeyword("SHADOWS_CUBE")) return Light::Type::Point;
    // These may serve every kind of light with one program.
    const PassRole role = roleOf(subject_.pass);
    const bool any =
        !hasKeyword("DIRECTIONAL") && (role == PassRole::ForwardAdd || role == PassRole::ShadowCaster);
    return any && index_ % 2 == 1 ? Light::Type::Point : Light::Type::Directional;
  }

  /// It sees the object's surface at about kProbeShadowDepth.
  static ShadowMap shadowMapOf(const Light& light) {
    const glm::mat4 toWorld = lookingAt(toVector(light.position), kObjectCentre);
    return {{isDirectional(light) ? View::orthographic(toWorld, glm::vec2(0.8F), -0.4F, 2)
                                  : View::perspective(toWorld, light.spotAngle, 1, 0.5F, 3)},
            16};
  }

  void addLights(const View& view, std::vector<SharedParameters>& uniforms) const {
    std::vector<Light> lights{light(pixelLightType(), 0)};
    for (uint32_t number = 1; number <= 4; ++number) {
      lights.push_back(light(number % 2 == 0 ? Light::Type::Spot : Light::Type::Point, number));
      // Programs clamp the sum of their vertex lights, which bright ones would only saturate.
      lights.back().intensity = std::min(plan_.brightness, 4.0F) / 4;
    }
    const SortedLights sorted{.main = lights.data(),
                              .perVertex = {&lights[1], &lights[2], &lights[3], &lights[4]}};
    const ShadowMap map = shadowMapOf(lights[0]);
    if (roleOf(subject_.pass) != PassRole::Vertex) uniforms.push_back(fourLightUniforms(sorted, platform_));
    uniforms.insert(
        uniforms.end(),
        {pixelLightUniforms(lights.data(), platform_), vertexPassUniforms(lights, view, platform_),
         receiverUniforms(lights[0], map, platform_.conventions), universalLightUniforms(sorted, platform_),
         universalReceiverUniforms(lights[0], map, platform_.conventions),
         universalCameraUniforms({kTileWidth, kTileHeight})});
  }

  /// The uniforms that must be in a narrow range for their effect to show.
  SharedParameters narrowUniforms() const {
    Uniforms uniforms;
    // A caster's biases are far larger than an engine's, so that they move it by more than the tolerance.
    // A y of just 1 would leave it on the near plane, to be clipped or not as the last bit falls.
    uniforms.set("unity_LightShadowBias",
                 glm::vec4(clipSpaceBias(0.02F + 0.1F * chance("bias"), platform_.conventions),
                           plan_.lens == Lens::Cutting ? 1.25F : 0,
                           plan_.values == Values::SwitchesOff ? 0 : 0.15F, 0));
    // A probe volume's occlusion counts only as far as the shadow map has faded.
    const bool baked = engineSwitch("unity_ProbeVolumeParams", 0);
    uniforms.set("_LightShadowData", glm::vec4(0.3F * chance("strength"), 2, 0.5F, baked ? 0.2F : -0.45F));
    // Programs clamp the sum that this weighs. Equal weights would flatten the waves of the four channels.
    glm::vec4 selector(0.1F);
    // A platform with no probe volumes takes that sum for 1.
    selector[static_cast<int>(index_ % 4)] = subject_.portable ? 0.7F : 0.6F;
    uniforms.set("unity_OcclusionMaskSelector", selector);
    // A w below 1 blends the two reflection probes.
    const bool blends = engineSwitch("blend", 0);
    uniforms.set("unity_SpecCube0_BoxMin", glm::vec4(-1.2F + 0.3F * offset("box", 0), blends ? 0.55F : 1));
    uniforms.set("unity_SpecCube1_BoxMin", glm::vec4(-1.2F + 0.3F * offset("box", 1), 0));
    uniforms.set("unity_SpecCube0_BoxMax", glm::vec4(1.4F + 0.3F * offset("box", 2), 0));
    uniforms.set("unity_SpecCube1_BoxMax", glm::vec4(1.4F + 0.3F * offset("box", 3), 0));
    // The object reaches a little beyond the probe volume, where programs clamp their coordinates.
    uniforms.set("unity_ProbeVolumeMin", glm::vec4(-0.35F + 0.05F * offset("volume", 0), 0));
    uniforms.set("unity_ProbeVolumeSizeInv", glm::vec4(1.15F + 0.1F * offset("volume", 1), 0));
    uniforms.set("_ClipRect", glm::vec4(-0.3F, -0.4F, 0.45F, 0.35F));
    for (const char* index : {"unity_BaseInstanceID", "unity_StereoEyeIndex"}) uniforms.set(index, 0);
    return uniforms.share();
  }

  // ---- Everything else

  void seedUniform(const Uniform& uniform, Parameters& seeded) const {
    const std::optional<std::string> instanced = instancedName(uniform.name);
    const std::string name = instanced.value_or(uniform.name);
    const auto found = std::ranges::find(subject_.manifest.properties, name, &Property::name);
    const Property* property = found != subject_.manifest.properties.end() ? &*found : nullptr;
    const bool matrix = uniform.rows > 1;
    // The binder has these: the true size of a texture, the object's matrices and a property's default.
    if (name.ends_with("_TexelSize") || (instanced && matrix && name.starts_with("unity_"))) return;
    if (property && plan_.values == Values::Defaults) return;
    // Only the first instance is drawn.
    if (!instanced && name.find("Array[") != std::string::npos) return;

    // An instance's value differs from the plain one, so that reading the wrong one shows.
    const std::string key = seedNameOf(subject_.seedNames, name) + (instanced ? "[]" : "");
    UniformValue value{matrix ? UniformValue::Matrix : UniformValue::Vector};
    for (uint32_t i = 0; i < std::max(1U, uniform.arraySize) * value.shape; ++i) {
      value.numbers.push_back(matrix                                ? matrixNumber(key, i)
                              : uniform.scalar != ScalarType::Float ? wholeNumber(key, uniform.scalar, i)
                              : property                            ? propertyNumber(key, *property, i)
                                                                    : engineNumber(key, i));
    }
    // A driver shortens an array to what a stage reads of it.
    UniformValue& known = seeded.uniforms[uniform.name];
    if (value.numbers.size() > known.numbers.size()) known = std::move(value);
  }

  /// Takes the neighbourhood of the object into the unit cube, with a little perspective.
  float matrixNumber(std::string_view name, uint32_t number) const {
    const uint32_t row = number % 4;
    const uint32_t column = number / 4 % 4;
    const float shrink = row == column ? (row == 3 ? 1 : 0.4F) : column == 3 ? 0.4F : 0;
    return shrink + (chance(name, number) - 0.5F) * 0.3F;
  }

  float wholeNumber(std::string_view name, ScalarType scalar, uint32_t number) const {
    // A Meta pass tests each of its flags in turn, and the last that is set decides.
    if (scalar == ScalarType::Bool) return index_ < 4 ? number == index_ : chance(name, number) < 0.5F;
    return std::floor(chance(name, number) * 3) + (subject_.portable ? 1.0F : 0.0F);
  }

  float fraction(std::string_view name, uint32_t number) const {
    const float extreme = plan_.values == Values::Extremes ? chance(name, number, 1) : 1;
    return extreme < 0.2F ? 0 : extreme < 0.4F ? 1 : 0.1F + 0.8F * chance(name, number);
  }

  float engineNumber(std::string_view name, uint32_t number) const {
    if (isEngineSwitch(name, number)) return engineSwitch(name, number) ? 1 : 0;
    const float value = fraction(name, number);
    // The width of a texel, which would otherwise clamp every coordinate.
    if (name == "unity_ProbeVolumeParams") return value / 6;
    // Harmonics have either sign, but for the constant one.
    if (name.starts_with("unity_SH") && !(name.starts_with("unity_SHA") && number == 3)) return value - 0.5F;
    if (!name.ends_with("_HDR") || number != 0) return value;
    // This scales a texture. WebGL reflects probes in the Deferred pass, and the other platforms after it.
    const bool late = subject_.portable && roleOf(subject_.pass) == PassRole::Deferred &&
                      name.starts_with("unity_SpecCube");
    return late ? 0 : value * (1 + plan_.brightness / 10);
  }

  float propertyNumber(std::string_view name, const Property& property, uint32_t number) const {
    const float given = property.value[number % 4];
    const bool switches = plan_.values >= Values::SwitchesOn && plan_.values <= Values::Switches;
    if (property.type == Property::Type::Float && (given == 0 || given == 1) && switches) {
      // What is 1 by default may be a divisor, unless it is declared a switch.
      const bool mayBeZero = given == 0 || !subject_.portable || isChoice(property);
      return isOn(name, number) || !mayBeZero ? 1 : 0;
    }
    const float value = fraction(name, number);
    if (property.type == Property::Type::Range) return std::lerp(property.range[0], property.range[1], value);
    // Mostly opaque, so that a cut-off leaves something.
    if (property.type == Property::Type::Color && number == 3) return std::sqrt(value);
    return std::abs(given) > 1 ? given * (0.5F + value) : value;
  }

  const ProbeCase& subject_;
  const RoundPlan& plan_;
  /// Of which only the conventions count: the lights' colours are used as they are.
  Platform platform_;
  uint32_t index_;
};

}  // namespace

std::vector<Round> probeRounds(const ProbeCase& subject, const ProgramSet& programs,
                               Conventions conventions) {
  std::vector<Round> rounds;
  for (uint32_t index = 0; index < kRoundPlans.size(); ++index) {
    if (isDrawn(kRoundPlans[index], subject))
      rounds.push_back(RoundBuilder(subject, conventions, index).build(programs));
  }
  return rounds;
}

std::vector<std::string> roundLabels(const ProbeCase& subject) {
  constexpr std::array kValues{"defaults",     "fractions",      "switches on",
                               "switches off", "mixed switches", "extremes"};
  constexpr std::array kLenses{"", ", orthographic", ", cut"};
  constexpr std::array kLightings{"", " from the side", " from behind"};
  std::vector<std::string> labels;
  for (const RoundPlan& plan : kRoundPlans) {
    if (!isDrawn(plan, subject)) continue;
    labels.push_back(fmt::format("{}{}, light of {}{}", kValues[static_cast<size_t>(plan.values)],
                                 kLenses[static_cast<size_t>(plan.lens)], plan.brightness,
                                 kLightings[static_cast<size_t>(plan.lighting)]));
  }
  return labels;
}

}  // namespace shaderlabc::render
