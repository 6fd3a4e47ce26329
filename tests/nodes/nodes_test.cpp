// Draws every node of the library, and holds its outputs to what C++ works out.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/split.h"
#include "base/text.h"
#include "graph/graph.h"
#include "graph/node_types.h"
#include "nodes/stage.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::test {
namespace {

void addAllCases(Bench& bench) {
  for (const auto add :
       {addMathCases, addColorCases, addPatternCases, addTextureCases, addSceneCases, addStructureCases})
    add(bench);
}

/// A project that holds a bench, with the stand-in packages unless others are given.
class BenchProject : public Scratch {
 public:
  explicit BenchProject(Bench& bench, const std::string& packages = "") : bench_(bench) {
    for (const auto& [name, text] : bench.finish()) write(name, text);
    options_ = {.targets = {Target::Spirv},
                .project = path(),
                .linearColorSpace = bench.setup.isLinear,
                .validate = true,
                .threads = 1};
    if (bench.setup.isUnusual)
      options_.defines = {"UNITY_DOTS_INSTANCING_ENABLED", "UNITY_ANY_INSTANCING_ENABLED",
                          "USING_STEREO_MATRICES"};
    if (!packages.empty()) {
      for (const std::string name : {"render-pipelines.core", "render-pipelines.universal",
                                     "render-pipelines.universal-config", "shadergraph"}) {
        const std::string folder = os::joinPath(packages, "com.unity." + name);
        if (os::isFolder(folder)) options_.packages["com.unity." + name] = folder;
      }
      options_.unityVersion = bench.setup.package >= 17 ? "6000.0.31" : "2022.3.0";
      return;
    }
    shell("cp -r $SOURCE/testdata/graph-packages .");
    write("graph-packages/universal/package.json",
          fmt::format(R"({{"version": "{}.0.0"}})", bench.setup.package));
    for (const std::string name : {"core", "universal"})
      options_.packages["com.unity.render-pipelines." + name] = path("graph-packages/" + name);
  }

  /// A line for each output that is not as expected.
  std::string mismatches(const std::string& file = "Assets/Bench.shadergraph") const {
    const Result result =
        Compiler(options_).compileFile(path(file), {{{.keywords = {"FOG_LINEAR", "_LIT", "_SHAPE_ROUND"}}}});
    if (!result.succeeded) return formatDiagnostics(result.diagnostics);
    const std::vector<dvec4> drawn = stage::draw(result, bench_);
    std::string text;
    for (size_t index = 0; index < drawn.size(); ++index) {
      const auto& [label, wire, value, tolerance] = bench_.expectations[index];
      if (glm::all(
              glm::lessThanEqual(glm::abs(drawn[index] - value), tolerance * glm::max(glm::abs(value), 1.0))))
        continue;
      text += fmt::format("{}: drew ({:.6g}), not ({:.6g})\n", label, fmt::join(Vector(drawn[index]), ", "),
                          fmt::join(Vector(value), ", "));
    }
    return text;
  }

