#include "validate/validate.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "base/diagnostics.h"
#include "base/text.h"
#include "target/targets.h"
#include "validate/buffer_arrays.h"
#include "validate/glslang.h"
#include "validate/texture_arrays.h"

namespace shaderlabc::validate {
namespace {

constexpr spv_target_env kEnvironment = SPV_ENV_VULKAN_1_1;

spvtools::MessageConsumer appendingTo(std::string& log) {
  return [&log](spv_message_level_t level, const char* /*source*/, const spv_position_t& /*position*/,
                const char* message) {
    if (level <= SPV_MSG_ERROR) log.append(message).append("\n");
  };
}

std::string orUnexplained(std::string_view log) { return std::string(log.empty() ? "rejected" : trim(log)); }

std::string spirvFaults(std::string_view code) {
  std::string log;
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(appendingTo(log));
  return tools.Validate(toWords(code)) ? std::string() : orUnexplained(log);
}

/// False if the code does not ask for it.
bool dropExtension(std::string& text, std::string_view extension) {
  const size_t directive = text.find(fmt::format("#extension {} ", extension));
  if (directive != std::string::npos) text.replace(directive, 2, "//");
  return directive != std::string::npos;
}

/// glslang does not know these extensions of OpenGL ES. It judges clip distances as plain varyings, and a
/// fetched colour as a plain output.
std::string withoutUnknownExtensions(std::string_view code) {
  std::string text(code);
  if (dropExtension(text, "GL_EXT_clip_cull_distance") ||
      dropExtension(text, "GL_ANGLE_clip_cull_distance")) {
    for (const char* name : {"gl_ClipDistance", "gl_CullDistance"}) {
      for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at)) text[at] = 'e';
    }
  }
  if (dropExtension(text, "GL_EXT_shader_framebuffer_fetch")) {
    constexpr std::string_view kFetched = ") inout ";
    for (size_t at = text.find(kFetched); at != std::string::npos; at = text.find(kFetched, at))
      text.replace(at, kFetched.size(), ") out ");
  }
  return text;
}

/// glslang does not know these words of HLSL, so it judges the code with plainer ones in their place.
constexpr const char* kUnknownWords = R"(
#define SV_StencilRef STENCILREF
#define RasterizerOrderedBuffer RWBuffer
#define RasterizerOrderedByteAddressBuffer RWByteAddressBuffer
#define RasterizerOrderedStructuredBuffer RWStructuredBuffer
#define RasterizerOrderedTexture2D RWTexture2D
#define RasterizerOrderedTexture2DArray RWTexture2DArray
#define RasterizerOrderedTexture3D RWTexture3D
)";

std::string textFaults(bool isHlsl, Stage stage, std::string_view code) {
  startGlslang();
  glslang::TShader shader(languageOf(stage));
  auto messages = EShMsgSuppressWarnings;
  if (isHlsl) {
    messages = static_cast<EShMessages>(messages | EShMsgReadHlsl | EShMsgSpvRules | EShMsgVulkanRules);
    shader.setPreamble(kUnknownWords);
    shader.setEntryPoint("main");
    shader.setEnvInput(glslang::EShSourceHlsl, languageOf(stage), glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  }
  if (!parse(shader, code, messages)) return orUnexplained(shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  return program.link(messages) ? std::string() : orUnexplained(program.getInfoLog());
}

}  // namespace

void requireValidators(std::string_view /*purpose*/) {}

std::string findFaults(Target target, Stage stage, std::string_view code) {
  const target::TargetInfo& facts = target::info(target);
  switch (facts.language) {
    case target::Language::Glsl:
      return textFaults(false, stage, facts.embedded ? withoutUnknownExtensions(code) : code);
    case target::Language::Hlsl:
      return textFaults(true, stage, flattenTextureArrays(separateBufferArrays(code).code).code);
    case target::Language::Spirv: return spirvFaults(code);
    case target::Language::Metal: break;
  }
  return {};
}

std::string disassemble(std::string_view spirv) {
  std::string text;
  spvtools::SpirvTools(kEnvironment)
      .Disassemble(toWords(spirv), &text,
                   SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return text;
}

std::string optimize(std::string_view spirv) {
  std::string log;
  spvtools::Optimizer optimizer(kEnvironment);
  optimizer.SetMessageConsumer(appendingTo(log));
  optimizer.RegisterPerformancePasses();
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);

  const std::vector<uint32_t> words = toWords(spirv);
  std::vector<uint32_t> optimized;
  if (!optimizer.Run(words.data(), words.size(), &optimized, options)) {
    throw InternalError("SPIRV-Tools cannot optimise the program: " + orUnexplained(log));
  }
  return toBytes(optimized);
}

}  // namespace shaderlabc::validate
