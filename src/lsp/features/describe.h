// Declarations and macros in words, for hover, completion and signature help.
#pragma once

#include "lsp/model/unit.h"
#include "lsp/syntax/names.h"

namespace shaderlabc::lsp {

/// The comment on the lines above that offset, or else after it on its own line.
std::string commentAt(const SourceManager& sources, uint32_t offset);
/// Its comment, or what Unity sets it to.
std::string documentationOf(const SourceManager& sources, Declared declared);
/// Such as "LERP(a, b)".
std::string headOf(const SourceManager& sources, const Macro& macro);
/// A code block of Markdown. Long code is cut.
std::string fenced(std::string_view code, std::string_view language = "hlsl");

}  // namespace shaderlabc::lsp
