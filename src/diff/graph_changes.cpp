#include "diff/graph_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "diff/graph_flow.h"
#include "diff/graph_words.h"
#include "graph/names.h"

namespace shaderlabc::diff {
namespace {

using graph::Graph;
using graph::Node;

/// A setting, or what an input gets.
struct Detail {
  std::string text;
  /// What is behind the text. A change needs both to differ: a renamed source is no new edge, and a number
  /// that is not in use does not count.
  std::string identity;
  /// It says nothing if the other side lacks it.
  bool isImplied = false;
  /// As this side calls it.
  std::string name;
};

/// The graph's settings, a target, an entry of the blackboard, or a node.
struct Part {
  enum class Kind : uint8_t { Settings, Target, Blackboard, Node, Output };

  Kind kind;
  /// Such as "property Tint".
  std::string title;
  std::map<std::string, Detail> details;
  std::vector<std::string> places;
};

/// By what stays the same through edits.
using Parts = std::map<std::string, Part>;

std::array<std::pair<const char*, const std::vector<graph::Input>*>, 3> blackboardOf(const Graph& graph) {
  return {{{"property", &graph.properties}, {"keyword", &graph.keywords}, {"dropdown", &graph.dropdowns}}};
}

/// Unity makes a block anew whenever a setting brings it back. Every node of a property is the same value.
std::string identityOf(const Graph& graph, const Node& node) {
  if (isOutputNode(node)) return fmt::format("output {}", node.fields.text("m_SerializedDescriptor"));
  const graph::Input* property = node.type == "PropertyNode" ? graph.inputOf(node) : nullptr;
  return graph::alphanumeric(property != nullptr ? property->id : node.id);
}

/// Nodes that share a title, on either side, are told apart by the start of their ids.
class NodeNames {
 public:
  NodeNames(const Graph& before, const Graph& after) {
    for (const Graph* graph : {&before, &after}) {
      for (const Node& node : graph->nodes) holders_[titleOf(*graph, node)].insert(identityOf(*graph, node));
    }
  }

  std::string of(const Graph& graph, const Node& node) const {
    constexpr size_t kShortId = 4;
    std::string title = titleOf(graph, node);
    const std::set<std::string>& namesakes = holders_.at(title);
    if (namesakes.size() == 1 || isOutputNode(node)) return title;
    const std::string id = identityOf(graph, node);
    size_t length = kShortId;
    const auto own = namesakes.find(id);
    for (const auto neighbour :
         {own != namesakes.begin() ? std::prev(own) : namesakes.end(), std::next(own)}) {
      if (neighbour == namesakes.end()) continue;
      length = std::max<size_t>(length, std::ranges::mismatch(id, *neighbour).in1 - id.begin() + 1);
    }
    return fmt::format("{} #{}", title, id.substr(0, length));
  }

 private:
  static std::string titleOf(const Graph& graph, const Node& node) {
    if (node.type == "BlockNode" && !node.slots.empty()) return node.slots[0].label;
    const graph::Input* input = graph.inputOf(node);
    if (input == nullptr) return node.title;
    return node.type == "PropertyNode" ? "property " + input->label : input->label;
  }

  std::map<std::string, std::set<std::string>> holders_;
};

class PartLister {
 public:
  PartLister(const Graph& graph, const NodeNames& names) : graph_(graph), names_(names), flow_(graph) {}

  Parts list() && {
    addSettings(parts_["graph"] = {Part::Kind::Settings, "graph"}, graph_.data);
    for (const graph::Target& target : graph_.targets) addTarget(target);
    for (const auto& [noun, inputs] : blackboardOf(graph_)) {
      for (const graph::Input& input : *inputs) addInput(noun, input);
    }
    for (size_t index = 0; index < graph_.nodes.size(); ++index) addNode(index);
    return std::move(parts_);
  }

 private:
  static void add(Part& part, const std::string& name, const std::string& text, bool isImplied = false) {
    part.details[name] = {text, text, isImplied, name};
  }

  static void addSettings(Part& part, const graph::Object& object, std::string_view versionName = "version") {
    for (const auto& [name, setting] : settingsOf(object)) {
      const bool isTelling = name == "value" || name == "color";
      add(part, name == "version" ? std::string(versionName) : name, setting.text,
          setting.isZero && !isTelling);
    }
  }

  void addTarget(const graph::Target& target) {
    Part& part = parts_[target.fullType] = {Part::Kind::Target, "target " + classTitleOf(target, "Target")};
    addSettings(part, target);
    addSettings(part, target.subTarget, "material version");
    for (const graph::Object& data : target.data) addSettings(part, data, "data version");
    add(part, "material", classTitleOf(target.subTarget, "SubTarget"));
  }

  void addInput(std::string_view noun, const graph::Input& input) {
    Part& part = parts_[graph::alphanumeric(input.id)] = {Part::Kind::Blackboard,
                                                          fmt::format("{} {}", noun, input.label)};
    addSettings(part, input);
    add(part, "name", input.label, true);
    add(part, "reference", input.reference);
    if (noun == "property") add(part, "type", classTitleOf(input, "ShaderProperty"));
  }

