// Collects the output of one run, in pieces.
#pragma once

#include <vector>

#include "preprocess/piece.h"

namespace shaderlabc::preprocess {

class PieceBuilder {
 public:
  PieceBuilder();

  /// Those after the last piece. More may be appended.
  std::vector<Token>& looseTokens() { return loose_; }
  size_t tokenCount() const { return inPieces_ + loose_.size(); }

  /// Whether the loose tokens look like whole declarations.
  bool mayEndPiece();
  /// `piece` takes the place of the loose tokens. It is null if there are none.
  void endPiece(std::shared_ptr<const Piece> piece);
  void endPiece() { endPiece(loose_.empty() ? nullptr : std::make_shared<const Piece>(loose_)); }

  /// For the tokens from here on.
  void setRowMajor(bool rowMajor);

  Pieces finish(Location end);

 private:
  Pieces pieces_;
  size_t inPieces_ = 0;
  std::vector<Token> loose_;
  /// The braces that the first `counted_` loose tokens leave open.
  int depth_ = 0;
  size_t counted_ = 0;
  /// The token counts at which row-major order begins and ends, in turn.
  std::vector<size_t> orderChanges_;
};

}  // namespace shaderlabc::preprocess
