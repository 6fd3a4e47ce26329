// The words outside code blocks that stand for something else.
#include <algorithm>

#include "base/text.h"
#include "lower/shader_index.h"
#include "lsp/model/meaning.h"

namespace shaderlabc::lsp {
namespace {

/// A surface program makes passes with names of its own, so it stands for any that is not found.
Location findPass(const shaderlab::Shader& shader, std::string_view name) {
  Location generated;
  for (const shaderlab::SubShader& subShader : shader.subShaders) {
    for (const shaderlab::Pass& pass : subShader.passes) {
      if (equalsIgnoringCase(pass.name, name)) return pass.location;
      if (pass.kind == shaderlab::Pass::Kind::Surface && !generated) generated = pass.location;
    }
  }
  return generated;
}

/// In the order in which lowering searches.
Location findLinked(ShaderView& view, std::string_view argument, bool isPass) {
  const size_t slash = isPass ? argument.rfind('/') : std::string_view::npos;
  const std::string_view name = argument.substr(0, slash);
  const auto findIn = [&](const shaderlab::Shader* shader) {
    if (shader == nullptr) return Location();
    return isPass ? findPass(*shader, argument.substr(slash + 1)) : shader->location;
  };
  Diagnostics ignored;
  const std::optional<shaderlab::Shader> own = view.memory().parses.parse(view.file(), view.scan(), ignored);
  const lower::Context& context = view.context();
  Location found = isPass && own && own->name == name ? findIn(&*own) : Location();
  if (!found) found = findIn(context.shaders.findBuiltIn(name));
  return found ? found : findIn(context.shaders.findInProject(name, view.file(), context.files));
}

}  // namespace

Meaning labMeaningAt(ShaderView& view, size_t index) {
  using enum LabScan::Token::Kind;
  const LabScan& scan = view.scan();
  const Span word = wordAround(scan.text.empty() ? view.file().text() : scan.text, index);
  const size_t number = scan.tokensBefore(word.begin + 1) - 1;
  if (number >= scan.tokens.size() || !scan.tokens[number].span.touches(index)) return {};
  const LabScan::Token& token = scan.tokens[number];

  if (token.kind == String) {
    const bool isPass = equalsIgnoringCase(scan.spelling(number - 1), "UsePass");
    if (!isPass && !equalsIgnoringCase(scan.spelling(number - 1), "Fallback")) return {};
    const Location target = findLinked(view, token.inner.in(scan.text), isPass);
    if (!target) return {};
    return {.kind = Meaning::Kind::Link,
            .written = view.rangeOf(token.inner),
            .definitions = {{target.offset, target.offset}}};
  }

  Meaning meaning{.name = Symbol(word.in(scan.text)), .written = view.rangeOf(word)};
  const LabScan::Property* property = view.findProperty(meaning.name);
  const bool isAttribute = token.kind == Bracketed && scan.isBlock(token.block, "Properties");
  // An attribute's own name is none of the shader's, but its arguments may be.
  if (isAttribute && Span{token.span.begin, word.begin}.in(scan.text).find('(') == std::string_view::npos)
    return {};
  const bool isFreeText = isAttribute && (token.inner.in(scan.text).starts_with("Header") ||
                                          token.inner.in(scan.text).starts_with("Tooltip"));
  if (isFreeText) return {};
  if (property != nullptr && (token.kind == Bracketed || property->name == word)) {
    meaning.kind = Meaning::Kind::Property;
    meaning.definitions = {view.rangeOf(property->name)};
  } else if (isAttribute) {
    for (ProgramView& program : view.programs()) {
      for (const SourceRange declared : declarationsOfKeyword(program, meaning.name)) {
        if (std::ranges::count(meaning.definitions, declared) == 0) meaning.definitions.push_back(declared);
      }
    }
    if (!meaning.definitions.empty()) meaning.kind = Meaning::Kind::Keyword;
  }
  return meaning;
}

}  // namespace shaderlabc::lsp
