// The macros of one run, indexed by Symbol id.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "preprocess/lexed_text.h"
#include "preprocess/preprocessor.h"

namespace shaderlabc::preprocess {

/// What a name stood for when it was looked up.
struct MacroRead {
  Symbol name;
  /// Macro::meaning, or 0 if it was undefined.
  uint32_t meaning = 0;
};

/// A `#define`, or an `#undef`, which has no macro and no meaning.
struct MacroChange {
  Symbol name;
  uint32_t meaning = 0;
  const Macro* macro = nullptr;

  static MacroChange defining(const Macro& macro) { return {macro.name, macro.meaning, &macro}; }
};

/// Holds links to definitions, never copies. A thread keeps one and resets it, at a cost in proportion to
/// the names that the last run touched.
class MacroTable {
 public:
  /// Forgets everything, then defines `definitions` and watches them.
  void reset(std::span<const Definition> definitions);

  /// Makes room for every Symbol so far. Call it before looking at new tokens.
  void cover();

  /// Whether the token can be copied to the output unexamined. If so, its name counts as read.
  bool readIfPlain(const Token& token) {
    if (flags_[token.text.id()] != 0) return false;
    if (token.is(TokenKind::Identifier)) noteRead(token.text);
    return true;
  }

  /// Null if undefined. Counts as reading and consulting the name.
  const Macro* find(Symbol name) {
    noteRead(name);
    consult(name);
    return macros_[name.id()];
  }

  /// Returns the definition that the text itself gave before, if any.
  const Macro* set(const MacroChange& change);

  uint32_t meaningOf(Symbol name) const { return meanings_[name.id()]; }

  void consult(Symbol name) {
    if ((flags_[name.id()] & kWatched) != 0) addConsulted(name);
  }

  void forgetReads();
  /// Since then, in order of first use. A name that was set first is not among them.
  const std::vector<MacroRead>& reads() const { return reads_; }

  /// For names that the expander itself gives a meaning.
  void reserve(Symbol name) { touch(name) |= kReserved; }
  bool isReserved(Symbol name) const { return (flags_[name.id()] & kReserved) != 0; }

  /// A macro is active while its expansion is being rescanned.
  bool isActive(Symbol name) const { return (flags_[name.id()] & kActive) != 0; }
  void activate(Symbol name) { flags_[name.id()] |= kActive; }
  void deactivate(Symbol name) { flags_[name.id()] &= ~kActive; }

  const std::vector<uint32_t>& consulted() const { return consulted_; }

 private:
  enum Flag : uint8_t { kDefined = 1, kWatched = 2, kActive = 4, kReserved = 8 };

  uint8_t& touch(Symbol name);
  void addConsulted(Symbol name);

  void noteRead(Symbol name) {
    if (std::exchange(seenIn_[name.id()], period_) != period_) reads_.push_back({name, meaningOf(name)});
  }

  std::vector<uint8_t> flags_;
  std::vector<uint32_t> meanings_;
  std::vector<const Macro*> macros_;
  std::vector<Symbol> touched_;
  /// Of the definitions from outside, in their order.
  std::vector<Macro> outsideMacros_;
  std::vector<Token> outsideBodies_;
  std::vector<uint32_t> consulted_;
  /// Counts the calls of forgetReads. For each name, the last in which it was read or set.
  uint16_t period_ = 1;
  std::vector<uint16_t> seenIn_;
  std::vector<MacroRead> reads_;
};

}  // namespace shaderlabc::preprocess
