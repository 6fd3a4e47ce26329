#include "preprocess/platform_macros.h"

#include <utility>

namespace shaderlabc::preprocess {
namespace {

class PreprocessedText final : public TokenSource {
 public:
  PreprocessedText(std::span<const Token> tokens, std::span<const PlatformMacro> macros, MacroTable& table)
      : tokens_(tokens), waiting_(macros), table_(table) {}

  std::span<const Token> nextRun(bool /*mayPause*/) override {
    for (; !waiting_.empty() && waiting_.front().from == position_; waiting_ = waiting_.subspan(1))
      table_.set(MacroChange::defining(*waiting_.front().macro));
    const size_t begin = std::exchange(position_, waiting_.empty() ? tokens_.size() : waiting_.front().from);
    return tokens_.subspan(begin, position_ - begin);
  }

 private:
  std::span<const Token> tokens_;
  std::span<const PlatformMacro> waiting_;
  MacroTable& table_;
  size_t position_ = 0;
};

}  // namespace

Pieces expandPlatformMacros(const Pieces& pieces, std::span<const PlatformMacro> macros, MacroTable& table,
                            Expander& expander) {
  std::vector<Token> tokens = pieces.joined();
  tokens.pop_back();
  for (Token& token : tokens) token.flags &= ~Token::kPainted;
  table.reset({});
  PreprocessedText text(tokens, macros, table);
  std::vector<Token> expanded;
  expander.expandText(text, expanded);
  return {{std::make_shared<const Piece>(expanded)}, pieces.end};
}

}  // namespace shaderlabc::preprocess
