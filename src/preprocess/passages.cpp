#include "preprocess/passages.h"

namespace shaderlabc::preprocess {
namespace {

/// Shorter passages are found again more often, but each costs a search.
constexpr size_t kLeastPassageTokens = 128;

/// Guesses where declarations end, without macros. A wrong guess costs only time.
class CutFinder {
 public:
  explicit CutFinder(const LexedText& text) {
    bool mustCut = true;
    for (uint32_t index = 0; index < text.directives.size(); ++index) {
      const Directive& directive = text.directives[index];
      if (mustCut || isDue()) cut({index, 0});
      readRun(index, directive.before);
      mustCut = endsPassage(directive);
      if (mustCut) cut({index, static_cast<uint32_t>(directive.before.size())});
      readDirective(directive);
    }
  }

  std::vector<Place> places;

 private:
  bool isDue() const { return sinceCut_ >= kLeastPassageTokens && depth_ == 0 && afterDeclaration_; }

  void cut(Place place) {
    if (places.empty() || places.back() != place) places.push_back(place);
    sinceCut_ = 0;
  }

  void readRun(uint32_t directive, std::span<const Token> run) {
    for (uint32_t index = 0; index < run.size(); ++index, ++sinceCut_) {
      const Token& token = run[index];
      if (token.has(Token::kStartsLine) && !token.is(TokenKind::Semicolon) && isDue())
        cut({directive, index});
      depth_ += braceStep(token);
      afterDeclaration_ = mayEndDeclaration(token);
    }
    if (!run.empty() && isDue()) cut({directive, static_cast<uint32_t>(run.size())});
  }

  /// The branches of a conditional may each open the same brace.
  void readDirective(const Directive& directive) {
    using enum Directive::Kind;
    sinceCut_ += directive.line.size();
    if (directive.kind == If || directive.kind == Ifdef || directive.kind == Ifndef)
      depthsAtIf_.push_back(depth_);
    if (depthsAtIf_.empty()) return;
    if (directive.kind == Elif || directive.kind == Else) depth_ = depthsAtIf_.back();
    if (directive.kind == Endif) depthsAtIf_.pop_back();
  }

  size_t sinceCut_ = 0;
  int depth_ = 0;
  bool afterDeclaration_ = true;
  std::vector<int> depthsAtIf_;
};

}  // namespace

bool endsPassage(const Directive& directive) {
  using enum Directive::Kind;
  if (directive.kind == Pragma && !directive.operands().empty()) {
    const std::string_view name = spelling(directive.operands()[0]);
    return name == "once" || name == "pack_matrix";
  }
  return directive.kind == Include || directive.kind == IncludeWithPragmas ||
         directive.kind == DefineForPlatform || directive.kind == End;
}

Passages::Passages(const LexedText& lexed) : text_(lexed) {
  const std::vector<Place> places = CutFinder(lexed).places;
  cuts_ = std::vector<Cut>(places.size());
  firstCuts_.reserve(lexed.directives.size());
  for (uint32_t cut = 0; cut < places.size(); ++cut) {
    cuts_[cut].place = places[cut];
    firstCuts_.resize(places[cut].directive + 1, cut);
  }
}

}  // namespace shaderlabc::preprocess
