// From a cursor to the token that it is on, and from a token to where it is spelt.
#include <algorithm>

#include "base/text.h"
#include "lower/keyword_pragmas.h"
#include "lsp/model/meaning.h"
#include "lsp/vocabulary/hlsl_words.h"
#include "preprocess/include_name.h"

namespace shaderlabc::lsp {
namespace {

/// None unless the cursor is on the name of a file that is included.
Meaning includeAt(ShaderView& view, const Site& site, uint32_t offset) {
  const Directive& directive = site.line();
  const std::string name = preprocess::includeName(directive.operands());
  if (!directive.name().starts_with("include") || name.empty()) return {};
  const Token& last = directive.line.back();
  const SourceRange written{directive.operands().front().location.offset,
                            rangeOfName(last.location, spelling(last)).end};
  const SourceFile* file = view.context().files.resolve(name, site.file(), view.file());
  if (offset < written.begin || offset > written.end || file == nullptr) return {};
  return {.kind = Meaning::Kind::Link,
          .written = written,
          .definitions = {{file->range().begin, file->range().begin}}};
}

}  // namespace

Meaning meaningAt(ShaderView& view, const SourceFile& file, size_t index) {
  const Span word = wordAround(file.text(), index);
  const Site site = view.siteAt(file, word.begin);
  if (!site) return &file == &view.file() ? labMeaningAt(view, index) : Meaning();
  const uint32_t offset = file.locationAt(word.begin).offset;
  const std::vector<Token>& tokens = site.text->lexed.tokens;
  const auto after =
      std::ranges::upper_bound(tokens, offset, {}, [](const Token& token) { return token.location.offset; });
  if (after == tokens.begin()) return {};
  const uint32_t start = std::prev(after)->location.offset;
  const Site line = view.siteOf(*site.text, directiveAt(site.text->lexed, start));
  if (Meaning link = includeAt(view, line, file.locationAt(index).offset); link.kind != Meaning::Kind::None)
    return link;

  // Old names have been replaced by new ones, which may stand for several tokens. Any other word without a
  // token is in a comment or a string.
  const Token& first =
      *std::ranges::lower_bound(tokens, start, {}, [](const Token& token) { return token.location.offset; });
  const bool isUpgraded = first.is(TokenKind::Identifier) &&
                          wordAround(file.text(), file.indexOf(start)).in(file.text()) != first.text.text();
  const std::string_view between = Span::of(file.indexOf(start), word.begin).in(file.text());
  if (word.begin == word.end || isDigit(file.text()[word.begin])) return {};
  if (start == offset ? !first.is(TokenKind::Identifier)
                      : !isUpgraded || between.find('/') != std::string_view::npos)
    return {};
  const std::string_view spelt = word.in(file.text());
  const Symbol name = start == offset && findIntrinsic(spelt) == nullptr ? first.text : Symbol(spelt);
  Meaning meaning = meaningOf(view, site, {TokenKind::Identifier, 0, name, {offset}}, Effort::Exact);
  if (isUpgraded && findIntrinsic(spelt) != nullptr)
    meaning = {.kind = Meaning::Kind::Intrinsic, .name = name, .site = site};
  meaning.written = {offset, file.locationAt(word.end).offset};
  return meaning;
}

Names namesAt(const Site& site, const Code& written, uint32_t offset) {
  return Names(written, &site.unit->code(), site.unit->positionBefore(site.file(), offset));
}

uint32_t tokenAt(const Code& code, uint32_t offset) {
  const std::span<const Token> tokens = code.tokens().first(code.tokens().size() - 1);
  return static_cast<uint32_t>(
      std::ranges::lower_bound(tokens, offset, {}, [](const Token& token) { return token.location.offset; }) -
      tokens.begin());
}

SourceRange spellingOf(const Token& token, const SourceManager& sources) {
  const auto wordAt = [&sources](uint32_t offset) {
    const SourceFile* file = sources.fileAt(offset);
    if (file == nullptr) return SourceRange();
    return SourceRange{offset, file->locationAt(wordAround(file->text(), file->indexOf(offset)).end).offset};
  };
  const SourceRange inMacro = wordAt(token.location.macroOffset);
  return sources.text(inMacro) == token.text.text() ? inMacro : wordAt(token.location.offset);
}

std::vector<SourceRange> declarationsOfKeyword(ProgramView& program, Symbol name) {
  std::vector<SourceRange> words;
  for (const preprocess::PragmaLine& line : program.pragmas()) {
    for (const preprocess::PragmaLine::Word& word : std::span(line.words).subspan(1)) {
      if (word.text.starts_with(name.text()) && lower::bareWord(word) == name.text() &&
          listsKeywords(line.words[0].text))
        words.push_back(rangeOfName(word.location, name.text()));
    }
  }
  if (!words.empty()) return words;
  for (const lower::Program& pass : program.passes()) {
    for (const KeywordSet& set : pass.pragmas.keywordSets) {
      if (set.shortcut.empty() || std::ranges::count(lower::keywordsOf(set), name.text()) == 0) continue;
      for (const preprocess::PragmaLine& line : program.pragmas()) {
        const preprocess::PragmaLine::Word& first = line.words[0];
        if (first.text == "surface" || first.text == "multi_compile_" + set.shortcut)
          return {rangeOfName(first.location, first.text)};
      }
    }
  }
  return words;
}

}  // namespace shaderlabc::lsp
