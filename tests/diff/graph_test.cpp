// What `diff` says of a Shader Graph.
#include <algorithm>

#include "diff/format.h"
#include "diff/graph_changes.h"
#include "diff/pulse.h"
#include "support/catch.h"

namespace shaderlabc::test {
namespace {

std::string changesBetween(const GraphFile& before, const GraphFile& after) {
  SourceManager sources;
  const diff::ShaderDiff found{
      .changes = diff::compareGraphs(graph::readOrThrow(sources.add("a.shadergraph", before.text())),
                                     graph::readOrThrow(sources.add("b.shadergraph", after.text())))};
  const std::string text = diff::formatText({&found, 1});
  return found.changes.empty() ? "" : text.substr(text.find("graph\n") + 6);
}

}  // namespace

TEST_CASE("a graph's layout is no change") {
  const Pulse before;
  Pulse after;
  after.lerp.x = 300;
  after.lerp.slots[0].source =
      after.add("RedirectNodeData", {{0, "", "DynamicVector", "", after.multiply.output(2)}}).output(1);
  after.multiply.slots[0].source = after.read(after.tint);
  // Under an edge, in a block that was made anew, and in a field that a later Unity adds.
  after.lerp.slots[2].fields = "'m_Value': " + jsonVector({9, 9, 9, 9});
  after.color.id = "another";
  after.targetFields += ", 'm_DisableTint': false";
  std::ranges::reverse(after.nodes);
  CHECK(changesBetween(before, after) == kNoText);
}

TEST_CASE("values and edges are told by their node and port") {
  const Pulse before;
  Pulse after;
  after.lerp.slots[1].fields = "'m_Value': " + jsonVector({0, 0.5, 0, 0});
  after.lerp.slots[2].source = after.time.output(0);
  after.multiply.slots[0].source.reset();
  after.multiply.slots[0].fields = "'m_Value': {'e00': 0.10000000149011612, 'e01': 7}";
  CHECK(changesBetween(before, after) ==
        "  ~ node Lerp, input B: (0, 1, 0, 0) -> 0  (feeds BaseColor)\n"
        "  ~ node Lerp, input T: from Time.Sine Time -> from Time.Time  (feeds BaseColor)\n"
        "  ~ node Multiply, input A: from property Tint -> 0.1  (feeds BaseColor)\n");
}

TEST_CASE("nodes that come and go are listed, and namesakes are told apart") {
  const Pulse before;
  Pulse after;
  after.lerp.slots[0].source =
      after
          .add("MultiplyNode", {{0, "A", "DynamicValue", "", after.multiply.output(2)},
                                {1, "B", "DynamicValue", "", after.read(after.speed)}})
          .output(2);
  after.add("BlendNode", {}, "'m_BlendMode': 17");
  CHECK(changesBetween(before, after) ==
        "  + node Blend: blend mode Screen  (feeds no output)\n"
        "  ~ node Lerp, input A: from Multiply #1715 -> from Multiply #8ff3  (feeds BaseColor)\n"
        "  + node Multiply #8ff3: input A from Multiply #1715; input B from property Speed  (feeds "
        "BaseColor)\n");
  CHECK_THAT(changesBetween(after, before), ContainsSubstring("  - node Blend\n"));
}

TEST_CASE("the blackboard and the target are told in the editor's words") {
  const Pulse before;
  Pulse after;
  after.tint.label = "Glow";
  after.speed.fields = "'m_Value': 2.5, 'm_FloatType': 1";
  after.input(
      "ShaderKeyword", "MODE",
      "'m_KeywordType': 1, 'm_Entries': [{'id': 1, 'displayName': 'A'}, {'id': 2, 'displayName': 'B'}]");
  std::swap(after.inputs[0], after.inputs[1]);
  after.subTarget = "UniversalLitSubTarget";
  after.targetFields = "'m_RenderFace': 0, 'm_ZTestMode': 4, 'm_CastShadows': true";
  CHECK(changesBetween(before, after) ==
        "  ~ target Universal, cast shadows: off -> on\n"
        "  ~ target Universal, material: Universal Unlit -> Universal Lit\n"
        "  ~ target Universal, render face: Front -> Both\n"
        "  ~ order of the blackboard: Glow, Speed -> Speed, Glow\n"
        "  + keyword MODE: entries A, B; keyword type Enum; reference _MODE\n"
        "  ~ property Glow, name: Tint -> Glow\n"
        "  ~ property Glow, reference: _Tint -> _Glow\n"
        "  ~ property Speed, float type: Default -> Slider\n"
        "  ~ property Speed, value: 1 -> 2.5\n");
}

TEST_CASE("a custom function's body shows as lines, and labels stay text") {
  GraphFile before;
  before.add("CustomFunctionNode", {{0, "A", "Vector1"}}, R"('m_FunctionBody': 'float b = A;\r\nOut = b;')")
      .title = "Wave\\u001b";
  GraphFile after = before;
  after.nodes[0].fields = R"('m_FunctionBody': 'float b = A;\r\nOut = -b;')";
  const std::string text = changesBetween(before, after);
  CHECK_THAT(text, ContainsSubstring("function body  (feeds no output)\n      @@ -1,2 +1,2 @@\n       float "
                                     "b = A;\n      -Out = b;\n      +Out = -b;\n"));
  CHECK(text.find('\x1b') == std::string::npos);
}

TEST_CASE("a graph with a cycle can still be compared") {
  const Pulse before;
  Pulse after;
  GraphNode& loop = after.add("RedirectNodeData", {{0, "In"}});
  loop.slots[0].source = after.lerp.slots[1].source = loop.output(1);
  after.multiply.slots[0].source = after.lerp.output(3);
  CHECK_THAT(changesBetween(before, after),
             ContainsSubstring("node Multiply, input A: from property Tint -> from Lerp"));
}

}  // namespace shaderlabc::test
