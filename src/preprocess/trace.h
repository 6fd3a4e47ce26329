// The way that one run took through its text, for an editor. A compile keeps none.
#pragma once

#include <vector>

#include "preprocess/lexed_text.h"
#include "preprocess/macro_table.h"

namespace shaderlabc::preprocess {

/// What was active, and which macros held there, follow from it.
struct Trace {
  /// The tokens before a directive were read, and then the directive.
  struct Step {
    const LexedText* text = nullptr;
    uint32_t directive = 0;
    /// How many of `changes` had been made by then.
    uint32_t changes = 0;
  };
  std::vector<Step> steps;
  std::vector<MacroChange> changes;
};

}  // namespace shaderlabc::preprocess
