// Chooses a graph's target, and works out its passes from the sections of targets/*.txt. A fault throws
// Fault.
//
// The facts are the fields of the target and its sub-target, `package`, `version`, and `has.BLOCK`. A section
// `subtarget CLASS` and the sections `part NAME` have these lines:
//
//   use PART               the lines of that part
//   set KEY=VALUE...       changes facts, until the end of the pass if it stands in one
//   refuse REASON          such a graph is not supported
//   template FILE          the package's frame of a pass
//   templates FOLDER       a place for the files that the frame includes
//   property TEXT          a line of the Properties block
//   editor CLASS           the inspector of materials
//   subshader              starts one
//   tag KEY=VALUE...       of the sub-shader
//   pass PART              adds a pass with the lines of that part, which may also be:
//
//   name, lightmode, state, pragma, define, global TEXT
//   before, after FILE     includes it before or after the graph's code; `before+` takes its pragmas too
//   vertex, fragment BLOCK...
//   field FIELD...         switches on members of the structs, and lines of the template
//   only FIELD...          Attributes and Varyings have no other members than these
#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/lower.h"

namespace shaderlabc::graph {

/// Each text is whole lines.
struct PassPlan {
  std::string name;
  std::string lightMode;
  std::string state;
  std::string pragmas;
  std::string defines;
  std::string globals;
  std::string includesBefore;
  std::string includesAfter;
  std::vector<std::string> vertexBlocks;
  std::vector<std::string> fragmentBlocks;
  std::vector<std::string> fields;
  std::vector<std::string> onlyMembers;
};

struct SubShaderPlan {
  std::string tags;
  std::vector<PassPlan> passes;
};

struct ShaderPlan {
  Location location;
  /// The major version of the pipeline's package.
  int package = 0;
  bool isBuiltIn = false;
  std::string templateFile;
  std::vector<std::string> templateFolders;
  std::string properties;
  /// The class of the material's inspector.
  std::string editor;
  std::vector<SubShaderPlan> subShaders;
};

ShaderPlan planShader(const Graph& graph, Host& host, Diagnostics& diagnostics);

}  // namespace shaderlabc::graph
