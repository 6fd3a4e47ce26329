#include "lsp/checks/verdict.h"

#include <algorithm>
#include <utility>

#include "os/paths.h"

namespace shaderlabc::lsp {
namespace {

bool holdsSame(std::span<const Diagnostic> diagnostics, const Diagnostic& wanted) {
  return std::ranges::any_of(diagnostics,
                             [&wanted](const Diagnostic& other) { return isSame(other, wanted); });
}

bool isWithin(const SourcePosition& position, const std::string& path, LineRange lines) {
  return position.line >= lines.first && position.line <= lines.last && position.path == path;
}

void forEachPosition(Diagnostic& diagnostic, const auto& visit) {
  visit(diagnostic.position);
  for (DiagnosticNote& note : diagnostic.notes) visit(note.position);
}

}  // namespace

bool isSame(const Diagnostic& a, const Diagnostic& b) {
  const auto key = [](const Diagnostic& d) {
    return std::tie(d.position.line, d.position.column, d.position.path, d.message);
  };
  return key(a) == key(b);
}

void Verdict::follow(const LineEdit& edit) {
  for (std::vector<Diagnostic>* list : {&current_, &others_}) {
    std::erase_if(*list, [&edit](const Diagnostic& diagnostic) {
      return isWithin(diagnostic.position, edit.path, edit.before);
    });
    for (Diagnostic& diagnostic : *list) {
      forEachPosition(diagnostic, [&edit](SourcePosition& position) {
        if (position.path != edit.path || position.line < edit.before.first) return;
        position.line = position.line > edit.before.last ? position.line + edit.lastAfter - edit.before.last
                                                         : edit.before.first;
      });
    }
  }
}

void Verdict::adopt(std::vector<Diagnostic>& diagnostics, project::Record record) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.position.path.empty() || preprocess::isBuiltIn(diagnostic.position.path))
      diagnostic.position = {shader_};
    forEachPosition(diagnostic, [](SourcePosition& position) {
      if (!position.path.empty() && !preprocess::isBuiltIn(position.path))
        position.path = os::absolutePath(position.path);
    });
  }
  record_ = std::move(record);
  for (const std::string& file : project::filesIn(record_)) files_.insert(os::absolutePath(file));
}

void Verdict::take(QuickResult quick) {
  adopt(quick.diagnostics, std::move(quick.record));
  std::erase_if(current_, [&](Diagnostic& diagnostic) {
    // One in an included file has a note at the line that includes it.
    bool isReplaced = quick.scope.empty();
    forEachPosition(diagnostic, [&](const SourcePosition& position) {
      for (const LineRange lines : quick.scope) isReplaced |= isWithin(position, shader_, lines);
    });
    return isReplaced;
  });
  for (Diagnostic& diagnostic : quick.diagnostics) {
    std::erase_if(others_, [&diagnostic](const Diagnostic& other) { return isSame(other, diagnostic); });
    if (!holdsSame(current_, diagnostic)) current_.push_back(std::move(diagnostic));
  }
}

void Verdict::take(std::vector<Diagnostic> full, project::Record record, bool isDefaultVariant) {
  files_.clear();
  adopt(full, std::move(record));
  const std::vector<Diagnostic> quick = std::exchange(current_, {});
  others_.clear();
  for (const Diagnostic& diagnostic : quick) {
    if (!isDefaultVariant && !holdsSame(full, diagnostic)) current_.push_back(diagnostic);
  }
  for (Diagnostic& diagnostic : full)
    (holdsSame(quick, diagnostic) ? current_ : others_).push_back(std::move(diagnostic));
}

std::vector<Finding> Verdict::findings() const {
  std::vector<Finding> all;
  for (const Diagnostic& diagnostic : current_) all.push_back({diagnostic});
  for (const Diagnostic& diagnostic : others_) all.push_back({diagnostic, false});
  return all;
}

bool Verdict::dependsOn(const std::string& path) const {
  return path == shader_ || files_.contains(path) || driver::hasErrors(current_);
}

}  // namespace shaderlabc::lsp
