#include "lsp/syntax/lab_scan.h"

#include <algorithm>

#include "base/characters.h"
#include "base/limits.h"
#include "base/text.h"
#include "shaderlab/comments.h"

namespace shaderlabc::lsp {
namespace {

class LabScanner {
 public:
  explicit LabScanner(LabScan& scan) : scan_(scan), text_(scan.text) {}

  void run() {
    while (at_ < text_.size()) readToken();
    for (size_t index = 0; index < scan_.tokens.size(); ++index) {
      if (scan_.tokens[index].kind == Kind::String) noteString(index);
      if (startsProperty(index)) addProperty(index);
    }
  }

 private:
  using Kind = LabScan::Token::Kind;
  static constexpr size_t kNotFound = std::string_view::npos;

  size_t endOfLine() const {
    const auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
    return std::find_if(text_.begin() + at_, text_.end(), endsLine) - text_.begin();
  }

  void add(Kind kind, size_t end, Span inner = {}) {
    scan_.tokens.push_back({kind, Span::of(at_, end), inner, open_});
    at_ = end;
  }

  void readToken() {
    const char c = text_[at_];
    if (c <= ' ' || !isAscii(c)) {
      ++at_;
    } else if (isNameCharacter(c)) {
      readWord();
    } else if (c == '#' || text_.substr(at_, 2) == "//" || text_.substr(at_, 2) == "/*") {
      const size_t end = text_.substr(at_, 2) == "/*" ? shaderlab::endOfComment(text_, at_) : endOfLine();
      at_ = scan_.comments.emplace_back(Span::of(at_, std::min(end, text_.size()))).end;
    } else if (c == '"' || c == '[') {
      readDelimited(c == '[' ? Kind::Bracketed : Kind::String);
    } else {
      if (c == '{') openBlock();
      add(Kind::Other, at_ + 1);
      if (c == '}') closeBlock();
    }
  }

  /// Either may span lines. It is taken to do so only where its closer cannot be that of a later one.
  void readDelimited(Kind kind) {
    const size_t line = endOfLine();
    const size_t next = text_.find_first_of(kind == Kind::String ? "\"" : "[]", at_ + 1);
    const size_t closer = text_.substr(0, line).find(kind == Kind::String ? '"' : ']', at_ + 1);
    const bool spansLines =
        closer == kNotFound && next != kNotFound &&
        (kind == Kind::String ? shaderlab::skipToToken(text_.substr(next + 1)).starts_with(',')
                              : text_[next] == ']' && text_.find(';', at_) > next);
    const size_t close = spansLines ? next : closer;
    if (close == kNotFound) return add(kind, line, Span::of(at_ + 1, line));
    add(kind, close + 1, Span::of(at_ + 1, close));
  }

  void readWord() {
    const Span span = wordAround(text_, at_);
    const std::string_view word = span.in(text_);
    const bool isInclude = word.ends_with("INCLUDE");
    const std::string_view name =
        isInclude || word.ends_with("PROGRAM") ? word.substr(0, word.size() - 7) : "";
    if (name != "CG" && name != "HLSL" && name != "GLSL") return add(Kind::Word, span.end);

    const std::string terminator = "END" + std::string(name);
    const shaderlab::CodeEnd found = shaderlab::findTerminator(text_, span.end, terminator);
    const size_t close = std::min(
        found.openComment != kNotFound ? text_.find(terminator, found.openComment) : found.terminator,
        text_.size());
    const size_t end = std::min(close + terminator.size(), text_.size());
    using enum shaderlab::Language;
    const auto language = name == "CG" ? Cg : (name == "HLSL" ? Hlsl : Glsl);
    scan_.code.push_back({language, isInclude, Span::of(span.end, close), Span::of(at_, end), open_});
    add(Kind::Code, end);
  }

