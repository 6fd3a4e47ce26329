// A name may be declared once in each pass, or in each branch of an #if, so declarations do not tell what
// belongs together. Each program gives one group of places, and groups that share a place are joined.
#include "lsp/features/occurrences.h"

#include <algorithm>

#include "lsp/protocol/ordered.h"
#include "os/paths.h"
#include "target/engine_values.h"

namespace shaderlabc::lsp {
namespace {

/// What tells things of one name apart within a program.
struct Identity {
  Symbol name;
  /// Of a member.
  Symbol owner;
  /// Of a local or a macro's parameter: the offset of its scope. Files keep their offsets between views.
  uint32_t scope = 0;

  friend bool operator==(Identity, Identity) = default;
};

Identity identityOf(Declared declared) {
  const Code& code = *declared.code;
  if (code.isMember(*declared.declaration))
    return {declared->name, code.parentOf(*declared.declaration)->name};
  if (!declared->isLocal()) return {declared->name};
  const bool ownsScope = declared->isLoopVariable || code.at(declared->scopeEnd).is(TokenKind::End);
  return {declared->name, {}, code.at(ownsScope ? declared->token : declared->scopeEnd).location.offset};
}

Identity identityOf(const Meaning& meaning) {
  if (!meaning.declared.empty()) return identityOf(meaning.declared.front());
  return {
      meaning.name, {}, meaning.kind == Meaning::Kind::MacroParameter ? meaning.macro->location.offset : 0};
}

class OccurrenceFinder {
 public:
  OccurrenceFinder(Session& session, const Meaning& meaning, const OccurrenceSearch& search)
      : session_(session), search_(search), wanted_{{identityOf(meaning), 0}} {}

  Occurrences run(const Subject& subject, const Meaning& meaning) {
    start_ = pathOf(subject.file);
    if (!search_.newName.empty() && isTexture(subject.view, meaning)) addDerivedNames();
    joined_.insert(session_.placeOf(subject.view.sources(), meaning.written));
    std::set<std::string> searched{subject.view.path()};
    searchShader(subject.view);

    // What is found in an included file leads to the other shaders that include it.
    std::set<std::string> followed;
    for (bool grew = true; grew;) {
      grew = false;
      joinGroups();
      for (const std::string& path : filesFound()) {
        if (!search_.everywhere || wanted_[0].identity.scope != 0 || !followed.insert(path).second) continue;
        for (const std::string& shader : session_.index().shadersIncluding(path)) {
          if (!searched.insert(shader).second) continue;
          searchShader(*session_.makeView(shader));
          grew = true;
        }
      }
    }
    orderBy(result_.all, [](const Occurrence& each) { return std::pair(each.place, !each.declares); });
    result_.all.erase(std::ranges::unique(result_.all, {}, &Occurrence::place).begin(), result_.all.end());
    return std::move(result_);
  }

 private:
  struct Wanted {
    Identity identity;
    /// Of a derived name, the characters before the texture's.
    uint32_t prefix = 0;
  };
  struct Group {
    std::vector<Occurrence> occurrences;
    /// A keyword or a property is one thing throughout its shader, which this place stands for.
    std::optional<Place> shader;
    std::string obstacle;
  };

  Symbol name() const { return wanted_[0].identity.name; }

  static bool isTexture(const ShaderView& view, const Meaning& meaning) {
    const bool isGlobal = meaning.is(Declaration::Kind::Global);
    if (const LabScan::Property* property = view.findProperty(meaning.name))
      return property->isTexture() && (isGlobal || meaning.kind == Meaning::Kind::Property);
    const std::string_view type = isGlobal ? meaning.declared.front()->type.name.text() : "";
    return type.starts_with("sampler") || type.starts_with("Texture");
  }

  void addDerivedNames() {
    const std::string base(name().text());
    for (const char* suffix : target::kTextureCompanions) wanted_.push_back({{Symbol(base + suffix)}});
    for (const std::string_view prefix : {"sampler", "uv", "uv2", "uv3", "uv4"}) {
      const Symbol owner(prefix == "sampler" ? "" : "Input");
      wanted_.push_back({{Symbol(std::string(prefix) + base), owner}, static_cast<uint32_t>(prefix.size())});
    }
  }

