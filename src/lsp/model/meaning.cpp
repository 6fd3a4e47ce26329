#include "lsp/model/meaning.h"

#include <algorithm>

#include "hlsl/words.h"
#include "lsp/vocabulary/hlsl_words.h"

namespace shaderlabc::lsp {
namespace {

/// Each of its steps says whether it has found the meaning.
class MeaningFinder {
 public:
  MeaningFinder(ShaderView& view, const Site& site, const Token& token, Effort effort)
      : view_(view),
        site_(site),
        unit_(*site.unit),
        name_(token.text),
        offset_(token.location.offset),
        effort_(effort),
        result_{.name = name_, .written = rangeOfName(token.location, name_.text()), .site = site} {}

  Meaning run() {
    const std::span<const Token> line = site_.line().line;
    if (line.empty() || offset_ < line.front().location.offset) {
      inCode();
    } else if (line.size() > 2 && offset_ >= line[2].location.offset) {
      inDirective(site_.line());
    }
    return std::move(result_);
  }

 private:
  using Kind = Meaning::Kind;

  bool found(Kind kind) {
    result_.kind = kind;
    return true;
  }

  bool inCode() {
    std::optional<uint32_t> pasted;
    for (const uint32_t position : unit_.positionsIn(site_.file(), {offset_, offset_ + 1})) {
      const Token& token = unit_.code().at(position);
      if (token.location.macroOffset != 0) continue;
      if (token.text == name_) return asOutput(position) || asUndeclared(unit_.code(), position);
      pasted = position;
    }
    const Code& written = site_.text->code();
    return asMacro(unit_.macroAt(name_, site_.text->lexed, site_.directive)) || asWritten(written) ||
           (pasted && !view_.findProperty(name_) && asOutput(*pasted)) ||
           asUndeclared(written, tokenAt(written, offset_));
  }

  bool inDirective(const Directive& directive) {
    using enum Directive::Kind;
    if (directive.kind == Pragma) return inPragma(directive.operands());
    if (directive.macro != nullptr) return inDefinition(directive);
    if (directive.kind == Error || directive.kind == Warning || name_.text() == "defined") return false;
    return asMacro(unit_.macroAt(name_, site_.text->lexed, site_.directive)) || asOutside() || asAnyMacro() ||
           found(Kind::Macro);
  }

  bool inDefinition(const Directive& directive) {
    const Macro& macro = *directive.macro;
    if (offset_ == macro.location.offset) return asMacro(&macro);
    const std::span<const Token> head =
        directive.line.subspan(3, directive.line.size() - 3 - macro.body.size());
    if (const auto parameter = std::ranges::find(head, name_, &Token::text); parameter != head.end()) {
      result_.definitions = {rangeOfName(parameter->location, name_.text())};
      result_.macro = &macro;
      return found(Kind::MacroParameter);
    }
    const std::optional<uint32_t> position = unit_.positionFromMacro(offset_);
    if (position && unit_.code().at(*position).text == name_ && asOutput(*position)) return true;
    const Code& body = site_.text->bodyOf(site_.directive);
    return asMacro(unit_.lastMacro(name_)) || asWritten(body) || asUndeclared(body, tokenAt(body, offset_));
  }

  bool inPragma(std::span<const Token> words) {
    const std::string_view pragma = spelling(words[0]);
    const size_t index =
        std::ranges::count_if(words, [this](const Token& word) { return word.location.offset < offset_; });
    if (index == 0) return false;
    if (listsKeywords(pragma)) {
      if (name_.text().find_first_not_of('_') == std::string_view::npos) return false;
      if (!asOutside() || result_.definitions.empty()) result_.definitions = {result_.written};
      return found(Kind::Keyword);
    }
    const bool isEntry =
        pragma == "kernel" || pragma == "surface" || std::ranges::count(kStages, pragma, pragmaName) > 0;
    if (pragma == "surface" && index == 2) return asGlobal(Symbol("Lighting" + std::string(name_.text())));
    const bool namesCode =
        (isEntry && index == 1) || (words[index - 1].is(TokenKind::Colon) && pragma != "require" &&
                                    !isSurfaceChoice(spelling(words[index - 2])));
    if (namesCode) return asGlobal(name_) || asAnyMacro() || asInactiveGlobal() || asProperty();
    return asOutside() || (pragma == "kernel" && found(Kind::Macro));
  }

