#include "backend/glsl/glsl.h"

#include <fmt/format.h>

#include <algorithm>

#include "backend/glsl/browser.h"
#include "backend/glsl/program.h"
#include "backend/layout/describe.h"
#include "backend/layout/lower_buffers.h"
#include "backend/layout/lower_overlaps.h"
#include "backend/text/rewrites.h"
#include "ir/rewrite/attachments.h"
#include "ir/rewrite/defer_discard.h"
#include "ir/rewrite/expand_intrinsics.h"
#include "ir/rewrite/make_coherent.h"
#include "ir/rewrite/read_built_ins.h"
#include "ir/rewrite/read_varyings_in_place.h"
#include "ir/rewrite/split_matrices.h"
#include "ir/rewrite/wrap_array_rows.h"
#include "ir/stage/wrap_entry_point.h"
#include "ir/validate.h"
#include "validate/needs.h"

namespace shaderlabc::backend::glsl {
namespace {

void raise(Program& program, const target::Capabilities& capabilities, const ir::Linkage& linkage,
           const text::Language& language, bool optimize, const ir::Rewriter& step) {
  step("agreeOnUniformPrecision", agreeOnUniformPrecision, linkage.widenedUniforms);
  if (program.profile.browser) step("fitToBrowser", fitToBrowser);
  step("lowerOverlaps", layout::lowerOverlaps);
  // Early, because everything else must see the code that it adds.
  step("wrapEntryPoint", ir::wrapEntryPoint, linkage, capabilities);
  if (optimize) step("readVaryingsInPlace", ir::readVaryingsInPlace);
  step("makeCoherent", ir::makeCoherent);
  step("readBuiltIns", ir::readBuiltIns);
  step("lowerInterface", [&](ir::Module&) { lowerInterface(program); });
  // Leaves every buffer named by its global, which lowerBuffers needs.
  step("combineSamplers",
       [&](ir::Module& module) { program.samplers = combineSamplers(module, linkage.sharedTextures); });
  step("lowerBuffers", layout::lowerBuffers, layout::Packing::Std430);
  step("splitMatrices", ir::splitMatrices, capabilities);
  // A matrix of integers has become an array.
  if (program.profile.browser) step("wrapArrayRows", ir::wrapArrayRows, kBrowser);
  step("expandIntrinsics", ir::expandIntrinsics, capabilities);
  step("deferDiscard", ir::deferDiscard);
  step("storeWholeRows", storeWholeRows);
  // While it can still tell which texture accesses take derivatives.
  step("lowerLogic", text::lowerLogic, language);
  // After the last formula is spelt out.
  if (program.module.halfPrecision) step("settlePrecision", settlePrecision);
  step("spellOutZeros", text::spellOutZeros);
  // Types are final by now.
  step("placeUniforms", [&](ir::Module&) { placeUniforms(program); });
  // A cast of a whole matrix lets a transpose through, where the rows that it is made of would not.
  step("restoreMatrixCasts", text::restoreMatrixCasts);
  step("transposeUniformMatrices", [&](ir::Module&) { transposeUniformMatrices(program); });
  step("lowerExpressions", [&](ir::Module&) { lowerExpressions(program); });
  step("polish", text::polish, language);
}

void nameBlocks(Program& program, text::Names& names) {
  const auto after = [&](const ir::Variable* variable, std::string_view suffix) {
    return names.claim(fmt::format("{}_{}", names.of(variable), suffix));
  };
  for (Block& block : program.blocks) {
    block.symbol = block.layout.buffer != nullptr ? names.claim(block.layout.name())
                                                  : after(block.layout.members[0].variable, "block");
  }
  for (StorageResource& resource : program.storage) {
    const ir::Type* type = resource.variable->type;
    if (ir::innermostElement(type)->kind != ir::TypeKind::Buffer) continue;
    resource.symbol = after(resource.variable, program.profile.es ? name(program.module.stage) : "block");
  }
}

void describeResources(const Program& program, const text::Names& names, Reflection& reflection) {
  for (const ir::Variable* global : program.module.globals) {
    const ir::Type* type = ir::innermostElement(global->type);
    if (!type->isResource()) continue;
    const auto storage = std::ranges::find(program.storage, global, &StorageResource::variable);
    const Binding binding{.index = storage != program.storage.end() ? storage->binding.value_or(0) : 0};
    if (type->kind == ir::TypeKind::Buffer) {
      reflection.buffers.push_back(layout::describeBuffer(*global, storage->symbol, binding));
      continue;
    }
    TextureBinding& texture = reflection.textures.emplace_back(
        layout::describeTexture(*global, program.module.stage, names.of(global), binding));
    texture.shadow = type->comparison;
    if (texture.channels != 0) texture.format = imageFormat(*global, program);
    const auto pair = std::ranges::find(program.samplers, global, &CombinedSampler::combined);
    if (pair == program.samplers.end()) continue;
    texture.name = pair->texture->name.text();
    if (pair->sampler != nullptr) texture.sampler = pair->sampler->name.text();
  }
}

Reflection describe(const Program& program, const text::Names& names) {
  Reflection reflection = layout::describeStage(program.module);
  const layout::Symbols symbols = names.symbols();
  for (const ir::Variable* uniform : program.plainUniforms) {
    layout::describeUniform(*uniform, symbols, reflection.uniforms);
  }
  for (Uniform& uniform : reflection.uniforms) {
    if (uniform.scalar < ScalarType::Float) continue;
    // Reflection counts as the author does, and these matrices have their transposed types.
    if (uniform.rows > 1) std::swap(uniform.rows, uniform.columns);
    uniform.rowMajor = false;
  }
  for (const Block& block : program.blocks) {
    reflection.blocks.push_back(
        layout::describeBlock(block.layout, layout::Packing::Std140, block.symbol, {}, symbols));
  }
  describeResources(program, names, reflection);
  for (const ir::Variable* output : program.fetchedTargets) {
    reflection.attachments.push_back({.name = ir::toString(output->semantic),
                                      .symbol = std::string(names.of(output)),
                                      .index = output->semantic.index,
                                      .scalar = layout::describe(output->type->scalar),
                                      .colorTarget = true});
  }
  return reflection;
}

}  // namespace

Output write(ir::Module& module, const target::TargetInfo& target, const ir::Linkage& linkage,
             const Options& options) {
  ir::refuseSubpassInputs(module, "OpenGL");
  if (!target.embedded) ir::refuseFramebufferFetch(module, "desktop OpenGL");
  uint32_t version = options.browser ? kBrowserVersion : lowestVersion(linkage.features, target.embedded);
  if (!target.embedded) version = std::max<uint32_t>(version, options.glslVersion);
  Program program{module, {target.embedded, version, options.browser}};
  const text::Language language = languageOf(program.profile);
  raise(program, target.capabilities, linkage, language, options.optimize, {module, options.validate});

  text::Names names(module, language, linkage.similarUniforms);
  if (options.browser) {
    checkStructNesting(names.structs());
    checkSizes(module);
  }
  nameBlocks(program, names);
  Output output{print(program, language, names), describe(program, names)};
  output.reflection.needs = validate::glslNeeds(output.code);
  return output;
}

}  // namespace shaderlabc::backend::glsl