  std::set<std::string> filesFound() const {
    std::set<std::string> paths;
    for (const Occurrence& each : result_.all) {
      if (!each.isLibrary && kindOfFile(each.path) == FileKind::Include) paths.insert(each.path);
    }
    return paths;
  }

  void joinGroups() {
    const auto isJoined = [this](const Group& group) {
      return (group.shader && joined_.contains(*group.shader)) ||
             std::ranges::any_of(group.occurrences,
                                 [this](const Occurrence& each) { return joined_.contains(each.place); });
    };
    for (auto next = groups_.begin(); (next = std::ranges::find_if(groups_, isJoined)) != groups_.end();
         groups_.erase(next)) {
      if (next->shader) joined_.insert(*next->shader);
      if (result_.obstacle.empty()) result_.obstacle = next->obstacle;
      for (Occurrence& each : next->occurrences)
        joined_.insert(result_.all.emplace_back(std::move(each)).place);
    }
  }

  void add(ShaderView& view, Group& group, SourceRange range, bool declares, std::string overload = {}) {
    const SourceFile* file = view.sources().fileAt(range.begin);
    if (file == nullptr) return;
    group.occurrences.push_back({pathOf(*file), session_.placeOf(view.sources(), range), declares,
                                 file->traits().library, std::move(overload)});
  }

  void searchShader(ShaderView& view) {
    const Place whole{view.path()};
    Group lab{.shader = whole};
    const LabScan& scan = view.scan();
    for (const LabScan::Token& token : scan.tokens) {
      if (token.kind == LabScan::Token::Kind::Code || wanted_[0].identity != Identity{name()}) continue;
      for (size_t at = 0; (at = token.span.in(scan.text).find(name().text(), at)) != std::string_view::npos;
           ++at) {
        const Meaning meaning = token.kind == LabScan::Token::Kind::String
                                    ? Meaning()
                                    : labMeaningAt(view, token.span.begin + at);
        if (meaning.name == name() && hasOccurrences(meaning))
          add(view, lab, meaning.written, meaning.definitions[0] == meaning.written);
      }
    }
    const bool isOfShaderLab = !lab.occurrences.empty();
    if (isOfShaderLab) groups_.push_back(std::move(lab));

    for (ProgramView& program : view.programs()) {
      session_.checkWanted();
      Group group;
      if (isOfShaderLab) group.shader = whole;
      for (const SourceRange range : program.allText()) {
        Text& text = view.textOf(range);
        if (!text.isLibrary() || pathOf(text.lexed.file) == start_) searchText(view, program, text, group);
      }
      if (group.occurrences.empty() && !isOfShaderLab) continue;
      if (!search_.newName.empty()) findLibraryUse(view, program, group);
      groups_.push_back(std::move(group));
    }
  }

  void searchText(ShaderView& view, ProgramView& program, Text& text, Group& group) {
    for (const Token& token : text.lexed.tokens) {
      const auto wanted =
          std::ranges::find(wanted_, token.text, [](const Wanted& each) { return each.identity.name; });
      if (wanted == wanted_.end() ||
          view.sources().text(spellingOf(token, view.sources())) != token.text.text())
        continue;
      const Site site = view.siteOf(text, directiveAt(text.lexed, token.location.offset), &program);
      if (!site) continue;
      const Meaning meaning = meaningOf(view, site, token, Effort::Exact);
      if (meaning.kind == Meaning::Kind::UnknownMember && !wanted->identity.owner.empty())
        group.obstacle = fmt::format("it cannot be told whose member is meant at {}",
                                     describePlace(view, token.location.offset));
      if (!hasOccurrences(meaning) || identityOf(meaning) != wanted->identity) continue;

      const uint32_t begin = meaning.written.begin + wanted->prefix;
      const bool declares = std::ranges::count(meaning.definitions, meaning.written) > 0;
      add(view, group, {begin, begin + static_cast<uint32_t>(name().text().size())}, declares,
          overloadOf(meaning));
      if (meaning.kind == Meaning::Kind::Keyword || meaning.definitions.empty())
        group.shader = Place{view.path()};
      for (const SourceRange definition : meaning.definitions) {
        const SourceFile* home = view.sources().fileAt(definition.begin);
        if (home != nullptr && home->traits().library && wanted == wanted_.begin())
          add(view, group, definition, true, overloadOf(meaning));
      }
      if (!search_.newName.empty() && wanted == wanted_.begin()) findClash(view, meaning, group);
    }
  }

