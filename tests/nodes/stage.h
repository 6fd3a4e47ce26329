// The scene in which the bench is drawn, and what it fixes at the one pixel that counts.
#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "nodes/bench.h"
#include "shaderlabc/compiler.h"

namespace shaderlabc::test::stage {

inline const dvec2 kScreen{8, 6};
/// From the bottom left. It is the first of its block of four, so every kind of derivative agrees.
inline const dvec2 kPixel{2.5, 4.5};
inline const dvec2 kScreenUv = kPixel / kScreen;

inline constexpr double kNear = 0.5, kFar = 20, kDepth = 4, kFieldOfView = 0.9, kTime = 1.75;
inline const dvec3 kCameraPosition{1, 2, -3};
inline const dmat4 kCameraToWorld =
    glm::rotate(glm::translate(dmat4(1), kCameraPosition), 0.4, dvec3(1, 2, 0.5));
inline const dmat4 kView = glm::scale(dmat4(1), dvec3(1, 1, -1)) * glm::inverse(kCameraToWorld);
/// Unity's for Vulkan: upside down, with a depth of 1 at the near plane.
inline const dmat4 kProjection = glm::scale(dmat4(1), dvec3(1, -1, 1)) *
                                 glm::perspectiveRH_ZO(kFieldOfView, kScreen.x / kScreen.y, kFar, kNear);

inline const dvec3 kObjectPosition{0.5, -1, 2}, kObjectScale{2, 0.5, 1.25};
inline const dmat4 kModel =
    glm::scale(glm::rotate(glm::translate(dmat4(1), kObjectPosition), 1.1, dvec3(-1, 3, 2)), kObjectScale);
inline const dvec3 kBoundsMin{-1, -2, 0.5}, kBoundsMax{3, 0.5, 4};

/// The mesh is one triangle that faces the camera. This is its point behind a place on the screen.
dvec3 worldPositionAt(dvec2 pixel);
/// The value in the depth buffer, at that distance ahead.
double rawDepthAt(double distance);

// In object space. They are the same at each vertex.
inline const dvec3 kNormal = dvec3(2, -1, -2) / 3.0, kTangent = dvec3(1, -2, 2) / 3.0;
inline constexpr double kTangentSign = -1;
inline const dvec4 kColor{0.9, 0.6, 0.3, 0.75};
inline const std::array<dvec4, 3> kFurtherUvs{{{1, 2, 3, 4}, {5, 6, 7, 8}, {-1, -2, -3, -4}}};
inline const dvec4 kUv{0.3125, 0.59375, 0.25, 0.75};
/// From one pixel to the next.
inline const dvec2 kUvStep{0.0625, 0.125};

/// The mesh has the bones 2 and 0, with these weights.
inline const dvec2 kBoneWeights{0.75, 0.25};
inline const std::array<glm::dmat4x3, 3> kBones{kModel, kView, kCameraToWorld};
/// The position, normal and tangent that a kernel left for vertex 0. Those of vertex n are n + 1 times as
/// long.
inline const dmat3 kDeformed{kMixed, kOther, kPositive};

/// Its columns are the tangent, the bitangent and the normal in the world.
dmat3 tangentFrame();

inline const dvec3 kSky{0.5, 0.6, 0.9}, kEquator{0.4, 0.35, 0.3}, kGround{0.2, 0.1, 0.05};
/// The light probe is linear in the normal. This has a column for each of red, green and blue.
inline const glm::dmat3x4 kProbe{{0.1, 0.2, -0.1, 0.5}, {0, -0.15, 0.2, 0.4}, {0.2, 0.1, 0.05, 0.6}};
inline const dvec3 kToLight = dvec3(2, 6, -3) / 7.0;
inline const dvec4 kFogColor{0.7, 0.5, 0.6, 1};
inline constexpr double kFogStart = 1, kFogEnd = 9;
inline const dvec4 kTiling{0.5, 0.75, 0.125, 0.0625};
/// Of every property that is a number or a vector and has no other value.
inline const dvec4 kMaterialValue{0.45, 0.15, 0.8, 0.3};

/// Every texture is this wide and high, with three mip levels and a sampler that is trilinear and repeats.
inline const dvec2 kTextureSize{8, 4};
/// The texel with its centre at `place`. For an array z is the layer, for a cube the face, and otherwise 0.
dvec4 texelAt(dvec3 place, double level = 0);

dvec3 unpackNormal(const dvec4& texel);

/// Draws the first pass for each expectation, and returns the values that it stored.
std::vector<dvec4> draw(const Result& result, const Bench& bench);

}  // namespace shaderlabc::test::stage
