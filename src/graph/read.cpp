#include <algorithm>
#include <unordered_map>

#include "graph/diagnostics.h"
#include "graph/graph.h"
#include "graph/json.h"
#include "graph/limits.h"
#include "graph/names.h"
#include "os/paths.h"

namespace shaderlabc::graph {
namespace {

Object makeObject(std::string_view fullType, std::string_view id, Fields fields, Location location) {
  const bool isUnitys = fullType.starts_with("UnityEditor.");
  return {std::string(fullType),
          std::string(isUnitys ? fullType.substr(fullType.rfind('.') + 1) : fullType),
          std::string(id),
          fields.integer("m_SGVersion"),
          location,
          std::move(fields)};
}

Slot makeSlot(Object object) {
  Slot slot{std::move(object)};
  slot.number = slot.fields.integer("m_Id");
  slot.name = slot.fields.text("m_ShaderOutputName");
  slot.label = slot.fields.text("m_DisplayName");
  if (slot.label.empty()) slot.label = slot.name;
  slot.isOutput = slot.fields.flag("m_SlotType");
  return slot;
}

Node makeNode(Object object) {
  Node node{std::move(object)};
  node.title = node.fields.text("m_Name");
  if (node.title.empty()) node.title = node.type;
  return node;
}

Input makeInput(Object object) {
  Input input{std::move(object)};
  input.label = input.fields.text("m_Name");
  input.reference = input.fields.text("m_OverrideReferenceName");
  if (input.reference.empty()) input.reference = input.fields.text("m_DefaultReferenceName");
  if (input.reference.empty())
    input.reference =
        fmt::format("{}_{}", input.type.substr(0, input.type.find("Shader")), alphanumeric(input.id));
  return input;
}

class Reader {
 public:
  explicit Reader(const SourceFile& file) : objects_(readJsonObjects(file)) { graph_.file = &file; }

  Graph run() {
    JsonObject& first = objects_.front();
    graph_.isOldFormat = first.fields.find("m_SerializableNodes.#") != nullptr;
    if (graph_.isOldFormat && !os::hasEnding(graph_.file->path(), ".shadersubgraph"))
      throw Fault(kOldGraphFormat, graph_.file->locationAt(0));
    graph_.data = take(first);
    graph_.data.location = graph_.file->locationAt(graph_.file->text().find('{'));
    if (graph_.isOldFormat) {
      readOldFormat();
    } else {
      readCurrentFormat();
    }
    return std::move(graph_);
  }

 private:
  static Object take(JsonObject& json) {
    const std::string type(json.fields.text("m_Type"));
    const std::string id(json.fields.text("m_ObjectId"));
    return makeObject(type, id, std::move(json.fields), json.location);
  }

  /// The objects that `owner` lists in `array`. Each object has one owner.
  std::vector<Object> takeListed(const Object& owner, std::string_view array) {
    std::vector<Object> listed;
    for (const std::string_view id : owner.fields.list(array, "m_Id")) listed.push_back(takeById(owner, id));
    return listed;
  }

  Object takeById(const Object& owner, std::string_view id) {
    const auto found = byId_.find(std::string(id));
    if (found == byId_.end()) {
      throw Fault(
          kUnreadableGraph, owner.location,
          fmt::format("names the object '{}' and does not hold it; the file is cut short or badly merged",
                      plainText(id)));
    }
    if (found->second == nullptr) {
      throw Fault(kUnreadableGraph, owner.location,
                  fmt::format("lists the object '{}' twice; the file is badly merged", plainText(id)));
    }
    return take(*std::exchange(found->second, nullptr));
  }

  void readCurrentFormat() {
    const Object& data = graph_.data;
    if (data.type != "GraphData")
      throw Fault(kUnreadableGraph, data.location, "does not start with a GraphData object");
    for (JsonObject& object : std::span(objects_).subspan(1))
      byId_.emplace(object.fields.text("m_ObjectId"), &object);

    for (Object& object : takeListed(data, "m_Nodes")) {
      Node node = makeNode(std::move(object));
      for (Object& slot : takeListed(node, "m_Slots")) node.slots.push_back(makeSlot(std::move(slot)));
      addNode(std::move(node));
    }
    for (const auto& [array, inputs] : {std::pair("m_Properties", &graph_.properties),
                                        {"m_Keywords", &graph_.keywords},
                                        {"m_Dropdowns", &graph_.dropdowns}}) {
      for (Object& object : takeListed(data, array)) inputs->push_back(makeInput(std::move(object)));
    }
    for (const Object& category : takeListed(data, "m_CategoryData")) {
      for (const std::string_view id : category.fields.list("m_ChildObjectList", "m_Id"))
        graph_.blackboard.emplace_back(id);
    }
    for (Object& object : takeListed(data, "m_ActiveTargets")) {
      Target& target = graph_.targets.emplace_back(Target{std::move(object)});
      if (const std::string_view id = target.fields.text("m_ActiveSubTarget.m_Id"); !id.empty())
        target.subTarget = takeById(target, id);
      target.data = takeListed(target, "m_Datas");
    }
    for (size_t index = 0; index < data.fields.count("m_Edges"); ++index)
      addEdge(data.fields, fmt::format("m_Edges.{}.", index), "m_Node.m_Id");
  }

