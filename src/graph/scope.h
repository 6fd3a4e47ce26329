// Turns nodes into statements. A fault throws Fault.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "graph/body.h"
#include "graph/contents.h"
#include "graph/node_types.h"
#include "graph/target.h"

namespace shaderlabc::graph {

/// A sub-graph as a function, in the form that one kind of call needs.
struct SubGraphFunction {
  std::string name;
  size_t definition = 0;
  /// The properties that it reads.
  std::vector<const Input*> parameters;
  bool readsStageInputs = false;
};

/// What all the functions of one shader share.
struct Program {
  Program(const Graph& main, const Contents& reached, Host& project, const ShaderPlan& plan,
          Diagnostics& warnings);

  const Graph& graph;
  const Contents& contents;
  Host& host;
  Diagnostics& diagnostics;
  int package;
  Fields facts;
  Definitions definitions{facts};
  Origins origins;
  /// Of properties and functions.
  Namer globalNames;
  /// By all that a call decides, and by their text.
  std::map<std::string, SubGraphFunction> subGraphFunctions;
  /// The name and definition of each custom function, by its text or its #include.
  std::map<std::string, std::pair<std::string, size_t>> customFunctions;
  size_t loweredNodes = 0;
  size_t chain = 0;
  size_t subGraphDepth = 0;
};

/// What the caller of a sub-graph decides.
struct Call {
  bool isHalf = false;
  /// In the main graph, the properties that have been read.
  std::map<const Input*, Value> parameters;
  std::set<const Input*> connected;
  /// The index of each dropdown's entry.
  std::map<const Input*, size_t> choices;
};

/// The body of one function: a stage of the main graph, or a sub-graph.
class Scope {
 public:
  /// `roots` are the inputs whose values will be asked for.
  Scope(Program& program, const Graph& graph, bool isVertex, Call call, std::span<const Port> roots);

  /// What the edge into `slot` brings, or else the slot's own value.
  Value input(const Node& node, const Slot& slot, Type type);

  /// Adds a statement that gives `value` to something outside.
  void assign(std::string_view target, const Value& value, const Node& node);

  Body finish() { return {statements_, program_.definitions}; }

 private:
  struct State {
    bool isOpen = false;
    bool isDone = false;
    bool isHalf = false;
    /// Its variable, and the start of the names of its others. Empty until one is needed.
    std::string stem;
    /// By the number of the slot.
    std::map<int, Value> outputs;

    // For a node of the library, whose outputs are written when they are first asked for:
    const Section* section = nullptr;
    std::vector<PortType> ports;
    int width = 1;
    Fields ownFacts;
    Facts facts;
    std::map<std::string_view, Value> named;
  };

  // scope.cpp
  Value output(Port port);
  void evaluate(size_t index, State& state);
  bool decidePrecision(const Node& node);
  Value unconnected(const Node& node, const Slot& slot, Type type, bool isHalf);
  int dynamicWidth(const Node& node, std::span<const int> slots, Type::Kind kind);
  size_t originOf(const Node& node);
  std::string variableName(State& state, std::string_view title, std::string_view part = {});
  /// Gives the value a variable, unless its code is as short as one.
  Value keep(const Node& node, State& state, Value value, std::string_view title, std::string_view part = {});
  Type typeOfSlot(const Node& node, const Slot& slot) const;

  // library_nodes.cpp
  void beginLibraryNode(const Node& node, State& state);
  Value libraryOutput(const Node& node, State& state, int slot);
  std::optional<Value> resolve(const Node& node, State& state, std::string_view name);
  std::string expand(const Node& node, State& state, std::string_view expression);

  // structural_nodes.cpp
  using Lowering = Value (Scope::*)(const Node&, State&);
  static const std::map<std::string_view, Lowering>& structuralNodes();
  friend std::vector<std::string_view> structuralNodeTypes();
  const Input& inputOf(const Node& node) const;
  std::vector<Value> alternatives(const Node& node, std::span<const int> slots);
  Value lowerProperty(const Node& node, State& state);
  Value lowerKeyword(const Node& node, State& state);
  Value lowerDropdown(const Node& node, State& state);
  Value lowerConnectionBranch(const Node& node, State& state);
  Value lowerRedirect(const Node& node, State& state);
  Value lowerMultiply(const Node& node, State& state);
  Value lowerAppend(const Node& node, State& state);
  Value lowerSwizzle(const Node& node, State& state);
  Value lowerInterpolator(const Node& node, State& state);
  Value lowerAsset(const Node& node, State& state);
  Value lowerSampler(const Node& node, State& state);
  Value lowerGradient(const Node& node, State& state);

  // calls.cpp
  void lowerCustomFunction(const Node& node, State& state);
  std::pair<std::string, size_t> defineCustomFunction(const Node& node, bool isHalf);
  void lowerSubGraph(size_t index, State& state);
  const SubGraphFunction& defineSubGraph(const Graph& subGraph, Call call,
                                         std::span<const Slot* const> outputs);
  /// Declares the variable that a call writes `slot` to, and returns its name.
  std::string declareResult(Statement& call, State& state, std::string_view title, const Slot& slot,
                            Type type);

  Program& program_;
  const Graph& graph_;
  bool isVertex_;
  Call call_;
  /// The outputs that the roots depend on.
  std::set<Port> usedOutputs_;
  std::map<const Node*, State> states_;
  Namer names_;
  std::vector<Statement> statements_;
};

/// The block of a custom interpolator has a descriptor such as "VertexDescription.Wind#3".
struct Interpolator {
  std::string name;
  Type type;
};
std::optional<Interpolator> interpolatorOf(const Node& block);

}  // namespace shaderlabc::graph
