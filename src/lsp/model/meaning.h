// What a word of a shader stands for. Hover, definition, references and colours all start here.
#pragma once

#include "lsp/model/shader_view.h"
#include "lsp/syntax/names.h"

namespace shaderlabc::lsp {

struct Meaning {
  enum class Kind : uint8_t {
    None,
    /// See `declared`.
    Declaration,
    /// `macro` is null if it is tested and never defined.
    Macro,
    MacroParameter,
    Keyword,
    /// A macro of the platform or the pass.
    Predefined,
    Property,
    Intrinsic,
    BuiltinType,
    BuiltinMethod,
    Swizzle,
    Semantic,
    /// After a dot, where the type before it is not known.
    UnknownMember,
    /// An included file, or the shader or pass of UsePass or Fallback.
    Link,
  };

  Kind kind = Kind::None;
  Symbol name;
  SourceRange written;
  /// Empty outside code.
  Site site;
  /// Several for overloads that were not told apart.
  std::vector<Declared> declared;
  const Macro* macro = nullptr;
  /// Where its name is declared, if that is written anywhere.
  std::vector<SourceRange> definitions;

  bool is(Declaration::Kind wanted) const { return !declared.empty() && declared.front()->kind == wanted; }
};

/// The compiler's analysis chooses among overloads and knows every type. It costs more than all the rest.
enum class Effort : uint8_t { Quick, Exact };

Meaning meaningAt(ShaderView& view, const SourceFile& file, size_t index);
/// `token` is an identifier of the site's directive, or of the tokens before that.
Meaning meaningOf(ShaderView& view, const Site& site, const Token& token, Effort effort);
/// Of a word outside the code blocks.
Meaning labMeaningAt(ShaderView& view, size_t index);

inline SourceRange rangeOfName(Location location, std::string_view name) {
  return {location.offset, location.offset + static_cast<uint32_t>(name.size())};
}

/// The names as the written code at that site sees them.
Names namesAt(const Site& site, const Code& written, uint32_t offset);
/// The first token of `code` that starts at or after that offset.
uint32_t tokenAt(const Code& code, uint32_t offset);
/// Where the name of a token is spelt: in a macro's body, or else where it is reported.
SourceRange spellingOf(const Token& token, const SourceManager& sources);
/// The words of pragmas that declare it.
std::vector<SourceRange> declarationsOfKeyword(ProgramView& program, Symbol name);

}  // namespace shaderlabc::lsp
