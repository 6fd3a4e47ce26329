#include "shaderlab/lexer_base.h"

#include <ShaderLabLexer.h>

#include "base/characters.h"
#include "base/limits.h"
#include "base/text.h"
#include "shaderlab/comments.h"
#include "shaderlab/diagnostics.h"

namespace shaderlabc::shaderlab {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// From a keyword in lower case to its token type.
std::unordered_map<std::string, size_t> keywordTypes(const antlr4::dfa::Vocabulary& vocabulary) {
  std::unordered_map<std::string, size_t> types;
  for (size_t type = ShaderLabLexer::SHADER; type <= ShaderLabLexer::QUAD; ++type) {
    types.emplace(toLower(keywordSpelling(vocabulary.getSymbolicName(type))), type);
  }
  return types;
}

}  // namespace

size_t ByteStream::LA(ssize_t offset) {
  const size_t index = at_ + (offset > 0 ? offset - 1 : offset);
  if (index >= text_.size()) return antlr4::IntStream::EOF;
  // ANTLR caches its moves only for ASCII, and the grammar treats all other bytes as it treats DEL.
  return isAscii(text_[index]) ? text_[index] : 0x7F;
}

std::string ByteStream::getText(const antlr4::misc::Interval& interval) {
  const size_t begin = std::min<size_t>(interval.a, text_.size());
  return std::string(text_.substr(begin, interval.b + 1 - interval.a));
}

std::unique_ptr<antlr4::Token> LexerBase::nextToken() {
  if (++tokens_ > limits::kShaderLabTokens && _input->index() < _input->size()) {
    diagnostics_->report(kShaderLabSize, tokenLocation(), limits::kShaderLabTokens,
                         "tokens outside its code blocks");
    stop();
  }
  std::unique_ptr<antlr4::Token> token = Lexer::nextToken();
  if (!longString_ && token->getType() == ShaderLabLexer::STRING &&
      token->getText().find_first_of("\r\n") != kNowhere)
    longString_ = tokenLocation();
  return token;
}

void LexerBase::classifyWord() {
  if (propertiesDepth_ >= 0) return;
  static const auto kTypes = keywordTypes(getVocabulary());
  const auto found = kTypes.find(toLower(getText()));
  if (found == kTypes.end()) return;
  setType(found->second);
  if (found->second == ShaderLabLexer::PROPERTIES) propertiesDepth_ = depth_;
}

void LexerBase::readCode(std::string_view terminator) {
  const std::string_view text = file().text();
  const CodeEnd end = findTerminator(text, _input->index(), terminator);
  if (end.terminator != kNowhere) return _input->seek(end.terminator + terminator.size());
  if (end.openComment != kNowhere) {
    diagnostics_->report(kUnclosedBlock, file().locationAt(end.openComment), "comment", "*/");
    return stop();
  }
  Report& report = diagnostics_->report(kUnclosedBlock, tokenLocation(), getText(), terminator);
  if (const size_t hidden = text.find(terminator, _input->index()); hidden != kNowhere) {
    report.note(file().locationAt(hidden), "this one is inside a comment");
  }
  stop();
}

void LexerBase::readThrough(char closer) {
  const size_t end = file().text().find(closer, _input->index());
  if (end != kNowhere) return _input->seek(end + 1);
  setType(ShaderLabLexer::STRAY);
  readStray();
}

void LexerBase::readComment() {
  const size_t end = endOfComment(file().text(), tokenStartCharIndex);
  if (end == kNowhere) diagnostics_->report(kUnclosedBlock, tokenLocation(), "comment", "*/");
  _input->seek(end);
}

void LexerBase::readStray() {
  const std::string_view rest = file().text().substr(tokenStartCharIndex);
  _input->seek(tokenStartCharIndex + decodeUtf8(rest).size);
  if (rest[0] == '[') {
    diagnostics_->report(kUnclosedBlock, tokenLocation(), "'['", ']');
    return stop();
  }
  if (rest[0] == '"') {
    // After a missing quote, the others pair up wrongly, and the last one is left over.
    Report& report =
        diagnostics_->report(kUnclosedBlock, longString_ ? longString_ : tokenLocation(), "string", '"');
    if (longString_) report.note(tokenLocation(), "if it is meant to span lines, the fault is in this one");
    return stop();
  }
  if (rest[0] > ' ' && rest[0] <= '~') return;
  skip();
  if (rest.starts_with(kByteOrderMark)) return;
  // A pasted page has the same fault on every line.
  std::string message = "unexpected " + describeCharacter(rest);
  if (std::ranges::count(diagnostics_->reports(), message, &Report::message) > 0) return;
  diagnostics_->report(kShaderLabSyntax, tokenLocation(), message);
  if (diagnostics_->errorCount() >= limits::kErrors) stop();
}

void LexerBase::openBrace() {
  if (++depth_ <= limits::kNesting) return;
  diagnostics_->report(kShaderLabNesting, tokenLocation(), limits::kNesting);
  stop();
}

void LexerBase::closeBrace() {
  depth_ = std::max(depth_ - 1, 0);
  if (depth_ <= propertiesDepth_) propertiesDepth_ = -1;
}

std::string keywordSpelling(std::string_view tokenName) {
  if (tokenName == "LOD") return "LOD";
  std::string spelling;
  bool startsWord = true;
  for (const char c : tokenName) {
    if (c != '_') spelling += startsWord ? c : toLower(c);
    startsWord = c == '_';
  }
  return spelling;
}

}  // namespace shaderlabc::shaderlab
