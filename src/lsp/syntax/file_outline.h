// What a file declares, from its own text alone: inactive code counts, and macros are not expanded.
#pragma once

#include <string>
#include <vector>

#include "lsp/protocol/positions.h"

namespace shaderlabc::lsp {

/// With the protocol's numbers.
enum class SymbolKind : uint8_t {
  Module = 2,
  Namespace = 3,
  Class = 5,
  Method = 6,
  Property = 7,
  Field = 8,
  Function = 12,
  Variable = 13,
  Constant = 14,
  Object = 19,
  Struct = 23,
};

struct OutlineEntry {
  std::string name;
  std::string detail;
  SymbolKind kind;
  Span span;
  Span nameSpan;
};

struct Fold {
  Span span;
  /// "comment", "region" or empty.
  std::string_view kind;
  /// The last line has a closing brace or `#endif`, which stays in sight.
  bool keepsLastLine = true;
};

struct FileOutline {
  FileOutline(std::string_view text, bool isShader);

  /// In order. Their spans nest.
  std::vector<OutlineEntry> entries;
  std::vector<Fold> folds;
};

}  // namespace shaderlabc::lsp
