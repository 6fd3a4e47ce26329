#include "lower/surface/generator.h"

#include <algorithm>

#include "lower/surface/diagnostics.h"
#include "lower/surface/write.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lower::surface {
namespace {

constexpr std::string_view kGeneratedFile = "<surface shader>";

/// Warnings about the user's code come again when the whole program is checked.
void keepOwnAndErrors(const Diagnostics& from, Diagnostics& to) {
  for (const Report& report : from.reports()) {
    if (report.isError() || report.kind == &diag::kWideCoordinate) to.add(report);
  }
}

}  // namespace

bool isReplaced(const preprocess::PragmaLine& line) {
  const std::string& name = line.words.front().text;
  return name == "surface" ||
         std::ranges::any_of(kStages, [&](Stage stage) { return name == pragmaName(stage); });
}

Generator::Generator(const SurfaceSource& source, const Context& context, Directive directive, PassKind pass,
                     std::vector<std::string> pragmas)
    : context_(context),
      directive_(std::move(directive)),
      pass_(pass),
      origin_(source.surface.words.front().location),
      prelude_(source.prelude),
      code_(source.code),
      head_(context.files.intern(kGeneratedFile, writeHead(pass, directive_))),
      surveyMacros_(context.files.intern(kGeneratedFile, surveyMacros())),
      addedPragmas_(std::move(pragmas)) {
  for (const preprocess::PragmaLine& line : source.pragmas) {
    if (isReplaced(line)) droppedPragmas_.push_back(line.words.front().location);
    userPragmas_.push_back(line.words.front().text);
  }
}

std::vector<SourceRange> Generator::generate(const Program& program, const Keywords& keywords,
                                             target::Destination destination,
                                             Diagnostics& diagnostics) const {
  const GeneratedText& text = textFor(program, keywords, destination);
  diagnostics.append(text.diagnostics);
  return text.diagnostics.hasErrors() ? surveyText() : assemble(text.macros, text.body);
}

const GeneratedText& Generator::textFor(const Program& program, const Keywords& keywords,
                                        target::Destination destination) const {
  const Keywords surveyed = surveyKeywords(program.pragmas.keywordSets, keywords);
  std::string key(name(destination.target));
  if (destination.platform != nullptr) key += name(destination.platform->platform);
  for (const Symbol keyword : surveyed) key.append(" ").append(keyword.text());
  return texts_.get(key, [&] { return write(program, surveyed, destination); });
}

std::optional<Signatures> Generator::signatures(const Program& program, Diagnostics& diagnostics) const {
  const auto allowed = std::ranges::find_if(
      kTargets, [&](Target target) { return !program.pragmas.excluded.contains(target); });
  Diagnostics found;
  const std::vector<Keywords> variants =
      selectVariants(program.pragmas.keywordSets, {.mode = VariantMode::Default}, origin_, found);
  const preprocess::Output output = preprocess(program, variants.empty() ? Keywords{} : variants.front(),
                                               allowed != kTargets.end() ? *allowed : Target::Hlsl, found);
  std::optional<Signatures> result;
  if (!found.hasErrors()) result = findSignatures(hlsl::Outline(output.pieces), directive_, found);
  keepOwnAndErrors(found, diagnostics);
  return result;
}

bool Generator::shapesCode(const KeywordSet& set) const {
  if (set.kind == KeywordSet::Kind::DynamicBranch) return false;
  return set.shortcut.empty() || set.shortcut == "instancing" ||
         std::ranges::find(userPragmas_, "multi_compile_" + set.shortcut) != userPragmas_.end();
}

/// The variant's own keywords where they shape the code, and the first option of every other set.
Keywords Generator::surveyKeywords(std::span<const KeywordSet> sets, const Keywords& keywords) const {
  Keywords result = keywords;
  for (const KeywordSet& set : sets) {
    if (shapesCode(set) || set.kind == KeywordSet::Kind::DynamicBranch) continue;
    for (const auto& option : set.options) {
      std::erase_if(
          result, [&](Symbol keyword) { return std::ranges::find(option, keyword.text()) != option.end(); });
    }
    if (set.options.empty()) continue;
    for (const std::string& keyword : set.options.front()) result.emplace_back(keyword);
  }
  std::ranges::sort(result, {}, &Symbol::text);
  return result;
}

std::vector<SourceRange> Generator::assemble(SourceRange macros, std::span<const SourceRange> body) const {
  std::vector<SourceRange> text = prelude_;
  text.insert(text.end(), {head_, macros});
  text.insert(text.end(), code_.begin(), code_.end());
  text.insert(text.end(), body.begin(), body.end());
  return text;
}

preprocess::Output Generator::preprocess(const Program& program, const Keywords& keywords,
                                         target::Destination destination, Diagnostics& diagnostics) const {
  const std::vector<SourceRange> text = surveyText();
  const auto definitions =
      Environment(program, context_.platform).definitions(keywords, destination, Stage::Fragment);
  return preprocess::run(context_.files, {text, program.shader, definitions}, diagnostics);
}

GeneratedText Generator::write(const Program& program, const Keywords& keywords,
                               target::Destination destination) const {
  Diagnostics found;
  const preprocess::Output output = preprocess(program, keywords, destination, found);
  const std::vector<Symbol> disabled = staticKeywords(program.pragmas.keywordSets);
  const std::vector<Symbol> dynamic = dynamicKeywords(program.pragmas.keywordSets);
  std::optional<Survey> survey;
  if (!found.hasErrors()) {
    survey = takeSurvey(hlsl::Outline(output.pieces), pass_, directive_,
                        {.disabledKeywords = disabled,
                         .dynamicKeywords = dynamic,
                         .waves = !program.pragmas.dxcTargets.empty(),
                         .headerDeclaring = unitylib::headerDeclaring,
                         .sources = &context_.files.sources()},
                        found);
  }
  GeneratedText text;
  keepOwnAndErrors(found, text.diagnostics);
  if (!survey) return text;
  survey->normalizesNormal = context_.platform.unityVersion >= Version{2017, 4};

  text.macros = context_.files.intern(kGeneratedFile, normalMacros(survey->writesNormal));
  // Not interned, because an error in it is reported at this program's own pragma.
  for (const std::string& part : writeBody(*survey)) {
    text.body.push_back(parts_.get(part, [&] {
      return context_.files.add(std::string(kGeneratedFile), part, {.library = true, .origin = origin_})
          .range();
    }));
  }
  return text;
}

}  // namespace shaderlabc::lower::surface
