#include <algorithm>

#include "base/text.h"
#include "hlsl/words.h"
#include "lsp/features/describe.h"
#include "lsp/features/features.h"
#include "lsp/model/meaning.h"
#include "lsp/vocabulary/hlsl_words.h"
#include "lsp/vocabulary/lab_words.h"

namespace shaderlabc::lsp {
namespace {

using Paragraphs = std::vector<std::string>;

Paragraphs describeProperty(ShaderView& view, const LabScan::Property& property) {
  const std::string_view written = property.span.in(view.scan().text);
  const size_t equals = written.rfind('=');
  const std::string_view value =
      equals == std::string_view::npos
          ? ""
          : trim(written.substr(equals + 1, written.find('{', equals) - equals - 1));
  return {fenced(written, "shaderlab"),
          value.empty() ? "A material property."
                        : fmt::format("A material property. Its default is `{}`.", value),
          commentAt(view.sources(), view.rangeOf(property.span).begin)};
}

Paragraphs describeDeclared(ShaderView& view, const Meaning& meaning) {
  std::vector<std::string> heads;
  for (const Declared declared : meaning.declared)
    heads.push_back(declared.code->describe(*declared.declaration));
  const Declared first = meaning.declared.front();
  const Code& code = *first.code;
  if (first->kind == Declaration::Kind::Struct) {
    heads.emplace_back("{");
    for (const Declaration* member : code.childrenOf(*first.declaration))
      heads.push_back("    " + code.describe(*member) + ";");
    heads.emplace_back("}");
  } else if (first->kind == Declaration::Kind::Global && !first->isUniform &&
             code.at(first->headEnd).is(TokenKind::Equal)) {
    heads.front() += " " + code.print(first->headEnd, first->last);
  }
  Paragraphs text{fenced(join(heads, "\n")), documentationOf(view.sources(), first)};
  if (const Declaration* parent = code.parentOf(*first.declaration); parent != nullptr && !first->isLocal())
    text.push_back(fmt::format("In `{}`.", code.describe(*parent)));
  if (const LabScan::Property* property = view.findProperty(meaning.name);
      property != nullptr && first->kind == Declaration::Kind::Global)
    std::ranges::copy(describeProperty(view, *property), std::back_inserter(text));
  return text;
}

/// Empty unless the macro was expanded there.
std::string expansionOf(const Meaning& meaning) {
  const Site& site = meaning.site;
  if (!site.isActive || (!site.line().line.empty() && meaning.written.begin >= site.line().location().offset))
    return {};
  const Code& written = site.text->code();
  uint32_t last = tokenAt(written, meaning.written.begin);
  for (int depth = 0;
       meaning.macro->takesArguments && (depth > 0 || written.at(last + 1).is(TokenKind::LeftParen));) {
    const Token& token = written.at(++last);
    depth +=
        static_cast<int>(token.is(TokenKind::LeftParen)) - static_cast<int>(token.is(TokenKind::RightParen));
    if (depth == 0 || token.is(TokenKind::End)) break;
  }
  const std::vector<uint32_t> positions =
      site.unit->positionsIn(site.file(), {meaning.written.begin, written.at(last).location.offset + 1});
  // As an argument of another macro it may come out several times, with that macro's tokens between.
  size_t count = 0;
  while (count < positions.size() && positions[count] == positions[0] + count) ++count;
  return count == 0 ? "" : site.unit->code().print(positions[0], positions[0] + static_cast<uint32_t>(count));
}

Paragraphs describeMacro(ShaderView& view, const Meaning& meaning) {
  if (meaning.macro == nullptr) return {fmt::format("`{}` is not defined.", meaning.name.text())};
  const Macro& macro = *meaning.macro;
  const std::string body = Code({macro.body.begin(), macro.body.end()}).print(0, UINT32_MAX);
  Paragraphs text{fenced(fmt::format("#define {} {}", headOf(view.sources(), macro), body)),
                  commentAt(view.sources(), macro.location.offset)};
  const bool holds =
      meaning.site.unit->macroAt(macro.name, meaning.site.text->lexed, meaning.site.directive) == &macro;
  if (const std::string expansion = holds ? expansionOf(meaning) : "";
      !expansion.empty() && expansion != body)
    text.push_back("Expands to:\n" + fenced(expansion));
  if (!holds && meaning.site.line().macro == nullptr)
    text.emplace_back("It is not defined here in the current variant.");
  return text;
}

Paragraphs describeOutside(const Meaning& meaning) {
  if (!meaning.site) return {fmt::format("`{}` is a keyword.", meaning.name.text())};
  const auto definitions = meaning.site.unit->definitions();
  const auto found = std::ranges::find(definitions, meaning.name, &preprocess::Definition::name);
  const std::string_view value = found != definitions.end() ? found->value.text() : "";
  if (meaning.kind == Meaning::Kind::Keyword)
    return {fmt::format("The keyword `{}` is {} in the current variant.", meaning.name.text(),
                        value.empty() ? "off" : "on")};
  if (value.empty())
    return {fmt::format("Unity defines `{}` for other platforms, passes or stages.", meaning.name.text())};
  return {fenced(fmt::format("#define {} {}", meaning.name.text(), value)),
          "Unity defines it for this platform, pass and stage."};
}

Paragraphs describeSwizzle(const Meaning& meaning) {
  const hlsl::Model::Expression* expression =
      meaning.site.isActive ? meaning.site.unit->model().expressionAt(meaning.written.begin) : nullptr;
  if (expression == nullptr || expression->extent.last != meaning.written.begin) return {};
  return {fenced(fmt::format("{} {}", toString(expression->type), meaning.name.text()))};
}

Paragraphs describeBuiltin(const BuiltinWord* word) {
  if (word == nullptr) return {};
  return {word->signature.empty() ? "" : fenced(word->signature), std::string(word->meaning)};
}

Paragraphs describeMeaning(ShaderView& view, const Meaning& meaning) {
  using Kind = Meaning::Kind;
  switch (meaning.kind) {
    case Kind::Declaration: return describeDeclared(view, meaning);
    case Kind::Macro: return describeMacro(view, meaning);
    case Kind::MacroParameter:
      return {fmt::format("A parameter of `{}`.", headOf(view.sources(), *meaning.macro))};
    case Kind::Keyword:
    case Kind::Predefined: return describeOutside(meaning);
    case Kind::Property: return describeProperty(view, *view.findProperty(meaning.name));
    case Kind::Intrinsic: return describeBuiltin(findIntrinsic(meaning.name.text()));
    case Kind::BuiltinMethod: return describeBuiltin(findMethod(meaning.name.text()));
    case Kind::Semantic: return describeBuiltin(findSemantic(meaning.name.text()));
    case Kind::Swizzle: return describeSwizzle(meaning);
    case Kind::Link:
      return {fmt::format("`{}`", pathOf(*view.sources().fileAt(meaning.definitions[0].begin)))};
    default: return {};
  }
}

/// The uniforms of that name in each program.
std::vector<SourceRange> uniformsOf(ShaderView& view, Symbol name) {
  std::vector<SourceRange> places;
  for (ProgramView& program : view.programs()) {
    const auto addFrom = [&](const Code& code) {
      const std::vector<Declared> found = Names(code).visible(name, UINT32_MAX);
      if (found.empty()) return false;
      const SourceRange place = spellingOf(found.front().token(), view.sources());
      if (std::ranges::count(places, place) == 0) places.push_back(place);
      return true;
    };
    if (addFrom(program.unit(0)->code())) continue;
    for (const SourceRange range : program.allText()) {
      if (!view.sources().fileAt(range.begin)->traits().library && addFrom(view.textOf(range).code())) break;
    }
  }
  return places;
}

}  // namespace

void answerHover(const Request& request, JsonWriter& json) {
  const auto [view, file] = request.subject();
  const uint32_t index = request.indexIn(file);
  Meaning meaning = meaningAt(view, file, index);
  Paragraphs text = describeMeaning(view, meaning);
  if (const LabScan& scan = view.scan(); text.empty() && &file == &view.file()) {
    const size_t token = scan.tokensBefore(index + 1) - 1;
    const LabCommand* command = findCommand(scan.spelling(token));
    if (command != nullptr && scan.tokens[token].span.touches(index) &&
        !scan.isBlock(scan.tokens[token].block, "Properties")) {
      text = {std::string(command->meaning)};
      meaning.written = view.rangeOf(scan.tokens[token].span);
    }
  }
  std::erase(text, "");
  if (text.empty()) {
    json.raw("null");
    return;
  }
  writeMarkdown(json.beginObject().key("contents"), join(text, "\n\n"));
  write(json.key("range"), request.session.rangeOf(file, meaning.written)).end();
}

void answerDefinition(const Request& request, JsonWriter& json) {
  const auto [view, file] = request.subject();
  const Meaning meaning = meaningAt(view, file, request.indexIn(file));
  std::vector<SourceRange> places = meaning.definitions;
  // A property and its uniform lead to each other.
  const LabScan::Property* property = view.findProperty(meaning.name);
  if (property != nullptr && std::ranges::count(places, meaning.written) > 0) {
    if (meaning.is(Declaration::Kind::Global)) places = {view.rangeOf(property->name)};
    if (meaning.kind == Meaning::Kind::Property) places = uniformsOf(view, meaning.name);
    if (places.empty()) places = meaning.definitions;
  }
  json.beginArray();
  for (const SourceRange place : places) {
    if (place.begin != 0) write(json, request.session.placeOf(view.sources(), place));
  }
  json.end();
}

}  // namespace shaderlabc::lsp
