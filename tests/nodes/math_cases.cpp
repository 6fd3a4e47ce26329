// The categories Math, Channel and Utility, and the plain inputs.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <complex>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "nodes/bench.h"

namespace shaderlabc::test {
namespace {

void addComponentwise(Bench& bench) {
  const dvec4 unit = kFraction * dvec4(1, -1, 1, -1);
  const dvec4 phase = glm::fract(kMixed);
  const auto of = [&](const char* type, const dvec4& in, const std::string& fields = "") {
    return bench.node(type, {{"In", in}}, fields);
  };
  of("Absolute", kMixed).gives(glm::abs(kMixed));
  of("Negate", kMixed).gives(-kMixed);
  of("OneMinus", kMixed).gives(1.0 - kMixed);
  of("Saturate", kMixed).gives(dvec4(0, 0.375, 1, 0));
  of("Ceiling", kMixed).gives(dvec4(-2, 1, 2, 0));
  of("Floor", kMixed).gives(dvec4(-3, 0, 1, -1));
  of("Round", kMixed).gives(dvec4(-3, 0, 2, -1));
  of("Truncate", kMixed).gives(dvec4(-2, 0, 1, 0));
  of("Fraction", kMixed).gives(dvec4(0.25, 0.375, 0.625, 0.4375));
  of("Sign", {-2, 0, 0.1, 3}).gives(dvec4(-1, 0, 1, 1));
  of("Preview", kMixed).gives(kMixed);
  of("SquareRoot", kPositive).gives(glm::sqrt(kPositive));
  of("ReciprocalSquareRoot", kPositive).gives(1.0 / glm::sqrt(kPositive));
  for (const int method : {0, 1})
    of("Reciprocal", kMixed, field("m_ReciprocalMethod", method)).gives(1.0 / kMixed);
  of("Exponential", kMixed, field("m_ExponentialBase", 0)).gives(glm::exp(kMixed));
  of("Exponential", kMixed, field("m_ExponentialBase", 1)).gives(glm::exp2(kMixed));
  of("Log", kPositive, field("m_LogBase", 0)).gives(glm::log(kPositive));
  of("Log", kPositive, field("m_LogBase", 1)).gives(glm::log(kPositive) / std::numbers::ln2);
  of("Log", kPositive, field("m_LogBase", 2)).gives(glm::log(kPositive) / std::numbers::ln10);
  of("Sine", kMixed).gives(glm::sin(kMixed));
  of("Cosine", kMixed).gives(glm::cos(kMixed));
  of("Tangent", unit).gives(glm::tan(unit));
  // Drivers take short polynomials for these three.
  of("Arcsine", unit).within(1e-3).gives(glm::asin(unit));
  of("Arccosine", unit).within(1e-3).gives(glm::acos(unit));
  of("Arctangent", kMixed).within(1e-4).gives(glm::atan(kMixed));
  of("HyperbolicSine", kMixed).gives(glm::sinh(kMixed));
  of("HyperbolicCosine", kMixed).gives(glm::cosh(kMixed));
  of("HyperbolicTangent", kMixed).gives(glm::tanh(kMixed));
  of("DegreesToRadians", kMixed * 40.0).gives(kMixed * 40.0 * std::numbers::pi / 180.0);
  of("RadiansToDegrees", kMixed).gives(kMixed * 180.0 / std::numbers::pi);
  of("SawtoothWave", kMixed).gives(2.0 * phase - dvec4(0, 0, 2, 0));
  of("SquareWave", kMixed).gives(dvec4(1, 1, -1, 1));
  of("TriangleWave", kMixed).gives(1.0 - 4.0 * glm::abs(phase - 0.5));

  const auto ofTwo = [&](const char* type, const dvec4& a = kMixed) {
    return bench.node(type, {{"A", a}, {"B", kOther}});
  };
  ofTwo("Add").gives(kMixed + kOther);
  ofTwo("Subtract").gives(kMixed - kOther);
  ofTwo("Multiply").gives(kMixed * kOther);
  ofTwo("Divide").gives(kMixed / kOther);
  ofTwo("Power", kPositive).gives(glm::pow(kPositive, kOther));
  ofTwo("Maximum").gives(glm::max(kMixed, kOther));
  ofTwo("Minimum").gives(glm::min(kMixed, kOther));
  ofTwo("Modulo", {-2.75, 2, 6, -8}).gives(dvec4(-0.25, 0.25, 1, -1));
  ofTwo("Arctangent2").within(1e-4).gives(glm::atan(kMixed, kOther));
  ofTwo("Distance").gives(glm::distance(kMixed, kOther));
  ofTwo("DotProduct").gives(glm::dot(kMixed, kOther));
  const dvec4 along = glm::normalize(kOther) * glm::dot(kMixed, glm::normalize(kOther));
  ofTwo("Projection").gives(along);
  ofTwo("Rejection").gives(kMixed - along);
}

void addRanges(Bench& bench) {
  bench
      .node("Clamp",
            {{"In", kMixed}, {"Min", dvec4(-1, 0, 0, 0.5)}, {"Max", kPositive * 0.5 + dvec4(0, 0, 0, 1)}})
      .gives(dvec4(-1, 0.375, 1.55, 0.5));
  bench.node("Lerp", {{"A", kMixed}, {"B", kOther}, {"T", kPositive}})
      .gives(glm::mix(kMixed, kOther, kPositive));
  bench.node("InverseLerp", {{"A", kMixed}, {"B", kOther}, {"T", glm::mix(kMixed, kOther, kPositive)}})
      .gives(kPositive);
  bench.node("Smoothstep", {{"Edge1", 0.25}, {"Edge2", 2.0}, {"In", kPositive}})
      .gives(glm::smoothstep(0.25, 2.0, kPositive));
  bench.node("Step", {{"Edge", dvec4(1, 1.75, 2, 0.9)}, {"In", kPositive}}).gives(dvec4(0, 1, 1, 0));
  bench.node("Posterize", {{"In", kFraction}, {"Steps", dvec4(8, 4, 3, 7)}})
      .gives(dvec4(1 / 8.0, 0.75, 1 / 3.0, 2 / 7.0));
  bench.node("Remap", {{"In", kMixed}, {"InMinMax", dvec2(-1, 3)}, {"OutMinMax", dvec2(10, 2)}})
      .gives(8.0 - 2.0 * kMixed);

  const Wire ramp = bench.ramp({1, 2}, {0.5, -3}, {-2, 0.25});
  bench.node("DDX", {{"In", ramp}}).within(1e-4).gives(dvec2(0.5, -3));
  bench.node("DDY", {{"In", ramp}}).within(1e-4).gives(dvec2(-2, 0.25));
  bench.node("DDXY", {{"In", ramp}}).within(1e-4).gives(dvec2(2.5, 3.25));
}

void addVectors(Bench& bench) {
  const dvec3 a = kMixed;
  const dvec3 b = kOther;
  const dvec3 normal = glm::normalize(b);
  bench.node("Length", {{"In", kMixed}}).gives(glm::length(kMixed));
  bench.node("Normalize", {{"In", a}}).gives(glm::normalize(a));
  bench.node("CrossProduct", {{"A", a}, {"B", b}}).gives(glm::cross(a, b));
  bench.node("Reflection", {{"In", a}, {"Normal", normal}}).gives(glm::reflect(a, normal));
  bench.node("Fresnel", {{"Normal", b}, {"ViewDir", dvec3(kPositive)}, {"Power", 2.5}})
      .gives(std::pow(1 - glm::dot(normal, glm::normalize(dvec3(kPositive))), 2.5));
  bench.node("Fresnel", {{"Normal", b}, {"ViewDir", -b}, {"Power", 2.5}}).gives(1.0);
  for (const auto& [distance, mask] : {std::pair(1.0, 1.0), {2.3, 0.625}, {4.0, 0.0}})
    bench
        .node("SphereMask",
              {{"Coords", a + normal * distance}, {"Center", a}, {"Radius", 2.0}, {"Hardness", 0.2}})
        .gives(mask);
  const dvec3 turned = dmat3(glm::rotate(dmat4(1), 0.7, b)) * a;
  for (const auto& [unit, angle] : {std::pair(0, 0.7), {1, glm::degrees(0.7)}})
    bench.node("RotateAboutAxis", {{"In", a}, {"Axis", b}, {"Rotation", angle}}, field("m_Unit", unit))
        .gives(turned);
}

/// Of unpolarised light, by Fresnel's equations. A conductor has a complex index.
double reflectance(double cosine, std::complex<double> ratio) {
  const std::complex<double> inner = std::sqrt(ratio * ratio - (1 - cosine * cosine));
  const std::complex<double> scaled = ratio * ratio * cosine;
  return (std::norm((cosine - inner) / (cosine + inner)) + std::norm((scaled - inner) / (scaled + inner))) /
         2;
}

void addFresnelEquations(Bench& bench) {
  constexpr double kCosine = 0.35, kSource = 1.2;
  for (int width = 1; width <= 4; ++width) {
    Vector facing = kFraction, medium = kFraction + 1.3, absorption = kPositive;
    for (Vector* vector : {&facing, &medium, &absorption}) vector->resize(width);
    std::array expected{facing, facing, facing};
    for (int index = 0; index < width; ++index) {
      expected[0][index] = std::lerp(facing[index], 1, std::pow(1 - kCosine, 5));
      expected[1][index] = reflectance(kCosine, medium[index] / kSource);
      expected[2][index] = reflectance(kCosine, std::complex(medium[index], absorption[index]) / kSource);
    }
    std::vector<Feed> feeds{{"1 DotVector", kCosine}, {"f0", facing}};
    for (int mode = 0; mode < 3; ++mode) {
      if (mode == 1) feeds = {feeds[0], {"IORSource", kSource}, {"IORMedium", medium}};
      if (mode == 2) feeds.push_back({"IORMediumK", absorption});
      bench.node("FresnelEquation", feeds, field("m_FresnelEquationMode", mode))
          .gives("0 Fresnel", expected.at(mode));
    }
  }
}

void addRefraction(Bench& bench) {
  const dvec3 normal = glm::normalize(dvec3(0.1, 1, -0.2));
  const dvec3 steep = glm::normalize(dvec3(0.5, -1, 0.2));
  const dvec3 flat = glm::normalize(dvec3(1, -0.45, 0.1));
  constexpr int kSafe = 1;
  for (const int mode : {0, kSafe}) {
    const auto refract = [&](const dvec3& ray, double source, double medium) {
      return bench.node("Refract",
                        {{"Incident", ray}, {"Normal", normal}, {"IORSource", source}, {"IORMedium", medium}},
                        field("m_RefractMode", mode));
    };
    // An index below 1 counts as 1.
    const double cosine = -glm::dot(flat, normal);
    refract(flat, 0.5, 1.5)
        .gives("Refracted", glm::refract(flat, normal, 1 / 1.5))
        .gives("Intensity", 0.96 * (1 - std::pow(1 - cosine, 5)));
    refract(steep, 1.4, 0.5)
        .gives("Refracted", glm::refract(steep, normal, 1.4))
        .gives("Intensity", reflectance(-glm::dot(steep, normal), 1 / 1.4));
    refract(flat, 1.5, 1)
        .gives("Refracted", mode == kSafe ? 1.5 * (flat + cosine * normal) : glm::reflect(flat, normal))
        .gives("Intensity", mode == kSafe ? 1.0 : 0.0);
  }
}

void addMatrices(Bench& bench) {
  const dmat4 columns(kMixed, kOther, kPositive, kFraction);
  const dmat4 rows = glm::transpose(columns);
  // The columns of `matrix` become the rows.
  const auto cut = [](const dmat4& matrix, size_t size) {
    std::vector<Vector> vectors{matrix[0], matrix[1], matrix[2], matrix[3]};
    vectors.erase(vectors.begin() + static_cast<int>(size), vectors.end());
    for (Vector& vector : vectors) vector.resize(size);
    return vectors;
  };
  for (const int axis : {0, 1}) {
    const dmat4& expected = axis == 0 ? columns : rows;
    bench
        .node("MatrixConstruction", {{"M0", kMixed}, {"M1", kOther}, {"M2", kPositive}, {"M3", kFraction}},
              field("m_Axis", axis))
        .givesMatrix("4x4", cut(expected, 4))
        .givesMatrix("3x3", cut(expected, 3))
        .givesMatrix("2x2", cut(expected, 2));
    for (const size_t size : {2, 3, 4}) {
      Subject split =
          bench.node("MatrixSplit", {{"In", bench.matrix(cut(columns, size))}}, field("m_Axis", axis));
      for (size_t index = 0; index < 4; ++index)
        split.gives(
            fmt::format("M{}", index),
            cut(index < size ? dmat4(expected[static_cast<int>(index)], {}, {}, {}) : dmat4(0), size)[0]);
    }
  }
  const Wire matrix = bench.matrix(cut(columns, 4));
  bench.node("MatrixTranspose", {{"In", matrix}}).givesMatrix("Out", cut(rows, 4));
  bench.node("MatrixDeterminant", {{"In", matrix}}).gives(glm::determinant(rows));
  bench.node("MatrixDeterminant", {{"In", bench.matrix(cut(columns, 3))}})
      .gives(glm::determinant(dmat3(rows)));
  bench.node("Multiply", {{"A", matrix}, {"B", kOther}}).gives(rows * kOther);
  bench.node("Multiply", {{"A", kOther}, {"B", matrix}}).gives(kOther * rows);
  bench.node("Multiply", {{"A", matrix}, {"B", bench.matrix(cut(rows, 4))}})
      .givesMatrix("Out", cut(glm::transpose(rows * columns), 4));
}

void addChannels(Bench& bench) {
  bench.node("Combine", {{"R", 1.0}, {"G", 2.0}, {"B", 3.0}, {"A", 4.0}})
      .gives("RGBA", dvec4(1, 2, 3, 4))
      .gives("RGB", dvec3(1, 2, 3))
      .gives("RG", dvec2(1, 2));
  for (const Vector& in : {Vector(kMixed), Vector(dvec3(kMixed)), Vector(dvec2(kMixed)), Vector(kMixed.x)}) {
    Subject split = bench.node("Split", {{"In", in}});
    for (size_t index = 0; index < 4; ++index)
      split.gives({"RGBA"[index]}, index < in.size() ? in[index] : 0.0);
  }
  bench.node("Swizzle", {{"In", kMixed}}, "'m_SGVersion': 1, '_maskInput': 'wxz'")
      .gives(dvec3(kMixed.w, kMixed.x, kMixed.z));
  bench.node("Swizzle", {{"In", dvec2(1, 2)}}, "'m_SGVersion': 1, '_maskInput': 'grrg'")
      .gives(dvec4(2, 1, 1, 2));
  bench
      .node("Swizzle", {{"In", dvec3(1, 2, 3)}}, "'m_RedChannel': 2, 'm_GreenChannel': 0, 'm_BlueChannel': 1")
      .gives(dvec3(3, 1, 2));
  for (const int size : {1, 2, 3}) {
    for (const int more : {1, 2, 3}) {
      Vector first = dvec4(1, 2, 3, 4), second = dvec4(5, 6, 7, 8);
      first.resize(size);
      second.resize(more);
      Vector both = first;
      both.insert(both.end(), second.begin(), second.end());
      if (both.size() <= 4) bench.node("AppendVector", {{"A", first}, {"B", second}}).gives(both);
    }
  }
  for (const dvec4 chosen : {dvec4(1, 0, 1, 0), dvec4(0, 1, 1, 0), dvec4(0, 0, 0, 1)}) {
    const std::string colors = fmt::format("'m_RedChannel': {}, 'm_GreenChannel': {}, 'm_BlueChannel': {}",
                                           chosen.r, chosen.g, chosen.b);
    const std::string all = fmt::format("{}, 'm_AlphaChannel': {}", colors, chosen.a);
    const std::string mask = field("m_ChannelMask", static_cast<int>(glm::dot(chosen, dvec4(1, 2, 4, 8))));
    for (const size_t width : {1, 2, 3, 4}) {
      const auto narrow = [width](Vector vector) {
        vector.resize(width);
        return vector;
      };
      bench.node("Flip", {{"In", narrow(kMixed)}}, all).gives(narrow(glm::mix(kMixed, -kMixed, chosen)));
      bench.node("ChannelMask", {{"In", narrow(kMixed)}}, mask).gives(narrow(kMixed * chosen));
      bench.node("InvertColors", {{"In", narrow(kPositive)}}, colors)
          .gives(narrow(glm::abs(dvec4(dvec3(chosen), 0) - kPositive)));
    }
  }
}

void addLogic(Bench& bench) {
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  const auto boolean = [&](bool value) {
    return bench.node("Boolean", {}, field("m_Value", value ? 1 : 0)).out();
  };
  for (const bool a : {false, true}) {
    bench.node("Not", {{"In", boolean(a)}}).gives(truth(!a));
    bench.node("Branch", {{"Predicate", boolean(a)}, {"True", kMixed}, {"False", kOther}})
        .gives(a ? kMixed : kOther);
    for (const bool b : {false, true}) {
      const std::vector<Feed> both{{"A", boolean(a)}, {"B", boolean(b)}};
      bench.node("And", both).gives(truth(a && b));
      bench.node("Or", both).gives(truth(a || b));
      // So the manual has it, whatever the name suggests.
      bench.node("Nand", both).gives(truth(!a && !b));
      const dvec3 numbers(a ? -0.5 : 0, b ? 2 : 0, b ? 3 : 0);
      bench.node("All", {{"In", numbers}}).gives(truth(a && b));
      bench.node("Any", {{"In", numbers}}).gives(truth(a || b));
    }
  }
  for (const double a : {1.0, 2.0, 3.0}) {
    int type = 0;
    for (const bool holds : {a == 2, a != 2, a < 2, a <= 2, a > 2, a >= 2})
      bench.node("Comparison", {{"A", a}, {"B", 2.0}}, field("m_ComparisonType", type++)).gives(truth(holds));
  }
  // The stage gives these their values.
  for (const std::string name : {"Finite", "Infinite", "NotANumber"}) {
    const Wire number = bench.graph.read(bench.graph.input("Vector1ShaderProperty", name));
    bench.node("IsInfinite", {{"In", number}}).gives(truth(name == "Infinite"));
    bench.node("IsNan", {{"In", number}}).gives(truth(name == "NotANumber"));
  }
}

void addConstants(Bench& bench) {
  using namespace std::numbers;
  int index = 0;
  for (const double value : {pi, 2 * pi, phi, e, sqrt2})
    bench.node("Constant", {}, field("m_constant", index++)).within(1e-6).gives(value);
  bench.node("Integer", {}, field("m_Value", -7)).gives(-7.0);
  bench.node("Slider", {}, "'m_Value': {'x': 0.35, 'y': -1, 'z': 2}").gives(0.35);
  bench.node("Vector1", {{"1 X", kMixed}}).gives("0 Out", kMixed.x);
  bench.node("Vector2", {{"1 X", 1.0}, {"Y", 2.0}}).gives("0 Out", dvec2(1, 2));
  bench.node("Vector3", {{"1 X", 1.0}, {"Y", 2.0}, {"Z", 3.0}}).gives("0 Out", dvec3(1, 2, 3));
  bench.node("Vector4", {{"1 X", 1.0}, {"Y", 2.0}, {"Z", 3.0}, {"W", 4.0}}).gives("0 Out", dvec4(1, 2, 3, 4));
}

}  // namespace

void addMathCases(Bench& bench) {
  for (const auto add : {addComponentwise, addRanges, addVectors, addFresnelEquations, addRefraction,
                         addMatrices, addChannels, addLogic, addConstants})
    add(bench);
}

}  // namespace shaderlabc::test
