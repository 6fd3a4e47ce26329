// The Khronos libraries as judges of our output. Each starts when it is first needed. All is thread-safe.
//
// Code is always the bytes of an output file, for SPIR-V too.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shaderlabc/target.h"

namespace shaderlabc::validate {

/// Throws std::invalid_argument in a build without them, as the next three do. `purpose` starts the message.
void requireValidators(std::string_view purpose);

/// What glslang (GLSL, ESSL and HLSL) or SPIRV-Tools (for Vulkan 1.1) finds wrong, or empty if nothing is.
/// There is no judge of Metal.
std::string findFaults(Target target, Stage stage, std::string_view code);

/// With the debug names in place of numbers. Empty if it is no SPIR-V.
std::string disassemble(std::string_view spirv);
/// Optimises for speed. Inputs, outputs, bindings and offsets stay, so reflection still holds.
/// Throws InternalError.
std::string optimize(std::string_view spirv);

std::vector<uint32_t> toWords(std::string_view spirv);
std::string toBytes(std::span<const uint32_t> words);

}  // namespace shaderlabc::validate
