// The categories Procedural and UV.
#include <fmt/format.h>

#include <cmath>
#include <complex>
#include <functional>
#include <numbers>

#include "nodes/bench.h"

namespace shaderlabc::test {
namespace {

using std::numbers::pi;

dvec2 turnedBy(double angle, dvec2 point) {
  const std::complex<double> turned = std::complex(point.x, point.y) * std::polar(1.0, angle);
  return {turned.real(), turned.imag()};
}

void addWarps(Bench& bench) {
  const dvec2 uv(0.85, 0.2), center(0.4, 0.55), offset(0.1, -0.3), strength(2, 3);
  const dvec2 arm = uv - center;
  const double radius = glm::length(arm);
  bench.node("TilingAndOffset", {{"UV", uv}, {"Tiling", strength}, {"Offset", offset}})
      .gives(dvec2(1.8, 0.3));
  for (const auto& [unit, angle] : {std::pair(0, 0.7), {1, glm::degrees(0.7)}})
    bench.node("Rotate", {{"UV", uv}, {"Center", center}, {"Rotation", angle}}, field("m_Unit", unit))
        .gives(center + turnedBy(-0.7, arm));
  bench.node("Twirl", {{"UV", uv}, {"Center", center}, {"Strength", 3.0}, {"Offset", offset}})
      .gives(center + turnedBy(3 * radius, arm) + offset);
  const std::vector<Feed> feeds{{"UV", uv}, {"Center", center}, {"Strength", strength}, {"Offset", offset}};
  bench.node("RadialShear", feeds).gives(uv + turnedBy(-pi / 2, arm) * radius * radius * strength + offset);
  bench.node("Spherize", feeds).gives(uv + arm * std::pow(radius, 4) * strength + offset);
  // A whole turn is 6.28 there.
  bench.node("PolarCoordinates", {{"UV", uv}, {"Center", center}, {"RadialScale", 1.5}, {"LengthScale", 2.0}})
      .gives(dvec2(3 * radius, std::atan2(arm.x, arm.y) / 3.14));

  // Of 4 by 3 tiles, number 21 is the second of the third row, once round.
  for (const int flipsX : {0, 1}) {
    for (const int flipsY : {0, 1}) {
      bench
          .node("Flipbook", {{"UV", uv}, {"Width", 4.0}, {"Height", 3.0}, {"Tile", 21.0}},
                fmt::format("'m_InvertX': {}, 'm_InvertY': {}", flipsX, flipsY))
          .gives((uv + dvec2(flipsX == 1 ? 2 : 1, flipsY == 1 ? 0 : 2)) / dvec2(4, 3));
    }
  }
}

/// A shape fades out over the last pixel before `size` reaches 1. Each case stands on that edge, along a ray.
void addShape(Bench& bench, const char* type, std::vector<Feed> feeds, const char* output,
              const std::function<double(dvec2)>& size) {
  const dvec2 right(0.02, 0.005), up(-0.004, 0.03);
  const auto sizeAt = [&](dvec2 uv) { return size(uv * 2.0 - 1.0); };
  feeds.insert(feeds.begin(), {"UV", 0.0});
  for (const double angle : {0.3, 0.8, 1.7, 2.5, 3.9, 5.0}) {
    dvec2 uv(0.5);
    while (sizeAt(uv) < 0.96) uv += turnedBy(angle, {0.001, 0});
    const double pixel = std::abs(sizeAt(uv + right) - sizeAt(uv)) + std::abs(sizeAt(uv + up) - sizeAt(uv));
    feeds[0].value = bench.ramp(uv, right, up);
    bench.node(type, feeds).within(2e-3).gives(output, glm::clamp((1 - sizeAt(uv)) / pixel, 0.0, 1.0));
  }
  for (const auto& [u, value] : {std::pair(0.52, 1.0), {0.99, 0.0}}) {
    feeds[0].value = bench.ramp({u, 0.51}, right, up);
    bench.node(type, feeds).gives(output, value);
  }
}

/// Of a pentagon whose sides are 1 from the middle, and whose corners are rounded off.
double roundedPentagonSize(dvec2 point, double roundness) {
  const double half = pi / 5;
  const double straight = half * (1 - roundness);
  const double angle = std::abs(std::remainder(std::atan2(point.y, point.x) + pi / 2, 2 * half));
  if (angle <= straight) return glm::length(point) * std::cos(angle);
  const dvec2 hub = turnedBy(half, {std::tan(straight) / std::sin(half), 0});
  const double swept = half * (angle - straight) / (half - straight);
  return glm::length(point) / glm::length(hub + turnedBy(swept, {1 - hub.x, 0}));
}

void addShapes(Bench& bench) {
  const dvec2 extent(0.8, 0.6);
  addShape(bench, "Ellipse", {{"2 Width", extent.x}, {"Height", extent.y}}, "Out",
           [&](dvec2 p) { return glm::length(p / extent); });
  addShape(bench, "Polygon", {{"Sides", 5.0}, {"Width", extent.x}, {"Height", extent.y}}, "Out",
           [&](dvec2 p) {
             double furthest = 0;
             for (int side = 0; side < 5; ++side)
               furthest = std::max(furthest, glm::dot(p / extent, turnedBy(side * 2 * pi / 5, {0, -1})));
             return furthest / std::cos(pi / 5);
           });
  addShape(bench, "RoundedRectangle", {{"Width", extent.x}, {"Height", extent.y}, {"Radius", 0.2}}, "Out",
           [&](dvec2 p) { return glm::distance(p, glm::clamp(p, 0.4 - extent, extent - 0.4)) / 0.4; });
  addShape(bench, "RoundedPolygon",
           {{"Width", extent.x}, {"Height", extent.y}, {"Sides", 5.4}, {"Roundness", 0.6}}, "Out",
           [&](dvec2 p) { return roundedPentagonSize(p / extent / std::cos(pi / 5), 0.6); });

  // A pixel is 0.02 wide. Fastest fades out beyond the edge, and Nicest across it.
  const auto rectangle = [&](int type, dvec2 uv) {
    return bench
        .node("Rectangle",
              {{"UV", bench.ramp(uv, {0.02, 0}, {0, 0.02})}, {"Width", extent.x}, {"Height", extent.y}},
              field("m_ClampType", type))
        .within(1e-3);
  };
  for (const int type : {0, 1}) {
    rectangle(type, {0.6, 0.55}).gives(1.0);
    rectangle(type, {0.6, 0.1}).gives(0.0);
    rectangle(type, {0.905, 0.55}).gives(type == 0 ? 0.75 : 0.25);
    rectangle(type, {0.6, 0.808}).gives(type == 0 ? 0.6 : 0.1);
  }

  const dvec3 colorA = kFraction, colorB = kPositive;
  const dvec2 frequency(2, 3);
  for (const auto& [uv, step] :
       {std::pair(dvec2(0.1, 0.3), 0.001), {dvec2(0.4, 0.3), 0.001}, {dvec2(0.02, 0.18), 0.1}}) {
    const dvec2 pixel = frequency * step * dvec2(1, 1.25);
    // The distance to the nearest line, with the sign of the stripe.
    const dvec2 stripes = -glm::asin(glm::sin((uv + 0.5) * frequency * 2.0 * pi)) * 2.0 / pi;
    const dvec2 soft = glm::clamp(stripes * 0.35 / pixel, -1.0, 1.0);
    bench
        .node("Checkerboard", {{"UV", bench.ramp(uv, {step, 0.75 * step}, {0, step})},
                               {"ColorA", colorA},
                               {"ColorB", colorB},
                               {"Frequency", frequency}})
        .within(1e-3)
        .gives(
            glm::mix(colorA, colorB, 0.5 + 0.5 * soft.x * soft.y * std::sqrt(std::min(1.1 - pixel.y, 1.0))));
  }
}

/// It magnifies every rounding, so it is worked out in floats. Its cases have inputs that leave one way to
/// round.
double sineHash(float angle) { return glm::fract(std::sin(angle) * 43758.5453F); }
double sineHashOf(dvec2 cell) {
  return sineHash(static_cast<float>(cell.x) * 12.9898F + static_cast<float>(cell.y) * 78.233F);
}

dvec2 integerHash(dvec2 cell) {
  const uint32_t y = static_cast<uint32_t>(static_cast<int>(cell.y)) ^ 1103515245U;
  uint32_t x = (static_cast<uint32_t>(static_cast<int>(cell.x)) + y) * y;
  x = (x ^ x >> 5) * 0x27d4eb2dU;
  return dvec2(x >> 8, (y ^ x << 3) >> 8) / double{0xffffff};
}

double moduloHash(dvec2 cell) {
  const auto permuted = [](int x) { return (34 * x + 1) * x % 289; };
  return glm::fract(permuted(permuted(static_cast<int>(cell.x) % 289) + static_cast<int>(cell.y) % 289) /
                    41.0) *
             2 -
         1;
}

double amongCorners(dvec2 point, dvec2 weight, const std::function<double(dvec2)>& at) {
  const dvec2 cell = glm::floor(point);
  return glm::mix(glm::mix(at(cell), at(cell + dvec2(1, 0)), weight.x),
                  glm::mix(at(cell + dvec2(0, 1)), at(cell + 1.0), weight.x), weight.y);
}

double simpleNoise(dvec2 point, bool isLegacy) {
  double sum = 0;
  for (const double size : {1, 2, 4}) {
    sum += size / 8 *
           amongCorners(point / size, glm::smoothstep(0.0, 1.0, glm::fract(point / size)),
                        [=](dvec2 cell) { return isLegacy ? sineHashOf(cell) : integerHash(cell).x; });
  }
  return sum;
}

double gradientNoise(dvec2 point, bool isLegacy) {
  const dvec2 t = glm::fract(point);
  return 0.5 + amongCorners(point, t * t * t * (10.0 - 15.0 * t + 6.0 * t * t), [=](dvec2 cell) {
           const double x = isLegacy ? moduloHash(cell) : integerHash(cell).x;
           return glm::dot(glm::normalize(dvec2(x - std::floor(x + 0.5), std::abs(x) - 0.5)), point - cell);
         });
}

/// The distance to the nearest site, and that site's place across its cell.
dvec2 voronoi(dvec2 point, double angle, bool isLegacy) {
  dvec2 nearest(9);
  for (const double x : {-1, 0, 1}) {
    for (const double y : {-1, 0, 1}) {
      const dvec2 cell = glm::floor(point) + dvec2(x, y);
      const dvec2 hash =
          isLegacy ? glm::fract(glm::sin(glm::dmat2(15.27, 47.63, 99.41, 89.98) * cell)) : integerHash(cell);
      const dvec2 site = (dvec2(std::sin(hash.y * angle), std::cos(hash.x * angle)) + 1.0) / 2.0;
      if (const double distance = glm::distance(cell + site, point); distance < nearest.x)
        nearest = {distance, site.x};
    }
  }
  return nearest;
}

void addNoise(Bench& bench) {
  // Version 0 has the old hash, whatever the field says.
  for (const auto& [version, hash] : {std::pair(0, 0), {1, 0}, {1, 1}}) {
    if (version == 1 && bench.setup.package < 14) continue;
    const bool isLegacy = version == 0 || hash == 1;
    const std::string fields = fmt::format("'m_SGVersion': {}, 'm_HashType': {}", version, hash);
    for (const dvec2 point : {dvec2(1.3, 0.6), dvec2(-0.7, 1.45)})
      bench.node("Noise", {{"UV", point / 4.0}, {"Scale", 4.0}}, fields)
          .within(isLegacy ? 5e-3 : 2e-5)
          .gives(simpleNoise(point, isLegacy));
    for (const dvec2 point : {dvec2(3.25, 5.625), dvec2(-2.75, 1.375), dvec2(300.5, 296.25)})
      bench.node("GradientNoise", {{"UV", point / 4.0}, {"Scale", 4.0}}, fields)
          .gives(gradientNoise(point, isLegacy));
    for (const dvec2 point : {dvec2(1.3, 2.6), dvec2(-0.95, 0.1), dvec2(2.95, 1.9), dvec2(3.05, -1.05)}) {
      const dvec2 nearest = voronoi(point, 5, isLegacy);
      bench.node("Voronoi", {{"UV", point / 4.0}, {"AngleOffset", 5.0}, {"CellDensity", 4.0}}, fields)
          .within(5e-4)
          .gives(nearest.x)
          .gives("Cells", nearest.y);
    }
  }
  for (const dvec2 seed : {dvec2(1, 0), dvec2(0.25, 0.5)})
    bench.node("RandomRange", {{"Seed", seed}, {"Min", -1.0}, {"Max", 2.0}})
        .within(0.02)
        .gives(3 * sineHashOf(seed) - 1);
  for (const int version : {0, 1}) {
    const double noise = sineHash((std::sin(0.5F) - std::sin(1.5F)) * (12.9898F + 78.233F));
    bench.node("NoiseSineWave", {{"In", 0.5}, {"MinMax", dvec2(-0.25, 0.75)}}, field("m_SGVersion", version))
        .within(0.01)
        .gives(std::sin(0.5) + noise - 0.25);
    bench.node("NoiseSineWave", {{"In", kMixed}, {"MinMax", dvec2(0.25)}}, field("m_SGVersion", version))
        .gives((version == 0 ? dvec4(std::sin(kMixed.x)) : glm::sin(kMixed)) + 0.25);
  }
}

}  // namespace

void addPatternCases(Bench& bench) {
  for (const auto add : {addWarps, addShapes, addNoise}) add(bench);
}

}  // namespace shaderlabc::test
