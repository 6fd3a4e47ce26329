#include "fuzz/targets.h"

#include "preprocess/preprocessor.h"
#include "shaderlab/shader.h"
#include "shaderlabc/compiler.h"

namespace shaderlabc::fuzz {
namespace {

std::optional<std::string> noFile(const std::string& /*path*/) { return std::nullopt; }
std::vector<std::string> noFolder(const std::string& /*path*/) { return {}; }

}  // namespace

std::string tryShaderLab(std::string_view bytes) {
  SourceManager sources;
  Diagnostics diagnostics;
  const bool parsed =
      shaderlab::parse(sources.add("fuzz.shader", std::string(bytes)), diagnostics).has_value();
  return parsed || diagnostics.hasErrors() ? "" : "the parser gave up without an error";
}

std::string tryPreprocessor(std::string_view bytes) {
  SourceManager sources;
  const os::CallbackFileSystem nothing;
  preprocess::Files files(sources, {.layout = {&nothing}});
  const SourceFile& file = sources.add("fuzz.shader", std::string(bytes));
  const SourceRange text = file.range();
  const preprocess::Input input{.text = {&text, 1}, .shader = &file};
  Diagnostics ignored;
  preprocess::scanPragmas(files, input, ignored);

  Diagnostics diagnostics;
  const preprocess::Output output = preprocess::run(files, input, diagnostics);
  if (diagnostics.hasErrors()) return {};
  const std::vector<preprocess::Token> tokens = output.pieces.joined();
  preprocess::print(tokens);
  return !tokens.back().is(preprocess::TokenKind::End) ? "the tokens have no end" : "";
}

std::string tryCompile(std::string_view bytes) {
  const Compiler compiler({.targets = {Target::Glsl, Target::Essl, Target::Hlsl, Target::Spirv},
                           .variants = VariantMode::Default,
                           .validate = true,
                           .threads = 1,
                           .readFile = noFile,
                           .listFolder = noFolder});
  const Result result = compiler.compileSource("fuzz.shader", std::string(bytes));
  std::string report = formatDiagnostics(result.diagnostics);
  bool explained = false;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.name == "invalid-output" || diagnostic.name == "internal-error") return report;
    explained |= diagnostic.severity == Severity::Error;
  }
  if (!result.succeeded) return explained ? "" : "it failed without an error";
  // The first trip turns bytes that are no UTF-8 into U+FFFD.
  const std::string manifest = toJson(parseManifest(toJson(result.manifest)));
  return toJson(parseManifest(manifest)) == manifest ? "" : "the manifest reads back as another";
}

std::string tryHlsl(std::string_view bytes) {
  return tryCompile(
      "Shader \"Fuzz\" { SubShader { Pass { HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" +
      std::string(bytes) + "\nENDHLSL } } }");
}

}  // namespace shaderlabc::fuzz
