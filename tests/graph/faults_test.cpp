// Graphs that are broken, or too large.
#include "graph/limits.h"
#include "graph/lowering.h"

namespace shaderlabc::test {

TEST_CASE_METHOD(Lowering, "a damaged file names its damage") {
  setColor(graph, graph.add("SineNode").output(1));
  const std::string text = graph.text();
  CHECK(lower("") == "unreadable-graph: this graph is empty\n");
  CHECK_THAT(lower(text.substr(0, text.size() - 9)), ContainsSubstring("is cut short"));
  CHECK_THAT(lower(text.substr(0, text.find("\n\n"))), ContainsSubstring("cut short or badly merged"));
  CHECK_THAT(lower(replaced(text, "\"m_Edges\"", "<<<<<<< HEAD\n\"m_Edges\"")),
             ContainsSubstring("conflict markers"));
  CHECK_THAT(lower(replaced(text, "\"m_Edges\":", "")), ContainsSubstring("is not valid JSON here"));
  CHECK_THAT(lower("version https://git-lfs.github.com/spec/v1\n"), ContainsSubstring("Git LFS"));
  CHECK_THAT(lower(std::string("\xFF\xFE{\0}\0", 6)), ContainsSubstring("UTF-16"));
  CHECK_THAT(lower("{\"a\": " + std::string(99, '[') + std::string(99, ']') + "}"),
             ContainsSubstring("levels of JSON"));
}

TEST_CASE_METHOD(Lowering, "a graph with any one byte changed gives a shader or an error") {
  const Wire noise =
      graph.add("NoiseNode", {wired(1, "Scale", customFunction(graph, "Out = In;"))}).output(2);
  setColor(
      graph,
      graph.add("SwizzleNode", {wired(0, "In", noise)}, "'m_SGVersion': 1, '_maskInput': 'xx'").output(1));
  graph.subTarget = "UniversalFullscreenSubTarget";
  const std::string text = graph.text();
  for (size_t at = 0; at < text.size(); at += 3) {
    std::string damaged = text;
    damaged[at] = '7';
    CHECK_FALSE(lower(damaged).empty());
  }
}

TEST_CASE_METHOD(Lowering, "an unknown node is named with its class") {
  setColor(graph, graph.add("SparkleNode").output(0));
  CHECK(lower() ==
        "unknown-node: the node 'Sparkle' is not supported: its class, UnityEditor.ShaderGraph.SparkleNode, "
        "is not in the library\n");
  CHECK_THAT(lower(replaced(graph.text(), "ShaderGraph.Sparkle", "Rendering.HighDefinition.Exposure")),
             ContainsSubstring("it belongs to HDRP"));
}

TEST_CASE_METHOD(Lowering, "HDRP's scene colour is black, with a warning") {
  setColor(graph, graph.add("HDSceneColorNode").output(2, "Output"));
  CHECK_THAT(lower(), ContainsSubstring("foreign-node: the node 'HDSceneColor' belongs to HDRP") &&
                          ContainsSubstring("float3 HDSceneColor_1 = 0;"));
}

TEST_CASE_METHOD(Lowering, "an edge of the wrong type names the node and the port") {
  setColor(graph, graph.add("AddNode", {wired(1, "B", graph.add("Texture2DAssetNode").output(0))}).output(2));
  CHECK(lower() == "bad-edge: the port 'B' of the node 'Add' takes a number, and is given a 2D texture\n");
}

TEST_CASE_METHOD(Lowering, "a setting, a port or an input that a node cannot have is refused") {
  setColor(graph, graph.add("LogNode", {}, "'m_LogBase': 9").output(1));
  CHECK(lower() == "bad-node: the node 'Log' has the unknown value 9 for its setting m_LogBase\n");
  graph = {};
  setColor(graph, graph.add("LogNode").output(5, "Other"));
  CHECK_THAT(lower(), ContainsSubstring("which it does not have"));
  graph = {};
  graph.block("VertexDescription.Position", "Position", graph.add("IsFrontFaceNode").output(0));
  CHECK_THAT(lower(), ContainsSubstring(
                          "the node 'IsFrontFace' reads FaceSign, which the vertex stage does not have"));
}

TEST_CASE_METHOD(Lowering, "cycles of nodes and of sub-graphs are errors") {
  GraphNode& sine = graph.add("SineNode");
  const Wire result = sine.output(1);
  sine.slots.push_back(wired(0, "In", graph.add("CosineNode", {wired(0, "In", result)}).output(1)));
  setColor(graph, result);
  CHECK(lower() == "graph-cycle: the node 'Sine' depends on itself\n");
  graph = {};
  subGraphs = {{"a", sineSubGraph("b").text()}, {"b", sineSubGraph("a").text()}};
  setColor(graph, graph.call("a", {}, {}).output(1));
  CHECK_THAT(lower(), ContainsSubstring("graph-cycle: the sub-graph of"));
}

TEST_CASE_METHOD(Lowering, "a missing sub-graph or function file is named by its GUID") {
  setColor(graph, graph.call("abc123", {}, {}).output(1));
  CHECK_THAT(lower(), ContainsSubstring("missing-graph-asset: cannot find the sub-graph") &&
                          ContainsSubstring("'abc123'"));
  graph = {};
  setColor(graph, graph.add("CustomFunctionNode", {}, "'m_FunctionName': 'F', 'm_FunctionSource': 'known'")
                      .output(0, "Out", "Vector1"));
  CHECK_THAT(lower(), ContainsSubstring("#include_with_pragmas \"Assets/Known.hlsl\""));
  CHECK_THAT(lower(replaced(graph.text(), "known", "lost")), ContainsSubstring("cannot find the HLSL file"));
}

TEST_CASE_METHOD(Lowering, "sub-graphs nest up to the limit") {
  setColor(graph, graph.call("1", {}, {}).output(1));
  for (size_t level = 1; level <= graph::kSubGraphDepth + 1; ++level)
    subGraphs[std::to_string(level)] =
        sineSubGraph(level > graph::kSubGraphDepth ? "" : std::to_string(level + 1)).text();
  CHECK(lower() == "graph-limit: this graph has more than 32 levels of sub-graphs\n");
  subGraphs[std::to_string(graph::kSubGraphDepth)] = sineSubGraph().text();
  CHECK(lower().starts_with("Shader"));
}

TEST_CASE_METHOD(Lowering, "chains and files have limits") {
  Wire last = graph.add("SineNode").output(1);
  for (size_t count = 0; count < graph::kLongestChain; ++count)
    last = graph.add("SineNode", {wired(0, "In", last)}).output(1);
  setColor(graph, last);
  CHECK(lower() == "graph-limit: this graph has more than 1000 nodes in one chain\n");
  graph = {};
  for (size_t count = 0; count <= graph::kMostNodes; ++count) graph.add("SineNode");
  CHECK(lower() == "graph-limit: this graph has more than 10000 nodes\n");
}

}  // namespace shaderlabc::test
