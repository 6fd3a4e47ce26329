// A .shadergraph or .shadersubgraph file as it was saved, without what only the editor shows: positions,
// groups, notes and previews.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/source.h"
#include "graph/fields.h"

namespace shaderlabc::graph {

/// One JSON object of the file.
struct Object {
  /// Its class with the namespace, such as "UnityEditor.ShaderGraph.AddNode".
  std::string fullType;
  /// "AddNode" for a class of Unity's, and otherwise `fullType`.
  std::string type;
  /// It stays the same through edits.
  std::string id;
  /// Each object has its own.
  int version = 0;
  Location location;
  /// Its settings and values, without the four above.
  Fields fields;
};

/// The value of an unconnected input is the field m_Value, or follows from the slot's class.
struct Slot : Object {
  /// Unique within its node.
  int number = 0;
  /// As code calls it.
  std::string name;
  /// As the editor shows it.
  std::string label;
  bool isOutput = false;
};

struct Port {
  /// An index into Graph::nodes.
  size_t node = 0;
  /// A Slot::number.
  int slot = 0;

  friend auto operator<=>(const Port&, const Port&) = default;
};

struct Edge {
  Port from;
  Port to;
};

/// A graph's outputs are the nodes of the type "BlockNode".
struct Node : Object {
  /// As the editor shows it. For a Property node it is just "Property": see Graph::inputOf.
  std::string title;
  std::vector<Slot> slots;
  /// The output behind each connected input, by the input's number.
  std::map<int, Port> sources;

  /// Null if there is none.
  const Slot* slot(int number) const;
};

/// A property, a keyword or a dropdown.
struct Input : Object {
  std::string label;
  /// Its name in code and in materials.
  std::string reference;
};

struct Target : Object {
  /// Its type is empty if the target has none.
  Object subTarget;
  /// Further settings, such as those of Fullscreen.
  std::vector<Object> data;
};

struct Graph {
  const SourceFile* file = nullptr;
  /// Of Shader Graph 9 or earlier. Only a sub-graph may be.
  bool isOldFormat = false;
  /// The object GraphData, with m_Path and the precision.
  Object data;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Input> properties;
  std::vector<Input> keywords;
  std::vector<Input> dropdowns;
  /// The ids of those three, in the order of the blackboard. Empty if the file does not say.
  std::vector<std::string> blackboard;
  std::vector<Target> targets;

  /// What a Property, Keyword or Dropdown node stands for. Null for other nodes, and if it is missing.
  const Input* inputOf(const Node& node) const;
};

/// Nothing after an error. A path that ends in .shadersubgraph may have the older format too.
std::optional<Graph> read(const SourceFile& file, Diagnostics& diagnostics);
/// As `read`, but it throws a Fault.
Graph readOrThrow(const SourceFile& file);

/// For messages, such as "the node 'Add'".
std::string describe(const Node& node);

}  // namespace shaderlabc::graph
