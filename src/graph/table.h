// The tables in nodes/ and targets/, which hold all that is known of nodes and passes.
//
// A section starts with a line `KIND NAME [TITLE]`, and its lines are indented. A line that is indented by
// more than two spaces continues the one before, except in a helper, which is HLSL. `//` in the first column
// starts a comment.
//
// A line may start with conditions, all of which must hold: `[m_Space=0,2 package<14 stage!=0]`. They ask
// about facts: the fields of the node or target, and a few that the code adds. A missing fact is 0. In a
// line,
//
//   {m_Value.x}             is that fact as a floating-point literal,
//   {m_Reference#}          as an integer,
//   {m_Mask&4}              is 1 or 0 by that bit,
//   {m_Space|Object|View}   is the choice that it numbers,
//   {m_Factor:Blend}        or that of the section `choices Blend`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "graph/fields.h"

namespace shaderlabc::graph {

struct Facts {
  /// The first that has a key answers for it.
  std::vector<const Fields*> layers;
  /// Whose they are, for a Fault.
  std::string owner;
  Location location;

  std::string_view text(std::string_view key) const;
  int integer(std::string_view key) const { return integerIn(text(key)); }
};

struct Condition {
  enum class Test : uint8_t { Among, NotAmong, Below, AtLeast };

  std::string_view key;
  Test test;
  std::vector<int> values;
};

struct Line {
  std::vector<Condition> conditions;
  std::string text;

  bool holds(const Facts& facts) const;
  /// The first word of the text, and what follows it.
  std::string_view verb() const;
  std::string_view rest() const;
};

struct Section {
  std::string_view kind;
  std::string_view name;
  std::string_view title;
  std::vector<Line> lines;
  /// From its lines `defaults KEY=VALUE...`.
  Fields defaults;
};

/// Null if there is none.
const Section* findSection(std::string_view kind, std::string_view name);

/// By name.
std::vector<const Section*> sectionsOf(std::string_view kind);

/// Throws a Fault if a fact numbers no choice.
std::string substitute(std::string_view text, const Facts& facts);

/// With the seven digits that Unity writes, such as "0.5" and "2".
std::string shortNumber(double value);
/// Such as "0.5" and "2.0".
std::string floatLiteral(double value);

}  // namespace shaderlabc::graph
