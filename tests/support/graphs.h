// Writes Shader Graph files, with only the fields that a test gives.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace shaderlabc::test {

/// The stand-ins in testdata/graph-packages, as options of a command that Scratch::shell runs.
inline constexpr const char* kGraphPackageOptions =
    " --package com.unity.render-pipelines.core=$SOURCE/testdata/graph-packages/core"
    " --package com.unity.render-pipelines.universal=$SOURCE/testdata/graph-packages/universal";

/// The output of a node.
struct Wire {
  std::string node;
  int slot = 0;
};

// Each `fields` is members of a JSON object, without the braces. Single quotes stand for double ones.

struct GraphSlot {
  int number = 0;
  std::string name;
  /// The class without "MaterialSlot".
  std::string type = "DynamicVector";
  std::string fields;
  std::optional<Wire> source;
  bool isOutput = false;
};

struct GraphNode {
  std::string id;
  /// The class without its namespace, such as "AddNode".
  std::string type;
  std::string title;
  std::string fields;
  std::vector<GraphSlot> slots;
  int x = 0;

  /// Adds the slot unless it is there.
  Wire output(int number, std::string name = "Out", std::string slotType = "DynamicVector");
};

/// A property, a keyword or a dropdown. Its GUID is its id.
struct GraphInput {
  std::string id;
  /// Such as "Vector1ShaderProperty", "ShaderKeyword" or "ShaderDropdown".
  std::string type;
  std::string label;
  std::string fields;
};

struct GraphFile {
  /// Its title is its class without "Node".
  GraphNode& add(const std::string& type, std::vector<GraphSlot> slots = {}, std::string fields = "");
  /// By a descriptor such as "SurfaceDescription.BaseColor".
  GraphNode& block(const std::string& descriptor, const std::string& slotType, std::optional<Wire> source);
  /// Its reference name is an underscore and the label.
  GraphInput& input(const std::string& type, const std::string& label, std::string fields = "");
  /// A new node of a property.
  Wire read(const GraphInput& property);
  /// A Sub Graph node. Its inputs stand for `properties`, in order.
  GraphNode& call(const std::string& guid, const std::vector<GraphInput>& properties,
                  std::vector<GraphSlot> slots, const std::string& fields = "");

  std::string text() const;

  std::deque<GraphNode> nodes;
  std::deque<GraphInput> inputs;
  /// Empty for a sub-graph.
  std::string subTarget = "UniversalUnlitSubTarget";
  std::string targetFields = "'m_RenderFace': 2, 'm_ZTestMode': 4, 'm_CastShadows': false";
  unsigned idsMade = 0;
};

/// Such as "{'x': 1, 'y': 2}".
std::string jsonVector(const std::vector<double>& numbers, std::string_view members = "xyzw");

}  // namespace shaderlabc::test
