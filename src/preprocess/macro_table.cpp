#include "preprocess/macro_table.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace shaderlabc::preprocess {

void MacroTable::reset(std::span<const Definition> definitions) {
  for (const Symbol name : touched_) {
    flags_[name.id()] = 0;
    meanings_[name.id()] = 0;
    macros_[name.id()] = nullptr;
  }
  touched_.clear();
  consulted_.clear();
  cover();
  outsideMacros_.resize(definitions.size());
  outsideBodies_.resize(definitions.size());
  for (size_t index = 0; index < definitions.size(); ++index) {
    const auto [name, value] = definitions[index];
    outsideMacros_[index] = {
        .name = name, .meaning = 2 * value.id() + 1, .body = {&outsideBodies_[index], 1}};
    if (!value.empty()) {
      outsideBodies_[index] = {isDigit(value.text()[0]) ? TokenKind::Number : TokenKind::Identifier, 0,
                               value};
      set(MacroChange::defining(outsideMacros_[index]));
    }
    touch(name) |= kWatched;
  }
}

void MacroTable::cover() {
  const uint32_t count = Symbol::count();
  if (count <= flags_.size()) return;
  flags_.resize(count + count / 2);
  meanings_.resize(flags_.size());
  macros_.resize(flags_.size());
  seenIn_.resize(flags_.size());
}

const Macro* MacroTable::set(const MacroChange& change) {
  const auto [name, meaning, macro] = change;
  meanings_[name.id()] = meaning;
  seenIn_[name.id()] = period_;
  uint8_t& flags = touch(name);
  // Once the text has set a name, what it was outside no longer matters.
  flags = (flags & kReserved) | (macro != nullptr ? kDefined : 0);
  const Macro* before = std::exchange(macros_[name.id()], macro);
  return before != nullptr && before->location ? before : nullptr;
}

void MacroTable::forgetReads() {
  reads_.clear();
  if (++period_ != 0) return;
  std::ranges::fill(seenIn_, 0);
  period_ = 1;
}

uint8_t& MacroTable::touch(Symbol name) {
  if (flags_[name.id()] == 0) touched_.push_back(name);
  return flags_[name.id()];
}

void MacroTable::addConsulted(Symbol name) {
  flags_[name.id()] &= ~kWatched;
  consulted_.push_back(std::ranges::find(outsideMacros_, name, &Macro::name) - outsideMacros_.begin());
}

}  // namespace shaderlabc::preprocess
