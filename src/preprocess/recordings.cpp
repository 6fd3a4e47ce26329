#include "preprocess/recordings.h"

#include <algorithm>

#include "base/diagnostics.h"

namespace shaderlabc::preprocess {
namespace {

/// Beyond either, a passage starts afresh. That also frees the recordings that read a macro which is gone.
constexpr size_t kMostRecordings = 64;
constexpr size_t kMostRecordedTokens = size_t{1} << 14;

}  // namespace

std::shared_ptr<const Piece> Recordings::add(Recording recording, std::span<const Token> text) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Piece> piece = recording.piece = pieceOf(text);
  if (nodes_.size() == kMostRecordings || tokenCount_ > kMostRecordedTokens) {
    nodes_.clear();
    tokenCount_ = 0;
  }
  const Fork fork = search([&](const MacroRead& read, size_t index) {
    if (index >= recording.reads.size() || recording.reads[index].name != read.name)
      throw InternalError("two runs of the preprocessor on an equal passage went different ways");
    return recording.reads[index].meaning;
  });
  if (fork.found) return piece;
  tokenCount_ += text.size();
  nodes_.push_back({fork, std::move(recording)});
  return piece;
}

std::shared_ptr<const Piece> Recordings::pieceOf(std::span<const Token> text) const {
  if (text.empty()) return nullptr;
  for (const Node& node : nodes_) {
    const std::shared_ptr<const Piece>& known = node.recording.piece;
    if (known && std::ranges::equal(known->text(), text)) return known;
  }
  return std::make_shared<const Piece>(text);
}

}  // namespace shaderlabc::preprocess