  static bool isSurfaceChoice(std::string_view option) {
    return option == "alpha" || option == "decal" || option == "exclude_path";
  }

  bool asDeclared(std::vector<Declared> declared) {
    if (declared.empty()) return false;
    if (std::ranges::any_of(declared, [](Declared each) { return each->hasBody(); }))
      std::erase_if(declared, [](Declared each) { return !each->hasBody(); });
    for (const Declared each : declared)
      result_.definitions.push_back(spellingOf(each.token(), view_.sources()));
    result_.name = declared.front()->name;
    result_.declared = std::move(declared);
    return found(Kind::Declaration);
  }

  bool asOutput(uint32_t position) {
    const Code& code = unit_.code();
    if (isSemantic(code, position)) return found(Kind::Semantic);
    const Names names(code);
    std::vector<Declared> declared = names.resolve(position);
    const bool isMember = code.at(position - 1).is(TokenKind::Dot);
    const bool isOpen =
        isMember
            ? declared.size() != 1 && !names.typeEndingAt(position - 2) && !names.membersNamed(name_).empty()
            : declared.size() > 1 || (!declared.empty() && findIntrinsic(name_.text()) != nullptr);
    const bool isOverloadedMethod = isMember && declared.size() > 1;
    if (effort_ == Effort::Exact && (isOpen || isOverloadedMethod) && code.declaredAt(position) == nullptr)
      askCompiler(position, declared);
    return asDeclared(std::move(declared));
  }

  void askCompiler(uint32_t position, std::vector<Declared>& declared) {
    const Code& code = unit_.code();
    const Location location = unit_.declarationOf(position);
    const std::vector<const Declaration*> named = code.named(name_);
    const auto exact = std::ranges::find(
        named, location, [&code](const Declaration* each) { return code.at(each->token).location; });
    if (exact == named.end()) {
      // The call was checked, and went to the intrinsic that these overload.
      const uint32_t offset = code.at(position).location.offset;
      const hlsl::Model::Expression* call = unit_.model().expressionAt(offset);
      if (findIntrinsic(name_.text()) != nullptr && call != nullptr && call->extent.first == offset)
        declared.clear();
      return;
    }
    // It knows a function by its prototype.
    const auto typeOf = [](const Declaration* parameter) { return parameter->type.name; };
    const auto parametersOf = [&code](const Declaration* function) {
      std::vector<const Declaration*> children = code.childrenOf(*function);
      std::erase_if(children,
                    [](const Declaration* child) { return child->kind != Declaration::Kind::Parameter; });
      return children;
    };
    std::erase_if(declared, [&](Declared other) {
      return (*exact)->hasBody() ||
             !std::ranges::equal(parametersOf(other.declaration), parametersOf(*exact), {}, typeOf, typeOf);
    });
    if (declared.empty()) declared = {{&code, *exact}};
  }

  bool asWritten(const Code& written) {
    const uint32_t token = tokenAt(written, offset_);
    if (written.at(token).text != name_ || written.at(token).location.offset != offset_)
      return asGlobal(name_);
    if (isSemantic(written, token)) return found(Kind::Semantic);
    return asDeclared(namesAt(site_, written, offset_).resolve(token));
  }

  bool asGlobal(Symbol name) { return asDeclared(Names(unit_.code()).visible(name, UINT32_MAX)); }

  /// It may stand in a branch that is not taken.
  bool asInactiveGlobal() {
    for (const SourceRange range : site_.program->allText()) {
      if (view_.sources().fileAt(range.begin)->traits().library) continue;
      if (asDeclared(Names(view_.textOf(range).code()).visible(name_, UINT32_MAX))) return true;
    }
    return false;
  }

