#include "preprocess/lexed_text.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

#include "base/characters.h"
#include "preprocess/diagnostics.h"
#include "preprocess/include_name.h"
#include "preprocess/lexer.h"
#include "preprocess/upgrade.h"

namespace shaderlabc::preprocess {
namespace {

using DirectiveKind = Directive::Kind;

DirectiveKind directiveKind(std::span<const Token> line) {
  using enum Directive::Kind;
  static constexpr std::pair<std::string_view, DirectiveKind> kNames[] = {
      {"endif", Endif},
      {"if", If},
      {"define", Define},
      {"ifdef", Ifdef},
      {"else", Else},
      {"pragma", Pragma},
      {"include", Include},
      {"ifndef", Ifndef},
      {"elif", Elif},
      {"undef", Undef},
      {"include_with_pragmas", IncludeWithPragmas},
      {"define_for_platform_compiler", DefineForPlatform},
      {"error", Error},
      {"warning", Warning},
      {"line", Ignored},
      {"version", Glsl},
      {"extension", Glsl}};
  if (line.size() == 1 || line[1].is(TokenKind::Number)) return Ignored;
  const std::string_view name = spelling(line[1]);
  for (const auto& [text, kind] : kNames) {
    if (text == name) return kind;
  }
  return Unknown;
}

/// Reads `a, b, ...)` from the front of `rest`.
bool readParameters(std::span<const Token>& rest, Macro& macro, std::vector<Symbol>& names) {
  static const Symbol kVariadicName("__VA_ARGS__");
  const auto take = [&rest](TokenKind kind) {
    if (rest.empty() || !rest.front().is(kind)) return false;
    rest = rest.subspan(1);
    return true;
  };
  if (take(TokenKind::RightParen)) return true;
  do {
    const Symbol name = rest.empty() ? Symbol() : rest.front().text;
    const bool named = take(TokenKind::Identifier);
    macro.variadic = take(TokenKind::Ellipsis);
    if ((!named && !macro.variadic) || names.size() == std::numeric_limits<uint8_t>::max()) return false;
    names.push_back(named ? name : kVariadicName);
  } while (!macro.variadic && take(TokenKind::Comma));
  return take(TokenKind::RightParen);
}

/// Even, since a macro from outside the text has an odd one.
uint32_t newMeaning() {
  static std::atomic<uint32_t> count = 0;
  return 2 + 2 * (count.fetch_add(1, std::memory_order_relaxed) % std::numeric_limits<int32_t>::max());
}

/// Null if the definition is malformed. `parameters` is scratch space.
const Macro* parseMacro(std::span<const Token> rest, Arena& arena, std::vector<Symbol>& parameters) {
  if (rest.empty() || !rest.front().is(TokenKind::Identifier)) return nullptr;
  Macro macro{.name = rest.front().text, .meaning = newMeaning(), .location = rest.front().location};
  rest = rest.subspan(1);
  parameters.clear();
  if (!rest.empty() && rest.front().is(TokenKind::LeftParen) && !rest.front().has(Token::kFollowsSpace)) {
    macro.takesArguments = true;
    rest = rest.subspan(1);
    if (!readParameters(rest, macro, parameters)) return nullptr;
    macro.parameterCount = parameters.size();
  }

  const std::span<Token> body = arena.copy(rest);
  bool substitutes = !parameters.empty();
  for (Token& token : body) {
    token.location = {0, token.location.offset};
    token.flags &= ~Token::kLibrary;
    substitutes |= token.is(TokenKind::HashHash);
  }
  macro.body = body;
  if (substitutes) {
    const std::span<int16_t> parameterAt = arena.array<int16_t>(body.size());
    std::ranges::transform(body, parameterAt.begin(), [&](const Token& token) -> int16_t {
      const auto found = std::ranges::find(parameters, token.text);
      return found == parameters.end() ? Macro::kNoParameter : found - parameters.begin();
    });
    macro.parameterAt = parameterAt;
  }
  return arena.make<Macro>(macro);
}

void findDirectives(LexedText& text) {
  std::vector<Symbol> parameters;
  const Token* run = text.tokens.data();
  const Token* const end = run + text.tokens.size();
  for (;;) {
    const Token* hash = std::find_if(run, end, [](const Token& token) {
      return token.is(TokenKind::Hash) && token.has(Token::kStartsLine);
    });
    Directive& directive = text.directives.emplace_back();
    directive.before = {run, hash};
    if (hash == end) return;
    run = std::find_if(hash + 1, end, [](const Token& token) { return token.has(Token::kStartsLine); });
    directive.line = {hash, run};
    directive.kind = directiveKind(directive.line);
    if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::DefineForPlatform) {
      directive.macro = parseMacro(directive.operands(), text.arena, parameters);
    } else if (directive.kind == DirectiveKind::Include ||
               directive.kind == DirectiveKind::IncludeWithPragmas) {
      directive.included = Symbol(includeName(directive.operands()));
    }
  }
}

/// A non-breaking space or curly quote in or before a directive. It would hide the directive or garble it,
/// and the error that follows from that would not name the cause.
const Token* findPastedCharacter(std::span<const Token> tokens) {
  const auto isPasted = [](const Token& token) {
    if (!token.is(TokenKind::Stray)) return false;
    const char32_t code = decodeUtf8(token.text.text()).code;
    return code == U'\u00A0' || code == U'\u201C' || code == U'\u201D';
  };
  const auto startsLine = [](const Token& token) { return token.has(Token::kStartsLine); };
  for (auto pasted = tokens.begin();
       (pasted = std::find_if(pasted, tokens.end(), isPasted)) != tokens.end();) {
    auto first = pasted;
    while (first != tokens.begin() && !startsLine(*first)) --first;
    const auto end = std::find_if(pasted + 1, tokens.end(), startsLine);
    const std::span<const Token> line(std::find_if_not(first, end, isPasted), end);
    if (!line.empty() && line[0].is(TokenKind::Hash)) {
      const DirectiveKind kind = directiveKind(line);
      if (kind != DirectiveKind::Error && kind != DirectiveKind::Warning) return &*pasted;
    }
    pasted = end;
  }
  return nullptr;
}

void linkConditionals(LexedText& text) {
  using enum Directive::Kind;
  const auto fail = [&text](const Directive& directive, std::string_view why) {
    text.errors.report(kUnbalancedConditional, directive.location(), directive.name(), why);
  };
  // The first and the latest branch of each open conditional.
  std::vector<std::pair<Directive*, Directive*>> open;
  for (Directive& directive : text.directives) {
    if (directive.kind == If || directive.kind == Ifdef || directive.kind == Ifndef) {
      open.emplace_back(&directive, &directive);
    } else if (directive.kind == Elif || directive.kind == Else || directive.kind == Endif) {
      if (open.empty()) return fail(directive, "has no '#if' before it");
      Directive*& latest = open.back().second;
      if (latest->kind == Else && directive.kind != Endif) return fail(directive, "follows '#else'");
      latest->next = &directive - text.directives.data();
      latest = &directive;
      if (directive.kind == Endif) open.pop_back();
    }
  }
  if (!open.empty()) fail(*open.back().first, "has no '#endif'");
}

}  // namespace

