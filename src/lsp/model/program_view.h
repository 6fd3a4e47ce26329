// A program block with its include blocks, read as far as it can be, even if lowering would refuse it.
#pragma once

#include <deque>
#include <functional>

#include "lower/lower.h"
#include "lsp/model/unit.h"

namespace shaderlabc::lsp {

/// Nothing is read until it is asked for.
class ProgramView {
 public:
  using ChooseKeywords = std::function<lower::Keywords(std::span<const KeywordSet>)>;

  /// `written` has no prelude and no pragmas yet.
  ProgramView(const lower::Context& context, lower::Program written, bool isCompute, ChooseKeywords choose)
      : context_(context), written_(std::move(written)), isCompute_(isCompute), choose_(std::move(choose)) {}

  std::span<const SourceRange> ownText() const { return written_.text; }
  /// Its own text, and every file that it includes under any condition.
  std::span<const SourceRange> allText();
  std::span<const preprocess::PragmaLine> pragmas();
  /// One, or one for each kernel or for each kind of pass that a surface program may stand for.
  std::span<const lower::Program> passes();
  /// They are the distinct stages of the passes, in the current variant. Null beyond the last.
  Unit* unit(size_t index);

 private:
  void addSurfacePasses(const lower::Program& plain);
  void addKernels();

  lower::Context context_;
  lower::Program written_;
  bool isCompute_;
  ChooseKeywords choose_;
  std::vector<SourceRange> allText_;
  std::vector<preprocess::PragmaLine> pragmas_;
  std::vector<lower::Program> passes_;
  /// Passes and their stages that have no unit yet. The next is the last.
  std::vector<std::pair<size_t, Stage>> pending_;
  std::deque<Unit> units_;
  std::vector<size_t> passOfUnit_;
};

/// Whether the pragma of that name lists keywords of its own.
bool listsKeywords(std::string_view pragma);

}  // namespace shaderlabc::lsp
