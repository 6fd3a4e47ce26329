// The values of one JSON object, flattened.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::graph {

/// A key is a path, such as "m_Value.x" or "m_Entries.0.id". The length of an array is at "m_Entries.#".
/// Every value is text: true is "1", and false is "0".
class Fields {
 public:
  using Entry = std::pair<std::string, std::string>;

  Fields() = default;
  explicit Fields(std::vector<Entry> entries);

  /// Null if there is none.
  const std::string* find(std::string_view key) const;
  /// Empty if there is none.
  std::string_view text(std::string_view key) const;
  double number(std::string_view key, double otherwise = 0) const;
  int integer(std::string_view key, int otherwise = 0) const;
  bool flag(std::string_view key, bool otherwise = false) const {
    return integer(key, otherwise ? 1 : 0) != 0;
  }

  /// The length of an array.
  size_t count(std::string_view array) const;
  /// Of each element of an array: its value, or its `member`.
  std::vector<std::string_view> list(std::string_view array, std::string_view member = {}) const;

  void set(std::string_view key, std::string_view value);

  /// Sorted by key.
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

/// `otherwise` unless all of `text` is such a number.
double numberIn(std::string_view text, double otherwise = 0);
int integerIn(std::string_view text, int otherwise = 0);

}  // namespace shaderlabc::graph
