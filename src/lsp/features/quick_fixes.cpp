#include <algorithm>

#include "base/text.h"
#include "hlsl/reporter.h"
#include "lsp/features/features.h"
#include "lsp/model/meaning.h"
#include "os/paths.h"
#include "project/layout.h"
#include "target/engine_values.h"

namespace shaderlabc::lsp {
namespace {

constexpr std::string_view kPerMaterial = "UnityPerMaterial";

/// What stands between `opening` and the next of its last character, in a diagnostic's message or notes.
std::string quotedAfter(const Diagnostic& diagnostic, std::string_view opening) {
  std::string text = diagnostic.message;
  for (const DiagnosticNote& note : diagnostic.notes) text += '\n' + note.message;
  const size_t found = text.find(opening);
  if (found == std::string::npos) return {};
  const size_t start = found + opening.size();
  return text.substr(start, text.find(opening.back(), start) - start);
}

/// The property that gives a uniform its value, or null.
const Property* propertyBehind(ShaderView& view, std::string_view name) {
  for (const Property& property : view.properties()) {
    if (!name.starts_with(property.name)) continue;
    const std::string_view rest = name.substr(property.name.size());
    if (rest.empty() || (property.type == Property::Type::Texture &&
                         std::ranges::count(target::kTextureCompanions, rest) > 0))
      return &property;
  }
  return nullptr;
}

class FixFinder {
 public:
  FixFinder(const Request& request, const Subject& subject, JsonWriter& json)
      : session_(request.session),
        view_(subject.view),
        file_(subject.file),
        lines_(session_.linesOf(file_)),
        json_(json) {}

  void fix(const Finding& finding) {
    finding_ = &finding;
    const SourcePosition& position = finding.diagnostic.position;
    const Span line = lines_.spanOf(std::max(position.line, 1U) - 1);
    const uint32_t index = std::min(line.begin + std::max(position.column, 1U) - 1, line.end);
    const std::string name(wordAround(file_.text(), index).in(file_.text()));
    const Site site = view_.siteAt(file_, index);
    if (site && finding.diagnostic.name == hlsl::kUndeclared.name &&
        finding.diagnostic.message.ends_with("'" + name + "'")) {
      declareUniform(site, index, name);
      const std::string header = quotedAfter(finding.diagnostic, "Unity declares it in \"");
      if (!header.empty()) include(site, header);
      includeOwnHeaders(site, name);
    }
    for (const std::string_view opening : {"did you mean '", "HLSL has '"})
      respell(index, quotedAfter(finding.diagnostic, opening));
    finding_ = nullptr;
  }

  void moveIntoBuffer(uint32_t index) {
    const Meaning meaning = meaningAt(view_, file_, index);
    const Property* property =
        meaning.is(Declaration::Kind::Global) ? propertyBehind(view_, meaning.name.text()) : nullptr;
    if (property == nullptr || isTextureItself(*property, meaning.name.text())) return;
    const Declared uniform = meaning.declared.front();
    const Code& code = *uniform.code;
    const Location first = code.at(uniform->first).location;
    const Token& last = code.at(uniform->last);
    const SourceFile& home = *view_.sources().fileAt(first.offset);
    const bool standsAlone =
        uniform->token == uniform->typeEnd && last.is(TokenKind::Semicolon) && last.location.macroOffset == 0;
    if (&code != &meaning.site.unit->code() || uniform->parent != Declaration::kNone || !uniform->isUniform ||
        !standsAlone || home.traits().library)
      return;

    const SourceRange statement{first.offset, last.location.offset + 1};
    const std::string text(view_.sources().text(statement));
    const std::string title = fmt::format("Move '{}' into {}", meaning.name.text(), kPerMaterial);
    WorkspaceEdit edit;
    if (const Declaration* buffer = materialBuffer(code)) {
      const auto between = code.tokens().subspan(
          uniform->last, buffer->last > uniform->last ? buffer->last - uniform->last : 0);
      if (std::ranges::count(between, meaning.name, &Token::text) > 0 ||
          !addToBuffer(edit, code, *buffer, text))
        return;
      edit[session_.uriOf(home)].push_back({session_.rangeOf(home, withItsLine(home, statement)), ""});
    } else if (meaning.site.unit->lastMacro(Symbol("CBUFFER_START")) != nullptr &&
               usesPipelineMacros(meaning.site)) {
      const std::string indent = newline(home) + indentAt(home, first.offset);
      edit[session_.uriOf(home)].push_back(
          {session_.rangeOf(home, statement),
           fmt::format("CBUFFER_START({}){}    {}{}CBUFFER_END", kPerMaterial, indent, text, indent)});
    }
    if (!edit.empty()) offer(title, edit);
  }

