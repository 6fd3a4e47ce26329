// Lowers graphs in memory, with a template that only lists what it is given.
#pragma once

#include <map>

#include "graph/lower.h"
#include "support/catch.h"
#include "support/graphs.h"

namespace shaderlabc::test {

class Lowering : graph::Host {
 public:
  /// The shader, or else each diagnostic as a line "NAME: MESSAGE". Warnings come before the shader.
  std::string lower(const std::string& text);
  std::string lower() { return lower(graph.text()); }

  /// The text of the pass with that name. Empty if there is none.
  std::string pass(const std::string& name);
  /// The names of the passes, separated by commas.
  std::string passNames();

  GraphFile graph;
  /// The texts of sub-graphs, by GUID.
  std::map<std::string, std::string, std::less<>> subGraphs;
  /// Of every package. Empty if they are missing.
  std::string version = "17.0.3";
  std::string_view projectPipeline;

 private:
  const SourceFile* subGraph(std::string_view guid) override;
  std::string includeName(std::string_view guid) override {
    return guid == "known" ? "Assets/Known.hlsl" : "";
  }
  const SourceFile* packageFile(std::string_view name) override;
  std::optional<std::string> packageVersion(std::string_view name) override;
  std::vector<std::string> adviceOn(std::string_view /*package*/) override { return {}; }
  std::string_view pipeline() override { return projectPipeline; }

  SourceManager sources_;
  std::map<std::string, const SourceFile*, std::less<>> read_;
};

/// An input with a value of its own.
GraphSlot constant(int number, const std::string& name, double value);
GraphSlot wired(int number, const std::string& name, const Wire& source,
                const std::string& type = "DynamicVector");

/// A function of `In` with the result `Out`, both scalars.
Wire customFunction(GraphFile& graph, const std::string& body, const std::string& name = "Wave");

/// A sub-graph that gives the sine of its input, or what the sub-graph `inner` makes of that.
GraphFile sineSubGraph(const std::string& inner = "");

void setColor(GraphFile& graph, const Wire& source);

std::string replaced(std::string text, std::string_view old, std::string_view fresh);

}  // namespace shaderlabc::test