  static std::string describePlace(ShaderView& view, uint32_t offset) {
    const SourceFile& file = *view.sources().fileAt(offset);
    return fmt::format("{}:{}", os::fileName(file.path()), file.lineColumn(offset).line);
  }

  void findClash(ShaderView& view, const Meaning& meaning, Group& group) const {
    const Site& site = meaning.site;
    const Code& written = site.text->code();
    const Names names = namesAt(site, written, meaning.written.begin);
    const Symbol owner = wanted_[0].identity.owner;
    const std::vector<Declared> taken =
        owner.empty() ? names.visible(search_.newName, tokenAt(written, meaning.written.begin))
                      : names.membersOf({owner});
    const Macro* macro = site.unit->lastMacro(search_.newName);
    uint32_t clash = macro != nullptr ? macro->location.offset : 0;
    for (const Declared other : taken) {
      if (other->name == search_.newName) clash = other.token().location.offset;
    }
    for (const SourceRange keyword : declarationsOfKeyword(*site.program, search_.newName))
      clash = keyword.begin;
    if (clash != 0)
      group.obstacle =
          fmt::format("'{}' is declared already, at {}", search_.newName.text(), describePlace(view, clash));
  }

  /// A header may test the user's keyword, and its functions and macros may use the user's names.
  void findLibraryUse(ShaderView& view, ProgramView& program, Group& group) const {
    const auto obstruct = [&](uint32_t offset) {
      group.obstacle = fmt::format("a header that is not yours uses it, at {}", describePlace(view, offset));
    };
    const Code& code = program.unit(0)->code();
    for (uint32_t position = 0; position < code.tokens().size(); ++position) {
      const Token& token = code.at(position);
      const auto wanted =
          std::ranges::find(wanted_, token.text, [](const Wanted& each) { return each.identity.name; });
      if (wanted == wanted_.end() || !token.location) continue;
      const SourceRange spelt = spellingOf(token, view.sources());
      if (!view.sources().fileAt(spelt.begin)->traits().library) continue;
      const std::vector<Declared> declared = Names(code).resolve(position);
      if (!declared.empty() && identityOf(declared.front()) == wanted->identity) return obstruct(spelt.begin);
    }
    if (program.unit(0)->lastMacro(name()) == nullptr && declarationsOfKeyword(program, name()).empty())
      return;
    for (const SourceRange range : program.allText()) {
      const Text& text = view.textOf(range);
      const auto use = std::ranges::find(text.lexed.tokens, name(), &Token::text);
      if (text.isLibrary() && use != text.lexed.tokens.end()) return obstruct(use->location.offset);
    }
  }

  Session& session_;
  const OccurrenceSearch& search_;
  std::vector<Wanted> wanted_;
  std::string start_;
  std::vector<Group> groups_;
  std::set<Place> joined_;
  Occurrences result_;
};

}  // namespace

bool hasOccurrences(const Meaning& meaning) {
  using enum Meaning::Kind;
  return std::ranges::count(
             std::array{Declaration, Macro, MacroParameter, Keyword, Predefined, Property, Intrinsic},
             meaning.kind) > 0;
}

std::string overloadOf(const Meaning& meaning) {
  if (meaning.declared.size() != 1 || !meaning.is(Declaration::Kind::Function)) return {};
  std::string types = "(";
  for (const Declaration* child : meaning.declared[0].code->childrenOf(*meaning.declared[0].declaration)) {
    if (child->kind == Declaration::Kind::Parameter) types.append(child->type.name.text()).append(" ");
  }
  return types;
}

Occurrences findOccurrences(Session& session, const Subject& subject, const Meaning& meaning,
                            const OccurrenceSearch& search) {
  if (!hasOccurrences(meaning)) return {};
  return OccurrenceFinder(session, meaning, search).run(subject, meaning);
}

}  // namespace shaderlabc::lsp
