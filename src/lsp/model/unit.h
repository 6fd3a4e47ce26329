// One stage of one variant, preprocessed and kept, so that it can be asked about any place in its files.
#pragma once

#include <map>
#include <optional>

#include "hlsl/model.h"
#include "lower/program.h"
#include "lsp/syntax/code.h"
#include "preprocess/preprocessor.h"
#include "preprocess/trace.h"

namespace shaderlabc::lsp {

using preprocess::Directive;
using preprocess::LexedText;
using preprocess::Macro;

/// The directive whose line holds that offset, or else the first after it.
uint32_t directiveAt(const LexedText& text, uint32_t offset);

/// Offsets are those of Location, and positions are indices into code().
class Unit {
 public:
  Unit(preprocess::Files& files, const lower::Program& program, Stage stage,
       std::vector<preprocess::Definition> definitions);

  /// Whether a run with those definitions would be the same.
  bool agreesWith(std::span<const preprocess::Definition> others) const;
  const Code& code();
  /// The compiler's own view, of the user's code and what that reaches.
  const hlsl::Model& model();
  /// Of preprocessing, and of `model` once that is made.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  /// Where the compiler found the name at that position to be declared.
  Location declarationOf(uint32_t position);

  /// Whether the tokens before that directive were read.
  bool isActive(const LexedText& text, uint32_t directive);
  /// In inactive text, these answer for the last active place before it.
  const Macro* macroAt(Symbol name, const LexedText& text, uint32_t directive);
  std::vector<const Macro*> macrosAt(const LexedText& text, uint32_t directive);
  /// The last definition that it ever got.
  const Macro* lastMacro(Symbol name);
  /// The macros that come from outside the text, with those that are undefined here.
  std::span<const preprocess::Definition> definitions() const { return definitions_; }

  /// The positions of what the source from `range.begin` up to `range.end` became, in order.
  std::vector<uint32_t> positionsIn(const SourceFile& file, SourceRange range);
  /// The position after what stands before that offset.
  uint32_t positionBefore(const SourceFile& file, uint32_t offset);
  /// Where the token at that offset in a macro's body first came out.
  std::optional<uint32_t> positionFromMacro(uint32_t offset);

 private:
  static constexpr uint32_t kNever = UINT32_MAX;
  /// Offsets with their positions, sorted.
  using Index = std::vector<std::pair<uint32_t, uint32_t>>;

  const std::vector<uint32_t>& stepsOf(const LexedText& text);
  uint32_t changesBefore(const LexedText& text, uint32_t directive);
  std::span<const uint32_t> changesOf(Symbol name);
  const Index& indexOf(const SourceFile& file);

  const lower::Program& program_;
  Stage stage_;
  const SourceManager& sources_;
  std::vector<preprocess::Definition> definitions_;
  Diagnostics diagnostics_;
  preprocess::Trace trace_;
  preprocess::Output output_;

  // All that follows is made when it is first needed.
  std::optional<Code> code_;
  std::optional<hlsl::Model> model_;
  std::multimap<Location, const hlsl::Model::Declaration*> uses_;
  /// For each directive, its first step or kNever.
  std::map<const LexedText*, std::vector<uint32_t>> steps_;
  std::unordered_map<Symbol, std::vector<uint32_t>> changes_;
  std::map<const SourceFile*, Index> indices_;
  std::optional<std::unordered_map<uint32_t, uint32_t>> fromMacros_;
};

}  // namespace shaderlabc::lsp
