#include "backend/text/code_writer.h"

#include <algorithm>

namespace shaderlabc::backend::text {
namespace {

constexpr size_t kIndentStep = 4;
/// What follows a piece that was cut starts a row of its own, unless it is this short.
constexpr size_t kLongestTail = 12;
/// Deeper continuation lines would have no room left.
constexpr size_t kDeepestIndent = CodeWriter::kWidth / 2;

}  // namespace

CodeWriter& CodeWriter::operator<<(uint32_t number) { return *this << std::to_string(number); }

void CodeWriter::endLine(std::string_view last) {
  if (!last.empty()) line_.append(last);
  if (wantsBlankLine_ && !atBlockStart_) text_.append("\n");
  wantsBlankLine_ = atBlockStart_ = false;
  startRow(indent_);
  if (indent_ + line_.size() <= kWidth) {
    text_.append(line_.view());
  } else {
    wrap(0, line_.size(), breaks_, indent_ + 2 * kIndentStep);
  }
  text_.append("\n");
  line_.clear();
  breaks_.clear();
}

void CodeWriter::openBlock() {
  endLine(line_.size() == 0 ? "{" : " {");
  indent_ += kIndentStep;
  atBlockStart_ = true;
}

void CodeWriter::closeBlock() {
  indent_ -= kIndentStep;
  wantsBlankLine_ = false;
  line_.append("}");
}

void CodeWriter::startRow(size_t indent) {
  rowStart_ = text_.size();
  text_.append(indent, ' ');
}

// Cuts at the outermost breaks and fills rows with the pieces. A piece too long for a row is cut in turn.
void CodeWriter::wrap(size_t begin, size_t end, std::span<const Break> breaks, size_t indent) {
  if (breaks.empty() || column() + (end - begin) <= kWidth) {
    text_.append(line_.view().substr(begin, end - begin));
    return;
  }
  const uint32_t outermost = std::ranges::min(breaks, {}, &Break::depth).depth;
  const size_t innerIndent = indent < kDeepestIndent ? indent + kIndentStep : indent;
  bool lastWasCut = false;
  for (bool first = true;; first = false) {
    const auto next = std::ranges::find(breaks, outermost, &Break::depth);
    const size_t pieceEnd = next == breaks.end() ? end : next->offset;
    const size_t length = pieceEnd - begin;
    if (!first && ((lastWasCut && length > kLongestTail) || column() + 1 + length > kWidth)) {
      text_.append("\n");
      startRow(indent);
    } else if (!first) {
      text_.append(" ");
    }
    const size_t row = rowStart_;
    wrap(begin, pieceEnd, {breaks.begin(), next}, innerIndent);
    lastWasCut = rowStart_ != row;
    if (next == breaks.end()) return;
    begin = pieceEnd + 1;
    breaks = {next + 1, breaks.end()};
  }
}

}  // namespace shaderlabc::backend::text
