// The category Artistic, with colours, gradients and the tables of materials.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "nodes/bench.h"
#include "nodes/stage.h"

namespace shaderlabc::test {
namespace {

using BlendRule = double (*)(double base, double top);

double screened(double a, double b) { return a + b - a * b; }
double overlaid(double a, double b) { return a <= 0.5 ? 2 * a * b : screened(2 * a - 1, b); }

// clang-format off
/// In the order of the menu.
constexpr std::array<BlendRule, 22> kBlendRules{
    [](double a, double b) { return 1 - (1 - b) / a; },  // Burn
    [](double a, double b) { return std::min(a, b); },
    [](double a, double b) { return std::abs(a - b); },
    [](double a, double b) { return a / (1 - b); },  // Dodge
    [](double a, double b) { return a / b; },
    [](double a, double b) { return a * (1 - b) + b * (1 - a); },  // Exclusion
    [](double a, double b) { return overlaid(b, a); },  // Hard Light
    [](double a, double b) { return a + b >= 1 ? 1.0 : 0.0; },  // Hard Mix
    [](double a, double b) { return std::max(a, b); },
    [](double a, double b) { return a + b - 1; },  // Linear Burn
    [](double a, double b) { return a + b; },
    [](double a, double b) { return std::clamp(a + 2 * b - 1, 0.0, 1.0); },  // Linear Light
    [](double a, double b) { return b + 2 * a - 1; },
    [](double a, double b) { return a * b; },
    [](double a, double b) { return a + b <= 1 ? a + b : 2 - a - b; },  // Negation
    overlaid,
    [](double a, double b) { return b < 0.5 ? std::min(2 * a, b) : std::max(2 * a - 1, b); },  // Pin Light
    screened,
    [](double a, double b) { return b < 0.5 ? a - (1 - 2 * b) * a * (1 - a) : a + (2 * b - 1) * (std::sqrt(a) - a); },
    [](double a, double b) { return a - b; },
    [](double a, double b) { return a < 0.5 ? 1 - (1 - b) / (2 * a) : b / (2 - 2 * a); },  // Vivid Light
    [](double /*a*/, double b) { return b; },
};
// clang-format on

void addBlends(Bench& bench) {
  constexpr double kOpacity = 0.8;
  // Far from one half, and then close to it, on each side of it.
  for (const auto& [base, top] : {std::pair(dvec4(0.1, 0.3, 0.75, 0.95), dvec4(0.35, 0.8, 0.15, 0.7)),
                                  {dvec4(0.47, 0.46, 0.54, 0.53), dvec4(0.45, 0.56, 0.48, 0.52)}}) {
    for (int mode = 0; mode < std::ssize(kBlendRules); ++mode) {
      dvec4 blended;
      for (int channel = 0; channel < 4; ++channel)
        blended[channel] = kBlendRules[mode](base[channel], top[channel]);
      bench
          .node("Blend", {{"Base", base}, {"Blend", top}, {"3 Opacity", kOpacity}},
                field("m_BlendMode", mode))
          .gives("2 Out", glm::mix(base, blended, kOpacity));
    }
  }
}

dvec3 toHsv(const dvec3& color) {
  const double high = std::max({color.r, color.g, color.b});
  const double span = high - std::min({color.r, color.g, color.b});
  const double sixths = high == color.r   ? (color.g - color.b) / span
                        : high == color.g ? (color.b - color.r) / span + 2
                                          : (color.r - color.g) / span + 4;
  return {glm::fract(sixths / 6), span / high, high};
}

dvec3 fromHsv(const dvec3& hsv) {
  const dvec3 place = glm::mod(dvec3(5, 3, 1) + hsv.x * 6, 6.0);
  return hsv.z * (1.0 - hsv.y * glm::clamp(glm::min(place, 4.0 - place), 0.0, 1.0));
}

void addColorSpaces(Bench& bench) {
  for (const dvec3 color :
       {dvec3(0.9, 0.02, 0.4), dvec3(0.3, 0.8, 0.55), dvec3(0.45, 0.2, 0.7), dvec3(0.8, 0.5, 0.1)}) {
    const std::array spaces{color, toLinear(color), toHsv(color)};
    for (size_t from = 0; from < 3; ++from) {
      for (size_t to = 0; to < 3; ++to) {
        bench
            .node("ColorspaceConversion", {{"In", spaces[from]}},
                  fmt::format("'m_Conversion': {{'from': {}, 'to': {}}}", from, to))
            .gives(spaces[to]);
      }
    }
    for (const double turn : {0.3, -0.45}) {
      const dvec3 shifted = fromHsv(toHsv(color) + dvec3(turn, 0, 0));
      bench.node("Hue", {{"In", color}, {"Offset", turn * 360}}, field("m_HueMode", 0)).gives(shifted);
      bench.node("Hue", {{"In", color}, {"Offset", turn}}, field("m_HueMode", 1)).gives(shifted);
    }
  }
}

dvec3 whiteBalanced(const dvec3& color, double temperature, double tint) {
  const double x = 0.31271 - temperature / (temperature < 0 ? 6 : 12);
  const double y = (2.87 - 3 * x) * x - 0.27509507 + tint / 12;
  // A vector on the left meets the rows as they are written.
  const dvec3 white = dvec3(x, y, 1 - x - y) / y *
                      dmat3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834);
  const dvec3 cones = color * dmat3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775,
                                    0.0231082, 0.128021, 0.936245);
  return cones * dvec3(0.949237, 1.03542, 1.08728) / white *
         dmat3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867);
}

