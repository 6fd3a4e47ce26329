#include "graph/lower.h"

#include "graph/diagnostics.h"
#include "graph/pass.h"
#include "graph/properties.h"
#include "os/paths.h"

namespace shaderlabc::graph {
namespace {

std::string shaderNameOf(const Graph& graph) {
  const std::string_view stem = os::fileStem(graph.file->path());
  const std::string_view path = graph.data.fields.text("m_Path");
  return plainText(path.empty() ? std::string(stem) : fmt::format("{}/{}", path, stem));
}

}  // namespace

std::optional<Lowered> lower(const SourceFile& file, Host& host, Diagnostics& diagnostics) try {
  const Graph graph = readOrThrow(file);
  const ShaderPlan plan = planShader(graph, host, diagnostics);
  const Contents contents(graph, activeBlocks(graph, plan), host);
  Program program(graph, contents, host, plan, diagnostics);
  PassWriter writer(program, plan);

  std::string text = fmt::format("Shader \"{}\"\n{{\nProperties\n{{\n{}{}}}\n", shaderNameOf(graph),
                                 writePropertyBlock(graph, contents), plan.properties);
  for (const SubShaderPlan& subShader : plan.subShaders) {
    text += fmt::format("\nSubShader\n{{\nTags\n{{\n{}}}\n", subShader.tags);
    for (const PassPlan& pass : subShader.passes) text.append("\n").append(writer.write(pass));
    text += "}\n";
  }
  if (!plan.editor.empty()) text += fmt::format("\nCustomEditor \"{}\"\n", plan.editor);
  Lowered lowered = program.origins.layOut(text + "}\n");
  lowered.target = plan.location;
  return lowered;
} catch (const Fault& fault) {
  fault.reportTo(diagnostics);
  return std::nullopt;
}

}  // namespace shaderlabc::graph
