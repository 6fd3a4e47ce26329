#include "shaderlab/comments.h"

#include <algorithm>

#include "base/characters.h"
#include "base/text.h"
#include "shaderlab/shader.h"

namespace shaderlabc::shaderlab {

size_t endOfComment(std::string_view text, size_t start) {
  size_t depth = 0;
  for (size_t at = start; at + 1 < text.size(); ++at) {
    if (text[at] == '/' && text[at + 1] == '*') {
      ++depth;
      ++at;
    } else if (text[at] == '*' && text[at + 1] == '/') {
      if (--depth == 0) return at + 2;
      ++at;
    }
  }
  return std::string_view::npos;
}

CodeEnd findTerminator(std::string_view text, size_t at, std::string_view terminator) {
  for (; at < text.size(); ++at) {
    if (text[at] != '/' && text[at] != terminator[0]) continue;
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
    } else if (rest.starts_with("/*")) {
      const size_t close = text.find("*/", at + 2);
      if (close == std::string_view::npos) return {.openComment = at};
      at = close + 1;
    } else if (rest.starts_with(terminator) && !isNameCharacter(text[at - 1]) &&
               (rest.size() == terminator.size() || !isNameCharacter(rest[terminator.size()]))) {
      return {at};
    }
  }
  return {};
}

std::string_view skipToToken(std::string_view text) {
  for (;;) {
    size_t blank = text.find_first_not_of(" \t\r\n\f");
    if (text.starts_with("//") || text.starts_with('#')) blank = text.find_first_of("\r\n");
    if (text.starts_with("/*")) blank = endOfComment(text, 0);
    if (text.starts_with(kByteOrderMark)) blank = kByteOrderMark.size();
    if (blank == 0 || text.empty()) return text;
    text.remove_prefix(std::min(blank, text.size()));
  }
}

size_t findRunawayComment(std::string_view text) {
  for (size_t start = 0; (start = text.find("//", start)) != std::string_view::npos;) {
    const std::string_view line = text.substr(start, text.find_first_of("\r\n", start) - start);
    const bool manyLines = std::ranges::count(line, '}') >= 2 && line.size() > 40;
    if (manyLines && std::ranges::count(line, '}') >= std::ranges::count(line, '{')) return start;
    start += line.size();
  }
  return std::string_view::npos;
}

std::string peekName(std::string_view text) {
  constexpr std::string_view kKeyword = "Shader";
  text = skipToToken(text);
  if (!equalsIgnoringCase(text.substr(0, kKeyword.size()), kKeyword)) return {};
  text = skipToToken(text.substr(kKeyword.size()));
  const size_t close = text.find('"', 1);
  if (!text.starts_with('"') || close == std::string_view::npos) return {};
  return std::string(text.substr(1, close - 1));
}

}  // namespace shaderlabc::shaderlab
