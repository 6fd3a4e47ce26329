#include <algorithm>

#include "base/split.h"
#include "hlsl/words.h"
#include "lsp/features/completion/proposals.h"

namespace shaderlabc::lsp {
namespace {

/// Some code, and the position in it of what is typed.
struct Spot {
  const Code& code;
  Names names;
  uint32_t position;
};

/// In what the preprocessor gave, if the token before the cursor came through it. Otherwise as it is written.
Spot spotOf(const Site& site, uint32_t offset) {
  const Code& written = site.text->code();
  const uint32_t token = tokenAt(written, offset);
  const Token& previous = written.at(token - 1);
  const Code& output = site.unit->code();
  if (site.isActive && !previous.is(TokenKind::End)) {
    for (const uint32_t position :
         site.unit->positionsIn(site.file(), {previous.location.offset, previous.location.offset + 1})) {
      if (output.at(position).location == previous.location && output.at(position).kind == previous.kind)
        return {output, Names(output), position + 1};
    }
  }
  return {written, namesAt(site, written, offset), token};
}

void proposeSwizzles(Proposals& proposals, NumericShape shape) {
  if (shape.rows > 1) {
    for (uint32_t cell = 0; cell < shape.rows * shape.columns; ++cell)
      proposals.add({fmt::format("_m{}{}", cell / shape.columns, cell % shape.columns),
                     ProposalKind::Field,
                     {},
                     std::string(shape.scalar)});
    return;
  }
  const auto add = [&](std::string_view letters) {
    proposals.add(
        {std::string(letters),
         ProposalKind::Field,
         {},
         fmt::format("{}{}", shape.scalar, letters.size() > 1 ? std::to_string(letters.size()) : "")});
  };
  const std::string typed(proposals.typedText());
  for (std::string_view letters : {"xyzw", "rgba"}) {
    letters = letters.substr(0, shape.columns);
    for (size_t index = 0; index < letters.size(); ++index) add(letters.substr(index, 1));
    for (size_t size = 2; size <= letters.size(); ++size) add(letters.substr(0, size));
    if (typed.empty() || typed.size() > 4 || typed.find_first_not_of(letters) != std::string::npos) continue;
    add(typed);
    for (const char next : letters.substr(0, typed.size() < 4 ? 4 : 0)) add(typed + next);
  }
}

/// What only the compiler can work out, such as the result of an operator or an intrinsic.
std::optional<WrittenType> compiledType(const Site& site, const Token& last) {
  if (!site.isActive || last.location.macroOffset != 0) return std::nullopt;
  const hlsl::Model::Expression* expression = site.unit->model().expressionAt(last.location.offset);
  if (expression == nullptr || expression->extent.last != last.location.offset) return std::nullopt;
  return WrittenType{Symbol(toString(expression->type))};
}

void proposeMembers(Proposals& proposals, const Site& site, const Spot& spot) {
  const Token& last = spot.code.at(spot.position - 2);
  std::optional<WrittenType> type = spot.names.typeEndingAt(spot.position - 2);
  if (!type && last.is(TokenKind::RightParen)) type = compiledType(site, last);
  // What a call or a texture gives is nearly always a vector.
  if (!type && !last.is(TokenKind::Identifier)) type = {Symbol("float4")};
  if (!type) return;
  if (const std::optional<NumericShape> shape = numericShapeOf(*type))
    return proposeSwizzles(proposals, *shape);
  for (const Declared member : spot.names.membersOf(*type)) proposals.add(member);
  if (type->dimensions > 0 || hlsl::wordFor(type->name).type == nullptr) return;
  for (const BuiltinWord& method : methods()) {
    if (std::ranges::any_of(split(method.owners, " "),
                            [&](std::string_view owner) { return type->name.text().starts_with(owner); }))
      proposals.add(method, ProposalKind::Method);
  }
}

bool wantsSemantic(const Spot& spot) {
  const uint32_t colon = spot.position - 1;
  const std::span<const Declaration> all = spot.code.declarations();
  const auto next = std::ranges::lower_bound(all, colon, {}, &Declaration::token);
  if (!spot.code.at(colon).is(TokenKind::Colon) || next == all.begin()) return false;
  const Declaration* last = &*std::prev(next);
  if (last->kind == Declaration::Kind::Parameter && colon > last->headEnd) last = spot.code.parentOf(*last);
  using enum Declaration::Kind;
  return colon <= last->headEnd && (last->kind == Field || last->kind == Parameter || last->kind == Function);
}

void proposeSurfaceInputs(Proposals& proposals, const Spot& spot) {
  const Token& previous = spot.code.at(spot.position - 1);
  const bool hasType = previous.is(TokenKind::Identifier) && !trim(proposals.lineBefore()).empty();
  const auto add = [&](const std::string& name, const std::string& declaration, std::string_view meaning) {
    proposals.add({name, ProposalKind::Field, Nearness::Local, declaration, std::string(meaning),
                   hasType ? "" : declaration + ";"});
  };
  const LabScan& scan = proposals.subject.view.scan();
  for (const char* prefix : {"uv", "uv2"}) {
    for (const LabScan::Property& property : scan.properties) {
      const std::string name = prefix + std::string(property.name.in(scan.text));
      if (property.isTexture())
        add(name, "float2 " + name, "A UV set of the mesh, with that texture's tiling and offset.");
    }
  }
  for (const BuiltinWord& input : surfaceInputs())
    add(std::string(input.name), input.signature, input.meaning);
  if (hasType) return;
  add("color", "float4 color : COLOR", "The vertex's colour.");
  add("facing", "float facing : VFACE", "Positive on a front face.");
}

void proposeDeclared(Proposals& proposals, const Code& code, uint32_t position) {
  const std::span<const Declaration> all = code.declarations();
  // The nearest first, since it hides the others.
  for (auto next = std::ranges::lower_bound(all, position, {}, &Declaration::token); next != all.begin();) {
    const Declaration& declaration = *--next;
    if (declaration.kind != Declaration::Kind::Buffer && code.isVisible(declaration, position))
      proposals.add(Declared{&code, &declaration});
  }
}

}  // namespace

void proposeMacros(Proposals& proposals, const Site& site, bool withUndefined) {
  for (const Symbol keyword : lower::staticKeywords(site.program->passes().front().pragmas.keywordSets))
    proposals.add({std::string(keyword.text()), ProposalKind::Macro,
                   withUndefined ? Nearness::Local : Nearness::Library, "keyword"});
  for (const Macro* macro : site.unit->macrosAt(site.text->lexed, site.directive)) proposals.add(*macro);
  for (const auto [name, value] : site.unit->definitions()) {
    if (withUndefined || !value.empty())
      proposals.add({std::string(name.text()), ProposalKind::Macro, Nearness::Library});
  }
}

void proposeInCode(Proposals& proposals, const Site& site) {
  const std::string_view text = site.file().text();
  const uint32_t offset = site.file().locationAt(proposals.typed.begin).offset;
  const Spot spot = spotOf(site, offset);
  const Token& previous = spot.code.at(spot.position - 1);
  const bool inDirective = trim(proposals.lineBefore()).starts_with('#');
  if (previous.is(TokenKind::Dot) && !inDirective) return proposeMembers(proposals, site, spot);
  if (proposals.lineBefore().ends_with('.') ||
      (proposals.typed.begin < proposals.cursor && isDigit(text[proposals.typed.begin])))
    return;
  if (previous.is(TokenKind::ColonColon)) {
    for (const Declared member : spot.names.membersOf({spot.code.at(spot.position - 2).text}))
      proposals.add(member);
    return;
  }
  if (wantsSemantic(spot)) {
    for (const BuiltinWord& semantic : semantics()) proposals.add(semantic, ProposalKind::Value);
    return;
  }

  const Declaration* around = spot.code.outermostAt(spot.position - 1);
  const bool inInput = around != nullptr && around->kind == Declaration::Kind::Struct &&
                       around->name.text() == "Input" && spot.position > around->headEnd &&
                       spot.position <= around->last;
  if (inInput && site.program->passes().front().pragmas.surface) proposeSurfaceInputs(proposals, spot);
  // After a type comes a new name.
  if (previous.is(TokenKind::Identifier) && hlsl::wordFor(previous.text).type != nullptr &&
      !trim(proposals.lineBefore()).empty() && !inDirective) {
    const LabScan& scan = proposals.subject.view.scan();
    for (const LabScan::Property& property : scan.properties) {
      if (around == nullptr || around->kind == Declaration::Kind::Global ||
          around->kind == Declaration::Kind::Buffer)
        proposals.add({std::string(property.name.in(scan.text)), ProposalKind::Property, Nearness::Own,
                       std::string(property.type)});
    }
    return;
  }

  proposeDeclared(proposals, spot.code, spot.position);
  if (&spot.code != &site.unit->code()) {
    const uint32_t position = site.unit->positionBefore(site.file(), offset);
    // The includes just before it come after that position.
    uint32_t end = position;
    const auto isHere = [&](const Token& token) {
      return token.location.offset >= offset && token.location.offset <= site.text->range.end;
    };
    while (!site.unit->code().at(end).is(TokenKind::End) && !isHere(site.unit->code().at(end))) ++end;
    proposeDeclared(proposals, site.unit->code(), end);
  } else if (around == nullptr || around->last < spot.position) {
    const Code& written = site.text->code();
    const std::vector<uint32_t> next = site.unit->positionsIn(
        site.file(), {written.at(tokenAt(written, offset)).location.offset, site.text->range.end});
    proposeDeclared(proposals, spot.code,
                    next.empty() ? static_cast<uint32_t>(spot.code.tokens().size()) : next.front());
  }
  for (const BuiltinWord& intrinsic : intrinsics()) proposals.add(intrinsic, ProposalKind::Function);
  std::vector<std::string_view> types = hlsl::builtinTypeNames();
  std::ranges::sort(types, {}, [](std::string_view name) { return std::pair(name.size(), name); });
  proposals.addWords(split(kLanguageWords, " "), ProposalKind::Keyword);
  proposals.addWords(types, ProposalKind::Type);
  proposeMacros(proposals, site, false);
}

}  // namespace shaderlabc::lsp
