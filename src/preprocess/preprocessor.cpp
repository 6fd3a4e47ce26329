#include "preprocess/preprocessor.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "preprocess/condition.h"
#include "preprocess/diagnostics.h"
#include "preprocess/expander.h"
#include "preprocess/include_name.h"
#include "preprocess/passages.h"
#include "preprocess/piece_builder.h"
#include "preprocess/platform_macros.h"
#include "preprocess/trace.h"

namespace shaderlabc::preprocess {
namespace {

bool sameDefinition(const Macro& a, const Macro& b) {
  return a.parameterCount == b.parameterCount &&
         std::ranges::equal(a.body, b.body, [](const Token& x, const Token& y) {
           return x.kind == y.kind && x.text == y.text;
         });
}

PragmaLine splitPragma(std::span<const Token> operands, bool skipped) {
  PragmaLine line{.skipped = skipped};
  for (const Token& token : operands) {
    if (line.words.empty() || token.has(Token::kFollowsSpace)) line.words.push_back({{}, token.location});
    line.words.back().text += spelling(token);
  }
  return line;
}

MacroTable& freshMacroTable(std::span<const Definition> definitions) {
  thread_local MacroTable table;
  table.reset(definitions);
  return table;
}

/// Walks the directives of one program.
class Preprocessor final : public TokenSource {
 public:
  Preprocessor(Files& files, const Input& input, Diagnostics& diagnostics)
      : files_(files),
        input_(input),
        diagnostics_(diagnostics),
        macros_(freshMacroTable(input.definitions)),
        expander_(macros_, files.sources(), diagnostics),
        waiting_(input.text) {
    if (tracing()) expander_.keepFaultyCalls();
  }

  Output run() {
    const Location end{input_.text.empty() ? 0 : input_.text.back().end};
    output_.pieces.end = end;
    attempt([&] {
      while (openText() != nullptr) takePassage();
      output_.pieces = builder_.finish(end);
    });
    output_.consulted = macros_.consulted();
    if (!platformMacros_.empty() && !diagnostics_.hasErrors())
      attempt([&] {
        output_.pieces = expandPlatformMacros(output_.pieces, platformMacros_, macros_, expander_);
      });
    return std::move(output_);
  }

  /// `heeded` gets the errors that may have hidden a pragma.
  std::vector<PragmaLine> scan(Diagnostics& heeded) {
    scanErrors_ = &heeded;
    try {
      while (!nextRun(false).empty()) continue;
    } catch (const Abandoned&) {
      heeded.add(diagnostics_.reports().back());
    }
    return std::move(pragmas_);
  }

  std::span<const Token> nextRun(bool mayPause) override {
    while (OpenText* top = openText()) {
      std::span<const Token> run = top->directive().before.subspan(top->place.token);
      if (top->passages != nullptr) {
        const Passages::Cut* cut = &top->passages->cutFrom(top->place);
        if (cut->place == top->place) {
          if (mayPause && passage_.begun && builder_.mayEndPiece()) return {};
          if (!run.empty()) ++cut;
        }
        if (cut->place.directive == top->place.directive)
          run = run.first(cut->place.token - top->place.token);
      }
      passage_.begun = true;
      if (!run.empty()) {
        top->place.token += run.size();
        expander_.spend(run.size(), run.front().location);
        return run;
      }
      obeyNext();
    }
    return {};
  }

 private:
  struct OpenText {
    const LexedText* text = nullptr;
    /// Null if this run shares no work with others.
    const Passages* passages = nullptr;
    /// Unity reads its pragmas.
    bool heeded = false;
    Place place;

    const Directive& directive() const { return text->directives[place.directive]; }
  };

  /// The one that is being expanded.
  struct Passage {
    bool begun = false;
    /// It has met a directive that ends a passage, where it could not end.
    bool overran = false;
    std::vector<MacroChange> changes;
  };

  /// Leaves no tokens if `work` does not get to its end.
  template <typename Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const Abandoned&) {
      output_.pieces.list.clear();
    }
  }

  /// The innermost. Null at the end of the input.
  OpenText* openText() {
    while (open_.empty() && !waiting_.empty()) {
      open(waiting_.front(), Files::Sharing::ThisShader, true);
      waiting_ = waiting_.subspan(1);
    }
    return open_.empty() ? nullptr : &open_.back();
  }

  void takePassage() {
    const OpenText& top = open_.back();
    if (top.passages == nullptr || diagnostics_.hasErrors()) return expandPassage(nullptr);
    if (top.place.token == top.directive().before.size() && endsPassage(top.directive())) return obeyNext();
    Recordings& recordings = top.passages->cutFrom(top.place).recordings;
    if (!recordings.replay(macros_, [this](const Recording& recording) { return replay(recording); }))
      expandPassage(&recordings);
  }

