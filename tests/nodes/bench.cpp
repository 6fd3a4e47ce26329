#include "nodes/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "base/text.h"
#include "nodes/stage.h"
#include "os/paths.h"

namespace shaderlabc::test {
namespace {

std::pair<int, std::string> parsePort(const std::string& port, int next) {
  const size_t space = port.find(' ');
  if (!isDigit(port[0]) || space == std::string::npos) return {next, port};
  return {std::stoi(port), port.substr(space + 1)};
}

dvec4 widened(const Vector& value) {
  dvec4 wide = value.size() == 1 ? dvec4(value[0]) : dvec4(0, 0, 0, 1);
  for (size_t index = 0; index < value.size(); ++index) wide[static_cast<int>(index)] = value[index];
  return wide;
}

}  // namespace

Wire Subject::out(const std::string& port, const std::string& slotType) {
  const auto [number, name] = parsePort(port, nextOutput_);
  nextOutput_ = number + 1;
  return node_.output(number, name, slotType);
}

Subject& Subject::gives(const std::string& port, const Vector& value, std::source_location at) {
  bench_.expectations.push_back(
      {fmt::format("{}.{} {} at {}:{}", node_.type, parsePort(port, 0).second, node_.fields.substr(0, 120),
                   os::fileName(at.file_name()), at.line()),
       out(port, fmt::format("Vector{}", value.size())), widened(value), tolerance_});
  return *this;
}

Subject& Subject::givesMatrix(const std::string& port, const std::vector<Vector>& rows,
                              std::source_location at) {
  Subject split = bench_.node("MatrixSplit", {{"In", out(port, "DynamicMatrix")}}, field("m_Axis", 0));
  for (size_t row = 0; row < rows.size(); ++row)
    split.within(tolerance_).gives(fmt::format("M{}", row), rows[row], at);
  return *this;
}

Subject& Subject::within(double tolerance) {
  tolerance_ = tolerance;
  return *this;
}

Bench::Bench(Setup forSetup) : setup(forSetup), uv_(node("UV").out()) {}

Subject Bench::node(const std::string& type, const std::vector<Feed>& feeds, const std::string& fields) {
  std::vector<GraphSlot> slots;
  int firstOutput = 0;
  for (const auto& [port, value] : feeds) {
    auto [number, name] = parsePort(port, slots.empty() ? 0 : slots.back().number + 1);
    firstOutput = std::max(firstOutput, number + 1);
    GraphSlot& slot = slots.emplace_back(GraphSlot{number, std::move(name)});
    if (const auto* held = std::get_if<Held>(&value)) {
      slot.type = held->type;
      slot.fields = held->fields;
    } else if (const auto* numbers = std::get_if<Vector>(&value)) {
      slot.type = fmt::format("Vector{}", numbers->size());
      slot.source = constant(*numbers);
    } else {
      slot.source = std::get<Wire>(value);
    }
  }
  const bool lacksEnding = type == "SampleGradient" || type == "RedirectNodeData";
  return {*this, graph.add(lacksEnding ? type : type + "Node", std::move(slots), fields), firstOutput};
}

Wire Bench::constant(const Vector& value) {
  std::vector<GraphSlot> slots;
  for (const double number : value) {
    slots.push_back({static_cast<int>(slots.size()) + 1,
                     {"XYZW"[slots.size()]},
                     "Vector1",
                     fmt::format("'m_Value': {}", number)});
  }
  return graph.add(fmt::format("Vector{}Node", value.size()), std::move(slots)).output(0);
}

Wire Bench::ramp(dvec2 value, dvec2 right, dvec2 up) {
  const dvec2 perU = right / stage::kUvStep.x;
  const dvec2 perV = up / stage::kUvStep.y;
  return graph
      .add("CustomFunctionNode", {{0, "UV", "Vector2", "", uv_}},
           fmt::format("'m_SGVersion': 1, 'm_SourceType': 1, 'm_FunctionName': 'Ramp', 'm_FunctionBody': "
                       "'Out = float2({}, {}) + mul(UV - float2({}, {}), float2x2({}, {}, {}, {}));'",
                       value.x, value.y, stage::kUv.x, stage::kUv.y, perU.x, perU.y, perV.x, perV.y))
      .output(1, "Out", "Vector2");
}

Wire Bench::matrix(const std::vector<Vector>& rows) {
  std::vector<std::string> fields;
  fields.reserve(rows.size());
  for (const Vector& row : rows)
    fields.push_back(fmt::format("'m_Row{}': {}", fields.size(), jsonVector(row)));
  return node(fmt::format("Matrix{}", rows.size()), {}, join(fields, ", ")).out();
}

std::string Bench::asset(const std::string& name, std::string text) {
  std::string guid = fmt::format("a{:031x}", files_.size());
  files_["Assets/" + name] = std::move(text);
  files_["Assets/" + name + ".meta"] = fmt::format("fileFormatVersion: 2\nguid: {}\n", guid);
  return guid;
}

/// A chain of custom functions picks the value, and a last one stores it. A store for each would keep
/// llvmpipe compiling for many minutes.
std::map<std::string, std::string> Bench::finish() {
  constexpr int kBatch = 32;
  std::string parameters;
  std::string choices;
  for (int index = 0; index < kBatch; ++index) {
    parameters += fmt::format("float4 v{}, ", index);
    choices += fmt::format("_Wanted == first + {0} ? v{0} : ", index);
  }
  const std::string guid = asset("Store.hlsl", fmt::format(R"(
    RWTexture2D<float4> _Results;
    float _Wanted;
    void Pick_float({}float first, float4 earlier, out float4 picked) {{ picked = {}earlier; }}
    void Store_float(float2 uv, float4 value, out float4 color) {{
      if (distance(uv, float2({}, {})) < 0.001) _Results[uint2(_Wanted, 0)] = value;
      color = 0;
    }})",
                                                           parameters, choices, stage::kUv.x, stage::kUv.y));
  const auto call = [&](const char* name, std::vector<GraphSlot> slots) {
    const auto output = static_cast<int>(slots.size());
    return graph
        .add("CustomFunctionNode", std::move(slots),
             fmt::format(
                 "'m_SGVersion': 1, 'm_SourceType': 0, 'm_FunctionName': '{}', 'm_FunctionSource': '{}'",
                 name, guid))
        .output(output, "Out", "Vector4");
  };
  Wire picked = constant(0.0);
  for (size_t first = 0; first < expectations.size(); first += kBatch) {
    std::vector<GraphSlot> slots;
    slots.reserve(kBatch + 2);
    for (int index = 0; index < kBatch; ++index)
      slots.push_back({index, fmt::format("V{}", index), "Vector4", "",
                       expectations[std::min(first + index, expectations.size() - 1)].wire});
    slots.insert(slots.end(), {{kBatch, "First", "Vector1", fmt::format("'m_Value': {}", first)},
                               {kBatch + 1, "Earlier", "Vector4", "", picked}});
    picked = call("Pick", std::move(slots));
  }
  graph.block("SurfaceDescription.BaseColor", "ColorRGB",
              call("Store", {{0, "UV", "Vector2", "", uv_}, {1, "Value", "Vector4", "", picked}}));
  asset("Bench.shadergraph", graph.text());
  return files_;
}

std::string field(const std::string& name, int value) { return fmt::format("'{}': {}", name, value); }

dvec3 toLinear(const dvec3& srgb) { return glm::convertSRGBToLinear(srgb); }

dvec3 toSrgb(const dvec3& linear) {
  return glm::mix(1.055 * glm::pow(linear, dvec3(1 / 2.4)) - 0.055, linear * 12.92,
                  glm::lessThan(linear, dvec3(0.0031308)));
}

}  // namespace shaderlabc::test
