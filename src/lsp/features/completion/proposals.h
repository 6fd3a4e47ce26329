// What can be typed at a cursor. Each part of the language adds to one list.
#pragma once

#include "lsp/features/matching.h"
#include "lsp/model/meaning.h"
#include "lsp/session/session.h"
#include "lsp/vocabulary/hlsl_words.h"

namespace shaderlabc::lsp {

/// With the protocol's numbers.
enum class ProposalKind : uint8_t {
  Method = 2,
  Function = 3,
  Field = 5,
  Variable = 6,
  Type = 7,
  Namespace = 9,
  Property = 10,
  Value = 12,
  Keyword = 14,
  File = 17,
  Folder = 19,
  Macro = 21,
};

/// The nearest first.
enum class Nearness : uint8_t { Local, Own, Language, Library };

struct Proposal {
  std::string label;
  ProposalKind kind;
  Nearness nearness = Nearness::Language;
  std::string detail;
  std::string documentation;
  /// If it differs from the label.
  std::string insertion;
  /// These give the detail and the documentation, which most never need.
  Declared declared;
  const Macro* macro = nullptr;
  Match match = Match::None;
};

class Proposals {
 public:
  Proposals(Session& owner, const Subject& where, uint32_t at) : session(owner), subject(where), cursor(at) {
    startAt(wordAround(subject.file.text(), cursor).begin);
  }

  /// What a proposal replaces starts there, and not with the word. Call it before adding any.
  void startAt(uint32_t index) { typed = {index, cursor}; }
  std::string_view typedText() const { return typed.in(subject.file.text()); }
  /// The text of the cursor's line before what is typed.
  std::string_view lineBefore() const;

  /// Of those with one label, the first counts.
  void add(Proposal proposal);
  void add(Declared declared);
  void add(const Macro& macro);
  void add(const BuiltinWord& word, ProposalKind kind);
  void addWords(const auto& words, ProposalKind kind, Nearness nearness = Nearness::Language) {
    for (const auto& word : words) add({std::string(word), kind, nearness});
  }

  Session& session;
  const Subject& subject;
  const uint32_t cursor;
  Span typed;
  std::vector<Proposal> all;

 private:
  bool fits(std::string_view label) const { return matchOf(typedText(), label) != Match::None; }
  Nearness nearnessOf(Location location) const;

  std::set<std::string> labels_;
};

void proposeShaderLab(Proposals& proposals);
/// False if the line is one that holds code, such as a `#define`.
bool proposeInDirective(Proposals& proposals, const Site& site);
void proposeInCode(Proposals& proposals, const Site& site);
/// Those that hold there, with the keywords and the macros of the platform.
void proposeMacros(Proposals& proposals, const Site& site, bool withUndefined);

}  // namespace shaderlabc::lsp