  void openBlock() {
    if (++depth_ > limits::kNesting) return;
    // As in `Shader "name" {` and `SetTexture [_MainTex] {`.
    size_t word = scan_.tokens.size() - 1;
    if (is(word, Kind::String) || is(word, Kind::Bracketed)) --word;
    const Span keyword = is(word, Kind::Word) ? scan_.tokens[word].span : Span::of(at_, at_);
    scan_.blocks.push_back({keyword, Span::of(keyword.begin, text_.size()), open_});
    open_ = static_cast<int>(scan_.blocks.size() - 1);
    if (scan_.isBlock(open_, "Shader") && is(word + 1, Kind::String))
      scan_.blocks.back().name = scan_.tokens[word + 1].inner;
  }

  void closeBlock() {
    if (depth_ == 0) return;
    if (--depth_ >= limits::kNesting) return;
    scan_.blocks[open_].span.end = static_cast<uint32_t>(at_);
    open_ = scan_.blocks[open_].parent;
  }

  bool is(size_t token, Kind kind) const {
    return token < scan_.tokens.size() && scan_.tokens[token].kind == kind;
  }

  void noteString(size_t index) {
    const LabScan::Token& token = scan_.tokens[index];
    if (scan_.isBlock(token.block, "Pass") && equalsIgnoringCase(scan_.spelling(index - 1), "Name"))
      scan_.blocks[token.block].name = token.inner;
    if (scan_.isBlock(token.block, "Tags") &&
        equalsIgnoringCase(scan_.spelling(index - 2), "\"LightMode\"")) {
      if (const int owner = scan_.blocks[token.block].parent; owner != LabScan::kNone)
        scan_.blocks[owner].lightMode = token.inner.in(text_);
    }
  }

  bool startsProperty(size_t index) const {
    return is(index, Kind::Word) && is(index + 2, Kind::String) && scan_.spelling(index + 1) == "(" &&
           scan_.isBlock(scan_.tokens[index].block, "Properties");
  }

  void addProperty(size_t name) {
    size_t first = name;
    while (is(first - 1, Kind::Bracketed)) --first;
    size_t last = name;
    const auto continues = [&](size_t next) {
      return next < scan_.tokens.size() && !is(next, Kind::Bracketed) && !is(next, Kind::Code) &&
             !startsProperty(next) &&
             (scan_.spelling(next) != "}" || scan_.tokens[next].block != scan_.tokens[name].block);
    };
    while (continues(last + 1)) ++last;
    scan_.properties.push_back({scan_.tokens[name].span,
                                {scan_.tokens[first].span.begin, scan_.tokens[last].span.end},
                                scan_.spelling(name + 4)});
  }

  LabScan& scan_;
  std::string_view text_;
  size_t at_ = 0;
  int open_ = LabScan::kNone;
  int depth_ = 0;
};

}  // namespace

LabScan::LabScan(std::string_view source) : text(source) { LabScanner(*this).run(); }

bool LabScan::Property::isTexture() const {
  const std::string lower = toLower(type);
  return lower.starts_with("2d") || lower.starts_with("cube") || lower == "3d" || lower == "any" ||
         lower == "rect";
}

bool LabScan::isBlock(int block, std::string_view keyword) const {
  return block != kNone && equalsIgnoringCase(blocks[block].keyword.in(text), keyword);
}

size_t LabScan::tokensBefore(size_t index) const {
  return std::ranges::lower_bound(tokens, index, {},
                                  [](const Token& token) { return size_t{token.span.begin}; }) -
         tokens.begin();
}

int LabScan::blockAt(size_t index) const {
  const size_t count = tokensBefore(index);
  if (count == 0) return kNone;
  const int block = tokens[count - 1].block;
  return block != kNone && spelling(count - 1) == "}" ? blocks[block].parent : block;
}

const LabScan::Code* LabScan::codeAt(size_t index) const {
  const auto found =
      std::ranges::find_if(code, [index](const Code& block) { return block.text.touches(index); });
  return found != code.end() ? &*found : nullptr;
}

std::string_view LabScan::spelling(size_t token) const {
  return token < tokens.size() ? tokens[token].span.in(text) : std::string_view();
}

Span wordAround(std::string_view text, size_t index) {
  Span word = Span::of(index, index);
  while (word.begin > 0 && isNameCharacter(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && isNameCharacter(text[word.end])) ++word.end;
  return word;
}

}  // namespace shaderlabc::lsp
