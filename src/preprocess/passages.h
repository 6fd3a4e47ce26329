// A text cut into passages, each of which is preprocessed once for all runs that agree on what it reads.
//
// The cuts depend on the text alone, so runs that take different branches meet again at the next one. A run
// passes a cut if it is inside braces or a macro call there.
#pragma once

#include <vector>

#include "preprocess/lexed_text.h"
#include "preprocess/recordings.h"

namespace shaderlabc::preprocess {

/// It changes more than macros, so no recording can stand for it.
bool endsPassage(const Directive& directive);

/// Thread-safe.
class Passages {
 public:
  struct Cut {
    Place place;
    /// Of the passage that starts here.
    mutable Recordings recordings;
  };

  explicit Passages(const LexedText& lexed);

  const LexedText& text() const { return text_; }

  /// The first at or after `place`. There is one before each directive that ends a passage, so also before
  /// the End.
  const Cut& cutFrom(Place place) const {
    const Cut* cut = &cuts_[firstCuts_[place.directive]];
    while (cut->place < place) ++cut;
    return *cut;
  }

 private:
  const LexedText& text_;
  std::vector<Cut> cuts_;
  /// For each directive, the first cut in the run before it, or later.
  std::vector<uint32_t> firstCuts_;
};

}  // namespace shaderlabc::preprocess
