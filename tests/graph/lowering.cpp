#include "graph/lowering.h"

#include "base/text.h"

namespace shaderlabc::test {

std::string Lowering::lower(const std::string& text) {
  read_.clear();
  Diagnostics diagnostics;
  const auto lowered = graph::lower(sources_.add("Test.shadergraph", text), *this, diagnostics);
  std::string result;
  for (const Report& report : diagnostics.reports())
    result += fmt::format("{}: {}\n", report.kind->name, report.message);
  CHECK(lowered.has_value() != diagnostics.hasErrors());
  return lowered ? result + lowered->text : result;
}

std::string Lowering::pass(const std::string& name) {
  const std::string text = lower();
  const size_t start = text.find("Name \"" + name + '"');
  return start == std::string::npos ? "" : text.substr(start, text.find("ENDHLSL", start) - start);
}

std::string Lowering::passNames() {
  const std::string text = lower();
  std::vector<std::string_view> names;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(takeLine(rest));
    if (line.starts_with("Name \"")) names.push_back(line.substr(6, line.size() - 7));
  }
  return names.empty() ? text : join(names, ",");
}

const SourceFile* Lowering::subGraph(std::string_view guid) {
  const auto text = subGraphs.find(guid);
  if (text == subGraphs.end()) return nullptr;
  const SourceFile*& file = read_[text->first];
  if (file == nullptr) file = &sources_.add(text->first + ".shadersubgraph", text->second);
  return file;
}

const SourceFile* Lowering::packageFile(std::string_view name) {
  return &sources_.addStatic(std::string(name), R"(Pass
{
$splice(PassName)
Tags { // A comment.
$splice(LightMode)
}
$splice(RenderState)
HLSLPROGRAM
$splice(PassPragmas)
$splice(GraphKeywords)
$Varyings.color:    #define   HAS_COLOR
#if NOTHING_FOLLOWS
$Varyings.absent: never
#else
#endif
$splice(GraphDefines)
$splice(PreGraphIncludes)
$splice(PassStructs)
$splice(GraphProperties)
$splice(GraphIncludes)
$splice(GraphFunctions)
$splice(GraphVertex)
$splice(GraphPixel)
$splice(PostGraphIncludes)
ENDHLSL
})");
}

std::optional<std::string> Lowering::packageVersion(std::string_view /*name*/) {
  return version.empty() ? std::nullopt : std::optional(version);
}

GraphSlot constant(int number, const std::string& name, double value) {
  return {number, name, "DynamicVector", "'m_Value': " + jsonVector({value})};
}

GraphSlot wired(int number, const std::string& name, const Wire& source, const std::string& type) {
  return {number, name, type, "", source};
}

Wire customFunction(GraphFile& graph, const std::string& body, const std::string& name) {
  return graph
      .add("CustomFunctionNode", {{0, "In", "Vector1"}},
           fmt::format("'m_SGVersion': 1, 'm_SourceType': 1, 'm_FunctionName': '{}', 'm_FunctionBody': '{}'",
                       name, body))
      .output(1, "Out", "Vector1");
}

GraphFile sineSubGraph(const std::string& inner) {
  GraphFile sub{.subTarget = ""};
  const GraphInput angle = sub.input("Vector1ShaderProperty", "Angle");
  Wire result = sub.add("SineNode", {wired(0, "In", sub.read(angle))}).output(1);
  if (!inner.empty())
    result = sub.call(inner, {angle}, {wired(7, "Angle", result, "Vector1")}).output(1, "Out", "Vector1");
  sub.add("SubGraphOutputNode", {wired(1, "Out", result, "Vector1")});
  return sub;
}

void setColor(GraphFile& graph, const Wire& source) {
  graph.block("SurfaceDescription.BaseColor", "ColorRGB", source);
}

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  REQUIRE(text.find(old) != std::string::npos);
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
  return text;
}

}  // namespace shaderlabc::test
