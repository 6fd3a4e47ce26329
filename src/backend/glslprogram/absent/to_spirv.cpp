// For a build without glslang and SPIRV-Tools.
#include "backend/glslprogram/to_spirv.h"

namespace shaderlabc::glslprogram {

std::vector<uint32_t> toSpirv(const ModernSource& /*source*/, Stage /*stage*/, bool /*forOpenGl*/,
                              Diagnostics& /*diagnostics*/) {
  throw UnsupportedByTarget("GLSLPROGRAM needs glslang, which this build lacks");
}

}  // namespace shaderlabc::glslprogram
