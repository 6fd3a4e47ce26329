// The node library: the sections `node CLASS TITLE` of nodes/*.txt.
//
//   in 0 A:realN, 1 B:real2=1 1    Ports, each with its number, name and type, and the value that an
//   out 2 Out:realN                input has if the file lacks the slot. `=@Texture` is the sampler of
//                                  that port, and `=UV` a default of that slot class.
//   Out = A + half                 An output. Of several lines for one name, the first that holds is taken.
//   real half = B.x / 2            A local, written only if something reads it.
//   refuse REASON                  The node is known and not supported.
//   warn REMARK                    It is supported, and may not do what its author hopes.
//   instanced NAME                 It needs a hidden property with a value for each instance.
//
// `real` is the node's precision, and `realN` its dynamic width. Besides its fields, a node has the facts
// `version`, `width`, `package` and `builtIn`. `IN.` reads an input of the stage, and a name that starts with
// Graph_ calls the section `helper` of that name; one whose name ends in _* serves any ending, which takes
// the place of each `*` after `_`. A helper's lines `@include FILE` and `@define NAME` go to the top of the
// pass. A section `slot CLASS` gives what an unconnected slot of that class reads.
#pragma once

#include <string_view>
#include <vector>

#include "graph/table.h"
#include "graph/value.h"

namespace shaderlabc::graph {

struct PortType {
  int number = 0;
  std::string_view name;
  Type type;
  bool isOutput = false;
  /// As the table has it after `=`.
  std::string_view fallback;
};

/// Inputs and outputs, in the table's order.
std::vector<PortType> portsOf(const Section& section, const Facts& facts);

/// The slot of `node` that is that port: by its name, or else by its number. Null if the file lacks it.
const Slot* slotFor(const Node& node, const PortType& port);

/// A slot that holds the port's fallback.
Slot fallbackSlot(const PortType& port);

/// The classes that need code of their own, and so have no section.
std::vector<std::string_view> structuralNodeTypes();

}  // namespace shaderlabc::graph
