// Semantic tokens, and the code that the current variant leaves out.
#include <algorithm>

#include "base/text.h"
#include "hlsl/words.h"
#include "lsp/features/features.h"
#include "lsp/model/meaning.h"
#include "lsp/protocol/ordered.h"
#include "lsp/vocabulary/lab_words.h"

namespace shaderlabc::lsp {
namespace {

enum class Colour : uint8_t {
  Namespace,
  Type,
  Struct,
  Parameter,
  Variable,
  Property,
  EnumMember,
  Function,
  Method,
  Macro,
  Keyword,
  Comment
};
constexpr std::array kColourNames{"namespace",  "type",     "struct", "parameter", "variable", "property",
                                  "enumMember", "function", "method", "macro",     "keyword",  "comment"};
enum ColourModifier : uint8_t { kDeclares = 1, kOfLibrary = 2 };
constexpr std::array kModifierNames{"declaration", "defaultLibrary"};

struct Coloured {
  Span span;
  Colour colour;
  int modifiers = 0;
};

/// Whole lines, from the first to the last, that no pass or stage reads.
std::vector<std::pair<uint32_t, uint32_t>> inactiveLines(Session& session, const Subject& subject,
                                                         std::span<Text* const> texts) {
  const Lines& lines = session.linesOf(subject.file);
  const auto lineOf = [&](const Token& token) {
    return lines.lineOf(subject.file.indexOf(token.location.offset));
  };
  std::vector<std::pair<uint32_t, uint32_t>> regions;
  for (Text* text : texts) {
    const std::vector<Directive>& directives = text->lexed.directives;
    const auto isActive = [&](uint32_t index) { return subject.view.siteOf(*text, index).isActive; };
    for (uint32_t index = 0; index < directives.size(); ++index) {
      if (isActive(index)) continue;
      const uint32_t first = index == 0 ? 0 : lineOf(directives[index - 1].line.back()) + 1;
      while (index + 1 < directives.size() && !isActive(index + 1)) ++index;
      const uint32_t end = directives[index].line.empty()
                               ? lines.lineOf(subject.file.indexOf(text->range.end)) + 1
                               : lineOf(directives[index].line[0]);
      if (end > first) regions.emplace_back(first, end - 1);
    }
  }
  return regions;
}

std::optional<Colour> colourOf(const Meaning& meaning) {
  using enum Meaning::Kind;
  switch (meaning.kind) {
    case Declaration: break;
    case Macro:
    case Keyword:
    case Predefined: return Colour::Macro;
    case MacroParameter: return Colour::Parameter;
    case Property: return Colour::Variable;
    case Intrinsic: return Colour::Function;
    case BuiltinType: return Colour::Type;
    case BuiltinMethod: return Colour::Method;
    case Swizzle: return Colour::Property;
    case Semantic: return Colour::EnumMember;
    default: return std::nullopt;
  }
  const Declared declared = meaning.declared.front();
  using Kind = lsp::Declaration::Kind;
  switch (declared->kind) {
    case Kind::Parameter: return Colour::Parameter;
    case Kind::Field: return Colour::Property;
    case Kind::Function:
      return declared.code->isMember(*declared.declaration) ? Colour::Method : Colour::Function;
    case Kind::Struct: return Colour::Struct;
    case Kind::Typedef: return Colour::Type;
    case Kind::Buffer:
    case Kind::Namespace: return Colour::Namespace;
    default: return Colour::Variable;
  }
}

void addCode(const Subject& subject, Text& text, Span wanted, std::vector<Coloured>& found) {
  const auto add = [&](const Site& site, const Token& token) {
    if (!token.is(TokenKind::Identifier)) return;
    const size_t index = subject.file.indexOf(token.location.offset);
    const Span span = Span::of(index, index + token.text.text().size());
    if (!wanted.touches(index) || span.in(subject.file.text()) != token.text.text()) return;
    const Meaning meaning = meaningOf(subject.view, site, token, Effort::Quick);
    const std::optional<Colour> colour = colourOf(meaning);
    const SourceFile* home =
        meaning.definitions.empty() ? nullptr : subject.view.sources().fileAt(meaning.definitions[0].begin);
    const bool declares = std::ranges::count(meaning.definitions, meaning.written) > 0;
    if (colour)
      found.push_back(
          {span, *colour,
           (declares ? kDeclares : 0) | (home == nullptr || home->traits().library ? kOfLibrary : 0)});
  };
  for (uint32_t index = 0; index < text.lexed.directives.size(); ++index) {
    const Site site = subject.view.siteOf(text, index);
    if (!site.isActive) continue;
    for (const Token& token : site.line().before) add(site, token);
    if (site.line().name().starts_with("include")) continue;
    for (const Token& token : site.line().line) add(site, token);
  }
}

void addShaderLab(const ShaderView& view, std::vector<Coloured>& found) {
  const LabScan& scan = view.scan();
  for (const LabScan::Token& token : scan.tokens) {
    const bool inProperties = scan.isBlock(token.block, "Properties");
    if (token.kind == LabScan::Token::Kind::Word && !inProperties &&
        findCommand(token.span.in(scan.text)) != nullptr)
      found.push_back({token.span, Colour::Keyword});
    if (token.kind == LabScan::Token::Kind::Bracketed && !inProperties &&
        view.findProperty(Symbol(token.inner.in(scan.text))) != nullptr)
      found.push_back({token.inner, Colour::Variable});
  }
  for (const LabScan::Property& property : scan.properties)
    found.push_back({property.name, Colour::Variable, kDeclares});
}

}  // namespace

void writeTokenLegend(JsonWriter& json) {
  json.beginObject().key("tokenTypes").list(kColourNames).key("tokenModifiers").list(kModifierNames).end();
}

void answerSemanticTokens(const Request& request, JsonWriter& json) {
  const Subject subject = request.subject();
  const Lines& lines = request.session.linesOf(subject.file);
  Span wanted = Span::of(0, subject.file.text().size());
  if (!request.params["range"].isNull()) {
    const Range range = readRange(request.params["range"]);
    wanted = {lines.indexOf(range.start), lines.indexOf(range.end)};
  }
  std::vector<Coloured> found;
  if (&subject.file == &subject.view.file()) addShaderLab(subject.view, found);
  for (Text* text : subject.view.textsOf(subject.file)) {
    if (subject.file.indexOf(text->range.end) < wanted.begin ||
        subject.file.indexOf(text->range.begin) > wanted.end)
      continue;
    request.session.checkWanted();
    addCode(subject, *text, wanted, found);
    if (request.client.wantsRegions) continue;
    for (const auto& [first, last] : inactiveLines(request.session, subject, {&text, 1})) {
      for (uint32_t line = first; line <= last; ++line)
        found.push_back({lines.spanOf(line), Colour::Comment});
    }
  }
  orderBy(found, &Coloured::span);

  json.beginObject().key("data").beginArray();
  Position previous;
  uint32_t taken = 0;
  for (const auto& [span, colour, modifiers] : found) {
    if (span.begin < taken || span.begin == span.end || span.end < wanted.begin || span.begin > wanted.end)
      continue;
    const Position start = lines.positionOf(span.begin);
    json.value(start.line - previous.line)
        .value(start.character - (start.line == previous.line ? previous.character : 0));
    json.value(unitsIn(span.in(subject.file.text()), request.session.encoding))
        .value(static_cast<int>(colour))
        .value(modifiers);
    previous = start;
    taken = span.end;
  }
  json.end().end();
}

void writeInactiveRegions(Session& session, const std::string& path, JsonWriter& json) {
  const Subject subject = session.subjectOf(path);
  const Lines& lines = session.linesOf(subject.file);
  json.key("textDocument").beginObject().member("uri", session.uriOf(path)).end().key("regions").beginArray();
  for (const auto& [first, last] : inactiveLines(session, subject, subject.view.textsOf(subject.file)))
    write(json, lines.rangeOf({lines.spanOf(first).begin, lines.spanOf(last).end}));
  json.end();
}

}  // namespace shaderlabc::lsp
