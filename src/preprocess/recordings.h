// What came of preprocessing one passage, for each meaning that its names have had.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "preprocess/macro_table.h"
#include "preprocess/piece.h"

namespace shaderlabc::preprocess {

/// A spot in a LexedText: so many tokens into the run before a directive.
struct Place {
  uint32_t directive = 0;
  uint32_t token = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// Where the reads hold, preprocessing the passage again would do just this.
struct Recording {
  std::vector<MacroRead> reads;
  /// The macros are the passage's own.
  std::vector<MacroChange> changes;
  /// Null if it gave no tokens.
  std::shared_ptr<const Piece> piece;
  /// Of the expander's limit.
  size_t spent = 0;
  Place end;
};

/// Which name a passage reads next depends only on what the earlier ones meant. So its recordings form a
/// tree, in which each branches off from another at one read, and a search looks at no read twice.
/// Thread-safe.
class Recordings {
 public:
  /// Calls `use` with the one that holds in `macros`, and gives its result. False if none holds.
  template <typename Use>
  bool replay(MacroTable& macros, const Use& use) {
    const std::scoped_lock lock(mutex_);
    macros.cover();
    const Fork fork = search([&](const MacroRead& read, size_t) { return macros.meaningOf(read.name); });
    return fork.found && use(nodes_[fork.parent].recording);
  }

  /// `text` becomes the recording's piece, which is returned. Recordings with equal text share one.
  std::shared_ptr<const Piece> add(Recording recording, std::span<const Token> text);

 private:
  /// The first read of a node's that does not hold.
  struct Fork {
    uint32_t parent = 0;
    uint32_t read = 0;
    uint32_t meaning = 0;
    /// They all hold.
    bool found = false;

    friend bool operator==(const Fork&, const Fork&) = default;
  };

  struct Node {
    /// Where it branches off. The first has none.
    Fork fork;
    Recording recording;
  };

  template <typename MeaningOf>
  Fork search(const MeaningOf& meaningOf) const {
    Fork fork;
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (node > 0 && nodes_[node].fork != fork) continue;
      const std::vector<MacroRead>& reads = nodes_[node].recording.reads;
      size_t index = fork.read;
      while (index < reads.size() && meaningOf(reads[index], index) == reads[index].meaning) ++index;
      if (index >= reads.size()) return {.parent = node, .found = true};
      fork = {node, static_cast<uint32_t>(index), meaningOf(reads[index], index)};
    }
    return fork;
  }

  std::shared_ptr<const Piece> pieceOf(std::span<const Token> text) const;

  std::mutex mutex_;
  /// Each stands after its parent.
  std::vector<Node> nodes_;
  size_t tokenCount_ = 0;
};

}  // namespace shaderlabc::preprocess