  /// Adds it to `recordings`, if they are given and it can be replayed.
  void expandPassage(Recordings* recordings) {
    const size_t reports = diagnostics_.reports().size();
    const size_t spent = expander_.spent();
    passage_ = {};
    macros_.forgetReads();
    expander_.expandText(*this, builder_.looseTokens());
    if (recordings == nullptr || passage_.overran || diagnostics_.reports().size() != reports)
      return builder_.endPiece();
    builder_.endPiece(recordings->add({.reads = macros_.reads(),
                                       .changes = std::move(passage_.changes),
                                       .spent = expander_.spent() - spent,
                                       .end = open_.back().place},
                                      builder_.looseTokens()));
  }

  /// False if it would pass the limit, since the error must point at the token that does.
  bool replay(const Recording& recording) {
    if (!expander_.canSpend(recording.spent)) return false;
    expander_.spend(recording.spent, {});
    for (const MacroRead& read : recording.reads) macros_.consult(read.name);
    for (const MacroChange& change : recording.changes) apply(change);
    builder_.endPiece(recording.piece);
    open_.back().place = recording.end;
    return true;
  }

  void obeyNext() {
    OpenText& top = open_.back();
    const Directive& directive = top.directive();
    if (tracing()) {
      input_.trace->steps.push_back(
          {top.text, top.place.directive, static_cast<uint32_t>(input_.trace->changes.size())});
    }
    top.place = {top.place.directive + 1};
    passage_.overran = passage_.overran || endsPassage(directive);
    obey(directive);
  }

  bool tracing() const { return input_.trace != nullptr; }
  bool scanning() const { return scanErrors_ != nullptr; }
  const LexedText& text() const { return *open_.back().text; }
  bool inLibrary() const { return text().file.traits().library; }

  template <typename... Args>
  Report& report(const DiagnosticKind& kind, Location location, const Args&... args) {
    if (diagnostics_.errorCount() >= limits::kErrors && !scanning()) throw Abandoned();
    return diagnostics_.report(kind, location, args...);
  }

  void open(SourceRange range, Files::Sharing sharing, bool heeded) {
    const Passages* passages =
        tracing() || scanning() || input_.glsl ? nullptr : &files_.passagesOf(range, sharing);
    const LexedText& lexed = passages != nullptr ? passages->text() : files_.lex(range);
    if (lexed.errors.hasErrors()) {
      diagnostics_.append(lexed.errors);
      if (!tracing()) throw Abandoned();
      if (lexed.directives.empty()) return;
    }
    diagnostics_.append(lexed.warnings);
    macros_.cover();
    open_.push_back({&lexed, passages, heeded});
  }

  void obey(const Directive& directive) {
    using enum Directive::Kind;
    if (directive.kind == End) return open_.pop_back();
    expander_.spend(directive.line.size(), directive.location());
    switch (directive.kind) {
      case If:
      case Ifdef:
      case Ifndef: return enterConditional(directive);
      case Elif:
      case Else: return leaveConditional(directive);
      case Define:
      case DefineForPlatform: return define(directive);
      case Undef:
        if (const Symbol name = macroName(directive); !name.empty()) setMacro({name});
        return;
      case Include:
      case IncludeWithPragmas: return include(directive);
      case Pragma: return pragma(directive);
      case Error:
      case Warning: return message(directive);
      case Glsl:
        if (input_.glsl) return output_.glslDirectives.push_back(text().sourceOf(directive.line));
        [[fallthrough]];
      case Unknown: return unknown(directive);
      default: return;
    }
  }

  void enterConditional(const Directive& first) {
    if (text().errors.hasErrors()) return;
    const Directive* branch = &first;
    while (!holds(*branch)) branch = &skipTo(branch->next);
  }

  void leaveConditional(const Directive& following) {
    if (text().errors.hasErrors()) return;
    for (const Directive* branch = &following; branch->kind != Directive::Kind::Endif;) {
      branch = &skipTo(branch->next);
    }
  }

  /// Goes on after the directive at `index`, which is returned.
  const Directive& skipTo(uint32_t index) {
    OpenText& top = open_.back();
    if (scanning()) {
      for (uint32_t skipped = top.place.directive; skipped < index; ++skipped)
        notePragma(text().directives[skipped], true);
    }
    top.place = {index + 1};
    return text().directives[index];
  }

  bool holds(const Directive& branch) {
    using enum Directive::Kind;
    if (branch.kind == If || branch.kind == Elif) {
      if (diagnostics_.errorCount() >= limits::kErrors && !scanning()) throw Abandoned();
      return evaluateCondition(expander_.expandOperands(branch.operands()), branch.location(), macros_,
                               diagnostics_);
    }
    if (branch.kind == Ifdef || branch.kind == Ifndef) {
      return (macros_.find(macroName(branch)) != nullptr) == (branch.kind == Ifdef);
    }
    if (branch.kind == Else) warnOfRest(branch, 0);
    return true;
  }

  Symbol macroName(const Directive& directive) {
    const std::span<const Token> operands = directive.operands();
    if (operands.empty() || !operands[0].is(TokenKind::Identifier)) {
      report(kMalformedDirective, directive.line.back().location, "a macro name", directive.name());
      return {};
    }
    warnOfRest(directive, 1);
    return operands[0].text;
  }

