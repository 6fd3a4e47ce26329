// What the generated code looks like. tests/nodes draws it.
#include <algorithm>

#include "graph/lowering.h"

namespace shaderlabc::test {

TEST_CASE_METHOD(Lowering, "variables are named after nodes and properties, and never by an id") {
  const Wire tint = graph.read(graph.input("Vector3ShaderProperty", "Tint"));
  const Wire texel = graph.add("SampleTexture2DNode", {{1, "Texture", "Texture2DInput"}}).output(0, "RGBA");
  setColor(graph, graph.add("AddNode", {wired(0, "A", tint), wired(1, "B", texel)}).output(2));
  const std::string text = lower();
  CHECK_THAT(text, ContainsSubstring("Shader \"Graphs/Test\""));
  CHECK_THAT(text, ContainsSubstring("float3 Add_1 = _Tint + SampleTexture2D_1_Texel.xyz;"));
  CHECK_THAT(text, ContainsSubstring("[NonModifiableTextureData] [NoScaleOffset] _SampleTexture2DTexture("));
  for (const GraphNode& node : graph.nodes) CHECK_THAT(text, !ContainsSubstring(node.id));
}

TEST_CASE_METHOD(Lowering,
                 "moving, reordering or adding an idle node changes nothing, and nor do line ends") {
  const Wire sine = graph.add("SineNode", {constant(0, "In", 1)}).output(1);
  const Wire other = graph.add("SineNode", {constant(0, "In", 2)}).output(1);
  setColor(graph, graph.add("AddNode", {wired(0, "A", sine), wired(1, "B", other)}).output(2));
  const std::string before = lower();
  graph.nodes.front().x = 500;
  graph.add("NoSuchNode");
  std::ranges::reverse(graph.nodes);
  CHECK(lower() == before);
  CHECK(lower("\xEF\xBB\xBF" + replaced(graph.text(), "\n", "\r\n")) == before);
  CHECK(lower(replaced(graph.text(), "\"x\": 2", "\"x\": 3")) != before);
}

TEST_CASE_METHOD(Lowering, "a pass has only the nodes and inputs that its blocks need") {
  graph.targetFields = "'m_AlphaClip': true";
  setColor(graph, graph.add("VertexColorNode").output(0));
  graph.block("SurfaceDescription.Alpha", "Vector1", graph.add("NoiseNode").output(2));
  CHECK_THAT(pass("Universal Forward"),
             ContainsSubstring("#define HAS_COLOR") && ContainsSubstring("IN.VertexColor"));
  CHECK_THAT(pass("ShadowCaster"), ContainsSubstring("Graph_SimpleNoise_Sine(IN.uv0.xy * 500.0)"));
  CHECK_THAT(pass("ShadowCaster"), !ContainsSubstring("COLOR") && !ContainsSubstring("VertexColor"));
  CHECK_THAT(lower(), !ContainsSubstring("NOTHING_FOLLOWS") && !ContainsSubstring("A comment"));
}

TEST_CASE_METHOD(Lowering, "what only one side of a keyword reads stands under its #if") {
  const GraphInput& keyword = graph.input("ShaderKeyword", "CUT");
  const Wire shared = graph.add("SineNode").output(1);
  const Wire both =
      graph
          .add("AddNode", {wired(0, "A", customFunction(graph, "clip(In); Out = 1;")), wired(1, "B", shared)})
          .output(2);
  setColor(graph, graph
                      .add("KeywordNode", {wired(1, "On", both), wired(2, "Off", shared)},
                           "'m_Keyword': {'m_Id': '" + keyword.id + "'}")
                      .output(0));
  std::string text = pass("Universal Forward");
  std::erase(text, ' ');
  CHECK_THAT(text, ContainsSubstring("#pragmashader_feature_local__CUT"));
  CHECK_THAT(text,
             ContainsSubstring(
                 "#ifdefined(_CUT)\nfloatWave_1_Out;\nWave_float(0.0,Wave_1_Out);\n#endif\nfloatSine_1"));
}

TEST_CASE_METHOD(Lowering, "a node inherits the highest precision of its inputs") {
  const Wire low = graph.add("SineNode", {}, "'m_Precision': 2").output(1);
  const Wire next = graph.add("CosineNode", {wired(0, "In", low)}).output(1);
  setColor(graph, graph.add("AddNode", {wired(0, "A", next), constant(1, "B", 1)}).output(2));
  CHECK_THAT(lower(), ContainsSubstring("half Cosine_1 =") && ContainsSubstring("float Add_1 ="));
}

TEST_CASE_METHOD(Lowering, "two calls of a sub-graph share one function") {
  const GraphFile sub = sineSubGraph();
  subGraphs["Wobble"] = sub.text();
  const Wire first =
      graph.call("Wobble", {sub.inputs[0]}, {{7, "Angle", "Vector1", "'m_Value': 3"}}).output(1);
  setColor(graph, graph.call("Wobble", {sub.inputs[0]}, {wired(7, "Angle", first, "Vector1")}).output(1));
  const std::string text = pass("Universal Forward");
  CHECK_THAT(text, ContainsSubstring("void SubGraph_Wobble(float In_Angle, out float Out_Out)"));
  CHECK_THAT(text, ContainsSubstring("SubGraph_Wobble(3.0, Wobble_1_Out);"));
  CHECK_THAT(text, ContainsSubstring("SubGraph_Wobble(Wobble_1_Out, Wobble_2_Out);"));
}

TEST_CASE_METHOD(Lowering, "a sub-graph may have the older format") {
  // There, each part is a string of JSON.
  const auto part = [](const std::string& type, const std::string& json) {
    const std::string quoted = replaced(replaced(json + "\\", "\\", "\\\\"), "\"", "\\\"");
    return fmt::format(
        R"({{"typeInfo": {{"fullName": "UnityEditor.ShaderGraph.{}"}}, "JSONnodeData": "{}"}})", type,
        quoted.substr(0, quoted.size() - 2));
  };
  const std::string slot =
      part("Vector1MaterialSlot", R"({"m_Id": 1, "m_DisplayName": "Out", "m_SlotType": 0})");
  subGraphs["Old"] = fmt::format(
      R"({{"m_SerializableNodes": [{}, {}], "m_SerializableEdges": [{}]}})",
      part("ConstantNode", R"({"m_GuidSerialized": "a", "m_constant": 2})"),
      part("SubGraphOutputNode", R"({"m_GuidSerialized": "b", "m_SerializableSlots": [)" + slot + "]}"),
      part("Edge", R"({"m_OutputSlot": {"m_SlotId": 0, "m_NodeGUIDSerialized": "a"},)"
                   R"( "m_InputSlot": {"m_SlotId": 1, "m_NodeGUIDSerialized": "b"}})"));
  setColor(graph, graph.call("Old", {}, {}).output(1));
  CHECK_THAT(lower(), ContainsSubstring("float Constant_1 = 1.618034;"));
}

TEST_CASE_METHOD(Lowering, "properties keep their attributes, and are declared where the graph says") {
  graph.input("Vector1ShaderProperty", "Gloss",
              "'m_FloatType': 1, 'm_RangeValues': {'x': 0, 'y': 2}, 'm_Value': 0.5");
  graph.input("ColorShaderProperty", "Glow",
              "'m_ColorMode': 1, 'm_Value': " + jsonVector({2, 1, 0, 1}, "rgba"));
  graph.input("Texture2DShaderProperty", "Bump", "'m_DefaultType': 3, 'useTilingAndOffset': true");
  graph.input("Vector2ShaderProperty", "Wind", "'m_GeneratePropertyBlock': false");
  graph.input("Vector1ShaderProperty", "QueueOffset");
  const std::string text = lower();
  CHECK_THAT(text, ContainsSubstring(R"(_Gloss("Gloss", Range(0, 2)) = 0.5)"));
  CHECK_THAT(text, ContainsSubstring(R"([HDR] _Glow("Glow", Color) = (2, 1, 0, 1))"));
  CHECK_THAT(text, ContainsSubstring(R"([Normal] _Bump("Bump", 2D) = "bump" {})"));
  CHECK_THAT(text, !ContainsSubstring("_Wind(") && !ContainsSubstring("[HideInInspector] _QueueOffset"));
  CHECK(text.find("float4 _Bump_ST;") < text.find("CBUFFER_END"));
  CHECK(text.find("CBUFFER_END") < text.find("float2 _Wind;"));
}

TEST_CASE_METHOD(Lowering, "labels stay text, and a name that would not is refused") {
  GraphInput& property =
      graph.input("Vector1ShaderProperty", R"(a\') = 1 }\n#error)", "'m_OverrideReferenceName': '_A'");
  setColor(graph, graph.read(property));
  CHECK_THAT(lower(), ContainsSubstring(R"(_A("a') = 1 } #error", Float) = 0)"));
  property.fields = "'m_OverrideReferenceName': '_A; int b'";
  CHECK_THAT(lower(), ContainsSubstring("bad-graph-name: '_A; int b' cannot be the reference name"));
  graph = {};
  setColor(graph, customFunction(graph, "ENDHLSL"));
  CHECK_THAT(lower(), ContainsSubstring("has ENDHLSL in its body"));
  graph = {};
  setColor(graph, customFunction(graph, "Out = 1;", "f() {} void g"));
  CHECK_THAT(lower(), ContainsSubstring("cannot be the name of a custom function"));
}

}  // namespace shaderlabc::test
