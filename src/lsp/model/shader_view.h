// One shader as its files stand, for the current variant. It is dropped when a file or the variant changes.
#pragma once

#include "driver/workspace/workspace.h"
#include "lsp/model/parse_cache.h"
#include "lsp/model/program_view.h"
#include "lsp/model/selection.h"

namespace shaderlabc::lsp {

enum class FileKind : uint8_t { Shader, Compute, Include };
/// By its ending.
FileKind kindOfFile(std::string_view path);
/// Absolute, unless it is built in.
std::string pathOf(const SourceFile& file);

/// What outlives the views of a shader.
struct ShaderMemory {
  ParseCache parses;
  Selection selection;
};

/// A code block or a file of code, as it is written.
class Text {
 public:
  Text(const LexedText& text, SourceRange extent) : lexed(text), range(extent) {}

  /// All that is outside its directives, active or not.
  const Code& code();
  /// What follows the name and the parameters of a `#define`.
  const Code& bodyOf(uint32_t directive);
  bool isLibrary() const { return lexed.file.traits().library; }

  const LexedText& lexed;
  const SourceRange range;
  std::vector<ProgramView*> readers;

 private:
  std::optional<Code> code_;
  std::map<uint32_t, Code> bodies_;
};

/// A place in code, with a unit that reads it: one in which it is active, if there is any.
struct Site {
  Text* text = nullptr;
  ProgramView* program = nullptr;
  Unit* unit = nullptr;
  uint32_t directive = 0;
  bool isActive = false;

  explicit operator bool() const { return text != nullptr; }
  const SourceFile& file() const { return text->lexed.file; }
  const Directive& line() const { return text->lexed.directives[directive]; }
};

class ShaderView {
 public:
  /// An include file is read as if it were a program. Throws RequestError if it cannot be read.
  ShaderView(driver::Workspace& workspace, const std::string& path, std::shared_ptr<ShaderMemory> memory);
  ShaderView(const ShaderView&) = delete;
  ShaderView& operator=(const ShaderView&) = delete;

  const std::string& path() const { return loaded_.path; }
  const SourceFile& file() const { return *loaded_.file; }
  const lower::Context& context() const { return context_; }
  const SourceManager& sources() const { return loaded_.files->sources(); }
  ShaderMemory& memory() { return *memory_; }
  /// Empty unless it is a .shader file.
  const LabScan& scan() const { return scan_; }
  const std::vector<Property>& properties();
  /// Null if there is none of that name.
  const LabScan::Property* findProperty(Symbol name) const;
  SourceRange rangeOf(Span span) const {
    return {file().locationAt(span.begin).offset, file().locationAt(span.end).offset};
  }

  std::deque<ProgramView>& programs() { return programs_; }
  /// Each distinct set that makes variants.
  std::vector<KeywordSet> keywordSets();
  const lower::VariantRequest& defaults();
  lower::Keywords keywordsOf(std::span<const KeywordSet> sets) {
    return memory_->selection.keywordsOf(sets, defaults());
  }

  /// Its own file, or one that it includes under any condition. Null for any other path.
  const SourceFile* findFile(const std::string& path);
  /// The code of such a file.
  std::vector<Text*> textsOf(const SourceFile& source);
  Text& textOf(SourceRange range);
  /// Empty outside code.
  Site siteAt(const SourceFile& source, size_t index);
  /// With `only`, no other program is tried.
  Site siteOf(Text& text, uint32_t directive, ProgramView* only = nullptr);

 private:
  void addProgram(shaderlab::Language language, std::vector<SourceRange> text, std::string_view lightMode);
  void addBlocks();

  driver::Workspace& workspace_;
  std::shared_ptr<ShaderMemory> memory_;
  driver::LoadedShader loaded_;
  lower::Context context_;
  LabScan scan_;
  std::unordered_map<std::string_view, const LabScan::Property*> propertiesByName_;
  std::optional<lower::VariantRequest> defaults_;
  std::deque<ProgramView> programs_;
  std::map<uint32_t, Text> texts_;
};

}  // namespace shaderlabc::lsp
