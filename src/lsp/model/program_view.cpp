#include "lsp/model/program_view.h"

#include <algorithm>
#include <set>

#include "lower/lower_kernels.h"
#include "lower/lower_pass.h"
#include "lower/shortcuts.h"
#include "lower/surface/passes.h"
#include "lower/surface/write.h"
#include "shaderlabc/names.h"

namespace shaderlabc::lsp {

bool listsKeywords(std::string_view pragma) {
  constexpr std::string_view kPrefix = "multi_compile_";
  if (pragma.starts_with(kPrefix) && lower::shortcutOptions(pragma.substr(kPrefix.size()))) return false;
  return std::ranges::any_of(kNames<KeywordSet::Kind>,
                             [pragma](const char* kind) { return pragma.starts_with(kind); });
}

std::span<const SourceRange> ProgramView::allText() {
  if (!allText_.empty()) return allText_;
  allText_ = passes().front().text;
  std::set<const SourceFile*> seen{written_.shader};
  for (size_t index = 0; index < allText_.size(); ++index) {
    const LexedText& text = context_.files.lex(allText_[index]);
    for (const Directive& directive : text.directives) {
      if (directive.kind != Directive::Kind::Include && directive.kind != Directive::Kind::IncludeWithPragmas)
        continue;
      const SourceFile* file = context_.files.resolve(directive.included, text.file, *written_.shader);
      if (file != nullptr && seen.insert(file).second) allText_.push_back(file->range());
    }
  }
  return allText_;
}

std::span<const preprocess::PragmaLine> ProgramView::pragmas() {
  passes();
  return pragmas_;
}

std::span<const lower::Program> ProgramView::passes() {
  if (!passes_.empty()) return passes_;
  lower::Program plain = written_;
  const std::vector<SourceRange> prelude = lower::preludeFor(plain.language, context_);
  plain.text.insert(plain.text.begin(), prelude.begin(), prelude.end());
  Diagnostics ignored;
  preprocess::Trace trace;
  const auto definitions = lower::pragmaDefinitions(context_.platform, context_.reader);
  pragmas_ = preprocess::scanPragmas(context_.files, {plain.text, plain.shader, definitions, false, &trace},
                                     ignored);
  plain.pragmas =
      lower::readPragmas(pragmas_, ignored, lower::implicitKeywords(context_.platform, context_.reader));

  if (isCompute_) {
    addKernels();
  } else if (plain.pragmas.surface) {
    addSurfacePasses(plain);
  }
  if (passes_.empty()) passes_.push_back(std::move(plain));
  for (size_t pass = passes_.size(); pass-- > 0;) {
    auto& entryPoints = passes_[pass].pragmas.entryPoints;
    for (const Stage stage :
         isCompute_ ? std::vector{Stage::Compute} : std::vector{Stage::Vertex, Stage::Fragment})
      entryPoints.try_emplace(stage);
    for (const auto& entryPoint : entryPoints) pending_.emplace_back(pass, entryPoint.first);
  }
  return passes_;
}

void ProgramView::addSurfacePasses(const lower::Program& plain) {
  namespace surface = lower::surface;
  using enum surface::PassKind;
  Diagnostics ignored;
  const surface::Directive directive = surface::readDirective(*plain.pragmas.surface, ignored)
                                           .value_or(surface::Directive{.model = {"Standard"}});
  for (const surface::PassKind kind : {ForwardBase, ForwardAdd, Deferred, ShadowCaster, Meta}) {
    if ((kind == ShadowCaster && !directive.addShadow) || (kind == Meta && directive.noMeta) ||
        (kind == ForwardAdd && directive.noForwardAdd) || (kind == Deferred && directive.noDeferred))
      continue;
    lower::Program& pass = passes_.emplace_back(plain);
    pass.text.insert(pass.text.end() - std::ssize(written_.text),
                     {context_.files.intern("surface shader", surface::writeHead(kind, directive)),
                      context_.files.intern("surface shader", surface::surveyMacros())});
    std::vector<preprocess::PragmaLine> lines = pragmas_;
    for (const std::string& added : surface::passPragmas(kind, directive))
      lines.push_back(lower::makePragma(added, plain.pragmas.surface->words.front().location));
    pass.pragmas =
        lower::readPragmas(lines, ignored, lower::implicitKeywords(context_.platform, context_.reader));
    pass.lightMode = surface::lightMode(kind);
  }
}

void ProgramView::addKernels() {
  Diagnostics ignored;
  lower::PlainShader lowered =
      lower::lowerKernels({.file = written_.shader, .isCompute = true}, context_, ignored);
  for (lower::PlainSubShader& all : lowered.subShaders) {
    for (lower::PlainPass& kernel : all.passes) {
      if (std::ranges::count(passes_, kernel.program->text, &lower::Program::text) == 0)
        passes_.push_back(std::move(*kernel.program));
    }
  }
}

Unit* ProgramView::unit(size_t index) {
  passes();
  while (index >= units_.size() && !pending_.empty()) {
    const auto [number, stage] = pending_.back();
    pending_.pop_back();
    const lower::Program& pass = passes_[number];
    auto definitions =
        lower::Environment(pass, context_.platform)
            .definitions(choose_(pass.pragmas.keywordSets), context_.platform.destinations.front(), stage);
    bool isKnown = false;
    for (size_t earlier = 0; earlier < units_.size(); ++earlier)
      isKnown |= passOfUnit_[earlier] == number && units_[earlier].agreesWith(definitions);
    if (isKnown) continue;
    units_.emplace_back(context_.files, pass, stage, std::move(definitions));
    passOfUnit_.push_back(number);
  }
  return index < units_.size() ? &units_[index] : nullptr;
}

}  // namespace shaderlabc::lsp
