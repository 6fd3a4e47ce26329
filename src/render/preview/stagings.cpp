#include "render/preview/stagings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "render/pipeline/material.h"
#include "render/pipeline/passes.h"

namespace shaderlabc::render {
namespace {

/// A multi-pass effect may have dozens.
constexpr size_t kPassesTried = 8;
constexpr int kAlphaTestQueue = 2450;

SceneObject prop(std::string mesh, const Float3& position, float size, const Numbers& color) {
  return {.mesh = std::move(mesh),
          .transform = {position, {0, 25, 0}, {size, size, size}},
          .shader = std::string(kLitShader),
          .material = {.values = {{"_Color", color}}}};
}

class Stager {
 public:
  Stager(Target target, Assets& assets, Shader& subject, const Scene& given) : given_(given) {
    const Manifest& manifest = subject.manifest();
    Scene plain = given;
    if (plain.subject.mesh.empty()) plain.subject.mesh = "sphere";
    usage_ = usageIn(target, assets, subject, plain);
    subShader_ = &manifest.subShaders.at(chooseSubShader(manifest, {}).value());
    const Material material(manifest, given.subject.material);
    for (const size_t pass : colorPasses(*subShader_)) {
      if (roleOf(subShader_->passes[pass]) != PassRole::Grab)
        states_.emplace(pass, material.resolve(subShader_->passes[pass].state));
    }
    const Property* mainTexture = material.property("_MainTex");
    isSprite_ = hasTag(subShader_->tags, "PreviewType", "Plane") ||
                subShader_->tags.contains("CanUseSpriteAtlas") ||
                isGraphFor("UniversalSpriteUnlitSubTarget") || isGraphFor("UniversalSpriteLitSubTarget") ||
                isGraphFor("UniversalSpriteCustomLitSubTarget") ||
                (mainTexture && hasAttribute(*mainTexture, "PerRendererData"));
    isSky_ = hasTag(subShader_->tags, "PreviewType", "Skybox") || manifest.name.starts_with("Skybox/");
    isHidden_ = manifest.name.starts_with("Hidden/");
    isAboutFog_ = toLower(manifest.name).find("fog") != std::string::npos;
  }

  std::vector<Staging> all() const {
    if (!given_.subject.mesh.empty())
      return {{given_.imageEffect ? "an image effect" : "a surface", given_, "checker",
               !given_.imageEffect && !given_.camera.position}};
    std::vector<Staging> stagings;
    if (given_.imageEffect || isEffect()) addEffects(stagings);
    if (given_.imageEffect) return stagings;
    if (states_.empty() && !given_.subject.pass) return passesAlone();
    if (isSky_) stagings.push_back(sky());
    if (isSprite_) stagings.push_back(facingQuad("a sprite or part of a UI", "sprite"));
    if (isPattern()) stagings.push_back(facingQuad("a flat picture", "checker"));
    if (castsRays()) stagings.push_back(reads("unity_WorldToObject") ? surface("cube") : window());
    for (const char* mesh : {"sphere", "torus", "cube", "plane"}) stagings.push_back(surface(mesh));
    if (!isPattern() && !isSprite_) stagings.push_back(facingQuad("a flat picture", "checker"));
    if (!isEffect() && !reads("NORMAL0") && reads("_MainTex")) addEffects(stagings);
    return stagings;
  }

 private:
  bool reads(const char* name) const {
    return usage_.names.contains(name) || usage_.attributes.contains(name);
  }
  bool isGraphFor(std::string_view subTarget) const {
    return hasTag(subShader_->tags, "ShaderGraphTargetId", subTarget);
  }
  bool projects() const { return reads("unity_MatrixVP") || reads("glstate_matrix_projection"); }

  bool isEffect() const {
    if (states_.empty() || isSky_ || isSprite_) return false;
    if (reads("_BlitTexture") || !projects()) return true;
    const RenderState& state = states_.begin()->second;
    const bool ignoresDepth =
        state.zTest.value == Comparison::Always || state.zTest.value == Comparison::Disabled;
    return !reads("NORMAL0") && (ignoresDepth || isHidden_) &&
           (reads("_MainTex") || reads("_CameraDepthTexture"));
  }

  /// A function of its coordinates alone.
  bool isPattern() const {
    const bool staysInPlace = usage_.stages.size() == 2;
    // Every pass of a graph reads the normal, whether or not a node does.
    const bool isShaded =
        isGraphFor("UniversalUnlitSubTarget") ? reads("_MainLightPosition") : reads("NORMAL0");
    return staysInPlace && reads("TEXCOORD0") && !isShaded && !reads("_WorldSpaceCameraPos") &&
           !reads("_CameraDepthTexture");
  }

  /// It knows where the eye is, and nothing of the surface.
  bool castsRays() const {
    return reads("_WorldSpaceCameraPos") && !reads("NORMAL0") && !reads("_MainTex") &&
           usage_.stages.size() == 2;
  }

