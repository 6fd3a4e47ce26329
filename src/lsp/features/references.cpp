// References, highlights and rename.
#include <algorithm>

#include "base/text.h"
#include "hlsl/words.h"
#include "lsp/features/features.h"
#include "lsp/features/occurrences.h"
#include "lsp/vocabulary/hlsl_words.h"
#include "os/paths.h"
#include "project/property_keywords.h"
#include "target/engine_values.h"

namespace shaderlabc::lsp {
namespace {

/// Those of the overload at the cursor.
std::vector<Occurrence> referencesOf(const Request& request, bool everywhere) {
  const Subject subject = request.subject();
  const Meaning meaning = meaningAt(subject.view, subject.file, request.indexIn(subject.file));
  std::vector<Occurrence> all = findOccurrences(request.session, subject, meaning, {everywhere}).all;
  const std::string overload = overloadOf(meaning);
  std::erase_if(all, [&](const Occurrence& each) {
    return !overload.empty() && !each.overload.empty() && each.overload != overload;
  });
  return all;
}

/// Unity ties some names to others by their spelling. Empty if this is none of them.
std::string whyTied(ShaderView& view, const Meaning& meaning) {
  const std::string_view name = meaning.name.text();
  if (!meaning.declared.empty() && meaning.declared.front()->isLocal()) return {};
  for (const Property& property : view.properties()) {
    for (const std::string& keyword : project::keywordsOf(property)) {
      const bool isSpelt = std::ranges::any_of(property.attributes, [&](const PropertyAttribute& attribute) {
        return std::ranges::count(attribute.arguments, keyword) > 0;
      });
      const auto declaresIt = [&](ProgramView& program) {
        return !declarationsOfKeyword(program, Symbol(keyword)).empty();
      };
      if (!isSpelt && (name == keyword || name == property.name) &&
          std::ranges::any_of(view.programs(), declaresIt))
        return fmt::format("Unity derives the keyword '{}' from the property '{}'", keyword, property.name);
    }
    if (property.type != Property::Type::Texture) continue;
    const auto isCompanion = [&](const char* ending) { return name == property.name + ending; };
    if (name == "sampler" + property.name || std::ranges::any_of(target::kTextureCompanions, isCompanion))
      return fmt::format("its name follows from the property '{}'; rename that", property.name);
  }
  if (!meaning.site || !meaning.site.program->passes().front().pragmas.surface || meaning.declared.empty())
    return {};
  const Declaration* parent = meaning.declared.front().code->parentOf(*meaning.declared.front().declaration);
  const bool isInput =
      parent != nullptr && parent->name.text() == "Input" &&
      (name.starts_with("uv") || std::ranges::count(surfaceInputs(), name, &BuiltinWord::name) > 0);
  const bool isLighting = meaning.is(Declaration::Kind::Function) && name.starts_with("Lighting");
  return isInput || isLighting || name == "Input" ? "a surface program knows it by its name" : "";
}

Meaning renamedAt(const Request& request, const Subject& subject) {
  Meaning meaning = meaningAt(subject.view, subject.file, request.indexIn(subject.file));
  if (!hasOccurrences(meaning)) throw RequestError("there is no name here to rename");
  std::string why = whyTied(subject.view, meaning);
  if (meaning.kind == Meaning::Kind::Intrinsic || meaning.kind == Meaning::Kind::Predefined)
    why = "it is built in";
  for (const SourceRange definition : meaning.definitions) {
    const SourceFile* home = subject.view.sources().fileAt(definition.begin);
    if (subject.view.sources().text(definition) != meaning.name.text())
      why = "its declaration does not spell it out";
    if (home != nullptr && home->traits().library)
      why = fmt::format("it is declared in '{}', which is not yours", os::fileName(home->path()));
  }
  if (!why.empty()) throw RequestError(fmt::format("cannot rename '{}': {}", meaning.name.text(), why));
  return meaning;
}

}  // namespace

void answerReferences(const Request& request, JsonWriter& json) {
  const bool withDeclarations = request.params["context"]["includeDeclaration"].isTrue();
  const std::vector<Occurrence> all = referencesOf(request, true);
  json.beginArray();
  for (const Occurrence& each : all) {
    if (withDeclarations || !each.declares) write(json, each.place);
  }
  json.end();
}

void answerHighlights(const Request& request, JsonWriter& json) {
  const std::string path = request.path();
  const std::vector<Occurrence> all = referencesOf(request, false);
  json.beginArray();
  for (const Occurrence& each : all) {
    if (each.path == path) write(json.beginObject().key("range"), each.place.range).end();
  }
  json.end();
}

void answerPrepareRename(const Request& request, JsonWriter& json) {
  const Subject subject = request.subject();
  write(json, request.session.rangeOf(subject.file, renamedAt(request, subject).written));
}

void answerRename(const Request& request, JsonWriter& json) {
  const std::string_view text = request.params["newName"].requireText("newName");
  const Symbol newName(text);
  const hlsl::Word& word = hlsl::wordFor(newName);
  if (text.empty() || isDigit(text.front()) || !std::ranges::all_of(text, isNameCharacter) ||
      word.keyword != hlsl::Keyword::None || word.qualifiers != 0 || word.type != nullptr)
    throw RequestError(fmt::format("'{}' cannot be a name", text));
  const Subject subject = request.subject();
  const Meaning meaning = renamedAt(request, subject);
  Occurrences found = newName == meaning.name
                          ? Occurrences()
                          : findOccurrences(request.session, subject, meaning, {.newName = newName});
  if (subject.view.findProperty(meaning.name) != nullptr && subject.view.findProperty(newName) != nullptr &&
      newName != meaning.name)
    found.obstacle = fmt::format("'{}' is a property already", text);
  if (meaning.kind != Meaning::Kind::Declaration || meaning.is(Declaration::Kind::Function)) {
    if (findIntrinsic(text) != nullptr) found.obstacle = fmt::format("'{}' is an intrinsic", text);
  }
  WorkspaceEdit edit;
  for (const Occurrence& each : found.all) {
    if (each.isLibrary)
      found.obstacle = fmt::format("it stands in '{}' too, which is not yours", os::fileName(each.path));
    edit[each.place.uri].push_back({each.place.range, std::string(text)});
  }
  if (!found.obstacle.empty())
    throw RequestError(fmt::format("cannot rename '{}': {}", meaning.name.text(), found.obstacle));
  write(json, edit);
}

}  // namespace shaderlabc::lsp
