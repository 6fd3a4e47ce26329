#include "lsp/syntax/file_outline.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "lsp/protocol/ordered.h"
#include "lsp/syntax/code.h"
#include "lsp/syntax/lab_scan.h"
#include "preprocess/lexed_text.h"

namespace shaderlabc::lsp {
namespace {

class Outliner {
 public:
  Outliner(std::string_view text, FileOutline& outline)
      : file_(sources_.addStatic("", text)), outline_(outline) {}

  void addShaderLab() {
    const LabScan scan(file_.text());
    for (int index = 0; index < std::ssize(scan.blocks); ++index) {
      const LabScan::Block& block = scan.blocks[index];
      outline_.folds.push_back({block.span});
      const auto is = [&](std::string_view keyword) { return scan.isBlock(index, keyword); };
      if (std::ranges::none_of(
              std::array{"Shader", "Properties", "Category", "SubShader", "Pass", "GrabPass"}, is))
        continue;
      const bool named = block.name.end > block.name.begin;
      const Span name = named ? block.name : block.keyword;
      outline_.entries.push_back({std::string(name.in(scan.text)),
                                  std::string(named ? block.keyword.in(scan.text) : block.lightMode),
                                  is("Shader") ? SymbolKind::Class : SymbolKind::Module, block.span, name});
    }
    for (const LabScan::Property& property : scan.properties) {
      outline_.entries.push_back({std::string(property.name.in(scan.text)), std::string(property.type),
                                  SymbolKind::Property, property.span, property.name});
    }
    uint32_t gap = 0;
    for (const LabScan::Token& token : scan.tokens)
      addComments({std::exchange(gap, token.span.end), token.span.begin});
    for (const LabScan::Code& code : scan.code) {
      outline_.folds.push_back({code.extent});
      addCode(code.text);
    }
  }

  void addCode(Span span) {
    const preprocess::LexedText lexed(
        file_, {file_.locationAt(span.begin).offset, file_.locationAt(span.end).offset});
    std::vector<Token> tokens;
    for (const preprocess::Directive& directive : lexed.directives)
      tokens.insert(tokens.end(), directive.before.begin(), directive.before.end());
    const Code code(std::move(tokens));
    addDirectives(lexed);
    addDeclarations(code);

    std::vector<uint32_t> braces;
    for (const Token& token : code.tokens()) {
      if (token.is(TokenKind::LeftBrace)) braces.push_back(spanOf(token).begin);
      if (!token.is(TokenKind::RightBrace) || braces.empty()) continue;
      outline_.folds.push_back({{braces.back(), spanOf(token).end}});
      braces.pop_back();
    }
    uint32_t gap = span.begin;
    for (const Token& token : lexed.tokens)
      addComments({std::exchange(gap, spanOf(token).end), spanOf(token).begin});
    addComments({gap, span.end});
  }

 private:
  Span spanOf(const Token& token) const {
    const size_t begin = file_.indexOf(token.location.offset);
    return Span::of(begin, std::min(begin + spelling(token).size(), file_.text().size()));
  }

  /// `gap` is between two tokens.
  void addComments(Span gap) {
    if (gap.end <= gap.begin) return;
    const std::string_view text = gap.in(file_.text());
    const size_t first = text.find('/');
    if (first != std::string_view::npos)
      outline_.folds.push_back(
          {Span::of(gap.begin + first, gap.begin + text.find_last_not_of(" \t\r\n") + 1), "comment", false});
  }

  void addDirectives(const preprocess::LexedText& lexed) {
    using enum preprocess::Directive::Kind;
    std::vector<uint32_t> regions;
    for (const preprocess::Directive& directive : lexed.directives) {
      if (directive.line.empty()) continue;
      const Span line{spanOf(directive.line.front()).begin, spanOf(directive.line.back()).end};
      if (directive.next != 0)
        outline_.folds.push_back({{line.begin, spanOf(lexed.directives[directive.next].line[0]).end}});
      if (directive.macro != nullptr) {
        outline_.entries.push_back({std::string(directive.macro->name.text()), "#define",
                                    SymbolKind::Constant, line, spanOf(directive.line[2])});
        outline_.folds.push_back({line, "", false});
      }
      const std::string_view pragma =
          directive.kind == Pragma && directive.line.size() > 2 ? spelling(directive.line[2]) : "";
      if (pragma == "region") regions.push_back(line.begin);
      if (pragma != "endregion" || regions.empty()) continue;
      outline_.folds.push_back({{regions.back(), line.end}, "region"});
      regions.pop_back();
    }
  }

  static SymbolKind kindOf(const Code& code, const Declaration& declaration) {
    switch (declaration.kind) {
      case Declaration::Kind::Function:
        return code.isMember(declaration) ? SymbolKind::Method : SymbolKind::Function;
      case Declaration::Kind::Field: return SymbolKind::Field;
      case Declaration::Kind::Struct:
      case Declaration::Kind::Typedef: return SymbolKind::Struct;
      case Declaration::Kind::Buffer: return SymbolKind::Object;
      case Declaration::Kind::Namespace: return SymbolKind::Namespace;
      default: return SymbolKind::Variable;
    }
  }

  void addDeclarations(const Code& code) {
    uint32_t lastHead = UINT32_MAX;
    for (const Declaration& declaration : code.declarations()) {
      if (declaration.isLocal() || declaration.name.empty()) continue;
      // Of `float a, b`, only the first takes in the type.
      const uint32_t first = std::exchange(lastHead, declaration.first) == declaration.first
                                 ? declaration.token
                                 : declaration.first;
      const Span name = spanOf(code.at(declaration.token));
      const bool isFunction = declaration.kind == Declaration::Kind::Function;
      outline_.entries.push_back(
          {std::string(declaration.name.text()),
           isFunction ? code.describe(declaration) : code.print(declaration.first, declaration.typeEnd),
           kindOf(code, declaration),
           {spanOf(code.at(first)).begin, std::max(spanOf(code.at(declaration.last)).end, name.end)},
           name});
    }
  }

  SourceManager sources_;
  const SourceFile& file_;
  FileOutline& outline_;
};

}  // namespace

FileOutline::FileOutline(std::string_view text, bool isShader) {
  Outliner outliner(text, *this);
  if (isShader) {
    outliner.addShaderLab();
  } else {
    outliner.addCode(Span::of(0, text.size()));
  }
  orderBy(entries, [](const OutlineEntry& entry) { return entry.span.begin; });
  orderBy(folds, [](const Fold& fold) { return fold.span.begin; });
}

}  // namespace shaderlabc::lsp