LexedText::LexedText(const SourceFile& source, SourceRange range) : file(source) {
  const std::string_view text = file.text().substr(file.indexOf(range.begin), range.end - range.begin);
  const bool library = file.traits().library;
  if (isUtf16(text)) {
    errors.report(kUtf16File, {range.begin});
    return;
  }
  if (isLfsPointer(text)) {
    errors.report(kLfsPointerFile, {range.begin}, kLfsPointer);
    return;
  }
  tokens.reserve(text.size() / 6);
  const CommentFaults comments = tokenize(text, range.begin, library ? Token::kLibrary : 0, tokens);
  if (!library) upgradeOldNames(file, tokens);
  findDirectives(*this);
  for (const Location backslash : comments.continued) warnings.report(kContinuedComment, backslash);
  if (comments.open) {
    errors.report(kOpenComment, comments.open);
  } else if (const Token* pasted = library ? nullptr : findPastedCharacter(tokens)) {
    errors.report(kPastedCharacter, pasted->location, describeCharacter(pasted->text.text()));
  } else {
    linkConditionals(*this);
  }
}

std::string_view LexedText::sourceOf(std::span<const Token> line) const {
  if (line.empty()) return {};
  const uint32_t begin = line.front().location.offset;
  const size_t size = line.back().location.offset + spelling(line.back()).size() - begin;
  return file.text().substr(file.indexOf(begin), size);
}

}  // namespace shaderlabc::preprocess
