#include <algorithm>

#include "base/split.h"
#include "lsp/features/completion/proposals.h"
#include "lsp/vocabulary/lab_words.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lsp {
namespace {

void proposeProperties(Proposals& proposals) {
  const LabScan& scan = proposals.subject.view.scan();
  for (const LabScan::Property& property : scan.properties)
    proposals.add({std::string(property.name.in(scan.text)), ProposalKind::Property, Nearness::Own,
                   std::string(property.type)});
}

void proposeInString(Proposals& proposals, size_t token) {
  const LabScan& scan = proposals.subject.view.scan();
  proposals.startAt(scan.tokens[token].inner.begin);
  const bool isValue = scan.spelling(token - 1) == "=";
  if (scan.isBlock(scan.tokens[token].block, "Tags")) {
    for (const LabTag& tag : labTags()) {
      if (!isValue) proposals.add({std::string(tag.name), ProposalKind::Property});
      if (isValue && equalsIgnoringCase(scan.spelling(token - 2), fmt::format("\"{}\"", tag.name)))
        proposals.addWords(split(tag.values, " "), ProposalKind::Value);
    }
  } else if (isValue && scan.isBlock(scan.tokens[token].block, "Properties")) {
    proposals.addWords(split(kDefaultTextures, " "), ProposalKind::Value);
  } else if (equalsIgnoringCase(scan.spelling(token - 1), "Fallback") ||
             equalsIgnoringCase(scan.spelling(token - 1), "UsePass")) {
    for (const EmbeddedFile& shader : unitylib::builtinShaders())
      proposals.add({std::string(shader.name.substr(0, shader.name.rfind('.'))), ProposalKind::File});
  }
}

/// False unless the line has a command that lacks a value. `before` counts the tokens before the word.
bool proposeValues(Proposals& proposals, size_t before, std::string_view block) {
  const LabScan& scan = proposals.subject.view.scan();
  const size_t lineStart = proposals.typed.begin - proposals.lineBefore().size();
  int given = 0;
  for (size_t count = before; count > 0 && scan.tokens[count - 1].span.begin >= lineStart; --count) {
    const std::string_view word = scan.spelling(count - 1);
    if (word == "{" || word == "}") break;
    if (const LabCommand* command = findCommand(word, block)) {
      if (given >= command->arguments) break;
      proposals.addWords(split(command->values, " "), ProposalKind::Value);
      // The rest of a blend is optional, so another command may follow.
      return given < 2 || scan.spelling(before - 1) == ",";
    }
    if (word != ",") ++given;
  }
  return false;
}

}  // namespace

void proposeShaderLab(Proposals& proposals) {
  using enum LabScan::Token::Kind;
  const LabScan& scan = proposals.subject.view.scan();
  const uint32_t cursor = proposals.cursor;
  if (std::ranges::any_of(scan.comments,
                          [cursor](Span comment) { return cursor > comment.begin && cursor <= comment.end; }))
    return;
  const int block = scan.blockAt(proposals.typed.begin);
  const bool inProperties = scan.isBlock(block, "Properties");
  const size_t before = scan.tokensBefore(proposals.typed.begin);
  if (before > 0 && scan.tokens[before - 1].inner.touches(cursor)) {
    if (scan.tokens[before - 1].kind == String) return proposeInString(proposals, before - 1);
    if (!inProperties) return proposeProperties(proposals);
    if (proposals.typed.begin == scan.tokens[before - 1].inner.begin)
      proposals.addWords(split(kPropertyAttributes, " "), ProposalKind::Keyword);
  } else if (inProperties) {
    if (before >= 2 && scan.spelling(before - 1) == "," && scan.tokens[before - 2].kind == String)
      proposals.addWords(split(kPropertyTypes, " "), ProposalKind::Type);
  } else if (scan.isBlock(block, "Tags")) {
    for (const LabTag& tag : labTags()) {
      if (scan.spelling(before - 1) != "=")
        proposals.add({.label = std::string(tag.name),
                       .kind = ProposalKind::Property,
                       .insertion = fmt::format("\"{}\"", tag.name)});
    }
  } else {
    const std::string_view keyword = block == LabScan::kNone ? "." : scan.blocks[block].keyword.in(scan.text);
    if (proposeValues(proposals, before, keyword)) return;
    for (const LabCommand& command : labCommands()) {
      if (mayStandIn(command, keyword))
        proposals.add({.label = std::string(command.name),
                       .kind = ProposalKind::Keyword,
                       .documentation = std::string(command.meaning)});
    }
  }
}

}  // namespace shaderlabc::lsp