 private:
  Bench& bench_;
  Options options_;
};

/// The numbers that the settings of a type's nodes have in a graph. A missing setting has its default.
std::set<int> valuesOf(const graph::Graph& graph, const graph::Section& type, std::string_view key) {
  std::set<int> values;
  for (const graph::Node& node : graph.nodes) {
    if (node.type == type.name) values.insert(graph::Facts{{&node.fields, &type.defaults}}.integer(key));
  }
  return values;
}

/// What the table knows of a node and the graph leaves out: outputs, and values of settings.
std::vector<std::string> untriedOf(const graph::Graph& graph, const graph::Section& type) {
  std::vector<std::string> untried;
  const auto needValue = [&](std::string_view key, int value) {
    if (key.starts_with("m_") && !valuesOf(graph, type, key).contains(value))
      untried.push_back(fmt::format("{}={}", key, value));
  };
  for (const graph::Line& line : type.lines) {
    if (line.verb() == "refuse") continue;
    for (const graph::Condition& condition : line.conditions) {
      for (const int value : condition.values) needValue(condition.key, value);
    }
    for (const std::string_view piece : split(line.text, "{")) {
      const std::string_view choice = piece.substr(0, piece.find('}'));
      const auto count = static_cast<int>(std::ranges::count(choice, '|'));
      for (int value = 0; value < count; ++value) needValue(choice.substr(0, choice.find('|')), value);
    }
  }
  for (const graph::PortType& port : graph::portsOf(type, {{&type.defaults}})) {
    const auto leavesPort = [&](const graph::Edge& edge) {
      const graph::Node& node = graph.nodes[edge.from.node];
      return node.type == type.name && graph::slotFor(node, port) == node.slot(edge.from.slot);
    };
    if (port.isOutput && std::ranges::none_of(graph.edges, leavesPort)) untried.emplace_back(port.name);
  }
  return untried;
}

std::string gapsOf(Bench& bench) {
  SourceManager sources;
  std::vector<graph::Graph> graphs;
  std::set<std::string> connected;
  for (const auto& [name, text] : bench.finish()) {
    if (!name.ends_with("graph")) continue;
    const graph::Graph& graph = graphs.emplace_back(graph::readOrThrow(sources.add(name, text)));
    for (const graph::Edge& edge : graph.edges) connected.insert(graph.nodes[edge.from.node].type);
  }
  std::string gaps;
  for (const std::string_view type : graph::structuralNodeTypes()) {
    if (!connected.contains(std::string(type))) gaps += fmt::format("{} has no case\n", type);
  }
  for (const graph::Section* type : graph::sectionsOf("node")) {
    const graph::Line& first = type->lines.front();
    if (first.verb() == "refuse" && first.conditions.empty()) continue;
    for (const std::string& what : untriedOf(graphs.front(), *type))
      gaps += fmt::format("{} has no case for {}\n", type->name, what);
  }
  return gaps;
}

}  // namespace

TEST_CASE("every node gives the values that C++ works out") {
  Bench bench(GENERATE(Setup{17, true}, Setup{14, false, true}));
  CAPTURE(bench.setup.package);
  addAllCases(bench);
  CHECK(BenchProject(bench).mismatches() == kNoText);
}

TEST_CASE("and so it does with the packages in the folder SHADERLABC_GRAPH_PACKAGES, if that is set") {
  const char* folder = std::getenv("SHADERLABC_GRAPH_PACKAGES");
  if (folder == nullptr) return;
  const std::string manifest =
      os::readFile(os::joinPath(folder, "com.unity.render-pipelines.universal/package.json"));
  const std::vector<std::string_view> words = split(manifest, " \t\r\n\":,.");
  Bench bench(
      {std::stoi(std::string(*std::next(std::ranges::find(words, "version")))), GENERATE(true, false)});
  CAPTURE(bench.setup.package, bench.setup.isLinear);
  addAllCases(bench);
  CHECK(BenchProject(bench, folder).mismatches() == kNoText);
}

TEST_CASE("every node of the library has a case, for each of its outputs and modes") {
  Bench bench({});
  addAllCases(bench);
  CHECK(gapsOf(bench) == kNoText);

  Bench partial({});
  partial.node("Log", {{"In", 1.0}}, field("m_LogBase", 1)).gives(0.0);
  const std::string gaps = gapsOf(partial);
  CHECK_THAT(gaps, ContainsSubstring("AddNode has no case for Out\n"));
  CHECK_THAT(gaps, ContainsSubstring("LogNode has no case for m_LogBase=2\n"));
  CHECK_THAT(gaps, ContainsSubstring("SwizzleNode has no case\n"));
}

TEST_CASE("a wrong constant in a node is caught, and the node is named") {
  Bench bench({});
  addColorCases(bench);
  const BenchProject project(bench);
  const Run expanded =
      project.shell(fmt::format("shaderlabc expand Assets/Bench.shadergraph {} >Assets/Right.shader && "
                                "sed s/0.7151522/0.7153522/ Assets/Right.shader >Assets/Wrong.shader",
                                kGraphPackageOptions));
  REQUIRE(expanded.errors == kNoText);
  const std::string mismatches = project.mismatches("Assets/Wrong.shader");
  CHECK(mismatches.starts_with("SaturationNode.Out"));
  CHECK(std::ranges::count(mismatches, '\n') == 1);
}

}  // namespace shaderlabc::test
