// The diagnostics of one shader, which two checks of different depth keep up to date.
#pragma once

#include <set>

#include "lsp/checks/quick_check.h"

namespace shaderlabc::lsp {

/// The lines of a file that an edit replaced, and the last of those that stand there now.
struct LineEdit {
  std::string path;
  LineRange before;
  uint32_t lastAfter = 0;
};

struct Finding {
  /// Its paths are absolute.
  Diagnostic diagnostic;
  bool inCurrentVariant = true;
};

bool isSame(const Diagnostic& a, const Diagnostic& b);

class Verdict {
 public:
  explicit Verdict(std::string shader) : shader_(std::move(shader)) {}

  /// What only the full check found stays until the next one, unless its own line is edited.
  void follow(const LineEdit& edit);
  void take(QuickResult quick);
  /// The full check has the default variant, so it knows better unless another is selected.
  void take(std::vector<Diagnostic> full, project::Record record, bool isDefaultVariant);

  std::vector<Finding> findings() const;
  /// Whether the file may matter. After an error any may, since it may be one that was missed.
  bool dependsOn(const std::string& path) const;
  const project::Record& record() const { return record_; }

 private:
  void adopt(std::vector<Diagnostic>& diagnostics, project::Record record);

  std::string shader_;
  std::vector<Diagnostic> current_;
  std::vector<Diagnostic> others_;
  project::Record record_;
  std::set<std::string> files_;
};

}  // namespace shaderlabc::lsp
