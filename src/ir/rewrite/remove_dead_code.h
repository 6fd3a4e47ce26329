// What --optimize does on every target: it drops the varyings that nothing reads, and what feeds them.
#pragma once

#include "ir/stage/link.h"

namespace shaderlabc::ir {

/// Sets StageValue::unread on the inputs of a fragment program that cannot affect its results.
void markUnreadInputs(const Module& module, StageSignature& signature);

/// Removes the code that cannot affect an output that has a slot, a resource, or whether a pixel is kept. The
/// module is normalized before and after.
void removeDeadCode(Module& module, const Linkage& linkage);

/// The same once the entry point is wrapped, when every output is a global.
void removeUnusedValues(Module& module);

}  // namespace shaderlabc::ir
