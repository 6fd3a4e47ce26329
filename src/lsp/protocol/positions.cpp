#include "lsp/protocol/positions.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "base/utf8.h"
#include "os/entries.h"
#include "os/paths.h"

namespace shaderlabc::lsp {
namespace {

uint32_t unitsOf(Utf8Character character, Encoding encoding) {
  if (encoding == Encoding::Utf8) return static_cast<uint32_t>(character.size);
  return character.size == 4 ? 2 : 1;
}

std::string withoutEscapes(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return plain;
}

}  // namespace

uint32_t unitsIn(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Utf8) return static_cast<uint32_t>(text.size());
  uint32_t units = 0;
  while (!text.empty()) {
    const Utf8Character next = decodeUtf8(text);
    units += unitsOf(next, encoding);
    text.remove_prefix(next.size);
  }
  return units;
}

Lines::Lines(std::string_view text, Encoding encoding, size_t start)
    : text_(text), encoding_(encoding), starts_{static_cast<uint32_t>(start)} {
  size_t feed = text.find('\n');
  size_t carriage = text.find('\r');
  while (feed != carriage) {
    const size_t next = (carriage < feed && carriage + 1 != feed ? carriage : feed) + 1;
    starts_.push_back(static_cast<uint32_t>(next));
    if (feed < next) feed = text.find('\n', next);
    if (carriage < next) carriage = text.find('\r', next);
  }
}

Span Lines::spanOf(uint32_t line) const {
  if (line >= starts_.size()) return Span::of(text_.size(), text_.size());
  Span span = Span::of(starts_[line], line + 1 < starts_.size() ? starts_[line + 1] : text_.size());
  while (span.end > span.begin && (text_[span.end - 1] == '\n' || text_[span.end - 1] == '\r')) --span.end;
  return span;
}

uint32_t Lines::indexOf(Position position) const {
  Span rest = spanOf(position.line);
  for (uint32_t units = 0; rest.begin < rest.end;) {
    const Utf8Character next = decodeUtf8(rest.in(text_));
    units += unitsOf(next, encoding_);
    if (units > position.character) break;
    rest.begin += next.size;
  }
  return rest.begin;
}

uint32_t Lines::lineOf(size_t index) const {
  return static_cast<uint32_t>(std::upper_bound(starts_.begin() + 1, starts_.end(), index) - starts_.begin() -
                               1);
}

Position Lines::positionOf(size_t index) const {
  const uint32_t line = lineOf(index);
  const size_t start = starts_[line];
  return {line, unitsIn(text_.substr(start, std::max(index, start) - start), encoding_)};
}

Position readPosition(const JsonValue& json) {
  const auto count = [&json](std::string_view key) {
    return static_cast<uint32_t>(std::clamp<int64_t>(json[key].requireInteger(key), 0, UINT32_MAX));
  };
  return {count("line"), count("character")};
}

Range readRange(const JsonValue& json) {
  const Position start = readPosition(json["start"]);
  return {start, std::max(start, readPosition(json["end"]))};
}

JsonWriter& write(JsonWriter& json, Position position) {
  return json.beginObject().member("line", position.line).member("character", position.character).end();
}

JsonWriter& write(JsonWriter& json, Range range) {
  write(json.beginObject().key("start"), range.start);
  return write(json.key("end"), range.end).end();
}

JsonWriter& write(JsonWriter& json, const Place& place) {
  return write(json.beginObject().member("uri", place.uri).key("range"), place.range).end();
}

std::string pathOfUri(std::string_view uri) {
  constexpr std::string_view kScheme = "file:";
  if (!equalsIgnoringCase(uri.substr(0, kScheme.size()), kScheme)) return {};
  std::string path = withoutEscapes(uri.substr(kScheme.size()));
  if (path.starts_with("//localhost/")) path.erase(0, path.find('/', 2));
  if (path.starts_with("///")) path.erase(0, 2);
  // Some clients put the drive where the host belongs.
  const size_t first = std::min(path.find_first_not_of('/'), path.size());
  if (os::hasDrives() && path.find(':') == first + 1) path.erase(0, first);
  return path.empty() || path.find('\0') != std::string::npos ? "" : os::absolutePath(path);
}

}  // namespace shaderlabc::lsp
