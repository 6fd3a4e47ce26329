#include "preprocess/piece_builder.h"

namespace shaderlabc::preprocess {

PieceBuilder::PieceBuilder() {
  pieces_.list.reserve(256);
  loose_.reserve(2048);
}

bool PieceBuilder::mayEndPiece() {
  for (; counted_ < loose_.size(); ++counted_) depth_ += braceStep(loose_[counted_]);
  return loose_.empty() || (depth_ == 0 && mayEndDeclaration(loose_.back()));
}

void PieceBuilder::endPiece(std::shared_ptr<const Piece> piece) {
  loose_.clear();
  depth_ = 0;
  counted_ = 0;
  if (!piece) return;
  inPieces_ += piece->text().size();
  pieces_.list.push_back(std::move(piece));
}

void PieceBuilder::setRowMajor(bool rowMajor) {
  if (rowMajor != (orderChanges_.size() % 2 == 1)) orderChanges_.push_back(tokenCount());
}

Pieces PieceBuilder::finish(Location end) {
  endPiece();
  pieces_.end = end;
  if (orderChanges_.empty()) return std::move(pieces_);
  setRowMajor(false);
  std::vector<Token> tokens = pieces_.joined();
  tokens.pop_back();
  for (size_t change = 0; change < orderChanges_.size(); change += 2) {
    for (size_t index = orderChanges_[change]; index < orderChanges_[change + 1]; ++index)
      tokens[index].flags |= Token::kRowMajor;
  }
  return {{std::make_shared<const Piece>(tokens)}, end};
}

}  // namespace shaderlabc::preprocess