void addAdjustments(Bench& bench) {
  const dvec3 color = kFraction;
  bench.node("Contrast", {{"In", color}, {"Contrast", 1.7}})
      .gives(glm::mix(dvec3(std::pow(0.5, 2.2)), color, 1.7));
  bench.node("Saturation", {{"In", color}, {"Saturation", 0.3}})
      .gives(glm::mix(dvec3(glm::dot(color, dvec3(0.2126729, 0.7151522, 0.072175))), color, 0.3));
  bench
      .node("ChannelMixer", {{"In", color}},
            fmt::format("'m_ChannelMixer': {{'outRed': {}, 'outGreen': {}, 'outBlue': {}}}",
                        jsonVector(Vector(dvec3(kMixed))), jsonVector(Vector(dvec3(kOther))),
                        jsonVector(Vector(dvec3(kPositive)))))
      .gives(color * dmat3(kMixed, kOther, kPositive));
  for (const double temperature : {0.4, -0.3})
    bench.node("WhiteBalance", {{"In", color}, {"Temperature", temperature}, {"Tint", 0.2}})
        .gives(whiteBalanced(color, temperature, 0.2));

  const dvec3 near = color + dvec3(0.3, 0, -0.4);
  const dvec3 other = kPositive;
  for (const auto& [range, fuzziness, mask] :
       {std::array{0.4, 0.4, 0.75}, {0.6, 0.0, 1.0}, {0.4, 0.0, 0.0}}) {
    bench
        .node("ColorMask", {{"In", color}, {"MaskColor", near}, {"Range", range}, {"4 Fuzziness", fuzziness}})
        .gives("3 Out", mask);
    bench
        .node("ReplaceColor",
              {{"In", color}, {"From", near}, {"To", other}, {"Range", range}, {"5 Fuzziness", fuzziness}})
        .gives("4 Out", glm::mix(color, other, mask));
  }
  bench.node("FadeTransition", {{"1 NoiseValue", 0.7}, {"FadeValue", 0.4}, {"FadeContrast", 2.0}})
      .gives("0 Fade", 0.6);
  bench.node("FadeTransition", {{"1 NoiseValue", 0.9}, {"FadeValue", 0.8}, {"FadeContrast", 2.0}})
      .gives("0 Fade", 1.0);

  // Bayer's matrix interleaves the bits of the coordinates.
  for (unsigned cell = 0; cell < 16; ++cell) {
    const unsigned x = cell / 4, y = cell % 4, odd = x ^ y;
    const unsigned rank = (odd & 1) * 8 + (x & 1) * 4 + (odd & 2) + x / 2;
    const dvec2 position = (dvec2(x + 4, y) + 0.5) / stage::kScreen;
    bench.node("Dither", {{"In", dvec2(kFraction)}, {"ScreenPosition", dvec4(position, 0, 0)}})
        .gives(dvec2(kFraction) - (rank + 1) / 17.0);
  }
}

void addNormals(Bench& bench) {
  const dvec3 a = glm::normalize(dvec3(0.3, -0.2, 0.9));
  const dvec3 b = glm::normalize(dvec3(-0.5, 0.1, 0.7));
  bench.node("NormalBlend", {{"A", a}, {"B", b}}, field("m_BlendMode", 0))
      .gives(glm::normalize(dvec3(a.x + b.x, a.y + b.y, a.z * b.z)));
  // The shortest turn from z to `a` is two reflections.
  bench.node("NormalBlend", {{"A", a}, {"B", b}}, field("m_BlendMode", 1))
      .gives(glm::reflect(b * dvec3(1, 1, -1), glm::normalize(a + dvec3(0, 0, 1))));
  bench.node("NormalReconstructZ", {{"In", dvec2(a)}}).gives("2 Out", a);
  bench.node("NormalReconstructZ", {{"In", dvec2(3, 4)}}).gives("2 Out", dvec3(0.6, 0.8, 0));
  bench.node("NormalStrength", {{"In", a}, {"Strength", 0.25}}).gives(glm::mix(dvec3(0, 0, 1), a, 0.25));
  bench.node("NormalStrength", {{"In", a}, {"Strength", 3.0}}).gives(a * dvec3(3, 3, 1));
  const dvec4 packed(0.9, 0.35, 0.8, 0.7);
  bench.node("NormalUnpack", {{"In", packed}}, field("m_NormalMapSpace", 0))
      .gives(stage::unpackNormal(packed));
  bench.node("NormalUnpack", {{"In", packed}}, field("m_NormalMapSpace", 1)).gives(dvec3(packed) * 2.0 - 1.0);
}