  /// `#ifdef A || B` and `#else if` do not mean what they seem to.
  void warnOfRest(const Directive& directive, size_t used) {
    if (directive.operands().size() <= used || inLibrary()) return;
    report(kIgnoredTokens, directive.operands()[used].location, directive.name());
  }

  void setMacro(const MacroChange& change) {
    if (tracing()) input_.trace->changes.push_back(change);
    passage_.changes.push_back(change);
    apply(change);
  }

  void apply(const MacroChange& change) {
    const Macro* before = macros_.set(change);
    if (before != nullptr && change.macro != nullptr && !inLibrary() &&
        !sameDefinition(*before, *change.macro)) {
      report(kMacroRedefined, change.macro->location, change.name.text())
          .note(before->location, "the earlier definition is here");
    }
  }

  void define(const Directive& directive) {
    const Macro* macro = directive.macro;
    if (macro == nullptr) {
      const bool named = !directive.operands().empty() && directive.operands()[0].is(TokenKind::Identifier);
      report(kMalformedDirective, directive.location(), named ? "a list of parameter names" : "a macro name",
             directive.name());
      return;
    }
    if (directive.kind == Directive::Kind::DefineForPlatform)
      return platformMacros_.push_back({macro, builder_.tokenCount()});
    setMacro(MacroChange::defining(*macro));
  }

  void include(const Directive& directive) {
    const bool heeded = open_.back().heeded && directive.kind == Directive::Kind::IncludeWithPragmas;
    Symbol name = directive.included;
    if (name.empty()) name = Symbol(includeName(expander_.expandOperands(directive.operands())));
    if (name.empty()) {
      report(kMalformedDirective, directive.line.back().location, "a file name in quotes", directive.name());
      return;
    }
    const Location location = directive.operands().front().location;
    const SourceFile* file = files_.resolve(name, text().file, *input_.shader);
    if (file == nullptr) {
      if (scanning() && !heeded) return;
      reportMissingInclude(files_, *input_.shader, name.text(), location, diagnostics_);
      if (tracing()) return;
      throw Abandoned();
    }
    output_.inclusions.push_back({file, location});
    if (std::ranges::find(once_, file) != once_.end()) return;
    if (open_.size() > limits::kIncludeDepth) {
      Report& error = report(kIncludeDepth, location, limits::kIncludeDepth);
      if (std::ranges::any_of(open_, [file](const OpenText& outer) { return &outer.text->file == file; })) {
        error.note({}, fmt::format("'{}' includes itself, and has no include guard", name.text()));
      }
      throw Abandoned();
    }
    open(file->range(), Files::Sharing::AllShaders, heeded);
  }

  void pragma(const Directive& directive) {
    const std::span<const Token> operands = directive.operands();
    if (operands.empty()) return;
    const std::string_view name = spelling(operands[0]);
    if (name == "once") once_.push_back(&text().file);
    if (name == "pack_matrix" && operands.size() > 2)
      builder_.setRowMajor(spelling(operands[2]) == "row_major");
    if (scanning()) notePragma(directive, false);
  }

  void notePragma(const Directive& directive, bool skipped) {
    if (directive.kind == Directive::Kind::Pragma && open_.back().heeded && !directive.operands().empty()) {
      pragmas_.push_back(splitPragma(directive.operands(), skipped));
    }
  }

  void message(const Directive& directive) {
    const bool error = directive.kind == Directive::Kind::Error;
    if (!error && inLibrary()) return;
    report(error ? kErrorDirective : kWarningDirective, directive.location(),
           text().sourceOf(directive.line));
  }

  void unknown(const Directive& directive) {
    static constexpr std::string_view kKnown[] = {
        "define", "elif",  "else",   "endif",   "error",
        "if",     "ifdef", "ifndef", "include", "include_with_pragmas",
        "pragma", "undef"};
    Report& error = report(kUnknownDirective, directive.location(), directive.name());
    const std::string_view close = closestSpelling(directive.name(), kKnown);
    if (!close.empty()) error.note({}, fmt::format("did you mean '#{}'?", close));
  }

  Files& files_;
  const Input& input_;
  Diagnostics& diagnostics_;
  MacroTable& macros_;
  Expander expander_;
  std::span<const SourceRange> waiting_;
  std::vector<OpenText> open_;
  std::vector<const SourceFile*> once_;
  std::vector<PlatformMacro> platformMacros_;
  Passage passage_;
  PieceBuilder builder_;
  Output output_;
  Diagnostics* scanErrors_ = nullptr;
  std::vector<PragmaLine> pragmas_;
};

}  // namespace

Output run(Files& files, const Input& input, Diagnostics& diagnostics) {
  return Preprocessor(files, input, diagnostics).run();
}

std::vector<PragmaLine> scanPragmas(Files& files, const Input& input, Diagnostics& diagnostics) {
  Diagnostics leftForRun;
  return Preprocessor(files, input, leftForRun).scan(diagnostics);
}

}  // namespace shaderlabc::preprocess
