#include "lsp/features/describe.h"

#include <algorithm>

#include "base/characters.h"
#include "base/split.h"
#include "base/text.h"
#include "target/engine_values.h"

namespace shaderlabc::lsp {
namespace {

std::string_view withoutMarks(std::string_view line) {
  line = trim(line);
  if (line.ends_with("*/")) line.remove_suffix(2);
  line.remove_prefix(std::min(line.find_first_not_of("/*"), line.size()));
  // A rule of dashes would make a heading of the line before it.
  return std::ranges::any_of(line, [](char c) { return isNameCharacter(c) || !isAscii(c); }) ? trim(line)
                                                                                             : "";
}

}  // namespace

std::string commentAt(const SourceManager& sources, uint32_t offset) {
  constexpr uint32_t kMostLines = 40;
  const SourceFile* file = sources.fileAt(offset);
  if (file == nullptr) return {};
  const auto [line, column] = file->lineColumn(offset);
  std::vector<std::string_view> lines;
  bool inBlock = false;
  // What starts a line has the comment above it. A parameter does not.
  const bool startsLine =
      file->lineText(line).substr(0, column - 1).find_first_of("(;,{") == std::string_view::npos;
  for (uint32_t above = line - 1; startsLine && above > 0 && line - above <= kMostLines; --above) {
    const std::string_view text = trim(file->lineText(above));
    const size_t opener = text.find("/*");
    inBlock |= text.ends_with("*/") && !text.starts_with("//");
    if (text.starts_with('[') && text.ends_with(']') && lines.empty()) continue;
    if (inBlock ? opener != 0 && opener != std::string_view::npos : !text.starts_with("//")) break;
    inBlock &= opener != 0;
    lines.insert(lines.begin(), withoutMarks(text));
  }
  const std::string_view rest =
      file->lineText(line).substr(std::min<size_t>(column - 1, file->lineText(line).size()));
  if (const size_t after = rest.find("//"); lines.empty() && after != std::string_view::npos)
    lines = {withoutMarks(rest.substr(after))};
  return std::string(trim(join(lines, "\n")));
}

std::string documentationOf(const SourceManager& sources, Declared declared) {
  const target::EngineValue* value =
      declared->kind == Declaration::Kind::Global ? target::findEngineValue(declared->name.text()) : nullptr;
  // Rows that lean on the one before them, as "Its inverse" does, say nothing alone.
  const auto leans = [](std::string_view meaning) {
    return meaning.starts_with("Its ") || meaning.starts_with("The same");
  };
  std::string comment = commentAt(sources, declared.code->at(declared->first).location.offset);
  if (value == nullptr || !comment.empty()) return comment;
  if (!leans(value->meaning) || value == target::engineValues().data())
    return fmt::format("Set by Unity: {}", value->meaning);
  return fmt::format("Set by Unity, after `{}`: {}", split(std::prev(value)->names, " ").front(),
                     value->meaning);
}

std::string headOf(const SourceManager& sources, const Macro& macro) {
  std::string head(macro.name.text());
  if (!macro.takesArguments) return head;
  const SourceFile& file = *sources.fileAt(macro.location.offset);
  const std::string_view rest = file.text().substr(file.indexOf(macro.location.offset));
  const size_t open = rest.find('(');
  return head + "(" + join(split(rest.substr(open + 1, rest.find(')') - open - 1), ", \t\r\n\\"), ", ") + ")";
}

std::string fenced(std::string_view code, std::string_view language) {
  constexpr size_t kLongest = 2000;
  return fmt::format("```{}\n{}{}\n```", language, trim(code.substr(0, kLongest)),
                     code.size() > kLongest ? " …" : "");
}

}  // namespace shaderlabc::lsp