void addColors(Bench& bench) {
  const bool isLinear = bench.setup.isLinear;
  const dvec3 color = kFraction;
  for (const int version : {0, 1}) {
    for (const int hdr : {0, 1}) {
      const bool holdsLinear = version == 1 && hdr == 1;
      bench
          .node("Color", {},
                fmt::format("'m_SGVersion': {}, 'm_Color': {{'color': {}, 'mode': {}}}", version,
                            jsonVector(Vector(kFraction), "rgba"), hdr))
          .gives(dvec4(holdsLinear == isLinear ? color
                       : isLinear              ? toLinear(color)
                                               : toSrgb(color),
                       kFraction.a));
    }
  }

  const dvec3 first(0.9, 0.1, 0.2), second(0.2, 0.8, 0.4), third(0.1, 0.3, 1);
  for (const int isFixed : {0, 1}) {
    const Wire gradient =
        bench
            .node("Gradient", {},
                  fmt::format("'m_SerializableColorKeys': [{}, {}, {}], 'm_SerializableAlphaKeys': [{}, {}], "
                              "'m_SerializableMode': {}",
                              jsonVector(Vector(dvec4(first, 0.2))), jsonVector(Vector(dvec4(second, 0.4))),
                              jsonVector(Vector(dvec4(third, 0.8))), jsonVector({1, 0.25}),
                              jsonVector({0.2, 0.75}), isFixed))
            .out();
    const dvec4 between = isFixed == 1 ? dvec4(third, 0.2) : dvec4(glm::mix(second, third, 0.25), 0.6);
    for (const auto& [time, keyed] :
         {std::pair(0.1, dvec4(first, 1)), {0.5, between}, {0.9, dvec4(third, 0.2)}}) {
      // Version 0 takes the keys for sRGB, and version 1 for linear.
      const std::vector<Feed> feeds{{"Gradient", gradient}, {"Time", time}};
      bench.node("SampleGradient", feeds, field("m_SGVersion", 0))
          .gives(isLinear ? dvec4(toLinear(keyed), keyed.a) : keyed);
      bench.node("SampleGradient", feeds, field("m_SGVersion", 1))
          .gives(isLinear ? keyed : dvec4(toSrgb(keyed), keyed.a));
    }
  }
  // Between greys, Oklab is linear in the cube root.
  if (bench.setup.package < 17) return;
  const Wire perceptual = bench
                              .node("Gradient", {},
                                    fmt::format("'m_SerializableColorKeys': [{}, {}], "
                                                "'m_SerializableAlphaKeys': [{}], 'm_SerializableMode': 2",
                                                jsonVector({0.008, 0.008, 0.008, 0}),
                                                jsonVector({1, 1, 1, 1}), jsonVector({1, 0})))
                              .out();
  const dvec3 grey(std::pow(0.4, 3));
  bench.node("SampleGradient", {{"Gradient", perceptual}, {"Time", 0.25}}, field("m_SGVersion", 1))
      .gives(dvec4(isLinear ? grey : toSrgb(grey), 1));
}

void addMaterials(Bench& bench) {
  for (const double kelvin : {800.0, 2500.0, 6200.0, 6800.0, 12000.0}) {
    const double falloff = std::pow(kelvin, -1.5);
    const dvec3 bytes(5.61e7 * falloff + 148,
                      kelvin > 6500 ? 3.52e7 * falloff + 184 : 100.04 * std::log(kelvin) - 623.6,
                      194.18 * std::log(kelvin) - 1448.6);
    bench.node("Blackbody", {{"Temperature", kelvin}})
        .gives(glm::clamp(bytes / 255.0, 0.0, 1.0) * std::min(kelvin / 1000, 1.0));
  }
  int type = 0;
  for (const double value : {0.0375, 0.03, 0.02, 0.018, 0.04, 1 / 9.0}) {
    bench
        .node("DielectricSpecular", {},
              fmt::format("'m_Material': {{'type': {}, 'range': 0.25, 'indexOfRefraction': 2}}", type++))
        .gives(value);
  }
  int metal = 0;
  for (const dvec3 thousandths : {dvec3(560, 570, 580),
                                  {972, 960, 915},
                                  {913, 921, 925},
                                  {1000, 766, 336},
                                  {955, 637, 538},
                                  {550, 556, 554},
                                  {660, 609, 526},
                                  {542, 497, 449},
                                  {662, 655, 634},
                                  {672, 637, 585}})
    bench.node("MetalReflectance", {}, field("m_Material", metal++)).gives(thousandths / 1000.0);
}

}  // namespace

void addColorCases(Bench& bench) {
  for (const auto add : {addBlends, addColorSpaces, addAdjustments, addNormals, addColors, addMaterials})
    add(bench);
}

}  // namespace shaderlabc::test