  void addNode(size_t index) {
    const Node& node = graph_.nodes[index];
    // Those two show in the edges that they are part of.
    if (isRedirect(node) || node.type == "PropertyNode") return;
    const bool isBlock = node.type == "BlockNode";
    Part& part = parts_[identityOf(graph_, node)] = {
        isOutputNode(node) ? Part::Kind::Output : Part::Kind::Node,
        fmt::format("{} {}", isBlock ? "block" : "node", names_.of(graph_, node))};
    addSettings(part, node);
    part.places.assign(flow_.outputsFedBy(index).begin(), flow_.outputsFedBy(index).end());
    if (part.places.empty() && !isOutputNode(node)) part.places = {"no output"};

    std::vector<std::string> ports;
    for (const graph::Slot& slot : node.slots) {
      ports.push_back(fmt::format("{}{} {}", slot.isOutput ? "out " : "", classTitleOf(slot, "MaterialSlot"),
                                  slot.label));
      if (slot.isOutput) continue;
      Detail& detail = part.details[fmt::format("{:12}", slot.number)] = inputOf(index, slot);
      detail.name = isBlock ? "" : "input " + slot.label;
    }
    // Only there does the author choose the ports.
    if (node.type == "CustomFunctionNode" || node.type == "SubGraphOutputNode")
      add(part, "ports", join(ports, ", "));
  }

  Detail inputOf(size_t index, const graph::Slot& slot) const {
    const std::optional<graph::Port> port = flow_.sourceOf(graph_.nodes[index], slot.number);
    if (!port) return {heldValueOf(slot, flow_.widthOf(index)), heldValueOf(slot, 4)};
    const Node& source = graph_.nodes[port->node];
    const graph::Slot* output = source.slot(port->slot);
    std::string text = "from " + names_.of(graph_, source);
    if (output != nullptr && std::ranges::count(source.slots, true, &graph::Slot::isOutput) > 1)
      text += "." + output->label;
    return {text, fmt::format("{} {}", identityOf(graph_, source), port->slot)};
  }

  const Graph& graph_;
  const NodeNames& names_;
  GraphFlow flow_;
  Parts parts_;
};

/// For a part that is new.
std::string summaryOf(const Part& part) {
  std::vector<std::string> words;
  for (const auto& [key, detail] : part.details) {
    if (detail.isImplied || key == "version" || detail.text.find('\n') != std::string::npos) continue;
    words.emplace_back(trim(fmt::format("{} {}", detail.name, detail.text)));
  }
  return join(words, "; ");
}

void compareDetails(const Part& before, const Part& after, std::vector<Change>& changes) {
  std::map<std::string, Detail> all = after.details;
  all.insert(before.details.begin(), before.details.end());
  for (const auto& [key, detail] : all) {
    const auto textIn = [&key](const Part& part) {
      return part.details.contains(key) ? std::optional(part.details.at(key).text) : std::nullopt;
    };
    const bool isInBoth = textIn(before) && textIn(after);
    if (isInBoth ? textIn(before) == textIn(after) || before.details.at(key).identity == detail.identity
                 : detail.isImplied)
      continue;
    changes.push_back({Topic::Graph,
                       detail.name.empty() ? after.title : fmt::format("{}, {}", after.title, detail.name),
                       textIn(before), textIn(after), after.places});
  }
}

/// The labels of the entries that `other` has too.
std::string blackboardOrder(const Graph& graph, const Parts& labels, const Graph& other) {
  std::vector<std::string> titles;
  for (const std::string& id : graph.blackboard) {
    const auto part = labels.find(graph::alphanumeric(id));
    if (part == labels.end() || std::ranges::count(other.blackboard, id) == 0) continue;
    titles.push_back(part->second.title.substr(part->second.title.find(' ') + 1));
  }
  return join(titles, ", ");
}

}  // namespace

std::vector<Change> compareGraphs(const Graph& before, const Graph& after) {
  const NodeNames names(before, after);
  const Parts oldParts = PartLister(before, names).list();
  const Parts newParts = PartLister(after, names).list();
  std::map<std::tuple<Part::Kind, std::string, std::string>, std::vector<Change>> sorted;
  for (const auto& [id, part] : oldParts) {
    if (!newParts.contains(id)) sorted[{part.kind, part.title, id}] = {{Topic::Graph, part.title, ""}};
  }
  for (const auto& [id, part] : newParts) {
    std::vector<Change>& changes = sorted[{part.kind, part.title, id}];
    if (oldParts.contains(id)) {
      compareDetails(oldParts.at(id), part, changes);
      continue;
    }
    changes.push_back({Topic::Graph, part.title, std::nullopt, summaryOf(part), part.places});
    for (const auto& [key, detail] : part.details) {
      if (detail.text.find('\n') != std::string::npos)
        changes.push_back(
            {Topic::Graph, fmt::format("{}, {}", part.title, detail.name), std::nullopt, detail.text});
    }
  }
  const std::string oldOrder = blackboardOrder(before, newParts, after);
  if (const std::string order = blackboardOrder(after, newParts, before); order != oldOrder)
    sorted[{Part::Kind::Blackboard, "", ""}] = {{Topic::Graph, "order of the blackboard", oldOrder, order}};

  std::vector<Change> all;
  for (auto& [place, changes] : sorted) std::ranges::move(changes, std::back_inserter(all));
  return all;
}

}  // namespace shaderlabc::diff
