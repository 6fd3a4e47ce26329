// The check that follows each edit: the current variant, on one target, without UsePass and Fallback.
#pragma once

#include "lsp/session/session.h"
#include "shaderlabc/compiler.h"

namespace shaderlabc::lsp {

/// From the first to the last, which count from 1.
struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;
};

struct QuickResult {
  std::vector<Diagnostic> diagnostics;
  project::Record record;
  /// The lines of the shader that it speaks for. Empty for all.
  std::vector<LineRange> scope;
  /// Its blocks were whole.
  bool parsed = true;
};

/// If only the lines `edited` have changed since a check that parsed, a large shader is checked only in part.
QuickResult checkQuickly(Session& session, const std::string& shader, std::optional<LineRange> edited);

/// The current variant of each pass for which `wanted` holds.
std::vector<VariantChoice> currentVariants(ShaderView& view, const lower::PlainShader& plain,
                                           const std::function<bool(const lower::PlainPass&)>& wanted);

}  // namespace shaderlabc::lsp
