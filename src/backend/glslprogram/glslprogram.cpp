#include "backend/glslprogram/glslprogram.h"

#include <algorithm>

#include "backend/glsl/browser.h"
#include "backend/glslprogram/cross.h"
#include "backend/glslprogram/diagnostics.h"
#include "backend/glslprogram/reflect.h"
#include "backend/glslprogram/to_spirv.h"
#include "backend/msl/msl.h"
#include "backend/spirv/spirv.h"
#include "validate/needs.h"
#include "validate/validate.h"

namespace shaderlabc::glslprogram {
namespace {

struct Binary {
  Stage stage;
  std::vector<uint32_t> words;
  bool statesLocations;

  /// `spirv` must have been made from the words. The variable must have the decoration already.
  void redecorate(const spirv_cross::Compiler& spirv, spirv_cross::VariableID id, spv::Decoration decoration,
                  uint32_t value) {
    if (uint32_t at = 0; spirv.get_binary_offset_for_decoration(id, decoration, at)) words[at] = value;
  }
};

/// GLSL joins stages by name unless they state locations, and SPIR-V by location alone: so each input takes
/// the location of its output.
bool linkInputs(const Binary& writer, Binary& reader, Location where, Diagnostics& diagnostics) {
  const spirv_cross::Compiler written(writer.words);
  const spirv_cross::Compiler read(reader.words);
  const auto outputs = written.get_shader_resources().stage_outputs;
  for (const spirv_cross::Resource& input : read.get_shader_resources().stage_inputs) {
    auto output = std::ranges::find(outputs, input.name, &spirv_cross::Resource::name);
    if (output == outputs.end() && writer.statesLocations && reader.statesLocations) {
      output = std::ranges::find(
          outputs, read.get_decoration(input.id, spv::DecorationLocation),
          [&](const auto& each) { return written.get_decoration(each.id, spv::DecorationLocation); });
    }
    if (output == outputs.end()) {
      diagnostics.report(kUnwrittenGlslInput, where, pragmaName(reader.stage), input.name,
                         pragmaName(writer.stage));
      return false;
    }
    reader.redecorate(read, input.id, spv::DecorationLocation,
                      written.get_decoration(output->id, spv::DecorationLocation));
  }
  return true;
}

void rejectRectangleTextures(const Binary& binary) {
  const spirv_cross::Compiler spirv(binary.words);
  for (const spirv_cross::Resource& texture : spirv.get_shader_resources().sampled_images) {
    if (spirv.get_type(texture.type_id).image.dim != spv::DimRect) continue;
    throw UnsupportedByTarget(
        fmt::format("'{}' is a rectangle texture, which only desktop OpenGL has", texture.name));
  }
}

backend::Output boundForVulkan(Binary binary, const backend::Options& options) {
  const spirv_cross::Compiler spirv(binary.words);
  uint32_t ordinal = 0;
  for (const spirv_cross::Resource& resource : boundResources(spirv)) {
    const Binding binding = spirv::bindingOf(binary.stage, ordinal++);
    binary.redecorate(spirv, resource.id, spv::DecorationDescriptorSet, binding.set);
    binary.redecorate(spirv, resource.id, spv::DecorationBinding, binding.index);
  }
  std::string code = validate::toBytes(binary.words);
  if (options.optimize) code = validate::optimize(code);
  Reflection reflection = reflect(spirv_cross::Compiler(binary.words), binary.stage);
  reflection.needs = validate::spirvNeeds(code, binary.stage, reflection);
  return {std::move(code), std::move(reflection)};
}

/// What the stages need, or the nearest equal of what the author asked for if that is higher.
int glslVersionFor(std::span<const Binary> binaries, bool embedded, int stated) {
  const bool tessellates = std::ranges::count(binaries, Stage::Hull, &Binary::stage) != 0;
  const bool statedEs = stated >= 300 && stated <= 320;
  if (embedded) return binaries.size() > 2 || stated > 330 ? 320 : statedEs ? stated : 300;
  return std::max({330, tessellates ? 400 : 0, statedEs && stated > 300 ? 430 : stated});
}

/// SPIRV-Cross writes some functions of later versions without a word, so glslang has the last one.
backend::Output crossForBrowser(const Binary& binary, const target::TargetInfo& target) {
  using backend::glsl::kBrowser;
  if (target::info(binary.stage).presence != target::Presence::Always)
    throw UnsupportedByTarget(fmt::format("{} has no {} stage", kBrowser, pragmaName(binary.stage)));
  backend::Output output = crossToGlsl(binary.words, binary.stage, true, backend::glsl::kBrowserVersion);
  backend::glsl::checkBrowserExtensions(output.reflection.needs);
  const std::string faults = validate::findFaults(target.target, binary.stage, output.code);
  if (faults.empty()) return output;
  throw MissingFeature(fmt::format("{} has only GLSL ES 3.00, in which the {} program is not valid: {}",
                                   kBrowser, pragmaName(binary.stage), faults.substr(0, faults.find('\n'))));
}

std::vector<backend::Output> translate(std::span<const Binary> binaries, const target::TargetInfo& target,
                                       int statedVersion, const backend::Options& options) {
  const bool isDesktopOpenGl = target.language == target::Language::Glsl && !target.embedded;
  std::vector<backend::Output> outputs;
  for (const Binary& binary : binaries) {
    if (!isDesktopOpenGl) rejectRectangleTextures(binary);
    switch (target.language) {
      case target::Language::Glsl: {
        if (options.browser) {
          outputs.push_back(crossForBrowser(binary, target));
          break;
        }
        const int version = std::max(glslVersionFor(binaries, target.embedded, statedVersion),
                                     isDesktopOpenGl ? options.glslVersion : 0);
        outputs.push_back(crossToGlsl(binary.words, binary.stage, target.embedded, version));
        break;
      }
      case target::Language::Hlsl:
        outputs.push_back(
            crossToHlsl(binary.words, binary.stage, outputs.empty() ? "" : outputs.front().code));
        break;
      case target::Language::Spirv: outputs.push_back(boundForVulkan(binary, options)); break;
      case target::Language::Metal:
        outputs.push_back(msl::translate(boundForVulkan(binary, options), binary.stage,
                                         binaries[1].stage != Stage::Fragment));
    }
  }
  return outputs;
}

}  // namespace

std::vector<backend::Output> compile(std::span<const StageSource> stages, Target target,
                                     const backend::Options& options, Diagnostics& diagnostics) try {
  std::vector<Binary> binaries;
  int statedVersion = 0;
  for (const StageSource& source : stages) {
    const ModernSource modern = modernize(source);
    statedVersion = std::max(statedVersion, modern.statedVersion);
    const bool forOpenGl = target::info(target).language == target::Language::Glsl;
    Binary binary{source.stage, toSpirv(modern, source.stage, forOpenGl, diagnostics),
                  modern.statesLocations};
    if (binary.words.empty()) return {};
    if (!binaries.empty() && !linkInputs(binaries.back(), binary, source.location, diagnostics)) return {};
    binaries.push_back(std::move(binary));
  }
  return translate(binaries, target::info(target), statedVersion, options);
} catch (const spirv_cross::CompilerError& error) {
  throw UnsupportedByTarget(fmt::format("SPIRV-Cross cannot translate it: {}", error.what()));
}

}  // namespace shaderlabc::glslprogram
