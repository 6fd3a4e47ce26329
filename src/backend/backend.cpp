#include "backend/backend.h"

#include "backend/glsl/glsl.h"
#include "backend/hlsl/hlsl.h"
#include "backend/msl/msl.h"
#include "backend/spirv/spirv.h"
#include "ir/rewrite/remove_dead_code.h"
#include "ir/rewrite/round_halves.h"
#include "ir/rewrite/shorten_arithmetic.h"
#include "ir/validate.h"

namespace shaderlabc::backend {

Output generate(ir::Module& module, Target target, const ir::Linkage& linkage, const Options& options) {
  const target::TargetInfo& facts = target::info(target);
  const ir::Rewriter step(module, options.validate);
  if (options.optimize) {
    step("shortenArithmetic", ir::shortenArithmetic);
    step("removeDeadCode", ir::removeDeadCode, linkage);
  }
  if (options.roundHalves && module.halfPrecision) step("roundHalves", ir::roundHalves);
  switch (facts.language) {
    case target::Language::Glsl: return glsl::write(module, facts, linkage, options);
    case target::Language::Hlsl: return hlsl::write(module, facts, linkage, options);
    case target::Language::Spirv: return spirv::write(module, facts, linkage, options);
    case target::Language::Metal: return msl::write(module, facts, linkage, options);
  }
  return {};
}

}  // namespace shaderlabc::backend