  bool asUndeclared(const Code& code, uint32_t token) {
    const hlsl::Word& word = hlsl::wordFor(name_);
    if (code.at(token - 1).is(TokenKind::Dot)) return asMember(code, token);
    if (word.type != nullptr) return found(Kind::BuiltinType);
    if (word.keyword != hlsl::Keyword::None || word.qualifiers != 0) return false;
    if (code.at(token + 1).is(TokenKind::LeftParen) && findIntrinsic(name_.text()) != nullptr)
      return found(Kind::Intrinsic);
    if (asOutside() || asMacro(unit_.lastMacro(name_))) return true;
    return (effort_ == Effort::Exact && (asInactiveGlobal() || asAnyMacro())) || asProperty();
  }

  bool asMember(const Code& code, uint32_t token) {
    const Names names = &code == &unit_.code() ? Names(code) : namesAt(site_, code, offset_);
    const bool isCalled = code.at(token + 1).is(TokenKind::LeftParen);
    const std::optional<WrittenType> object = names.typeEndingAt(token - 2);
    const bool isOfStruct = object && hlsl::wordFor(object->name).type == nullptr;
    if (!isOfStruct && isCalled && findMethod(name_.text()) != nullptr) return found(Kind::BuiltinMethod);
    if (!isOfStruct && swizzleOf({Symbol("float4")}, name_.text())) return found(Kind::Swizzle);
    // One struct may be the only one with such a member.
    std::vector<Declared> members = names.membersNamed(name_);
    const auto isOfOther = [&members](Declared member) {
      return member.code->parentOf(*member.declaration)->name !=
             members[0].code->parentOf(*members[0].declaration)->name;
    };
    if (object || members.empty() || std::ranges::any_of(members, isOfOther))
      return !object && found(Kind::UnknownMember);
    return asDeclared({members.front()});
  }

  bool asMacro(const Macro* macro) {
    if (macro == nullptr) return false;
    result_.macro = macro;
    result_.definitions = {rangeOfName(macro->location, name_.text())};
    return found(Kind::Macro);
  }

  bool asAnyMacro() {
    if (asMacro(unit_.lastMacro(name_))) return true;
    if (effort_ == Effort::Quick) return false;
    for (const SourceRange range : site_.program->allText()) {
      for (const Directive& directive : view_.textOf(range).lexed.directives) {
        if (directive.macro != nullptr && directive.macro->name == name_) return asMacro(directive.macro);
      }
    }
    return false;
  }

  bool asOutside() {
    result_.definitions = declarationsOfKeyword(*site_.program, name_);
    if (!result_.definitions.empty()) return found(Kind::Keyword);
    return std::ranges::count(unit_.definitions(), name_, &preprocess::Definition::name) > 0 &&
           found(Kind::Predefined);
  }

  bool asProperty() {
    const LabScan::Property* property = view_.findProperty(name_);
    if (property != nullptr) result_.definitions = {view_.rangeOf(property->name)};
    return property != nullptr && found(Kind::Property);
  }

  /// After the colon of a declaration, and so not that of `a ? b : c` or of a label.
  static bool isSemantic(const Code& code, uint32_t token) {
    if (!code.at(token - 1).is(TokenKind::Colon) ||
        hlsl::wordFor(code.at(token).text).keyword != hlsl::Keyword::None)
      return false;
    const auto all = code.declarations();
    auto next = std::ranges::lower_bound(all, token, {}, &Declaration::token);
    if (next == all.begin()) return false;
    const Declaration* last = &*std::prev(next);
    if (last->kind == Declaration::Kind::Parameter && token >= last->headEnd) last = code.parentOf(*last);
    return token < last->headEnd && last->kind != Declaration::Kind::Struct;
  }

  ShaderView& view_;
  const Site& site_;
  Unit& unit_;
  Symbol name_;
  uint32_t offset_;
  Effort effort_;
  Meaning result_;
};

}  // namespace

Meaning meaningOf(ShaderView& view, const Site& site, const Token& token, Effort effort) {
  return MeaningFinder(view, site, token, effort).run();
}

}  // namespace shaderlabc::lsp
