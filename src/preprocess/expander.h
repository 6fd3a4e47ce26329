// Macro expansion, by the rules of C.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "preprocess/macro_table.h"

namespace shaderlabc::preprocess {

/// Thrown once an error is reported that leaves nothing worth reading.
struct Abandoned {};

/// Gives the expander the text between directives, obeying those directives as it goes.
class TokenSource {
 public:
  virtual ~TokenSource() = default;
  /// Empty at the end of the input. With `mayPause`, no macro call is under way, and it may be empty sooner.
  virtual std::span<const Token> nextRun(bool mayPause) = 0;
};

class Expander {
 public:
  Expander(MacroTable& macros, const SourceManager& sources, Diagnostics& diagnostics);

  /// Appends the expansion of all that `source` gives. `source` may call expandOperands.
  void expandText(TokenSource& source, std::vector<Token>& output);

  /// The expansion of a directive's operands, valid until the next call. The operand of `defined` is kept.
  std::span<const Token> expandOperands(std::span<const Token> operands);

  /// A call without its `)`, or with the wrong number of arguments, then stays in the output as it stands.
  void keepFaultyCalls() { keepsFaultyCalls_ = true; }

  /// Counts work against the limit, which is what stops text that grows exponentially.
  void spend(size_t tokens, Location at) {
    spent_ += tokens;
    if (spent_ > limit_) exceedLimit(at);
  }
  size_t spent() const { return spent_; }
  bool canSpend(size_t tokens) const { return spent_ + tokens <= limit_; }

 private:
  /// Tokens that wait to be rescanned.
  struct Frame {
    const Token* next = nullptr;
    const Token* end = nullptr;
    /// The name of the macro call that they come from. It has no text in the bottom frame of a scan.
    Token call;
    /// Owns the top one of buffers_.
    bool buffered = false;
    bool started = false;
  };

  /// One pass over some text: the frames from `floor` up.
  struct Scan {
    size_t floor = 0;
    TokenSource* source = nullptr;
  };

  /// The arguments of one call, end to end.
  struct Arguments {
    struct Range {
      uint32_t begin = 0;
      uint32_t end = 0;
    };

    std::vector<Token> tokens;
    std::vector<Range> ranges;
    /// Of parentheses, while they are read.
    int depth = 0;

    void clear();
    /// False for the `)` that ends the call.
    bool add(Token token, const Macro& macro);

    std::span<const Token> operator[](size_t index) const {
      return std::span(tokens).subspan(ranges[index].begin, ranges[index].end - ranges[index].begin);
    }
  };

  void scan(std::span<const Token> tokens, TokenSource* source, std::vector<Token>& output);
  bool findToken(const Scan& scan, bool mayPause = false);
  Token takeToken();
  void copyPlainTokens(std::vector<Token>& output);
  void expandName(Token name, const Scan& scan, std::vector<Token>& output);
  void expandReserved(Token name, const Scan& scan, std::vector<Token>& output);
  bool readArguments(const Macro& macro, const Token& call, const Scan& scan, Arguments& arguments);
  void keepCall(const Token& call, const Arguments& arguments, std::vector<Token>& output);
  void splitExpanded(const Macro& macro, Arguments& arguments);
  bool fitArguments(const Macro& macro, const Token& call, Arguments& arguments);
  void enter(const Macro& macro, const Token& call, const Arguments& arguments);
  void substitute(const Macro& macro, const Token& call, const Arguments& arguments,
                  std::vector<Token>& result);
  void paste(std::vector<Token>& tokens, size_t right);
  Token stringize(std::span<const Token> argument, Token hash);
  [[noreturn]] void exceedLimit(Location at);

  MacroTable& macros_;
  const SourceManager& sources_;
  Diagnostics& diagnostics_;
  std::vector<Frame> frames_;
  /// Stacks whose entries keep their memory, and their addresses, from one call to the next.
  std::deque<std::vector<Token>> buffers_;
  size_t buffersInUse_ = 0;
  std::deque<Arguments> arguments_;
  size_t argumentsInUse_ = 0;
  std::vector<Token> operands_;
  bool inDirective_ = false;
  bool keepsFaultyCalls_ = false;
  size_t spent_ = 0;
  size_t limit_;
};

}  // namespace shaderlabc::preprocess
