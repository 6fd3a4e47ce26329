// The top-level declarations of some tokens and the names in them, found without parsing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "preprocess/token.h"

namespace shaderlabc::hlsl {

/// Equal for equal code, wherever it stands in its files. Valid within one process only.
struct Fingerprint {
  uint64_t low = 0;
  uint64_t high = 0;

  friend auto operator<=>(const Fingerprint&, const Fingerprint&) = default;
};

struct Item {
  std::span<const preprocess::Token> tokens;
  /// Every name in it, once.
  std::span<const Symbol> mentions;
  Fingerprint fingerprint;
  /// Such as a namespace's head or closing brace, or an item that is never closed.
  bool alwaysKept = false;
  bool library = false;
};

struct Items {
  struct Declared {
    Symbol name;
    uint32_t item = 0;
  };

  /// `tokens` ends in an End token, and must outlive the items.
  explicit Items(std::span<const preprocess::Token> tokens);
  Items(const Items&) = delete;
  Items& operator=(const Items&) = delete;

  std::vector<Item> list;
  /// It may have too many, which only costs time.
  std::vector<Declared> declared;
  /// The indices of the items that are always kept or are the user's.
  std::vector<uint32_t> roots;
  /// False if a bracket is never closed, or a `}` closes nothing.
  bool balanced = true;
  /// No tokens that follow could belong to its last item.
  bool finished = true;

 private:
  std::vector<Symbol> mentions_;
};

}  // namespace shaderlabc::hlsl
