// What `render` does for graphs alone.
#include "render/scene/image.h"
#include "support/catch.h"
#include "support/graphs.h"
#include "support/scratch.h"

namespace shaderlabc::test {
namespace {

struct GraphEasel : Scratch {
  /// What it said. The sphere stands before black.
  std::string draw(const GraphFile& graph, const std::string& options = "") const {
    write("in/a.shadergraph", graph.text());
    write("black.json",
          R"({"version": 1, "floor": false, "backdrop": false, "camera": {"background": "#000000"}})");
    const Run run =
        shell("GALLIVM_PERF=nopt shaderlabc render -o a.png --size 32x32 " + options + kGraphPackageOptions);
    CAPTURE(options, run.errors);
    REQUIRE(run.status == 0);
    return run.errors;
  }

  float red() const { return render::readImage(path("a.png")).at(16, 16)[0]; }
};

/// Its colour and alpha are those of the property Tint.
GraphFile tinted(const std::vector<double>& color, const std::string& settings) {
  GraphFile graph;
  graph.targetFields += ", " + settings;
  const Wire tint =
      graph.read(graph.input("ColorShaderProperty", "Tint", "'m_Value': " + jsonVector(color, "rgba")));
  graph.block("SurfaceDescription.BaseColor", "ColorRGB", tint);
  graph.block("SurfaceDescription.Alpha", "Vector1",
              graph.add("SplitNode", {{0, "In", "DynamicVector", "", tint}}).output(4, "A"));
  return graph;
}

}  // namespace

TEST_CASE_METHOD(GraphEasel, "with material override, the surface options decide blending and clipping") {
  const GraphFile graph = tinted({1, 0, 0, 0.25}, "'m_AllowMaterialOverride': true, 'm_SurfaceType': 1");
  const auto [options, expected] = GENERATE(table<std::string, double>({{"", 0.25},
                                                                        {"--set _Surface=0", 1},
                                                                        {"--set _Blend=3", 0},
                                                                        {"--set _AlphaClip=1", 0},
                                                                        {"--set _SrcBlend=1", 1}}));
  draw(graph, "in/a.shadergraph --scene black.json " + options);
  CHECK(red() == Approx(expected).margin(0.01));
}

TEST_CASE_METHOD(GraphEasel, "a preview knows what a graph is for") {
  GraphFile graph;
  GraphNode& color = graph.block("SurfaceDescription.BaseColor", "ColorRGB", graph.add("UVNode").output(0));
  CHECK_THAT(draw(graph, "in --kinds graph --preview"), ContainsSubstring("a flat picture"));
  graph.subTarget = "UniversalSpriteUnlitSubTarget";
  color.slots[0].source.reset();
  CHECK_THAT(draw(graph, "in/a.shadergraph --preview"), ContainsSubstring("a sprite"));
}

TEST_CASE_METHOD(GraphEasel, "a preview gives a colour the alpha that it lacks") {
  CHECK_THAT(draw(tinted({1, 0.5, 0, 0}, "'m_SurfaceType': 1"), "in/a.shadergraph --preview"),
             ContainsSubstring("_Tint=1,0.5,0,1"));
  CHECK(red() == 1);
}

}  // namespace shaderlabc::test
