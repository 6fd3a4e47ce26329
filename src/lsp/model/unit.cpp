#include "lsp/model/unit.h"

#include <algorithm>

#include "hlsl/frontend.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lsp {

uint32_t directiveAt(const LexedText& text, uint32_t offset) {
  const auto endsBefore = [offset](const Directive& directive) {
    return !directive.line.empty() && directive.line.back().location.offset < offset;
  };
  return static_cast<uint32_t>(std::ranges::partition_point(text.directives, endsBefore) -
                               text.directives.begin());
}

Unit::Unit(preprocess::Files& files, const lower::Program& program, Stage stage,
           std::vector<preprocess::Definition> definitions)
    : program_(program),
      stage_(stage),
      sources_(files.sources()),
      definitions_(std::move(definitions)),
      output_(preprocess::run(files,
                              {program.text, program.shader, definitions_,
                               program.language == shaderlab::Language::Glsl, &trace_},
                              diagnostics_)) {}

bool Unit::agreesWith(std::span<const preprocess::Definition> others) const {
  return std::ranges::all_of(output_.consulted,
                             [&](uint32_t index) { return definitions_[index] == others[index]; });
}

const Code& Unit::code() {
  return code_ ? *code_ : code_.emplace(std::exchange(output_.pieces, {}).joined());
}

const hlsl::Model& Unit::model() {
  if (model_) return *model_;
  if (program_.language == shaderlab::Language::Glsl) return model_.emplace();
  const std::vector<Symbol> disabled = lower::staticKeywords(program_.pragmas.keywordSets);
  const std::vector<Symbol> dynamic = lower::dynamicKeywords(program_.pragmas.keywordSets);
  const hlsl::CheckOptions options{.stage = stage_,
                                   .disabledKeywords = disabled,
                                   .dynamicKeywords = dynamic,
                                   .waves = !program_.pragmas.dxcTargets.empty(),
                                   .headerDeclaring = unitylib::headerDeclaring,
                                   .sources = &sources_};
  model_ = hlsl::analyze(hlsl::Outline(code().tokens()), options, diagnostics_);
  for (const hlsl::Model::Declaration& declaration : model_->declarations()) {
    for (const Location use : declaration.references) uses_.emplace(use, &declaration);
  }
  return *model_;
}

Location Unit::declarationOf(uint32_t position) {
  model();
  const Token& token = code().at(position);
  for (auto [use, end] = uses_.equal_range(token.location); use != end; ++use) {
    if (use->second->name.text().ends_with(token.text.text())) return use->second->location;
  }
  return {};
}

const std::vector<uint32_t>& Unit::stepsOf(const LexedText& text) {
  const auto [entry, isNew] = steps_.try_emplace(&text, text.directives.size(), kNever);
  for (uint32_t index = 0; isNew && index < trace_.steps.size(); ++index) {
    const preprocess::Trace::Step& step = trace_.steps[index];
    if (step.text == &text) entry->second[step.directive] = std::min(entry->second[step.directive], index);
  }
  return entry->second;
}

bool Unit::isActive(const LexedText& text, uint32_t directive) { return stepsOf(text)[directive] != kNever; }

uint32_t Unit::changesBefore(const LexedText& text, uint32_t directive) {
  const std::vector<uint32_t>& steps = stepsOf(text);
  while (directive > 0 && steps[directive] == kNever) --directive;
  return steps[directive] == kNever ? kNever : trace_.steps[steps[directive]].changes;
}

std::span<const uint32_t> Unit::changesOf(Symbol name) {
  if (changes_.empty()) {
    for (uint32_t index = 0; index < trace_.changes.size(); ++index)
      changes_[trace_.changes[index].name].push_back(index);
  }
  const auto found = changes_.find(name);
  return found != changes_.end() ? found->second : std::span<const uint32_t>();
}

const Macro* Unit::macroAt(Symbol name, const LexedText& text, uint32_t directive) {
  const std::span<const uint32_t> changes = changesOf(name);
  if (changes.empty()) return nullptr;
  const auto later = std::ranges::lower_bound(changes, changesBefore(text, directive));
  return later == changes.begin() ? nullptr : trace_.changes[*std::prev(later)].macro;
}

std::vector<const Macro*> Unit::macrosAt(const LexedText& text, uint32_t directive) {
  std::vector<const Macro*> macros;
  std::vector<bool> seen(Symbol::count());
  for (size_t count = std::min<size_t>(changesBefore(text, directive), trace_.changes.size()); count > 0;
       --count) {
    const auto [name, meaning, macro] = trace_.changes[count - 1];
    if (!seen[name.id()] && macro != nullptr) macros.push_back(macro);
    seen[name.id()] = true;
  }
  return macros;
}

const Macro* Unit::lastMacro(Symbol name) {
  const Macro* last = nullptr;
  for (const uint32_t change : changesOf(name)) {
    if (trace_.changes[change].macro != nullptr) last = trace_.changes[change].macro;
  }
  return last;
}

const Unit::Index& Unit::indexOf(const SourceFile& file) {
  const auto [entry, isNew] = indices_.try_emplace(&file);
  if (!isNew) return entry->second;
  const std::span<const Token> tokens = code().tokens();
  for (uint32_t position = 0; position + 1 < tokens.size(); ++position) {
    const uint32_t offset = tokens[position].location.offset;
    if (offset >= file.range().begin && offset < file.range().end)
      entry->second.emplace_back(offset, position);
  }
  std::ranges::sort(entry->second);
  return entry->second;
}

std::vector<uint32_t> Unit::positionsIn(const SourceFile& file, SourceRange range) {
  const Index& index = indexOf(file);
  std::vector<uint32_t> positions;
  for (auto next = std::ranges::lower_bound(index, Index::value_type(range.begin, 0));
       next != index.end() && next->first < range.end; ++next)
    positions.push_back(next->second);
  std::ranges::sort(positions);
  return positions;
}

uint32_t Unit::positionBefore(const SourceFile& file, uint32_t offset) {
  const Index& index = indexOf(file);
  const auto next = std::ranges::lower_bound(index, Index::value_type(offset, 0));
  if (next != index.begin()) return std::prev(next)->second + 1;
  return next != index.end() ? next->second : static_cast<uint32_t>(code().tokens().size());
}

std::optional<uint32_t> Unit::positionFromMacro(uint32_t offset) {
  if (!fromMacros_) {
    fromMacros_.emplace();
    for (uint32_t position = 0; position < code().tokens().size(); ++position) {
      if (const uint32_t spelt = code().at(position).location.macroOffset)
        fromMacros_->emplace(spelt, position);
    }
  }
  const auto found = fromMacros_->find(offset);
  return found != fromMacros_->end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace shaderlabc::lsp
