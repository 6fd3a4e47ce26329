// The names of structs and typedefs, which are all that a parse depends on besides its tokens.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "hlsl/symbol_map.h"

namespace shaderlabc::hlsl {

/// Every one so far, whatever its scope: enough to tell a cast from parentheses.
class TypeNames {
 public:
  struct Use {
    enum class Kind : uint8_t { Declared, Found, Missed };
    Symbol name;
    Kind kind;
  };

  void declare(Symbol name) {
    names_[name] = true;
    uses_.push_back({name, Use::Kind::Declared});
  }

  bool contains(Symbol name) {
    const bool found = names_.get(name);
    uses_.push_back({name, found ? Use::Kind::Found : Use::Kind::Missed});
    return found;
  }

  /// Since the last call.
  std::vector<Use> takeUses() { return std::exchange(uses_, {}); }

  /// Does what another parse did. False if that got another answer.
  bool repeat(std::span<const Use> uses) {
    return std::ranges::all_of(uses, [this](Use use) {
      if (use.kind == Use::Kind::Declared) names_[use.name] = true;
      return names_.get(use.name) == (use.kind != Use::Kind::Missed);
    });
  }

 private:
  SymbolMap<bool> names_;
  std::vector<Use> uses_;
};

}  // namespace shaderlabc::hlsl