  /// A quad just ahead of the camera of a new Unity scene.
  Staging window() const {
    Scene scene = given_;
    scene.subject.mesh = "quad";
    scene.subject.transform.position = {0, 1, -9.6F};
    scene.subject.castsShadows = false;
    scene.camera = {.position = Float3{0, 1, -10}, .fieldOfView = 60};
    return {"a window on a world of its own", scene};
  }

  void addEffects(std::vector<Staging>& stagings) const {
    Scene scene = given_;
    scene.imageEffect = true;
    scene.subject.mesh = "sphere";
    scene.room = 1.25F;
    // It encloses the subject's mesh, which is plain grey under an effect.
    scene.objects.push_back(prop("sphere", {}, 1.02F, {1, 1, 1}));
    scene.objects.back().material.values["_MainTex"] = TextureSource{.name = "checker"};
    scene.objects.insert(scene.objects.end(),
                         {prop("cube", {-0.55F, -0.4F, -0.45F}, 0.4F, {1, 0.2, 0.15}),
                          prop("cylinder", {0.75F, -0.15F, 0.3F}, 0.35F, {0.2, 0.8, 0.3}),
                          prop("torus", {0.35F, -0.5F, -0.55F}, 0.5F, {1, 0.85, 0.1})});
    if (states_.size() <= 1 || scene.subject.pass) return stagings.push_back({"an image effect", scene});
    // A script runs such passes one after the other, each on a texture of its own.
    size_t tried = 0;
    for (const auto& [pass, state] : states_) {
      scene.subject.pass = pass;
      if (++tried <= kPassesTried) stagings.push_back({fmt::format("an image effect, pass {}", pass), scene});
    }
  }

  /// For a shader that has no pass on the forward path.
  std::vector<Staging> passesAlone() const {
    std::vector<Staging> stagings{surface("sphere")};
    for (size_t pass = 0; pass < std::min(subShader_->passes.size(), kPassesTried); ++pass) {
      if (roleOf(subShader_->passes[pass]) == PassRole::ShadowCaster) continue;
      Staging& staging = stagings.emplace_back(surface("sphere"));
      staging.scene.subject.pass = pass;
      staging.description += fmt::format(", pass {}", pass);
    }
    return stagings;
  }

  Staging sky() const {
    Scene scene = given_;
    scene.subject.mesh = "sphere";
    scene.subject.transform.scale = {20, 20, 20};
    scene.subject.castsShadows = false;
    scene.floor = scene.backdrop = std::nullopt;
    scene.camera = {.position = Float3{}, .target = Float3{-0.5F, 0.35F, -0.85F}, .fieldOfView = 100};
    return {"a skybox", scene, "landscape"};
  }

  Staging facingQuad(std::string description, std::string texture) const {
    Scene scene = given_;
    scene.subject.mesh = "quad";
    scene.subject.castsShadows = false;
    scene.camera.position = Float3{0, 0, -2.2F};
    return {std::move(description), scene, std::move(texture), true};
  }

  Staging surface(const std::string& mesh) const {
    Scene scene = given_;
    scene.subject.mesh = mesh;
    scene.paintsVertices = reads("COLOR0") && !isSprite_;
    if (mesh == "torus") scene.subject.transform.rotation = {-50, 0, 0};
    const bool drawsWhenHidden = std::ranges::any_of(states_, [](const auto& state) {
      const Comparison test = state.second.zTest.value;
      return test == Comparison::Greater || test == Comparison::GEqual || test == Comparison::Always;
    });
    const bool seesDepth = reads("_CameraDepthTexture") && subShader_->queue > kLastOpaqueQueue;
    if (drawsWhenHidden) scene.objects.push_back(prop("cube", {0.6F, 0.1F, -0.8F}, 0.55F, {0.3, 0.32, 0.4}));
    if (seesDepth) scene.objects.push_back(prop("cube", {0.3F, -0.1F, -0.2F}, 0.55F, {0.9, 0.5, 0.2}));
    if (isAboutFog_)
      scene.fog = {.mode = Fog::Mode::Linear, .color = {0.8F, 0.8F, 0.85F, 1}, .start = 1.5F, .end = 4.5F};
    const bool usesAlpha = reads("_Cutoff") || subShader_->queue >= kAlphaTestQueue;
    return {"a surface on a " + mesh, scene, usesAlpha ? "tattered" : "checker", true};
  }

  const Scene& given_;
  Usage usage_;
  const SubShader* subShader_ = nullptr;
  /// Of the passes that draw.
  std::map<size_t, RenderState> states_;
  bool isSprite_ = false;
  bool isSky_ = false;
  bool isHidden_ = false;
  /// Most shaders can take fog, and it would only pale them.
  bool isAboutFog_ = false;
};

}  // namespace

std::vector<Staging> stagingsOf(Target target, Assets& assets, Shader& subject, const Scene& given) {
  return Stager(target, assets, subject, given).all();
}

}  // namespace shaderlabc::render
