#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "lsp/features/describe.h"
#include "lsp/features/features.h"
#include "lsp/model/meaning.h"
#include "lsp/vocabulary/hlsl_words.h"

namespace shaderlabc::lsp {
namespace {

struct Signature {
  std::string label;
  std::string documentation;
};

std::vector<Signature> signaturesOf(ShaderView& view, const Meaning& meaning) {
  std::vector<Signature> signatures;
  if (meaning.is(Declaration::Kind::Function) &&
      std::ranges::count(meaning.definitions, meaning.written) == 0) {
    for (const Declared each : meaning.declared)
      signatures.push_back({each.code->describe(*each.declaration), documentationOf(view.sources(), each)});
  }
  if (meaning.kind == Meaning::Kind::Macro && meaning.macro != nullptr && meaning.macro->takesArguments)
    signatures.push_back(
        {headOf(view.sources(), *meaning.macro), commentAt(view.sources(), meaning.macro->location.offset)});
  const BuiltinWord* builtin = meaning.kind == Meaning::Kind::BuiltinMethod
                                   ? findMethod(meaning.name.text())
                                   : findIntrinsic(meaning.name.text());
  if (builtin == nullptr) return signatures;
  for (const std::string_view label : split(builtin->signature, "\n"))
    signatures.push_back({std::string(label), std::string(builtin->meaning)});
  return signatures;
}

std::vector<Span> parametersIn(std::string_view label) {
  std::vector<Span> parameters;
  int depth = 0;
  for (size_t at = label.find('('), start = at + 1; at < label.size(); ++at) {
    depth += static_cast<int>(label[at] == '(' || label[at] == '<') -
             static_cast<int>(label[at] == ')' || label[at] == '>');
    if (depth > 1 || (depth == 1 && label[at] != ',')) continue;
    if (at > start) parameters.push_back(Span::of(start, at));
    if (depth <= 0) break;
    start = at + 2;
  }
  return parameters;
}

void writeHelp(JsonWriter& json, std::span<const Signature> signatures, size_t argument, Encoding encoding) {
  const auto fitting = std::ranges::find_if(
      signatures, [argument](const Signature& each) { return parametersIn(each.label).size() > argument; });
  json.beginObject().member("activeSignature",
                            fitting == signatures.end() ? 0 : fitting - signatures.begin());
  json.member("activeParameter", argument).key("signatures").beginArray();
  for (const auto& [label, documentation] : signatures) {
    writeMarkdown(json.beginObject().member("label", label).key("documentation"), documentation)
        .key("parameters")
        .beginArray();
    const auto units = [&, text = std::string_view(label)](uint32_t index) {
      return unitsIn(text.substr(0, index), encoding);
    };
    for (const Span span : parametersIn(label))
      json.beginObject().key("label").list(std::array{units(span.begin), units(span.end)}).end();
    json.end().end();
  }
  json.end().end();
}

}  // namespace

void answerSignatureHelp(const Request& request, JsonWriter& json) {
  const auto [view, file] = request.subject();
  const uint32_t index = request.indexIn(file);
  const Site site = view.siteAt(file, index);
  const std::span<const Token> tokens = site ? site.text->lexed.tokens : std::span<const Token>();
  auto next = std::ranges::lower_bound(tokens, file.locationAt(index).offset, {},
                                       [](const Token& token) { return token.location.offset; });
  // Outwards through the brackets that are open, to the first that belongs to a function.
  int depth = 0;
  size_t commas = 0;
  using enum preprocess::TokenKind;
  while (next - tokens.begin() > 1) {
    const Token& token = *--next;
    if (token.is(Semicolon) || token.is(LeftBrace) || token.is(RightBrace)) break;
    if (token.is(Comma) && depth == 0) ++commas;
    if (token.is(RightParen) || token.is(RightBracket)) ++depth;
    if ((!token.is(LeftParen) && !token.is(LeftBracket)) || depth-- > 0) continue;
    if (const Token& callee = *std::prev(next); callee.is(Identifier) && token.is(LeftParen)) {
      const Site call = view.siteOf(*site.text, directiveAt(site.text->lexed, callee.location.offset));
      const std::vector<Signature> signatures =
          signaturesOf(view, meaningOf(view, call, callee, Effort::Quick));
      if (!signatures.empty()) return writeHelp(json, signatures, commas, request.session.encoding);
    }
    depth = 0;
    commas = 0;
  }
  json.raw("null");
}

}  // namespace shaderlabc::lsp
