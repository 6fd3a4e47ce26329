#include "backend/glslprogram/to_spirv.h"

#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <spirv-tools/optimizer.hpp>

#include "backend/glslprogram/diagnostics.h"
#include "base/text.h"
#include "validate/glslang.h"

namespace shaderlabc::glslprogram {
namespace {

/// glslang writes "ERROR: 0:12: 'name' : message", and its later errors tend to follow from the first.
void reportFirstError(std::string_view log, const ModernSource& source, Diagnostics& diagnostics) {
  constexpr std::string_view kMark = "ERROR: ";
  if (const size_t mark = log.find(kMark); mark != std::string_view::npos)
    log.remove_prefix(mark + kMark.size());
  log = log.substr(0, log.find('\n'));
  size_t line = 1;
  if (log.starts_with("0:")) {
    const char* end = std::from_chars(log.data() + 2, log.data() + log.size(), line).ptr;
    log.remove_prefix(std::min<size_t>(end - log.data() + 2, log.size()));
  }
  if (log.starts_with("'' :")) log.remove_prefix(4);
  diagnostics.report(kGlslError, source.lines[std::clamp<size_t>(line, 1, source.lines.size()) - 1],
                     trim(log));
}

/// Vulkan allows no overlap between a stage's inputs, even those that it never reads.
std::vector<uint32_t> withoutDeadCode(const std::vector<uint32_t>& words) {
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_3);
  optimizer.SetMessageConsumer([](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
  optimizer.RegisterPass(spvtools::CreateAggressiveDCEPass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) {
    throw InternalError("SPIRV-Tools cannot read what glslang wrote");
  }
  return result;
}

/// Vulkan's tessellation domain is the mirror image of OpenGL's.
void reverseWinding(std::vector<uint32_t>& words) {
  constexpr size_t kHeaderWords = 5;
  constexpr uint32_t kExecutionMode = 3U << 16 | 16;
  constexpr uint32_t kClockwise = 4;
  constexpr uint32_t kCounterClockwise = 5;
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    if (words[at] == kExecutionMode && (words[at + 2] == kClockwise || words[at + 2] == kCounterClockwise)) {
      words[at + 2] ^= kClockwise ^ kCounterClockwise;
    }
  }
}

}  // namespace

std::vector<uint32_t> toSpirv(const ModernSource& source, Stage stage, bool forOpenGl,
                              Diagnostics& diagnostics) {
  validate::startGlslang();
  const EShLanguage language = validate::languageOf(stage);
  const glslang::EShClient client = forOpenGl ? glslang::EShClientOpenGL : glslang::EShClientVulkan;
  glslang::TShader shader(language);
  shader.setEnvInput(glslang::EShSourceGlsl, language, client, 100);
  shader.setEnvClient(client, forOpenGl ? glslang::EShTargetOpenGL_450 : glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv,
                      forOpenGl ? glslang::EShTargetSpv_1_0 : glslang::EShTargetSpv_1_3);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (!forOpenGl) {
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setGlobalUniformBlockName(
        kGlobalsBlock.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
  }

  const auto messages = static_cast<EShMessages>(EShMsgSuppressWarnings | EShMsgSpvRules |
                                                 (forOpenGl ? EShMsgDefault : EShMsgVulkanRules));
  if (!validate::parse(shader, source.text, messages)) {
    reportFirstError(shader.getInfoLog(), source, diagnostics);
    return {};
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages) || !program.mapIO()) {
    reportFirstError(program.getInfoLog(), source, diagnostics);
    return {};
  }
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(language), words);
  if (!forOpenGl) reverseWinding(words);
  return withoutDeadCode(words);
}

}  // namespace shaderlabc::glslprogram
