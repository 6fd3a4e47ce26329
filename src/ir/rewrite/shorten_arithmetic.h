// The algebra of --optimize: what FXC does for Unity, and a driver may not.
#pragma once

#include "ir/module.h"

namespace shaderlabc::ir {

/// Makes a fourth power from a square, joins constants that are added in turn, and drops steps that do
/// nothing, such as `+ 0.0` and `x = x`. The last bit of a float may change, so a module with a `precise`
/// variable is left as it is.
void shortenArithmetic(Module& module);

}  // namespace shaderlabc::ir
