// Reads the JSON of a client, which may lack anything. No other file sees the JSON library.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::lsp {

/// A part of a document, which it keeps alive. A part that is not there is null.
class JsonValue {
 public:
  JsonValue() = default;
  /// Nothing if it is not JSON. Half a surrogate pair, or a byte that is no UTF-8, becomes one other
  /// character.
  static std::optional<JsonValue> parse(std::string_view text);

  JsonValue operator[](std::string_view key) const;
  /// Empty unless it is an array.
  std::vector<JsonValue> elements() const;

  bool isNull() const;
  bool isObject() const;
  bool isArray() const;
  bool isString() const;
  bool isNumber() const;
  bool isTrue() const;
  /// Empty unless it is a string.
  std::string_view text() const;
  /// These throw std::invalid_argument, which names `what`, if it is anything else.
  std::string_view requireText(std::string_view what) const;
  int64_t requireInteger(std::string_view what) const;
  std::string dump() const;

 private:
  explicit JsonValue(std::shared_ptr<const void> node) : node_(std::move(node)) {}

  std::shared_ptr<const void> node_;
};

}  // namespace shaderlabc::lsp