 private:
  void offer(const std::string& title, const WorkspaceEdit& edit) {
    if (!titles_.insert(title).second) return;
    json_.beginObject().member("title", title).member("kind", "quickfix");
    if (finding_ != nullptr) {
      write(json_.key("diagnostics").beginArray(), *finding_, session_);
      json_.end();
    }
    write(json_.key("edit"), edit).end();
  }

  static bool isTextureItself(const Property& property, std::string_view name) {
    return property.type == Property::Type::Texture && name == property.name;
  }
  static bool usesPipelineMacros(const Site& site) {
    return site.unit->lastMacro(Symbol("TEXTURE2D")) != nullptr;
  }
  static std::string newline(const SourceFile& file) {
    return file.text().find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  }

  static std::string indentAt(const SourceFile& file, uint32_t offset) {
    const std::string_view line = file.lineText(file.lineColumn(offset).line);
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
  }

  SourceRange withItsLine(const SourceFile& file, SourceRange range) {
    const Lines& lines = session_.linesOf(file);
    const uint32_t line = lines.lineOf(file.indexOf(range.begin));
    if (trim(lines.spanOf(line).in(file.text())) != view_.sources().text(range)) return range;
    return {file.locationAt(lines.spanOf(line).begin).offset,
            file.locationAt(lines.spanOf(line + 1).begin).offset};
  }

  /// Each on a line of its own, before the token at that offset.
  void insertBefore(WorkspaceEdit& edit, uint32_t offset, std::span<const std::string> lines,
                    std::string_view deeper = {}) {
    const SourceFile& file = *view_.sources().fileAt(offset);
    const std::string indent = indentAt(file, offset);
    const bool startsLine = file.lineColumn(offset).column == indent.size() + 1;
    std::string text = startsLine ? "" : newline(file) + indent;
    for (const std::string& line : lines) text += std::string(deeper) + line + newline(file) + indent;
    edit[session_.uriOf(file)].push_back({session_.rangeOf(file, {offset, offset}), text});
  }

  static const Declaration* materialBuffer(const Code& code) {
    const std::vector<const Declaration*> named = code.named(Symbol(kPerMaterial));
    return !named.empty() && named.front()->kind == Declaration::Kind::Buffer ? named.front() : nullptr;
  }

  bool addToBuffer(WorkspaceEdit& edit, const Code& code, const Declaration& buffer,
                   const std::string& line) {
    const Token& close = code.at(buffer.last);
    if (!close.is(TokenKind::RightBrace) || close.has(Token::kLibrary)) return false;
    const SourceFile& file = *view_.sources().fileAt(close.location.offset);
    const uint32_t member = code.at(buffer.last - 1).location.offset;
    const std::string outer = indentAt(file, close.location.offset);
    const std::string inner = view_.sources().fileAt(member) == &file ? indentAt(file, member) : outer;
    insertBefore(edit, close.location.offset, {&line, 1},
                 inner.starts_with(outer) ? inner.substr(outer.size()) : "");
    return true;
  }

  void respell(uint32_t index, const std::string& meant) {
    if (meant.empty()) return;
    const std::string_view text = file_.text();
    const std::string_view rest = Span{index, lines_.spanOf(lines_.lineOf(index)).end}.in(text);
    Span span = wordAround(text, index);
    if (rest.starts_with('"')) {
      span = Span::of(index + 1, index + std::min(rest.find('"', 1), rest.size()));
    } else if (rest.starts_with('#')) {
      span = {index, wordAround(text, index + std::min(rest.find_first_not_of("# \t"), rest.size())).end};
    } else if (text.substr(span.end).starts_with(':') && meant.find(':') != std::string::npos) {
      span.end = wordAround(text, span.end + 1).end;
    }
    // The fault may be in a macro's body, and be reported at its call.
    const Diagnostic& diagnostic = finding_->diagnostic;
    if (diagnostic.message.find(span.in(text)) == std::string::npos && !rest.starts_with('#')) return;
    offer(fmt::format("Change to '{}'", meant), {{session_.uriOf(file_), {{lines_.rangeOf(span), meant}}}});
  }

  static std::vector<std::string> declarationOf(const Property& property, const std::string& name,
                                                const Site& site) {
    using enum Property::Type;
    if (!isTextureItself(property, name)) {
      const char* type = property.type == Integer
                             ? "int"
                             : (property.type == Float || property.type == Range ? "float" : "float4");
      return {fmt::format("{} {};", type, name)};
    }
    // In the order of TextureDimension.
    constexpr std::array kMacros{"TEXTURE2D",   "TEXTURE2D",       "TEXTURE3D",
                                 "TEXTURECUBE", "TEXTURE2D_ARRAY", "TEXTURECUBE_ARRAY"};
    constexpr std::array kTypes{"sampler2D",   "sampler2D",      "sampler3D",
                                "samplerCUBE", "Texture2DArray", "TextureCubeArray"};
    const auto dimension = static_cast<size_t>(property.dimension);
    if (usesPipelineMacros(site))
      return {fmt::format("{}({});", kMacros[dimension], name), fmt::format("SAMPLER(sampler{});", name)};
    std::vector<std::string> lines{fmt::format("{} {};", kTypes[dimension], name)};
    if (lines[0].starts_with("Texture")) lines.push_back(fmt::format("SamplerState sampler{};", name));
    return lines;
  }

