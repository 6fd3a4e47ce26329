// Generated code, and what each piece of it needs before it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/lower.h"
#include "graph/names.h"
#include "graph/table.h"

namespace shaderlabc::graph {

struct Needs {
  /// Indices of definitions, with all that those need in turn.
  std::set<size_t> definitions;
  /// The members of `IN` that are read, each with the origin of a line that reads it.
  std::map<std::string, size_t> inputs;

  void add(const Needs& other);
};

/// A function, or a file of them.
struct Definition {
  std::string text;
  Needs needs;
  /// Whole lines.
  std::vector<std::string> includes;
  std::vector<std::string> defines;
};

/// The definitions of one shader. Each comes after those that it needs.
class Definitions {
 public:
  explicit Definitions(const Fields& facts) : facts_(facts) {}

  size_t add(Definition definition);
  const Definition& operator[](size_t index) const { return all_[index]; }

  void require(size_t index, Needs& needs) const;
  /// Adds the helpers that `code` calls, and the members of `IN` that it reads.
  void scan(std::string_view code, size_t origin, Needs& needs);

 private:
  size_t helper(std::string_view name, const Section& section);

  const Fields& facts_;
  std::vector<Definition> all_;
  std::map<std::string, size_t, std::less<>> helpers_;
};

/// Lines carry their origin as a mark, which `layOut` takes off again.
class Origins {
 public:
  size_t add(const Origin& origin);
  const Origin& operator[](size_t index) const { return all_[index]; }

  /// Each line of `text`, marked and ended.
  static std::string mark(std::string_view text, size_t origin);

  /// Indents by braces, leaves at most one blank line in a row, and takes off the marks.
  Lowered layOut(std::string_view text) const;

 private:
  std::vector<Origin> all_;
  std::map<std::pair<Location, std::string>, size_t> indices_;
};

}  // namespace shaderlabc::graph
