#include "graph/node_types.h"

#include <algorithm>

#include "base/split.h"
#include "graph/diagnostics.h"
#include "graph/names.h"

namespace shaderlabc::graph {

std::vector<PortType> portsOf(const Section& section, const Facts& facts) {
  std::vector<PortType> ports;
  for (const Line& line : section.lines) {
    const bool isOutput = line.verb() == "out";
    if ((!isOutput && line.verb() != "in") || !line.holds(facts)) continue;
    for (const std::string_view text : split(line.rest(), ",")) {
      const size_t equals = std::min(text.find('='), text.size());
      const std::vector<std::string_view> words = split(text.substr(0, equals), " :");
      const std::optional<Type> type = words.size() == 3 ? typeNamed(words[2]) : std::nullopt;
      if (!type) throw InternalError(fmt::format("the table of {} has the port '{}'", section.name, text));
      ports.push_back(
          {integerIn(words[0]), words[1], *type, isOutput, text.substr(std::min(equals + 1, text.size()))});
    }
  }
  return ports;
}

const Slot* slotFor(const Node& node, const PortType& port) {
  for (const Slot& slot : node.slots) {
    if (slot.isOutput == port.isOutput && equalsIgnoringCase(alphanumeric(slot.name), port.name))
      return &slot;
  }
  const Slot* slot = node.slot(port.number);
  return slot != nullptr && slot->isOutput == port.isOutput ? slot : nullptr;
}

Slot fallbackSlot(const PortType& port) {
  Slot slot;
  slot.number = port.number;
  slot.name = slot.label = port.name;
  std::vector<std::string_view> words = split(port.fallback, " ");
  if (words.empty() || words[0].starts_with('@')) return slot;
  if (isLetter(words[0][0])) {
    slot.type = fmt::format("{}MaterialSlot", words[0]);
    if (words.size() == 1) return slot;
    slot.fields.set(words[0] == "UV" ? "m_Channel" : "m_Space", words[1]);
    words.erase(words.begin());
  }
  for (size_t index = 0; index < 4; ++index)
    slot.fields.set(fmt::format("m_Value.{}", "xyzw"[index]), words[std::min(index, words.size() - 1)]);
  return slot;
}

}  // namespace shaderlabc::graph