  /// There, each part is a string of JSON beside the name of its class.
  std::vector<Object> unpack(const Object& owner, std::string_view array) const {
    std::vector<Object> parts;
    const std::vector<std::string_view> types = owner.fields.list(array, "typeInfo.fullName");
    for (const std::string_view text : owner.fields.list(array, "JSONnodeData")) {
      Fields fields = readNestedJson(text, owner.location);
      std::string id(fields.text("m_GuidSerialized"));
      if (id.empty()) id = fields.text("m_Guid.m_GuidSerialized");
      parts.push_back(makeObject(types[parts.size()], id, std::move(fields), owner.location));
    }
    return parts;
  }

  void readOldFormat() {
    for (Object& object : unpack(graph_.data, "m_SerializableNodes")) {
      Node node = makeNode(std::move(object));
      for (Object& slot : unpack(node, "m_SerializableSlots"))
        node.slots.push_back(makeSlot(std::move(slot)));
      addNode(std::move(node));
    }
    for (Object& object : unpack(graph_.data, "m_SerializedProperties"))
      graph_.properties.push_back(makeInput(std::move(object)));
    for (Object& object : unpack(graph_.data, "m_SerializedKeywords"))
      graph_.keywords.push_back(makeInput(std::move(object)));
    for (const Object& edge : unpack(graph_.data, "m_SerializableEdges"))
      addEdge(edge.fields, "", "m_NodeGUIDSerialized");
  }

  void addNode(Node node) {
    if (graph_.nodes.size() == kMostNodes) throw Fault(kGraphLimit, node.location, kMostNodes, "nodes");
    nodeIndices_.emplace(node.id, graph_.nodes.size());
    graph_.nodes.push_back(std::move(node));
  }

  void addEdge(const Fields& fields, std::string_view prefix, std::string_view nodeKey) {
    const auto portAt = [&](std::string_view end) {
      const std::string id(fields.text(fmt::format("{}{}.{}", prefix, end, nodeKey)));
      const auto found = nodeIndices_.find(id);
      if (found == nodeIndices_.end()) {
        throw Fault(kUnreadableGraph, graph_.data.location,
                    fmt::format("has an edge to the node '{}' and does not list it; the file is badly merged",
                                plainText(id)));
      }
      return Port{found->second, fields.integer(fmt::format("{}{}.m_SlotId", prefix, end))};
    };
    const Edge edge{portAt("m_OutputSlot"), portAt("m_InputSlot")};
    Node& node = graph_.nodes[edge.to.node];
    const auto [source, isNew] = node.sources.emplace(edge.to.slot, edge.from);
    if (isNew) graph_.edges.push_back(edge);
    if (source->second == edge.from) return;
    const Slot* slot = node.slot(edge.to.slot);
    throw Fault(kBadNode, node.location, describe(node),
                fmt::format("has two edges into its port '{}'; the file is badly merged",
                            slot != nullptr ? plainText(slot->label) : fmt::to_string(edge.to.slot)));
  }

  std::vector<JsonObject> objects_;
  /// Null once taken.
  std::unordered_map<std::string, JsonObject*> byId_;
  std::unordered_map<std::string, size_t> nodeIndices_;
  Graph graph_;
};

}  // namespace

const Slot* Node::slot(int number) const {
  const auto found = std::ranges::find(slots, number, &Slot::number);
  return found != slots.end() ? &*found : nullptr;
}

const Input* Graph::inputOf(const Node& node) const {
  const auto among = [&](const std::vector<Input>& inputs, std::string_view key) -> const Input* {
    const std::string_view id =
        node.fields.text(fmt::format("{}{}", key, isOldFormat ? "GuidSerialized" : ".m_Id"));
    const auto found = std::ranges::find_if(inputs, [id](const Input& input) { return input.id == id; });
    return found != inputs.end() ? &*found : nullptr;
  };
  if (node.type == "PropertyNode") return among(properties, "m_Property");
  if (node.type == "KeywordNode") return among(keywords, "m_Keyword");
  return node.type == "DropdownNode" ? among(dropdowns, "m_Dropdown") : nullptr;
}

Graph readOrThrow(const SourceFile& file) { return Reader(file).run(); }

std::optional<Graph> read(const SourceFile& file, Diagnostics& diagnostics) try {
  return readOrThrow(file);
} catch (const Fault& fault) {
  fault.reportTo(diagnostics);
  return std::nullopt;
}

std::string describe(const Node& node) {
  return fmt::format("the {} '{}'", node.type == "BlockNode" ? "block" : "node", plainText(node.title));
}

}  // namespace shaderlabc::graph
