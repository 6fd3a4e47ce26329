// `#define_for_platform_compiler`. Unity's preprocessor passes it on as a `#define`, so no `#if` sees the
// macro, and the platform's compiler expands it in what is left.
#pragma once

#include "preprocess/expander.h"

namespace shaderlabc::preprocess {

struct PlatformMacro {
  const Macro* macro = nullptr;
  /// The index of the first token that follows the directive.
  size_t from = 0;
};

/// `macros` are in order. The table is reset, and `expander` must be one that uses it.
Pieces expandPlatformMacros(const Pieces& pieces, std::span<const PlatformMacro> macros, MacroTable& table,
                            Expander& expander);

}  // namespace shaderlabc::preprocess
