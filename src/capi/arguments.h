// The JSON that the C API takes. Each function throws std::invalid_argument, and names what is wrong.
#pragma once

#include <string_view>

#include "shaderlabc/compiler.h"

namespace shaderlabc::capi {

Options readOptions(std::string_view json);
std::vector<VariantChoice> readVariants(std::string_view json);

}  // namespace shaderlabc::capi
