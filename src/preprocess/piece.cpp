#include "preprocess/piece.h"

namespace shaderlabc::preprocess {

Piece::Piece(std::span<const Token> text) {
  tokens.reserve(text.size() + 1);
  tokens.assign(text.begin(), text.end());
  tokens.emplace_back();
}

std::vector<Token> Pieces::joined() const {
  size_t count = 1;
  for (const auto& piece : list) count += piece->text().size();
  std::vector<Token> tokens;
  tokens.reserve(count);
  for (const auto& piece : list) tokens.insert(tokens.end(), piece->text().begin(), piece->text().end());
  tokens.push_back({.location = end});
  return tokens;
}

}  // namespace shaderlabc::preprocess
