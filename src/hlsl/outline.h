// A program's top-level declarations and the names that they declare, found without parsing them.
//
// Most of a program is library code that its entry point never reaches. The outline tells which declarations
// can matter, so that only those are parsed, and so that variants which agree on them can share one result.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "hlsl/items.h"
#include "hlsl/symbol_map.h"
#include "preprocess/piece.h"

namespace shaderlabc::hlsl {

/// For one thread at a time.
class Outline {
 public:
  /// `tokens` ends in an End token, and must outlive the outline.
  explicit Outline(std::span<const preprocess::Token> tokens);
  /// Shares the items of each piece with other programs, unless one has no whole declarations. `pieces` must
  /// outlive the outline.
  explicit Outline(const preprocess::Pieces& pieces);

  /// With an End token. Empty if the items are those of pieces.
  std::span<const preprocess::Token> wholeText() const { return wholeText_; }
  /// The same program as one text.
  const Outline& joined() const;

  /// False if a bracket is never closed, or a `}` closes nothing.
  bool isBalanced() const { return !ownItems_ || ownItems_->balanced; }

  /// How many tokens of the program stand before this one.
  uint32_t positionOf(const preprocess::Token* token) const;
  /// Null in a whole text.
  const preprocess::Piece* pieceOf(const preprocess::Token* token) const { return partOf(token).piece; }

  /// The items that declare `roots`, those that declare a name which these mention, and so on, in order.
  /// With `withUserCode`, every item outside the library is a root too.
  std::vector<const Item*> reach(std::span<const Symbol> roots, bool withUserCode) const;

  /// The `F` of a top-level `F(... name ...)`, which was meant to be a macro. Null if there is none.
  const preprocess::Token* callOutsideFunctions(Symbol name) const;

  /// Programs that agree on this, the stage and the dynamic keywords check to the same module, locations
  /// aside.
  Fingerprint reachedFrom(Symbol entry) const;
  /// Programs that agree on this have the same errors in the user's functions.
  Fingerprint userCode() const;

 private:
  /// A piece, or the whole text.
  struct Part {
    const preprocess::Token* first = nullptr;
    uint32_t position = 0;
    const preprocess::Piece* piece = nullptr;
  };

  /// One link of the list of items that declare a name.
  struct Declarer {
    uint32_t item = 0;
    uint32_t next = 0;
  };

  /// For each item, whether it is reached.
  using Reached = std::vector<uint8_t>;

  const Reached& search(Symbol root) const;
  bool takePieces();
  void takeWholeText();
  void index(std::span<const Items* const> parts);
  const Part& partOf(const preprocess::Token* token) const;

  const preprocess::Pieces* pieces_ = nullptr;
  std::vector<preprocess::Token> joinedTokens_;
  std::span<const preprocess::Token> wholeText_;
  std::unique_ptr<const Items> ownItems_;
  mutable std::unique_ptr<const Outline> joined_;
  /// In order of their addresses.
  std::vector<Part> parts_;

  std::vector<const Item*> items_;
  /// The indices of those that are always kept or are the user's.
  std::vector<uint32_t> roots_;
  /// An index into `declarers_`, whose first element stands for none.
  SymbolMap<uint32_t> firstDeclarer_{1};
  std::vector<Declarer> declarers_{1};
  /// A program is searched from the same few names several times. The empty one stands for the user's code.
  mutable std::unordered_map<Symbol, Reached> searched_;
};

}  // namespace shaderlabc::hlsl
