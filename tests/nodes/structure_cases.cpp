// Widths, properties, keywords, custom functions and sub-graphs.
#include <fmt/format.h>

#include "nodes/stage.h"

namespace shaderlabc::test {
namespace {

void addWidths(Bench& bench) {
  bench.node("Add", {{"A", kMixed}, {"B", dvec2(1, 2)}}).gives(dvec2(kMixed) + dvec2(1, 2));
  bench.node("Add", {{"A", 2.0}, {"B", dvec3(kOther)}}).gives(dvec3(kOther) + 2.0);
  const Held stored{"DynamicVector", "'m_Value': " + jsonVector({5, 6, 7, 8})};
  bench.node("Add", {{"A", dvec3(kMixed)}, {"B", stored}}).gives(dvec3(kMixed) + dvec3(5, 6, 7));
  bench.node("Add", {{"A", stored}, {"B", stored}}).gives(10.0);
  bench
      .node("Multiply",
            {{"A", dvec2(1, 2)}, {"B", Held{"DynamicValue", "'m_Value': {'e00': 3, 'e01': 4, 'e10': 9}"}}})
      .gives(dvec2(3, 8));
  bench.node("RedirectNodeData", {{"In", dvec3(kMixed)}}).gives(dvec3(kMixed));
  bench.node("Add", {{"A", kMixed}, {"B", kOther}}, field("m_Precision", 2)).gives(kMixed + kOther);
}

void addBlackboard(Bench& bench) {
  GraphFile& graph = bench.graph;
  const auto property = [&](const std::string& label, const std::string& type,
                            const std::string& fields = "") {
    return bench.node("Property", {},
                      fmt::format("'m_Property': {{'m_Id': '{}'}}",
                                  graph.input(type + "ShaderProperty", label, fields).id));
  };
  const dvec4 value = stage::kMaterialValue;
  property("One", "Vector1").gives(value.x);
  property("Two", "Vector2").gives(dvec2(value));
  property("Three", "Vector3").gives(dvec3(value));
  property("Four", "Vector4").gives(value);
  property("Tint", "Color", "'m_SGVersion': 3").gives(value);
  property("Glow", "Color", "'m_SGVersion': 3, 'm_ColorMode': 1")
      .gives(bench.setup.isLinear ? value : dvec4(toSrgb(value), value.a));
  const Wire gradient = property("Ramp", "Gradient",
                                 "'m_Value': {'key0': {'r': 1, 'g': 0, 'b': 0, 'a': 0}, 'key1': {'r': 0, "
                                 "'g': 0.5, 'b': 1, 'a': 1}, 'ctime0': 0, "
                                 "'ctime1': 65535, 'atime0': 0, 'atime1': 32768, 'm_Mode': 0, "
                                 "'m_NumColorKeys': 2, 'm_NumAlphaKeys': 2}")
                            .out();
  bench
      .node("SampleGradient", {{"Gradient", gradient}, {"Time", 0.25}},
            field("m_SGVersion", bench.setup.isLinear ? 1 : 0))
      .gives(dvec4(0.75, 0.125, 0.25, 0.5));

  // The bench is drawn with _LIT and _SHAPE_ROUND.
  const auto keyword = [&](const std::string& label, const std::vector<Feed>& feeds,
                           const std::string& fields) {
    return bench.node(
        "Keyword", feeds,
        fmt::format("'m_Keyword': {{'m_Id': '{}'}}", graph.input("ShaderKeyword", label, fields).id));
  };
  for (const std::string label : {"LIT", "UNLIT"})
    keyword(label, {{"1 On", kMixed}, {"Off", kOther}}, "'m_KeywordDefinition': 1")
        .gives("0 Out", label == "LIT" ? kMixed : kOther);
  keyword("SHAPE", {{"3 Flat", 1.0}, {"1 Round", 2.0}, {"2 Sharp", 3.0}},
          "'m_KeywordType': 1, 'm_KeywordDefinition': 1, 'm_Entries': [{'id': 3, 'displayName': 'Flat', "
          "'referenceName': 'FLAT'}, "
          "{'id': 1, 'displayName': 'Round', 'referenceName': 'ROUND'}, {'id': 2, 'displayName': 'Sharp', "
          "'referenceName': 'SHARP'}]")
      .gives("0 Out", 2.0);
}

void addCalls(Bench& bench) {
  bench
      .node("CustomFunction", {{"A", dvec2(3, 4)}, {"B", 2.0}},
            "'m_SGVersion': 1, 'm_SourceType': 1, 'm_FunctionName': 'Both', 'm_FunctionBody': 'Sum = A + B; "
            "Size = length(A);'")
      .gives("Sum", dvec2(5, 6))
      .gives("Size", 5.0);

  // It gives Level or, if that has no edge, u; and Level times the choice.
  GraphFile inner{.subTarget = ""};
  const GraphInput& level = inner.input("Vector1ShaderProperty", "Level", "'m_UseCustomSlotLabel': true");
  const GraphInput& choice = inner.input(
      "ShaderDropdown", "Factor",
      "'m_Value': 0, 'm_Entries': [{'id': 2, 'displayName': 'Ten'}, {'id': 1, 'displayName': 'Hundred'}]");
  const Wire given = inner.read(level);
  const Wire either = inner
                          .add("BranchOnInputConnectionNode",
                               {{0, "Input", "PropertyConnectionState", "", given},
                                {1, "Connected", "DynamicVector", "", given},
                                {2, "NotConnected", "DynamicVector", "", inner.add("UVNode").output(0)}})
                          .output(3);
  const Wire factor = inner
                          .add("DropdownNode",
                               {{2, "Ten", "DynamicVector", "'m_Value': {'x': 10}"},
                                {1, "Hundred", "DynamicVector", "'m_Value': {'x': 100}"}},
                               fmt::format("'m_Dropdown': {{'m_Id': '{}'}}", choice.id))
                          .output(0);
  const Wire product =
      inner.add("MultiplyNode", {{0, "A", "DynamicValue", "", given}, {1, "B", "DynamicValue", "", factor}})
          .output(2);
  inner.add("SubGraphOutputNode",
            {{1, "Either", "Vector1", "", either}, {2, "Product", "Vector1", "", product}});
  const std::string guid = bench.asset("Inner.shadersubgraph", inner.text());

  Subject(bench, bench.graph.call(guid, {level}, {{77, "Level", "Vector1", "", bench.constant(0.5)}}), 1)
      .gives("Either", 0.5)
      .gives("Product", 5.0);
  Subject(bench,
          bench.graph.call(guid, {level}, {{77, "Level", "Vector1", "'m_Value': 3"}},
                           "'m_Dropdowns': ['_Factor'], 'm_DropdownSelectedEntries': ['Hundred']"),
          1)
      .gives("Either", stage::kUv.x)
      .gives("Product", 300.0);
}

}  // namespace

void addStructureCases(Bench& bench) {
  for (const auto add : {addWidths, addBlackboard, addCalls}) add(bench);
}

}  // namespace shaderlabc::test
