#include "preprocess/expander.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/limits.h"
#include "preprocess/diagnostics.h"
#include "preprocess/lexer.h"

namespace shaderlabc::preprocess {
namespace {

constexpr uint8_t kSpacing = Token::kStartsLine | Token::kFollowsSpace;
/// Up to this many tokens are quicker to copy one by one.
constexpr ptrdiff_t kShortRun = 8;

struct ReservedNames {
  Symbol defined{"defined"};
  Symbol line{"__LINE__"};
  Symbol file{"__FILE__"};
};

const ReservedNames& reservedNames() {
  static const ReservedNames names;
  return names;
}

/// A token of a macro's body is reported at the call.
void placeAtCall(Token& token, const Token& call) {
  if (token.location.offset != 0) return;
  token.location.offset = call.location.offset;
  token.flags |= call.flags & Token::kLibrary;
}

void copySpacing(Token& token, const Token& from) {
  token.flags = (token.flags & ~kSpacing) | (from.flags & kSpacing);
}

}  // namespace

Expander::Expander(MacroTable& macros, const SourceManager& sources, Diagnostics& diagnostics)
    : macros_(macros), sources_(sources), diagnostics_(diagnostics), limit_(limits::kProgramTokens) {
  const ReservedNames& names = reservedNames();
  macros_.cover();
  for (const Symbol name : {names.defined, names.line, names.file}) macros_.reserve(name);
}

void Expander::expandText(TokenSource& source, std::vector<Token>& output) { scan({}, &source, output); }

std::span<const Token> Expander::expandOperands(std::span<const Token> operands) {
  operands_.clear();
  inDirective_ = true;
  scan(operands, nullptr, operands_);
  inDirective_ = false;
  return operands_;
}

void Expander::scan(std::span<const Token> tokens, TokenSource* source, std::vector<Token>& output) {
  const Scan scan{frames_.size(), source};
  frames_.push_back({.next = tokens.data(), .end = tokens.data() + tokens.size(), .started = true});
  while (findToken(scan, /*mayPause=*/true)) {
    copyPlainTokens(output);
    if (frames_.back().next != frames_.back().end) expandName(takeToken(), scan, output);
  }
  frames_.pop_back();
}

/// Leaves a frame that has a token on top, unless the scan is at its end.
bool Expander::findToken(const Scan& scan, bool mayPause) {
  while (frames_.back().next == frames_.back().end) {
    if (frames_.size() - 1 == scan.floor) {
      const std::span<const Token> run =
          scan.source ? scan.source->nextRun(mayPause) : std::span<const Token>();
      frames_.back().next = run.data();
      frames_.back().end = run.data() + run.size();
      return !run.empty();
    }
    macros_.deactivate(frames_.back().call.text);
    buffersInUse_ -= frames_.back().buffered ? 1 : 0;
    frames_.pop_back();
  }
  return true;
}

Token Expander::takeToken() {
  Frame& frame = frames_.back();
  Token token = *frame.next++;
  placeAtCall(token, frame.call);
  if (!std::exchange(frame.started, true)) copySpacing(token, frame.call);
  if (macros_.isActive(token.text)) token.flags |= Token::kPainted;
  return token;
}

void Expander::copyPlainTokens(std::vector<Token>& output) {
  Frame& frame = frames_.back();
  const Token* stop = frame.next;
  while (stop != frame.end && macros_.readIfPlain(*stop)) ++stop;
  if (stop == frame.next) return;
  const size_t start = output.size();
  if (frame.call.text.empty() && stop - frame.next > kShortRun) {
    output.insert(output.end(), frame.next, stop);
  } else {
    for (const Token& token : std::span(frame.next, stop))
      placeAtCall(output.emplace_back(token), frame.call);
  }
  frame.next = stop;
  if (!std::exchange(frame.started, true)) copySpacing(output[start], frame.call);
}

void Expander::expandName(Token name, const Scan& scan, std::vector<Token>& output) {
  const Macro* macro = name.has(Token::kPainted) ? nullptr : macros_.find(name.text);
  if (macro == nullptr && macros_.isReserved(name.text)) return expandReserved(name, scan, output);
  if (macro == nullptr) return output.push_back(name);
  if (!macro->takesArguments) return enter(*macro, name, {});
  if (!findToken(scan) || !frames_.back().next->is(TokenKind::LeftParen)) return output.push_back(name);

  if (argumentsInUse_ == limits::kNesting) {
    diagnostics_.report(kExpansionLimit, name.location,
                        fmt::format("macro calls are nested more than {} deep", limits::kNesting));
    throw Abandoned();
  }
  if (argumentsInUse_ == arguments_.size()) arguments_.emplace_back();
  Arguments& arguments = arguments_[argumentsInUse_++];
  if (readArguments(*macro, name, scan, arguments)) {
    enter(*macro, name, arguments);
  } else if (keepsFaultyCalls_) {
    keepCall(name, arguments, output);
  }
  --argumentsInUse_;
}

void Expander::expandReserved(Token name, const Scan& scan, std::vector<Token>& output) {
  if (name.text == reservedNames().defined) {
    output.push_back(name);
    if (!inDirective_) return;
    for (const TokenKind kind : {TokenKind::LeftParen, TokenKind::Identifier}) {
      if (findToken(scan) && frames_.back().next->is(kind)) output.push_back(takeToken());
    }
    return;
  }
  const SourceFile& file = *sources_.fileAt(name.location.offset);
  if (name.text == reservedNames().line) {
    name.kind = TokenKind::Number;
    name.text = Symbol(std::to_string(file.lineColumn(name.location.offset).line));
  } else {
    // Without its folder, so that the output does not depend on where the project is.
    name.kind = TokenKind::String;
    name.text = Symbol('"' + file.path().substr(file.path().rfind('/') + 1) + '"');
  }
  macros_.cover();
  output.push_back(name);
}

void Expander::Arguments::clear() {
  tokens.clear();
  ranges.assign(1, {});
  depth = 0;
}

bool Expander::Arguments::add(Token token, const Macro& macro) {
  if (token.is(TokenKind::LeftParen)) ++depth;
  if (token.is(TokenKind::RightParen) && depth-- == 0) return false;
  const bool inVariadic = macro.variadic && ranges.size() == macro.parameterCount;
  if (token.is(TokenKind::Comma) && depth == 0 && !inVariadic) {
    ranges.push_back({ranges.back().end, ranges.back().end});
  } else {
    token.flags &= ~Token::kStartsLine;
    tokens.push_back(token);
    ++ranges.back().end;
  }
  return true;
}

bool Expander::readArguments(const Macro& macro, const Token& call, const Scan& scan, Arguments& arguments) {
  arguments.clear();
  takeToken();
  while (findToken(scan)) {
    if (arguments.add(takeToken(), macro)) continue;
    spend(arguments.tokens.size() + arguments.ranges.size(), call.location);
    if (arguments.ranges.size() + (macro.variadic ? 1 : 0) < macro.parameterCount)
      splitExpanded(macro, arguments);
    return fitArguments(macro, call, arguments);
  }
  diagnostics_.report(kOpenMacroCall, call.location, macro.name.text());
  if (!keepsFaultyCalls_) throw Abandoned();
  return false;
}

void Expander::keepCall(const Token& call, const Arguments& arguments, std::vector<Token>& output) {
  spend(arguments.tokens.size(), call.location);
  output.push_back(call);
  for (size_t index = 0; index < arguments.ranges.size(); ++index) {
    output.push_back(
        {.kind = index == 0 ? TokenKind::LeftParen : TokenKind::Comma, .location = call.location});
    scan(arguments[index], nullptr, output);
  }
  if (arguments.depth < 0) output.push_back({.kind = TokenKind::RightParen, .location = call.location});
}

/// Unity lets a macro that stands for `a, b` supply two arguments, and its render pipelines rely on that.
void Expander::splitExpanded(const Macro& macro, Arguments& arguments) {
  std::vector<Token> expanded;
  for (size_t index = 0; index < arguments.ranges.size(); ++index) {
    if (index > 0) expanded.push_back({TokenKind::Comma});
    scan(arguments[index], nullptr, expanded);
  }
  arguments.clear();
  for (const Token& token : expanded) arguments.add(token, macro);
}

bool Expander::fitArguments(const Macro& macro, const Token& call, Arguments& arguments) {
  if (macro.parameterCount == 0 && arguments.ranges.size() == 1 && arguments.tokens.empty()) return true;
  if (macro.variadic && arguments.ranges.size() + 1 == macro.parameterCount) arguments.ranges.emplace_back();
  if (arguments.ranges.size() == macro.parameterCount) return true;
  const int wanted = macro.parameterCount - (macro.variadic ? 1 : 0);
  const std::string takes =
      fmt::format("{}{} argument{}", macro.variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s");
  diagnostics_.report(kMacroArguments, call.location, macro.name.text(), takes, arguments.ranges.size())
      .note(macro.location, "it is defined here");
  if (diagnostics_.errorCount() >= limits::kErrors) throw Abandoned();
  return false;
}

void Expander::enter(const Macro& macro, const Token& call, const Arguments& arguments) {
  std::span<const Token> tokens = macro.body;
  const bool buffered = !macro.parameterAt.empty();
  if (buffered) {
    if (buffersInUse_ == buffers_.size()) buffers_.emplace_back();
    std::vector<Token>& buffer = buffers_[buffersInUse_++];
    buffer.clear();
    substitute(macro, call, arguments, buffer);
    tokens = buffer;
  }
  spend(macro.body.size() + 1, call.location);
  macros_.activate(macro.name);
  frames_.push_back({tokens.data(), tokens.data() + tokens.size(), call, buffered});
}

void Expander::substitute(const Macro& macro, const Token& call, const Arguments& arguments,
                          std::vector<Token>& result) {
  const std::span<const Token> body = macro.body;
  const auto pastesAt = [body](size_t index) {
    return index < body.size() && body[index].is(TokenKind::HashHash);
  };
  // Where the left operand of a `##` would start. An empty operand pastes to nothing.
  size_t left = 0;
  for (size_t index = 0; index < body.size(); ++index) {
    if (pastesAt(index)) continue;
    const bool joinsLeft = index > 0 && pastesAt(index - 1);
    const size_t start = result.size();
    const int parameter = macro.parameterAt[index];
    if (!joinsLeft) left = start;

    if (body[index].is(TokenKind::Hash) && index + 1 < body.size() && macro.parameterAt[index + 1] >= 0) {
      result.push_back(stringize(arguments[macro.parameterAt[index + 1]], body[index]));
      ++index;
    } else if (parameter == Macro::kNoParameter) {
      result.push_back(body[index]);
    } else {
      // Unlike C, Unity expands the operands of `##` too, and its headers rely on that.
      scan(arguments[parameter], nullptr, result);
      spend(result.size() - start, call.location);
      if (result.size() > start) copySpacing(result[start], body[index]);
    }

    if (!joinsLeft || left == start) continue;
    if (result.size() > start) {
      paste(result, start);
    } else if (macro.variadic && parameter + 1 == macro.parameterCount &&
               result.back().is(TokenKind::Comma)) {
      result.pop_back();
    }
  }
}

/// Joins tokens[right] to the token before it. As in FXC, two that do not make one token stay two.
void Expander::paste(std::vector<Token>& tokens, size_t right) {
  Token& left = tokens[right - 1];
  std::string text(spelling(left));
  text += spelling(tokens[right]);
  spend(text.size(), left.location.offset != 0 ? left.location : frames_.back().call.location);
  if (left.is(TokenKind::Identifier) && tokens[right].is(TokenKind::Identifier)) {
    left.text = Symbol(text);
  } else {
    std::vector<Token> joined;
    tokenize(text, 0, 0, joined);
    if (joined.size() != 1) return;
    left.kind = joined[0].kind;
    left.text = joined[0].text;
  }
  left.flags &= ~Token::kPainted;
  tokens.erase(tokens.begin() + right);
  macros_.cover();
}

Token Expander::stringize(std::span<const Token> argument, Token hash) {
  std::string text = "\"";
  for (const Token& token : argument) {
    if (text.size() > 1 && token.has(Token::kFollowsSpace)) text += ' ';
    for (const char c : spelling(token)) {
      if (c == '"' || (c == '\\' && token.is(TokenKind::String))) text += '\\';
      text += c;
    }
  }
  spend(text.size(), argument.empty() ? Location() : argument.front().location);
  hash.kind = TokenKind::String;
  hash.text = Symbol(text + '"');
  macros_.cover();
  return hash;
}

void Expander::exceedLimit(Location at) {
  diagnostics_.report(kExpansionLimit, at,
                      fmt::format("includes and macros expand to more than {} tokens", limit_));
  throw Abandoned();
}

}  // namespace shaderlabc::preprocess
