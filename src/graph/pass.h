// Writes the passes of one shader. A fault throws Fault.
#pragma once

#include <map>
#include <string>

#include "graph/structs.h"

namespace shaderlabc::graph {

/// The indices of the block nodes that some pass of `plan` takes, with all custom interpolators.
std::vector<size_t> activeBlocks(const Graph& graph, const ShaderPlan& plan);

class PassWriter {
 public:
  PassWriter(Program& program, const ShaderPlan& plan);

  /// Its lines have marks: see Origins.
  std::string write(const PassPlan& pass);

 private:
  /// A description struct, and the function that fills it.
  struct StageCode {
    std::string text;
    Needs needs;
  };

  const StageCode& stageCode(bool isVertex, std::span<const std::string> blocks,
                             std::span<const Interpolator> interpolators);
  std::vector<Interpolator> interpolatorsRead(const Needs& needs) const;
  void requireInputs(bool isVertex, const Needs& needs, std::span<const Interpolator> interpolators,
                     FieldSet& fields) const;

  Program& program_;
  const ShaderPlan& plan_;
  Structs structs_;
  std::string declarations_;
  std::string keywordPragmas_;
  /// By the stage and its blocks, which many passes share.
  std::map<std::string, StageCode> stages_;
};

}  // namespace shaderlabc::graph
