#include "render/scene/scene_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "base/limits.h"
#include "os/paths.h"
#include "render/scene/files.h"
#include "render/scene/json_field.h"
#include "render/scene/meshes.h"
#include "render/scene/textures.h"
#include "render/scene/values.h"

namespace shaderlabc::render {
namespace {

/// For lengths that are divided by.
constexpr float kLeastLength = 1e-4F;

/// A built-in name as it is; anything else as a path from the scene file's folder.
std::string nameOrPath(const JsonField& field, std::span<const std::string_view> builtIn) {
  std::string name = field.text();
  if (std::ranges::find(builtIn, name) != builtIn.end()) return name;
  return os::isAbsolute(name) ? name : os::joinPath(os::parentPath(field.file()), name);
}

TextureSource readTextureSource(const JsonField& field) {
  if (!field.isObject()) return {.name = nameOrPath(field, patternNames())};
  field.allowOnly({"image", "linear", "filter", "wrap"});
  if (!field["image"]) field.fail("a texture needs an \"image\"");
  TextureSource source{.name = nameOrPath(*field["image"], patternNames())};
  if (const auto linear = field["linear"]) source.linear = linear->boolean();
  if (const auto filter = field["filter"]) {
    source.sampler.filter = static_cast<Filter>(filter->choice({"point", "bilinear", "trilinear"}));
  }
  if (const auto wrap = field["wrap"]) {
    const auto mode = static_cast<Wrap>(wrap->choice({"repeat", "clamp", "mirror"}));
    source.sampler = {source.sampler.filter, mode, mode, mode};
  }
  return source;
}

MaterialValue readMaterialValue(const JsonField& field) {
  if (field.isObject()) return readTextureSource(field);
  if (field.isBool()) return Numbers{field.boolean() ? 1.0 : 0.0};
  if (!field.isText()) return field.numbers();
  MaterialValue value;
  try {
    value = parseMaterialValue(field.text());
  } catch (const SceneError& error) {
    field.fail(error.what());
  }
  return std::holds_alternative<TextureSource>(value) ? readTextureSource(field) : value;
}

Transform readTransform(const JsonField& field) {
  Transform transform;
  if (const auto position = field["position"]) transform.position = position->vector();
  if (const auto rotation = field["rotation"]) transform.rotation = rotation->vector();
  if (const auto scale = field["scale"]) {
    transform.scale =
        scale->isNumber() ? Float3{scale->number(), scale->number(), scale->number()} : scale->vector();
    if (std::ranges::count(transform.scale, 0.0F) > 0) scale->fail("a scale cannot be 0");
  }
  return transform;
}

SceneObject readSceneObject(const JsonField& field) {
  field.allowOnly({"mesh", "position", "rotation", "scale", "shader", "set", "keywords", "queue", "pass",
                   "visible", "castShadows", "receiveShadows"});
  SceneObject object{.transform = readTransform(field), .shader = std::string(kLitShader)};
  if (const auto mesh = field["mesh"]) object.mesh = nameOrPath(*mesh, meshNames());
  if (const auto shader = field["shader"])
    object.shader = nameOrPath(*shader, std::array{kSubjectShader, kLitShader});
  if (const auto values = field["set"]) {
    for (const auto& [name, value] : values->members())
      object.material.values[name] = readMaterialValue(value);
  }
  if (const auto keywords = field["keywords"]) {
    for (const JsonField& keyword : keywords->elements()) object.material.keywords.insert(keyword.text());
  }
  if (const auto queue = field["queue"]) object.material.queue = queue->integer(0, 5000);
  if (const auto pass = field["pass"]) object.pass = pass->integer(0, 1000);
  if (const auto visible = field["visible"]) object.visible = visible->boolean();
  if (const auto casts = field["castShadows"]) object.castsShadows = casts->boolean();
  if (const auto receives = field["receiveShadows"]) object.receivesShadows = receives->boolean();
  return object;
}

Camera readCamera(const JsonField& field) {
  field.allowOnly(
      {"position", "target", "fieldOfView", "orthographicSize", "near", "far", "background", "hdr"});
  Camera camera;
  if (const auto position = field["position"]) camera.position = position->vector();
  if (const auto target = field["target"]) camera.target = target->vector();
  if (const auto angle = field["fieldOfView"]) camera.fieldOfView = angle->number(1, 179);
  if (const auto size = field["orthographicSize"]) camera.orthographicSize = size->number(kLeastLength);
  if (const auto nearPlane = field["near"]) camera.nearPlane = nearPlane->number(kLeastLength);
  if (const auto farPlane = field["far"]) camera.farPlane = farPlane->number(kLeastLength);
  if (const auto background = field["background"]) camera.background = background->color();
  if (const auto hdr = field["hdr"]) camera.hdr = hdr->boolean();
  return camera;
}

Float3 rotationToFace(const Float3& from, const Float3& to) {
  constexpr float kDegrees = 180 / std::numbers::pi_v<float>;
  const float x = to[0] - from[0];
  const float z = to[2] - from[2];
  return {std::atan2(from[1] - to[1], std::hypot(x, z)) * kDegrees, std::atan2(x, z) * kDegrees, 0};
}

Light readLight(const JsonField& field) {
  field.allowOnly({"type", "color", "intensity", "position", "rotation", "target", "range", "spotAngle",
                   "shadows", "shadowStrength", "cookie", "cookieSize", "perVertex"});
  Light light;
  if (const auto type = field["type"])
    light.type = static_cast<Light::Type>(type->choice({"directional", "point", "spot"}));
  if (const auto color = field["color"]) light.color = color->color();
  if (const auto intensity = field["intensity"]) light.intensity = intensity->number(0);
  if (const auto position = field["position"]) light.position = position->vector();
  if (const auto rotation = field["rotation"]) light.rotation = rotation->vector();
  if (const auto target = field["target"]) light.rotation = rotationToFace(light.position, target->vector());
  if (const auto range = field["range"]) light.range = range->number(kLeastLength);
  if (const auto angle = field["spotAngle"]) light.spotAngle = angle->number(1, 179);
  if (const auto shadows = field["shadows"]) {
    light.shadows = static_cast<Light::Shadows>(shadows->choice({"none", "hard", "soft"}));
  }
  if (const auto strength = field["shadowStrength"]) light.shadowStrength = strength->number(0, 1);
  if (const auto cookie = field["cookie"]) light.cookie = readTextureSource(*cookie);
  if (const auto size = field["cookieSize"]) light.cookieSize = size->number(kLeastLength);
  if (const auto perVertex = field["perVertex"]) light.perVertex = perVertex->boolean();
  return light;
}

Ambient readAmbient(const JsonField& field) {
  if (!field.isObject()) return {field.color(), field.color(), field.color()};
  field.allowOnly({"sky", "equator", "ground", "reflection"});
  Ambient ambient;
  if (const auto sky = field["sky"]) ambient.sky = sky->color();
  if (const auto equator = field["equator"]) ambient.equator = equator->color();
  if (const auto ground = field["ground"]) ambient.ground = ground->color();
  if (const auto reflection = field["reflection"]) ambient.reflection = readTextureSource(*reflection);
  return ambient;
}

Fog readFog(const JsonField& field) {
  field.allowOnly({"mode", "color", "density", "start", "end"});
  Fog fog{.mode = Fog::Mode::ExponentialSquared};
  if (const auto mode = field["mode"])
    fog.mode = static_cast<Fog::Mode>(mode->choice({"none", "linear", "exp", "exp2"}));
  if (const auto color = field["color"]) fog.color = color->color();
  if (const auto density = field["density"]) fog.density = density->number(0);
  if (const auto start = field["start"]) fog.start = start->number();
  if (const auto end = field["end"]) fog.end = end->number();
  if (fog.end <= fog.start) field.fail("\"end\" must be beyond \"start\"");
  return fog;
}

void readChecks(const JsonField& field, std::optional<Checks>& checks) {
  if (field.isBool()) {
    if (!field.boolean()) checks.reset();
    return;
  }
  if (!field.isObject())
    field.fail("expected true, false, or an object with the colours \"light\" and \"dark\"");
  field.allowOnly({"light", "dark"});
  if (const auto light = field["light"]) checks->light = light->color();
  if (const auto dark = field["dark"]) checks->dark = dark->color();
}

void readPictureSize(const JsonField& field, Scene& scene) {
  const std::vector<JsonField> sides = field.elements();
  if (sides.size() != 2) field.fail("expected a width and a height");
  scene.width = static_cast<uint32_t>(sides[0].integer(1, limits::kImageSide));
  scene.height = static_cast<uint32_t>(sides[1].integer(1, limits::kImageSide));
}

void checkSceneVersion(const JsonField& root) {
  const auto version = root["version"];
  if (!version) root.fail(fmt::format("a scene needs \"version\": {}", kSceneFormatVersion));
  if (version->number() != kSceneFormatVersion) {
    version->fail(fmt::format("this shaderlabc reads version {} only", kSceneFormatVersion));
  }
}

nlohmann::json parseSceneJson(const std::string& text, const std::string& path) {
  const auto limitDepth = [&](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > limits::kNesting) throw SceneError(fmt::format("{}: values are nested too deeply", path));
    return true;
  };
  try {
    return nlohmann::json::parse(text, limitDepth, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    // The library's message opens with its own code in brackets.
    const std::string_view message = error.what();
    throw SceneError(fmt::format("{}: {}", path, message.substr(message.find("] ") + 2)));
  }
}

}  // namespace

Scene parseScene(const std::string& text, const std::string& path) {
  const nlohmann::json json = parseSceneJson(text, path);
  const JsonField root(json, path);
  checkSceneVersion(root);
  root.allowOnly({"version", "size", "supersample", "time", "subject", "imageEffect", "objects", "floor",
                  "backdrop", "camera", "lights", "ambient", "fog", "forwardPlus"});

  Scene scene;
  if (const auto size = root["size"]) readPictureSize(*size, scene);
  if (const auto factor = root["supersample"])
    scene.supersample = static_cast<uint32_t>(factor->integer(1, 8));
  if (const auto time = root["time"]) scene.time = time->number();
  if (const auto subject = root["subject"]) {
    if (const auto shader = (*subject)["shader"])
      shader->fail("the subject has the shader that is being rendered");
    scene.subject = readSceneObject(*subject);
  }
  if (const auto imageEffect = root["imageEffect"]) scene.imageEffect = imageEffect->boolean();
  if (const auto objects = root["objects"]) {
    for (const JsonField& object : objects->elements()) scene.objects.push_back(readSceneObject(object));
  }
  if (const auto floor = root["floor"]) readChecks(*floor, scene.floor);
  if (const auto backdrop = root["backdrop"]) readChecks(*backdrop, scene.backdrop);
  if (const auto camera = root["camera"]) scene.camera = readCamera(*camera);
  if (const auto lights = root["lights"]) {
    scene.lights.clear();
    for (const JsonField& light : lights->elements()) scene.lights.push_back(readLight(light));
  }
  if (const auto ambient = root["ambient"]) scene.ambient = readAmbient(*ambient);
  if (const auto fog = root["fog"]) scene.fog = readFog(*fog);
  if (const auto forwardPlus = root["forwardPlus"]) scene.forwardPlus = forwardPlus->boolean();
  return scene;
}

Scene readScene(const std::string& path) { return parseScene(readSceneInput(path, "scene"), path); }

}  // namespace shaderlabc::render
