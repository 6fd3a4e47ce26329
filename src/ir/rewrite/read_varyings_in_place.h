// Moves the reading of varyings from the top of a fragment program to where their values are used.
#pragma once

#include "ir/module.h"

namespace shaderlabc::ir {

/// A GPU interpolates a varying where it is read, and a driver does not move that into a branch. So each use
/// of a plain copy, through locals, structs, arguments and results, becomes a read of the varying itself.
///
/// The entry point is wrapped. A module with `half` is left as it is, since a copy may have another
/// precision.
void readVaryingsInPlace(Module& module);

}  // namespace shaderlabc::ir
