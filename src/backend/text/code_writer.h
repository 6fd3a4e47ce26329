// Builds source text line by line, with indentation, and breaks lines that grow too long.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/append_buffer.h"

namespace shaderlabc::backend::text {

class CodeWriter {
 public:
  static constexpr size_t kWidth = 110;

  CodeWriter& operator<<(std::string_view text) {
    line_.append(text);
    return *this;
  }
  CodeWriter& operator<<(char character) {
    line_.append(character);
    return *this;
  }
  CodeWriter& operator<<(uint32_t number);

  /// A space at which the line may break. Those within the fewest groups are used first.
  void softSpace() {
    breaks_.push_back({static_cast<uint32_t>(line_.size()), groupDepth_});
    *this << ' ';
  }
  void beginGroup() { ++groupDepth_; }
  void endGroup() { --groupDepth_; }

  void endLine(std::string_view last = {});
  /// Puts an empty line before the next one, unless that is the first of its block.
  void blankLine() { wantsBlankLine_ = true; }
  /// Ends the line with a brace, and indents.
  void openBlock();
  /// Starts a line with the closing brace, and leaves that line open.
  void closeBlock();

  std::string take() const { return std::string(text_.view()); }

 private:
  struct Break {
    uint32_t offset;
    uint32_t depth;
  };

  void wrap(size_t begin, size_t end, std::span<const Break> breaks, size_t indent);
  void startRow(size_t indent);
  size_t column() const { return text_.size() - rowStart_; }

  TextBuffer text_;
  TextBuffer line_;
  std::vector<Break> breaks_;
  size_t rowStart_ = 0;
  size_t indent_ = 0;
  uint32_t groupDepth_ = 0;
  bool wantsBlankLine_ = false;
  bool atBlockStart_ = true;
};

}  // namespace shaderlabc::backend::text
