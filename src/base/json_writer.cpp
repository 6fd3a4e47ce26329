#include "base/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/utf8.h"

namespace shaderlabc {
namespace {

constexpr auto kPlainInJson = [] {
  std::array<bool, 256> plain{};
  for (size_t c = ' '; c <= '~'; ++c) plain[c] = c != '"' && c != '\\';
  return plain;
}();

void appendJsonString(TextBuffer& out, std::string_view text) {
  const auto isPlain = [](unsigned char c) { return kPlainInJson[c]; };
  out.append('"');
  while (true) {
    const size_t plain = std::ranges::find_if_not(text, isPlain) - text.begin();
    out.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
    const Utf8Character next = decodeUtf8(text);
    if (next.code == '"' || next.code == '\\') {
      out.append('\\');
      out.append(text.front());
    } else if (next.code == '\n') {
      out.append("\\n");
    } else if (next.size == 1) {
      out.append(fmt::format("\\u{:04x}", static_cast<uint32_t>(next.code)));
    } else {
      out.append(text.substr(0, next.size));
    }
    text.remove_prefix(next.size);
  }
  out.append('"');
}

JsonWriter& writeJsonNumber(JsonWriter& writer, auto number) {
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return writer.raw({digits.data(), end});
}

}  // namespace

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
  separate();
  text_.append(opener);
  open_.push_back({closer, layout == Layout::OneLine || (!open_.empty() && open_.back().oneLine)});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Container container = open_.back();
  open_.pop_back();
  if (!container.oneLine && !container.empty) breakLine();
  text_.append(container.closer);
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_.append(": ");
  afterKey_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  appendJsonString(text_, text);
  return *this;
}

JsonWriter& JsonWriter::value(float number) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  return writeJsonNumber(*this, std::isnan(number) ? 0.0F : std::clamp(number, -kLargest, kLargest));
}

JsonWriter& JsonWriter::integer(int64_t number) { return writeJsonNumber(*this, number); }

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  text_.append(json);
  return *this;
}

std::string JsonWriter::take() {
  std::string text(text_.view());
  text_.clear();
  return text;
}

std::string JsonWriter::finish() {
  text_.append('\n');
  return take();
}

void JsonWriter::separate() {
  if (std::exchange(afterKey_, false) || open_.empty()) return;
  Container& container = open_.back();
  if (!std::exchange(container.empty, false)) container.oneLine ? text_.append(", ") : text_.append(',');
  if (!container.oneLine) breakLine();
}

void JsonWriter::breakLine() {
  text_.append('\n');
  text_.append(2 * open_.size(), ' ');
}

}  // namespace shaderlabc
