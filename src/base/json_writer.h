// Writes JSON straight into a string. Manifests run to megabytes, so no document tree is built.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/append_buffer.h"

namespace shaderlabc {

/// Calls must form a valid document: in an object, `key` comes before each value.
class JsonWriter {
 public:
  /// Whatever is nested in a OneLine container is on that line too.
  enum class Layout : uint8_t { Indented, OneLine };

  JsonWriter& beginObject(Layout layout = Layout::Indented) { return open('{', '}', layout); }
  JsonWriter& beginArray(Layout layout = Layout::Indented) { return open('[', ']', layout); }
  JsonWriter& end();
  JsonWriter& key(std::string_view name);

  /// Bytes that are no UTF-8 become U+FFFD.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  /// JSON has no infinity, so that becomes the largest float.
  JsonWriter& value(float number);
  JsonWriter& value(std::integral auto number) { return integer(static_cast<int64_t>(number)); }
  /// Text that is JSON already, such as a number too large for 64 bits.
  JsonWriter& raw(std::string_view json);

  JsonWriter& member(std::string_view name, const auto& content) { return key(name).value(content); }
  /// An array of plain values, on one line.
  JsonWriter& list(const auto& values) {
    beginArray(Layout::OneLine);
    for (const auto& element : values) value(element);
    return end();
  }

  /// What was written since the last call, for a document that is too large to hold.
  std::string take();
  /// The document, with a final newline.
  std::string finish();

 private:
  struct Container {
    char closer;
    bool oneLine;
    bool empty = true;
  };

  JsonWriter& open(char opener, char closer, Layout layout);
  JsonWriter& integer(int64_t number);
  void separate();
  void breakLine();

  TextBuffer text_;
  std::vector<Container> open_;
  bool afterKey_ = false;
};

}  // namespace shaderlabc
