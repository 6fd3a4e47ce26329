// What grammar/ShaderLabLexer.g4 leaves to code.
#pragma once

#include <antlr4-runtime.h>

#include <string_view>

#include "base/diagnostics.h"

namespace shaderlabc::shaderlab {

/// A file as one code unit for each byte, so that token indices are byte offsets and no encoding is an error.
class ByteStream final : public antlr4::CharStream {
 public:
  explicit ByteStream(const SourceFile& file) : file_(file), text_(file.text()) {}

  const SourceFile& file() const { return file_; }

  size_t LA(ssize_t offset) override;
  void consume() override { ++at_; }
  void seek(size_t index) override { at_ = std::min(index, text_.size()); }
  size_t index() override { return at_; }
  size_t size() override { return text_.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::string getSourceName() const override { return file_.path(); }
  std::string getText(const antlr4::misc::Interval& interval) override;
  std::string toString() const override { return std::string(text_); }

 private:
  const SourceFile& file_;
  std::string_view text_;
  size_t at_ = 0;
};

/// Its input is a ByteStream.
class LexerBase : public antlr4::Lexer {
 public:
  using Lexer::Lexer;

  void reportTo(Diagnostics& diagnostics) { diagnostics_ = &diagnostics; }

  /// Ends the input at the limit on tokens.
  std::unique_ptr<antlr4::Token> nextToken() override;

 protected:
  void classifyWord();
  /// Extends the token to the end of `terminator`.
  void readCode(std::string_view terminator);
  /// The same, but if there is no `closer`, the token is a STRAY.
  void readThrough(char closer);
  void readComment();
  void readStray();
  void openBrace();
  void closeBrace();

 private:
  const SourceFile& file() const { return static_cast<ByteStream*>(_input)->file(); }
  Location tokenLocation() const { return file().locationAt(tokenStartCharIndex); }
  void stop() { _input->seek(_input->size()); }

  Diagnostics* diagnostics_ = nullptr;
  size_t tokens_ = 0;
  /// The first string that spans lines.
  Location longString_;
  int depth_ = 0;
  /// The depth that the open Properties block stands at, or -1.
  int propertiesDepth_ = -1;
};

/// How the manual spells a keyword whose token is called `tokenName`: SubShader for SUB_SHADER.
std::string keywordSpelling(std::string_view tokenName);

}  // namespace shaderlabc::shaderlab
