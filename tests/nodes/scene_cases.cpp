// Nodes that read the mesh, the camera or the scene.
#include <fmt/format.h>

#include "nodes/stage.h"

namespace shaderlabc::test {
namespace {

using namespace stage;

enum Space : uint8_t { kObject, kViewSpace, kWorld, kTangentSpace, kAbsoluteWorld, kScreenSpace };

const dvec3 kPoint = worldPositionAt(kPixel);

dmat4 toWorld(int space) {
  if (space == kTangentSpace) return glm::translate(dmat4(1), kPoint) * dmat4(tangentFrame());
  return space == kObject ? kModel : space == kViewSpace ? glm::inverse(kView) : dmat4(1);
}

dvec3 pointIn(int space, const dvec3& world) { return glm::inverse(toWorld(space)) * dvec4(world, 1); }
dvec3 directionIn(int space, const dvec3& world) { return glm::inverse(dmat3(toWorld(space))) * world; }
dvec3 normalIn(int space, const dvec3& world) { return world * dmat3(toWorld(space)); }

std::vector<Vector> rowsOf(const dmat4& matrix) {
  const dmat4 rows = glm::transpose(matrix);
  return {rows[0], rows[1], rows[2], rows[3]};
}

void addGeometry(Bench& bench) {
  const bool isUnusual = bench.setup.isUnusual;
  const dmat3 frame = tangentFrame();
  for (const int space : {kObject, kViewSpace, kWorld, kTangentSpace}) {
    // An input without an edge reads the same as the node.
    const auto check = [&](const char* type, const char* slotType, const dvec3& value) {
      bench.node(type, {}, field("m_Space", space) + ", 'm_SGVersion': 1").gives(value);
      bench.node("CrossProduct", {{"A", Held{slotType, field("m_Space", space)}}, {"B", dvec3(kOther)}})
          .within(1e-4)
          .gives(glm::cross(value, dvec3(kOther)));
    };
    check("Position", "Position", pointIn(space, kPoint));
    check("NormalVector", "Normal", glm::normalize(normalIn(space, frame[2])));
    check("TangentVector", "Tangent", glm::normalize(directionIn(space, frame[0])));
    check("BitangentVector", "Bitangent", glm::normalize(directionIn(space, frame[1])));
    const dvec3 toCamera = directionIn(space, kCameraPosition - kPoint);
    check("ViewDirection", "ViewDirection", glm::normalize(toCamera));
    bench
        .node("ViewVector", {{"3 WorldSpacePosition", Held{"Position", field("m_Space", kWorld)}}},
              field("m_Space", space))
        .gives("0 Out", isUnusual ? directionIn(space, kCameraToWorld[2] * -kDepth) : toCamera);
  }
  bench.node("Position", {}, "'m_SGVersion': 1, 'm_Space': 4").gives(kPoint);
  bench.node("Position", {}, "'m_SGVersion': 1, 'm_Space': 2, 'm_PositionSource': 1").gives(kPoint);
  for (const auto& [type, axis] :
       {std::pair("TangentVector", 0), {"BitangentVector", 1}, {"NormalVector", 2}})
    bench.node(type, {}, field("m_Space", kAbsoluteWorld)).gives(frame[axis]);
  bench.node("ViewDirection", {}, field("m_Space", kAbsoluteWorld))
      .gives(glm::normalize(kCameraPosition - kPoint));
  for (int channel = 0; channel < 4; ++channel) {
    const dvec4 uv = channel == 0 ? kUv : kFurtherUvs.at(channel - 1);
    bench.node("UV", {}, field("m_OutputChannel", channel)).gives(uv);
    bench
        .node("TilingAndOffset",
              {{"UV", Held{"UV", field("m_Channel", channel)}}, {"Tiling", 1.0}, {"Offset", 0.0}})
        .gives(dvec2(uv));
  }
  bench.node("VertexColor").gives(kColor);
  bench.node("IsFrontFace").gives(isUnusual ? 0.0 : 1.0);
  bench.node("InstanceID").gives(isUnusual ? 5.0 : 0.0);
  bench.node("EyeIndex").gives(isUnusual ? 1.0 : 0.0);

  // The height is a plane in the world, so the bumped normal leans against its slope.
  const dvec3 slope = 0.3 * frame[0] - 0.5 * frame[1];
  const Wire height =
      bench
          .node("DotProduct",
                {{"A", bench.node("Position", {}, "'m_SGVersion': 1, 'm_Space': 2").out()}, {"B", slope}})
          .out();
  for (const int inWorld : {0, 1}) {
    const dvec3 bumped = glm::normalize(frame[2] - 0.8 * slope);
    bench.node("NormalFromHeight", {{"In", height}, {"2 Strength", 0.8}}, field("m_OutputSpace", inWorld))
        .within(1e-4)
        .gives("1 Out", inWorld == 1 ? bumped : bumped * frame);
  }
}

/// The pixel is the triangle's centre, where all three vertices weigh the same.
void addVertexNodes(Bench& bench) {
  int count = 0;
  const auto carry = [&](const Wire& wire, const Vector& value) {
    const std::string name = fmt::format("Carried{}", ++count);
    bench.graph.block(fmt::format("VertexDescription.{}#{}", name, value.size()),
                      fmt::format("Vector{}", value.size()), wire);
    bench.node("CustomInterpolator", {}, fmt::format("'customBlockNodeName': '{}'", name)).gives(value);
  };
  carry(bench.node("Power", {{"A", 3.0}, {"B", bench.node("VertexID").out()}}).out(), (1 + 3 + 9) / 3.0);

  const bool deforms = bench.setup.isUnusual;
  const glm::dmat4x3 skin =
      deforms ? kBones[2] * kBoneWeights.x + kBones[0] * kBoneWeights.y : glm::dmat4x3(1);
  Subject skinning = bench.node(
      "LinearBlendSkinning",
      {{"Vertex Position", dvec3(kMixed)}, {"Vertex Normal", kNormal}, {"Vertex Tangent", kTangent}});
  carry(skinning.out("Skinned Position"), skin * dvec4(dvec3(kMixed), 1));
  carry(skinning.out("Skinned Normal"), skin * dvec4(kNormal, 0));
  carry(skinning.out("Skinned Tangent"), skin * dvec4(kTangent, 0));
  const dmat3 deformed = deforms ? kDeformed * 2.0 : dmat3(pointIn(kObject, kPoint), kNormal, kTangent);
  Subject deformation = bench.node("ComputeDeform");
  carry(deformation.out("Deformed Position"), deformed[0]);
  carry(deformation.out("Deformed Normal"), deformed[1]);
  carry(deformation.out("Deformed Tangent"), deformed[2]);
}

void addTransforms(Bench& bench) {
  const dvec3 in = kMixed;
  const auto transform = [&](const dvec3& value, int from, int to, int type, int normalizes,
                             int version = 2) {
    return bench
        .node("Transform", {{"In", value}},
              fmt::format("'m_SGVersion': {}, 'm_Conversion': {{'from': {}, 'to': {}}}, 'm_ConversionType': "
                          "{}, 'm_Normalize': {}",
                          version, from, to, type, normalizes))
        .within(1e-4);
  };
  for (int from = kObject; from <= kAbsoluteWorld; ++from) {
    const dvec3 world = toWorld(from) * dvec4(in, 1);
    for (int to = kObject; to <= kAbsoluteWorld; ++to) {
      transform(in, from, to, 0, 1).gives(pointIn(to, world));
      const dvec3 direction = directionIn(to, dmat3(toWorld(from)) * in);
      const dvec3 normal = normalIn(to, in * glm::inverse(dmat3(toWorld(from))));
      transform(in, from, to, 1, 0).gives(direction);
      transform(in, from, to, 2, 0).gives(normal);
      // The manual does not say whether a vector that stays in its space is normalised.
      if (toWorld(from) == toWorld(to)) continue;
      transform(in, from, to, 1, 1).gives(glm::normalize(direction));
      transform(in, from, to, 2, 1).gives(glm::normalize(normal));
    }
    const dvec3 onScreen(kScreenUv, rawDepthAt(kDepth));
    transform(pointIn(from, kPoint), from, kScreenSpace, 0, 0).gives(onScreen);
    transform(onScreen, kScreenSpace, from, 0, 0).gives(pointIn(from, kPoint));
  }
  for (const int version : {0, 1}) {
    transform(in, kWorld, kObject, 0, 0, version).gives(pointIn(kObject, in));
    transform(in, kObject, kWorld, 1, 0, version).gives(glm::normalize(dmat3(kModel) * in));
  }

  int type = 0;
  for (const dmat4& matrix : {kModel, kView, kProjection, kProjection * kView}) {
    for (const dmat4& form : {matrix, glm::inverse(matrix)})
      bench.node("TransformationMatrix", {}, "'m_matrix': -1, " + field("m_MatrixType", type++))
          .givesMatrix("Out", rowsOf(form));
  }
}

void addScreen(Bench& bench) {
  const dvec2 centred = kScreenUv * 2.0 - 1.0;
  const std::array<dvec4, 5> positions{{{kScreenUv, 0, 0},
                                        dvec4(kScreenUv, rawDepthAt(kDepth), 1) * kDepth,
                                        {centred, 0, 0},
                                        {glm::fract(centred * dvec2(kScreen.x / kScreen.y, 1)), 0, 0},
                                        {kPixel.x, kScreen.y - kPixel.y, 0, 0}}};
  for (int type = 0; type < (bench.setup.package < 14 ? 4 : 5); ++type) {
    const std::string fields = field("m_ScreenSpaceType", type);
    bench.node("ScreenPosition", {}, fields).gives(positions.at(type));
    bench.node("NormalUnpack", {{"In", Held{"ScreenPosition", fields}}}, field("m_NormalMapSpace", 1))
        .gives(dvec3(positions.at(type)) * 2.0 - 1.0);
  }
  bench.node("Screen").gives("Width", kScreen.x).gives("Height", kScreen.y);

  // The centre of a texel, where every filter agrees.
  const dvec4 uv(dvec2(2.5, 1.5) / kTextureSize, 0, 0);
  const dvec4 texel = texelAt(uv);
  const double distance = 1 / glm::mix(1 / kFar, 1 / kNear, texel.r);
  bench.node("SceneColor", {{"UV", uv}}).gives(dvec3(texel));
  bench.node("HDSceneColor", {{"UV", uv}}).gives("2 Output", dvec3(0));
  int mode = 0;
  for (const auto& [scene, own] :
       {std::pair(distance / kFar, kDepth / kFar), {texel.r, rawDepthAt(kDepth)}, {distance, kDepth}}) {
    const std::string fields = field("m_DepthSamplingMode", mode);
    bench.node("SceneDepth", {{"UV", uv}}, fields).gives(scene);
    // It is positive where the scene lies behind the point.
    bench.node("SceneDepthDifference", {{"1 SceneUV", uv}, {"PositionWS", kPoint}}, fields)
        .gives("0 Out", mode == 1 ? own - scene : scene - own);
    ++mode;
  }
  if (bench.setup.package < 14) return;
  const dvec4 loaded = texelAt({(glm::floor(dvec2(uv) * kScreen) + 0.5) / kTextureSize, 0});
  bench.node("UniversalSampleBuffer", {{"UV", uv}}, field("m_BufferType", 0)).gives("2 Output", dvec3(texel));
  bench.node("UniversalSampleBuffer", {{"UV", uv}}, field("m_BufferType", 1))
      .gives("2 Output", dvec2(loaded));
  bench.node("UniversalSampleBuffer", {{"UV", uv}}, field("m_BufferType", 2)).gives("2 Output", loaded);
}

void addSurroundings(Bench& bench) {
  bench.node("Camera")
      .gives("Position", kCameraPosition)
      .gives("Direction", dvec3(kCameraToWorld[2]))
      .gives("Orthographic", bench.setup.isUnusual ? 1.0 : 0.0)
      .gives("Near Plane", kNear)
      .gives("Far Plane", kFar)
      .gives("Z Buffer Sign", -1.0)
      .gives("Width", 7.0)
      .gives("Height", 5.0);
  Subject object = bench.node("Object").gives("Position", kObjectPosition).gives("Scale", kObjectScale);
  if (bench.setup.package >= 14) {
    object.gives("World Bounds Min", kBoundsMin)
        .gives("World Bounds Max", kBoundsMax)
        .gives("Bounds Size", kBoundsMax - kBoundsMin);
    bench.node("MainLightDirection").gives("Direction", -kToLight);
  }
  bench.node("Time")
      .gives("Time", kTime)
      .gives("Sine Time", std::sin(kTime))
      .gives("Cosine Time", std::cos(kTime))
      .gives("Delta Time", 0.02)
      .gives("Smooth Delta", 0.025);
  bench.node("Ambient").gives("Color/Sky", kSky).gives("Equator", kEquator).gives("Ground", kGround);
  // URP measures fog from the near plane.
  bench.node("Fog", {{"2 Position", Held{"Position", field("m_Space", kObject)}}})
      .gives("0 Color", kFogColor)
      .gives("Density", (kDepth - kNear - kFogStart) / (kFogEnd - kFogStart));
  for (const int scales : {0, 1}) {
    bench
        .node("BakedGI",
              {{"2 Position", kPoint},
               {"0 Normal", kToLight},
               {"3 StaticUV", dvec2(0)},
               {"DynamicUV", dvec2(0)}},
              field("m_ApplyScaling", scales))
        .gives("1 Out",
               bench.setup.isLinear ? dvec4(kToLight, 1) * kProbe : toSrgb(dvec4(kToLight, 1) * kProbe));
  }
  // The mirrored ray meets the face +y.
  bench
      .node("ReflectionProbe",
            {{"ViewDir", dvec3(-1, 0.1, 0.2)}, {"Normal", dvec3(-1, 1, 0) / std::sqrt(2.0)}, {"LOD", 1.0}})
      .gives(dvec3(texelAt({0.5, 0.5, 2}, 1)));
}

}  // namespace

void addSceneCases(Bench& bench) {
  for (const auto add : {addGeometry, addVertexNodes, addTransforms, addScreen, addSurroundings}) add(bench);
}

}  // namespace shaderlabc::test
