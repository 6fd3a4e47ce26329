#include "lsp/model/shader_view.h"

#include <algorithm>

#include "lsp/protocol/connection.h"
#include "os/paths.h"

namespace shaderlabc::lsp {

FileKind kindOfFile(std::string_view path) {
  if (os::hasEnding(path, ".shader")) return FileKind::Shader;
  return driver::isComputePath(path) ? FileKind::Compute : FileKind::Include;
}

std::string pathOf(const SourceFile& file) {
  return preprocess::isBuiltIn(file.path()) ? file.path() : os::absolutePath(file.path());
}

const Code& Text::code() {
  if (code_) return *code_;
  std::vector<Token> tokens;
  for (const Directive& directive : lexed.directives)
    tokens.insert(tokens.end(), directive.before.begin(), directive.before.end());
  return code_.emplace(std::move(tokens));
}

const Code& Text::bodyOf(uint32_t directive) {
  const Directive& definition = lexed.directives[directive];
  const std::span<const Token> body =
      definition.line.last(definition.macro != nullptr ? definition.macro->body.size() : 0);
  return bodies_.try_emplace(directive, std::vector(body.begin(), body.end())).first->second;
}

ShaderView::ShaderView(driver::Workspace& workspace, const std::string& path,
                       std::shared_ptr<ShaderMemory> memory)
    : workspace_(workspace),
      memory_(std::move(memory)),
      loaded_(workspace.open(path)),
      context_(workspace.contextOf(loaded_)) {
  if (loaded_.file == nullptr) throw RequestError(fmt::format("cannot read '{}'", path));
  if (kindOfFile(path) == FileKind::Shader) {
    scan_ = LabScan(file().text());
    addBlocks();
    for (const LabScan::Property& property : scan_.properties)
      propertiesByName_.emplace(property.name.in(scan_.text), &property);
  } else {
    const bool isCg = os::hasEnding(path, ".cginc") || os::hasEnding(path, ".cg");
    addProgram(isCg ? shaderlab::Language::Cg : shaderlab::Language::Hlsl, {file().range()}, {});
  }
}

void ShaderView::addProgram(shaderlab::Language language, std::vector<SourceRange> text,
                            std::string_view lightMode) {
  programs_.emplace_back(context_,
                         lower::Program{.language = language,
                                        .shader = &file(),
                                        .text = std::move(text),
                                        .lightMode = std::string(lightMode)},
                         kindOfFile(path()) == FileKind::Compute,
                         [this](std::span<const KeywordSet> sets) { return keywordsOf(sets); });
}

void ShaderView::addBlocks() {
  std::map<shaderlab::Language, std::vector<SourceRange>> included;
  for (const LabScan::Code& code : scan_.code) {
    if (code.isInclude) included[code.language].push_back(rangeOf(code.text));
  }
  auto unread = included;
  for (const LabScan::Code& code : scan_.code) {
    if (code.isInclude) continue;
    std::string_view lightMode;
    for (int block = code.block; block != LabScan::kNone && lightMode.empty();
         block = scan_.blocks[block].parent)
      lightMode = scan_.blocks[block].lightMode;
    std::vector<SourceRange> text = included[code.language];
    text.push_back(rangeOf(code.text));
    addProgram(code.language, std::move(text), lightMode);
    unread.erase(code.language);
  }
  for (auto& [language, text] : unread) addProgram(language, std::move(text), {});
}

const std::vector<Property>& ShaderView::properties() {
  if (!loaded_.shader) {
    loaded_.shader.emplace();
    if (kindOfFile(path()) == FileKind::Shader)
      loaded_.shader->properties = memory_->parses.properties(file(), scan_);
  }
  return loaded_.shader->properties;
}

const LabScan::Property* ShaderView::findProperty(Symbol name) const {
  const auto found = propertiesByName_.find(name.text());
  return found != propertiesByName_.end() ? found->second : nullptr;
}

const lower::VariantRequest& ShaderView::defaults() {
  properties();
  return defaults_ ? *defaults_ : defaults_.emplace(workspace_.variantRequest(loaded_));
}

std::vector<KeywordSet> ShaderView::keywordSets() {
  std::vector<KeywordSet> sets;
  for (ProgramView& program : programs_) {
    for (const lower::Program& pass : program.passes()) {
      for (const KeywordSet& set : pass.pragmas.keywordSets) {
        if (set.kind != KeywordSet::Kind::DynamicBranch &&
            std::ranges::count(sets, set.options, &KeywordSet::options) == 0)
          sets.push_back(set);
      }
    }
  }
  return sets;
}

const SourceFile* ShaderView::findFile(const std::string& wanted) {
  if (wanted == path()) return &file();
  for (ProgramView& program : programs_) {
    for (const SourceRange range : program.allText()) {
      const SourceFile* source = sources().fileAt(range.begin);
      if (os::fileName(source->path()) == os::fileName(wanted) && pathOf(*source) == wanted) return source;
    }
  }
  return nullptr;
}

Text& ShaderView::textOf(SourceRange range) {
  return texts_.try_emplace(range.begin, loaded_.files->lex(range), range).first->second;
}

std::vector<Text*> ShaderView::textsOf(const SourceFile& source) {
  if (&source != &file() || kindOfFile(path()) != FileKind::Shader) return {&textOf(source.range())};
  std::vector<Text*> texts;
  for (const LabScan::Code& code : scan_.code) texts.push_back(&textOf(rangeOf(code.text)));
  return texts;
}

Site ShaderView::siteAt(const SourceFile& source, size_t index) {
  SourceRange range = source.range();
  if (&source == &file() && kindOfFile(path()) == FileKind::Shader) {
    const LabScan::Code* code = scan_.codeAt(index);
    if (code == nullptr) return {};
    range = rangeOf(code->text);
  }
  Text& text = textOf(range);
  return siteOf(text, directiveAt(text.lexed, source.locationAt(index).offset));
}

Site ShaderView::siteOf(Text& text, uint32_t directive, ProgramView* only) {
  if (directive >= text.lexed.directives.size()) return {};
  if (text.readers.empty()) {
    for (ProgramView& program : programs_) {
      // Its own text is known without reading any.
      if (std::ranges::count(&text.lexed.file == &file() ? program.ownText() : program.allText(),
                             text.range) > 0)
        text.readers.push_back(&program);
    }
  }
  Site first;
  for (ProgramView* program : text.readers) {
    if (only != nullptr && program != only) continue;
    for (size_t index = 0; Unit* unit = program->unit(index); ++index) {
      if (unit->isActive(text.lexed, directive)) return {&text, program, unit, directive, true};
      if (!first) first = {&text, program, unit, directive};
    }
  }
  return first;
}

}  // namespace shaderlabc::lsp
