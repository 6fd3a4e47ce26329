#pragma once

#include <map>

#include "base/text.h"
#include "preprocess/preprocessor.h"

namespace shaderlabc::preprocess {

/// Preprocesses text whose includes are in memory.
struct InMemory {
  Output preprocess(const std::string& text) {
    const SourceFile& file = sources.add("test.shader", text);
    const SourceRange range = file.range();
    return run(files, {{&range, 1}, &file, definitions}, diagnostics);
  }

  /// The tokens, with a space between each two.
  std::string words(const std::string& text) {
    std::vector<std::string_view> spellings;
    for (const Token& token : preprocess(text).pieces.joined()) spellings.push_back(spelling(token));
    spellings.pop_back();
    return join(spellings, " ");
  }

  std::map<std::string, std::string> headers;
  std::vector<Definition> definitions;
  SourceManager sources;
  os::CallbackFileSystem memory{[this](const std::string& path) {
    return headers.contains(path) ? std::optional(headers.at(path)) : std::nullopt;
  }};
  Files files{sources, {.layout = {&memory}}};
  Diagnostics diagnostics;
};

}  // namespace shaderlabc::preprocess
