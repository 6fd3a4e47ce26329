// Most edits are inside a code block, and leave the ShaderLab around it as it was.
#pragma once

#include <optional>

#include "lsp/syntax/lab_scan.h"

namespace shaderlabc::lsp {

/// The last parse of one .shader file.
class ParseCache {
 public:
  /// As shaderlab::parseRecovering. `scan` is of `file`.
  std::optional<shaderlab::Shader> parse(const SourceFile& file, const LabScan& scan,
                                         Diagnostics& diagnostics);
  /// Those of the last version that parsed.
  const std::vector<Property>& properties(const SourceFile& file, const LabScan& scan);

 private:
  void update(const SourceFile& file, const LabScan& scan);
  void moveTo(const SourceFile& file, const std::vector<SourceRange>& code);

  /// Only its locations' offsets are used once its file is gone.
  shaderlab::Shader shader_;
  bool parsed_ = false;
  std::vector<Report> reports_;
  /// The text outside the code blocks.
  std::string frame_;
  uint32_t start_ = 0;
  std::vector<SourceRange> code_;
};

}  // namespace shaderlabc::lsp
