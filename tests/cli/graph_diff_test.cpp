// `diff` on Shader Graph files and on folders of them.
#include <algorithm>

#include "diff/pulse.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::test {
namespace {

/// Two projects, in each of which A and B use the sub-graph Level.
struct GraphRevisions : Scratch {
  GraphRevisions() {
    for (const std::string side : {"old", "new"}) {
      setLevel(side, "0.25");
      write(side + "/Assets/Level.shadersubgraph.meta", "guid: " + guid + "\n");
      Pulse user;
      user.lerp.slots[2].source = user.call(guid, {}, {}).output(1, "Out", "Vector1");
      for (const std::string name : {"A", "B"}) write(side + "/Assets/" + name + ".shadergraph", user.text());
    }
  }

  void setLevel(const std::string& side, const std::string& value) const {
    GraphFile level{.subTarget = ""};
    const Wire sine =
        level.add("SineNode", {{0, "In", "DynamicVector", "'m_Value': {'x': " + value + "}"}}).output(1);
    level.add("SubGraphOutputNode", {{1, "Level", "Vector1", "", sine}});
    write(side + "/Assets/Level.shadersubgraph", level.text());
  }

  Run diff(const std::string& arguments) const {
    return shell("shaderlabc diff --variants default " + arguments + kGraphPackageOptions);
  }

  const std::string guid = std::string(32, 'c');
};

}  // namespace

TEST_CASE("diff tells a graph's changes first, and then those of its code and picture") {
  const GraphRevisions project;
  Pulse graph;
  project.write("a.shadergraph", graph.text());
  graph.lerp.x = 50;
  std::ranges::reverse(graph.nodes);
  project.write("moved.shadergraph", graph.text());
  const Run moved = project.diff("a.shadergraph moved.shadergraph");
  // The shader takes its name from the file.
  CHECK(moved.output.find("graph\n") == std::string::npos);
  CHECK(moved.output.find("code") == std::string::npos);
  project.write("moved/a.shadergraph", graph.text());
  const Run same = project.diff("a.shadergraph moved/a.shadergraph");
  CHECK(same.output + same.errors == kNoText);
  CHECK(same.status == 0);

  Pulse edited;
  edited.color.slots[0].source =
      edited.add("SineNode", {{0, "In", "DynamicVector", "", edited.lerp.output(3)}}).output(1);
  project.write("edited/a.shadergraph", edited.text());
  const Run run = project.diff("a.shadergraph edited/a.shadergraph --report report");
  CHECK(run.status == 1);
  CHECK(run.errors == kNoText);
  const std::string told =
      "graph\n  + node Sine: input In from Lerp  (feeds BaseColor)\n  ~ block BaseColor: from Lerp -> from "
      "Sine\ncost\n";
  CHECK_THAT(run.output, ContainsSubstring(told));
  CHECK_THAT(run.output, ContainsSubstring("sin(Lerp"));
  CHECK_THAT(project.read("report/report.md"), ContainsSubstring(told));
  CHECK(project.read("report/pictures/1-before.png") != project.read("report/pictures/1-after.png"));
}

TEST_CASE("a change in a sub-graph is told once, under the first graph that uses it") {
  const GraphRevisions project;
  CHECK(project.diff("old new --kinds graph").status == 0);
  project.setLevel("new", "0.75");
  const std::string line =
      "sub-graph Level.shadersubgraph\n  ~ node Sine, input In: 0.25 -> 0.75  (feeds Level)\n";
  const Run run = project.diff("old new --kinds graph");
  CHECK_THAT(run.output, ContainsSubstring("=== Assets/A.shadergraph: changed\n" + line));
  CHECK_THAT(run.output, ContainsSubstring("=== Assets/B.shadergraph: changed\nsub-graph "
                                           "Level.shadersubgraph\n  as under Assets/A.shadergraph\n"));
  CHECK_THAT(run.output, ContainsSubstring("=== code, because of Assets/Level.shadersubgraph\n"));
  CHECK_THAT(project.diff("old new --kinds graph --format json").output,
             ContainsSubstring(R"("subGraph": "Level.shadersubgraph")"));

  // Without the packages nothing compiles, and the graph's changes are still told.
  CHECK_THAT(project.shell("shaderlabc diff old new --kinds graph").output,
             ContainsSubstring("A.shadergraph: broken\n" + line));
}

}  // namespace shaderlabc::test
