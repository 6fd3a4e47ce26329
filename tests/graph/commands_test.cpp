// Graphs on the command line, with the stand-in packages.
#include "graph/lowering.h"
#include "support/scratch.h"

namespace shaderlabc::test {
namespace {

/// Its graph calls a sub-graph in a package, and a function in a file.
struct GraphProject : Scratch {
  GraphProject() {
    const GraphFile sub = sineSubGraph();
    write("Packages/tools/package.json", R"({"name": "com.acme.tools"})");
    write("Packages/tools/Wobble.shadersubgraph", sub.text());
    write("Packages/tools/Wobble.shadersubgraph.meta", "fileFormatVersion: 2\r\nguid: 0a1\r\n");
    write("Assets/Code/Level.hlsl", "void Level_float(out float level) { level = 0.25; }\n");
    write("Assets/Code/Level.hlsl.meta", "guid: 0b2\n");
    const Wire level =
        graph.add("CustomFunctionNode", {}, "'m_FunctionName': 'Level', 'm_FunctionSource': '0b2'")
            .output(0, "Out", "Vector1");
    setColor(graph, graph.call("0a1", {sub.inputs[0]}, {wired(7, "Angle", level, "Vector1")}).output(1));
    write("Assets/Water.shadergraph", graph.text());
  }

  /// Standard output, and then standard error.
  std::string expect(int status, const std::string& words, const std::string& after = "") const {
    const Run run = shell("shaderlabc " + words + kGraphPackageOptions + after);
    INFO(words << "\n" << run.output << run.errors);
    CHECK(run.status == status);
    return run.output + run.errors;
  }

  GraphFile graph;
  const std::string compile = "compile Assets --kinds graph -o out --target glsl --variants default";
  const std::string program = "out/Water.shadergraph/glsl/0-0/default.frag.glsl";
};

}  // namespace

TEST_CASE_METHOD(GraphProject, "a graph compiles to what its expansion does") {
  expect(0, compile + " --validate");
  CHECK_THAT(read(program), ContainsSubstring("SubGraph_Wobble") && ContainsSubstring("0.25"));
  expect(0, "expand Assets/Water.shadergraph", " >Assets/Plain.shader");
  CHECK_THAT(read("Assets/Plain.shader"), ContainsSubstring("\"Assets/Code/Level.hlsl\""));
  expect(0, "compile Assets/Plain.shader -o plain --target glsl --variants default");
  CHECK(tree("plain/Plain") == tree("out/Water.shadergraph"));
}

TEST_CASE_METHOD(GraphProject, "the other commands take a graph too") {
  CHECK_THAT(expect(0, "variants Assets --kinds graph"), ContainsSubstring("_SAMPLE_GI"));
  CHECK_THAT(expect(0, "stats Assets/Water.shadergraph --variants default"),
             ContainsSubstring("Universal Forward"));
  CHECK_THAT(expect(0, "preprocess Assets/Water.shadergraph --pass 0-0"), ContainsSubstring("Level_float"));
  CHECK_THAT(expect(2, "check Assets"), ContainsSubstring("1 .shadergraph file (not in --kinds)"));
  CHECK_THAT(expect(2, "check Packages/tools/Wobble.shadersubgraph"), ContainsSubstring("is a sub-graph"));
}

TEST_CASE_METHOD(GraphProject, "the depfile and the cache know sub-graphs, function files and their GUIDs") {
  const std::string cached = compile + " --cache cache --depfile deps";
  expect(0, cached);
  for (const char* file :
       {"Wobble.shadersubgraph ", "Wobble.shadersubgraph.meta", "Level.hlsl ", "ShaderPass.template"})
    CHECK_THAT(replaced(read("deps"), "\n", " "), ContainsSubstring(file));
  CHECK_THAT(expect(0, cached), ContainsSubstring("cache"));
  write("Packages/tools/Wobble.shadersubgraph", replaced(sineSubGraph().text(), "Sine", "Cosine"));
  expect(0, cached);
  CHECK_THAT(read(program), ContainsSubstring("cos("));
  write("Assets/Code/Level.hlsl.meta", "guid: 0c3\n");
  CHECK_THAT(expect(1, cached), ContainsSubstring("[missing-graph-asset]"));
  write("Assets/Other.hlsl", "void Level_float(out float level) { level = 0.75; }\n");
  write("Assets/Other.hlsl.meta", "guid: 0b2\n");
  expect(0, cached);
  CHECK_THAT(read(program), ContainsSubstring("0.75"));
}

TEST_CASE_METHOD(GraphProject, "a remark on a whole pass points at the graph's target") {
  const std::string remarks = expect(0, "check Assets/Water.shadergraph --variants default --target glsl");
  CHECK(remarks.starts_with("Assets/Water.shadergraph:"));
  CHECK_THAT(remarks, ContainsSubstring("[skipped-pass]") && ContainsSubstring("UniversalTarget"));
}

TEST_CASE_METHOD(GraphProject, "--watch follows a sub-graph") {
  write("cosine", replaced(sineSubGraph().text(), "Sine", "Cosine"));
  expect(0, compile + " --watch",
         R"( 2>log &
    await() { for i in $(seq 600); do grep -qs "$1" "$2" && return; sleep 0.1; done; cat log >&2; return 1; }
    await '1 shader' log && mv cosine Packages/tools/Wobble.shadersubgraph && await Cosine_1 )" +
             program + R"(
    status=$?; kill $!; exit $status)");
}

TEST_CASE_METHOD(GraphProject, "an error in generated code names the line of the custom function, once") {
  graph = {};
  graph.block("SurfaceDescription.Alpha", "Vector1", customFunction(graph, "Out = 1;\\r\\nOut *= speed;"));
  graph.targetFields = "'m_AlphaClip': true";
  write("Assets/Water.shadergraph", graph.text());
  const std::string errors = expect(1, "check Assets/Water.shadergraph --variants default");
  CHECK(errors.starts_with("Assets/Water.shadergraph:"));
  CHECK_THAT(errors, ContainsSubstring("error: in line 2 of the custom function 'Wave': ") &&
                         ContainsSubstring("Out *= speed;"));
  CHECK(errors.find("error:") == errors.rfind("error:"));
}

TEST_CASE_METHOD(GraphProject, "an error in a function's file is shown there, and a wrong call at its node") {
  write("Assets/Code/Level.hlsl", "void Level_float(out float level) {\n level = speed; }\n");
  CHECK(expect(1, "check Assets/Water.shadergraph --variants default")
            .starts_with("Assets/Code/Level.hlsl:2:"));
  write("Assets/Code/Level.hlsl", "void Level_half(out half level) { level = 1; }\n");
  CHECK_THAT(expect(1, "check Assets/Water.shadergraph --variants default"),
             ContainsSubstring("error: in the node 'CustomFunction': ") && ContainsSubstring("Level_float"));
}

}  // namespace shaderlabc::test
