// All that a graph's outputs reach, in the graph and its sub-graphs. A fault throws Fault.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>

#include "graph/graph.h"
#include "graph/lower.h"
#include "graph/names.h"
#include "graph/value.h"

namespace shaderlabc::graph {

/// A texture that a node holds itself. It becomes a property that the inspector hides.
struct NodeTexture {
  std::string name;
  Type type;
  const Object* holder;
};

class Contents {
 public:
  /// `roots` index the graph's nodes.
  Contents(const Graph& graph, std::span<const size_t> roots, Host& host);

  /// For a Sub Graph node that the roots reach.
  const Graph& subGraphOf(const Node& node) const { return *byNode_.at(&node); }

  /// The graph's own, then those of its sub-graphs, each name once.
  std::span<const Input* const> keywords() const { return keywords_; }
  std::span<const NodeTexture> textures() const { return textures_; }
  const std::set<std::string>& samplers() const { return samplers_; }

  /// Hidden properties that nodes need, with a value for each instance.
  std::span<const std::string_view> instanced() const { return instanced_; }

  /// For an asset node, or a slot without an edge.
  const std::string& textureName(const Object& holder) const { return textureNames_.at(&holder); }

 private:
  void visit(const Graph& graph, std::span<const size_t> roots);
  void visitNode(const Node& node);
  void addTexture(const Object& holder, Type type, std::string_view title);
  void addInstanced(std::string_view name);
  const Graph& load(const Node& node);

  Host& host_;
  Namer names_;
  std::map<const Object*, std::string> textureNames_;
  std::vector<std::string_view> instanced_;
  std::map<const SourceFile*, Graph> subGraphs_;
  std::map<const Node*, const Graph*> byNode_;
  /// The sub-graphs that are being visited, outermost first.
  std::vector<const SourceFile*> open_;
  std::vector<const Input*> keywords_;
  std::vector<NodeTexture> textures_;
  std::set<std::string> samplers_;
};

/// The nodes that feed `roots`, with the roots, each once and in an order that only the edges decide.
std::vector<size_t> nodesFeeding(const Graph& graph, std::span<const size_t> roots);

/// The index of the node whose inputs are a sub-graph's outputs.
size_t outputNodeOf(const Graph& subGraph);

/// Such as "SamplerState_Linear_Repeat", for a Sampler State node or property, or an unconnected slot.
std::string samplerName(const Object& object);

}  // namespace shaderlabc::graph
