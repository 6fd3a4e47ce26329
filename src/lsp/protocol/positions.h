// Places in a text, as bytes and as a client counts them.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_writer.h"
#include "lsp/protocol/json_value.h"

namespace shaderlabc::lsp {

/// The bytes of a text from `begin` up to `end`.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  static Span of(size_t begin, size_t end) {
    return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
  }
  /// A cursor at either end counts.
  bool touches(size_t index) const { return index >= begin && index <= end; }
  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  friend auto operator<=>(const Span&, const Span&) = default;
};

/// Both count from 0.
struct Position {
  uint32_t line = 0;
  uint32_t character = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Range {
  Position start;
  Position end;

  friend auto operator<=>(const Range&, const Range&) = default;
};

struct Place {
  std::string uri;
  Range range;

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// What Position::character counts.
enum class Encoding : uint8_t { Utf16, Utf8 };

uint32_t unitsIn(std::string_view text, Encoding encoding);

/// Lines end in LF, CRLF or CR. The text must outlive it.
class Lines {
 public:
  /// The first line starts at `start`, since an editor does not show a file's byte-order mark.
  Lines(std::string_view text, Encoding encoding, size_t start = 0);

  /// A position beyond its line or the text stands for the end of that.
  uint32_t indexOf(Position position) const;
  Position positionOf(size_t index) const;
  Range rangeOf(Span span) const { return {positionOf(span.begin), positionOf(span.end)}; }
  uint32_t lineOf(size_t index) const;
  /// Without its line end.
  Span spanOf(uint32_t line) const;

 private:
  std::string_view text_;
  Encoding encoding_;
  std::vector<uint32_t> starts_;
};

/// These throw std::invalid_argument.
Position readPosition(const JsonValue& json);
Range readRange(const JsonValue& json);

JsonWriter& write(JsonWriter& json, Position position);
JsonWriter& write(JsonWriter& json, Range range);
JsonWriter& write(JsonWriter& json, const Place& place);

/// The absolute path behind a `file:` URI. Empty for any other.
std::string pathOfUri(std::string_view uri);

}  // namespace shaderlabc::lsp
