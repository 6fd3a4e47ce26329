#include "support/graphs.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace shaderlabc::test {
namespace {

/// Like Unity's, they differ from the first digit on.
std::string graphId(unsigned count) { return fmt::format("{:08x}{:024x}", count * 2654435761U, count); }

std::string graphObject(std::string_view type, std::string_view id, std::string_view own,
                        std::string_view fields = "") {
  const bool isUniversal = type.starts_with("Universal");
  return fmt::format("{{'m_Type': 'UnityEditor.{}.{}', 'm_ObjectId': '{}'{}{}{}{}}}\n\n",
                     isUniversal ? "Rendering.Universal.ShaderGraph" : "ShaderGraph", type, id,
                     own.empty() ? "" : ",\n", own, fields.empty() ? "" : ",\n", fields);
}

std::string linkTo(std::string_view id) { return fmt::format("{{'m_Id': '{}'}}", id); }

std::string nodeObjects(const GraphNode& node, std::vector<std::string>& edges) {
  std::string text;
  std::vector<std::string> links;
  for (const GraphSlot& slot : node.slots) {
    const std::string id = fmt::format("{}s{}", node.id, slot.number);
    links.push_back(linkTo(id));
    text += graphObject(
        slot.type + "MaterialSlot", id,
        fmt::format("'m_Id': {0}, 'm_DisplayName': '{1}', 'm_ShaderOutputName': '{1}', 'm_SlotType': {2:d}",
                    slot.number, slot.name, slot.isOutput),
        slot.fields);
    if (!slot.source) continue;
    edges.push_back(
        fmt::format("{{'m_OutputSlot': {{'m_Node': {}, 'm_SlotId': {}}}, 'm_InputSlot': {{'m_Node': {}, "
                    "'m_SlotId': {}}}}}",
                    linkTo(slot.source->node), slot.source->slot, linkTo(node.id), slot.number));
  }
  return graphObject(
             node.type, node.id,
             fmt::format("'m_Name': '{}', 'm_DrawState': {{'m_Position': {{'x': {}}}}}, 'm_Slots': [{}]",
                         node.title, node.x, join(links, ", ")),
             node.fields) +
         text;
}

}  // namespace

Wire GraphNode::output(int number, std::string name, std::string slotType) {
  if (std::ranges::count(slots, number, &GraphSlot::number) == 0)
    slots.push_back(
        {.number = number, .name = std::move(name), .type = std::move(slotType), .isOutput = true});
  return {id, number};
}

GraphNode& GraphFile::add(const std::string& type, std::vector<GraphSlot> slots, std::string fields) {
  return nodes.emplace_back(GraphNode{graphId(++idsMade), type, type.substr(0, type.rfind("Node")),
                                      std::move(fields), std::move(slots)});
}

GraphNode& GraphFile::block(const std::string& descriptor, const std::string& slotType,
                            std::optional<Wire> source) {
  const std::string title = descriptor.substr(0, descriptor.find('#'));
  GraphNode& node =
      add("BlockNode", {{0, title.substr(title.find('.') + 1), slotType, "", std::move(source)}},
          fmt::format("'m_SerializedDescriptor': '{}'", descriptor));
  node.title = title;
  return node;
}

GraphInput& GraphFile::input(const std::string& type, const std::string& label, std::string fields) {
  return inputs.emplace_back(GraphInput{graphId(++idsMade), type, label, std::move(fields)});
}

Wire GraphFile::read(const GraphInput& property) {
  return add("PropertyNode", {}, "'m_Property': " + linkTo(property.id))
      .output(0, property.label, property.type.substr(0, property.type.find("Shader")));
}

GraphNode& GraphFile::call(const std::string& guid, const std::vector<GraphInput>& properties,
                           std::vector<GraphSlot> slots, const std::string& fields) {
  std::vector<std::string> guids;
  std::vector<std::string> numbers;
  for (const GraphInput& property : properties) {
    numbers.push_back(fmt::to_string(slots.at(guids.size()).number));
    guids.push_back("'" + property.id + "'");
  }
  return add("SubGraphNode", std::move(slots),
             fmt::format(R"('m_SerializedSubGraph': '{{\'subGraph\': {{\'guid\': \'{}\'}}}}', )"
                         "'m_PropertyGuids': [{}], 'm_PropertyIds': [{}]{}{}",
                         guid, join(guids, ", "), join(numbers, ", "), fields.empty() ? "" : ", ", fields));
}

std::string GraphFile::text() const {
  std::string objects;
  std::vector<std::string> edges, nodeLinks, properties, keywords, dropdowns, blackboard;
  for (const GraphNode& node : nodes) {
    nodeLinks.push_back(linkTo(node.id));
    objects += nodeObjects(node, edges);
  }
  for (const auto& [id, type, label, fields] : inputs) {
    (type == "ShaderKeyword"    ? keywords
     : type == "ShaderDropdown" ? dropdowns
                                : properties)
        .push_back(linkTo(id));
    blackboard.push_back(linkTo(id));
    objects += graphObject(
        type, id,
        fmt::format(
            "'m_Guid': {{'m_GuidSerialized': '{0}'}}, 'm_Name': '{1}', 'm_DefaultReferenceName': '_{1}'", id,
            label),
        fields);
  }
  objects += graphObject("CategoryData", "category",
                         fmt::format("'m_ChildObjectList': [{}]", join(blackboard, ", ")));
  if (!subTarget.empty()) {
    objects += graphObject("UniversalTarget", "target",
                           "'m_SGVersion': 1, 'm_ActiveSubTarget': " + linkTo("sub"), targetFields);
    objects += graphObject(subTarget, "sub", "'m_SGVersion': 2");
  }
  std::string text =
      graphObject(
          "GraphData", "graph",
          fmt::format("'m_SGVersion': 3, 'm_Path': 'Graphs', 'm_GraphPrecision': 1, 'm_Properties': [{}], "
                      "'m_Keywords': [{}], 'm_Dropdowns': [{}], 'm_CategoryData': [{}],\n'm_Nodes': [{}],\n"
                      "'m_Edges': [{}],\n'm_ActiveTargets': [{}]",
                      join(properties, ", "), join(keywords, ", "), join(dropdowns, ", "), linkTo("category"),
                      join(nodeLinks, ", "), join(edges, ",\n"), subTarget.empty() ? "" : linkTo("target"))) +
      objects;
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string jsonVector(const std::vector<double>& numbers, std::string_view members) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const double number : numbers) parts.push_back(fmt::format("'{}': {}", members[parts.size()], number));
  return fmt::format("{{{}}}", join(parts, ", "));
}

}  // namespace shaderlabc::test