  void declareUniform(const Site& site, uint32_t index, const std::string& name) {
    const Property* property = propertyBehind(view_, name);
    const Code& written = site.text->code();
    const uint32_t offset = file_.locationAt(index).offset;
    const Declaration* user = written.outermostAt(tokenAt(written, offset));
    if (property == nullptr || user == nullptr) return;
    const std::vector<std::string> lines = declarationOf(*property, name, site);
    const Code& code = site.unit->code();
    const Declaration* buffer = isTextureItself(*property, name) ? nullptr : materialBuffer(code);
    WorkspaceEdit edit;
    if (buffer == nullptr || buffer->last > site.unit->positionBefore(file_, offset) ||
        !addToBuffer(edit, code, *buffer, lines[0])) {
      // Before the function's attributes too.
      uint32_t first = user->first;
      while (written.at(first - 1).is(TokenKind::RightBracket)) {
        for (--first; first > 0 && !written.at(first).is(TokenKind::LeftBracket);) --first;
      }
      insertBefore(edit, written.at(first).location.offset, lines);
    }
    offer(fmt::format("Declare the uniform '{}'", name), edit);
  }

  /// Before the first code of the text, and outside any conditional but an include guard.
  void include(const Site& site, const std::string& header) {
    using enum Directive::Kind;
    const std::vector<Directive>& directives = site.text->lexed.directives;
    const bool isGuarded = directives[0].kind == Ifndef && directives[0].before.empty() &&
                           directives[0].next + 2 == directives.size();
    size_t index = isGuarded ? 1 : 0;
    while (directives[index].before.empty() && directives[index].kind != End) {
      size_t last = index;
      while (directives[last].next != 0) last = directives[last].next;
      const auto holdsCode = [](const Directive& directive) { return !directive.before.empty(); };
      if (std::ranges::any_of(std::span(directives).subspan(index + 1, last - index), holdsCode)) break;
      index = last + 1;
    }
    const Directive& next = directives[index];
    if (next.before.empty() && next.line.empty()) return;
    const std::string line = fmt::format("#include \"{}\"", header);
    WorkspaceEdit edit;
    insertBefore(edit, (next.before.empty() ? next.line : next.before).front().location.offset, {&line, 1});
    offer("Add " + line, edit);
  }

  void includeOwnHeaders(const Site& site, const std::string& name) {
    ProjectIndex& index = session_.index();
    for (const std::string& path : index.files()) {
      if (kindOfFile(path) != FileKind::Include || view_.findFile(path) != nullptr) continue;
      session_.checkWanted();
      const auto declaresIt = [&name](const ProjectIndex::Entry& entry) {
        return entry.name == name && entry.kind != SymbolKind::Field;
      };
      if (std::ranges::any_of(index.entriesOf(path, session_.encoding), declaresIt))
        include(site, os::relativePath(path, project::folderOf(pathOf(file_))));
    }
  }

  Session& session_;
  ShaderView& view_;
  const SourceFile& file_;
  const Lines& lines_;
  JsonWriter& json_;
  const Finding* finding_ = nullptr;
  std::set<std::string> titles_;
};

}  // namespace

void answerCodeActions(const Request& request, JsonWriter& json) {
  const Subject subject = request.subject();
  const Range range = readRange(request.params["range"]);
  const uint32_t index = request.session.linesOf(subject.file).indexOf(range.start);
  const std::vector<JsonValue> only = request.params["context"]["only"].elements();
  json.beginArray();
  if (!subject.file.traits().library &&
      (only.empty() || std::ranges::count(only, "quickfix", &JsonValue::text) > 0)) {
    FixFinder finder(request, subject, json);
    auto findings = request.checks.findingsByFile();
    for (const Finding& finding : findings[request.path()]) {
      const uint32_t line = rangeOf(finding.diagnostic.position, request.session.encoding).start.line;
      if (line >= range.start.line && line <= range.end.line) finder.fix(finding);
    }
    finder.moveIntoBuffer(index);
  }
  if (only.empty()) writeVariantActions(request, subject, index, json);
  json.end();
}

}  // namespace shaderlabc::lsp
