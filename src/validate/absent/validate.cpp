// For a build without glslang and SPIRV-Tools.
#include "validate/validate.h"

#include <stdexcept>

namespace shaderlabc::validate {

void requireValidators(std::string_view purpose) {
  throw std::invalid_argument(std::string(purpose) +
                              " needs glslang and SPIRV-Tools, which this build lacks");
}

std::string findFaults(Target /*target*/, Stage /*stage*/, std::string_view /*code*/) {
  requireValidators("validating");
  return {};
}

std::string disassemble(std::string_view /*spirv*/) {
  requireValidators("comparing SPIR-V");
  return {};
}

std::string optimize(std::string_view /*spirv*/) {
  requireValidators("optimising SPIR-V");
  return {};
}

}  // namespace shaderlabc::validate
