// The statements of one function.
#pragma once

#include "graph/code.h"

namespace shaderlabc::graph {

struct Statement {
  /// An input of a Keyword node, and the `#if` under which it is read.
  struct Branch {
    std::string condition;
    std::string code;
  };

  std::string text;
  size_t origin = 0;
  /// The variables that it sets.
  std::vector<std::string> results;
  /// It stays even if none of its results is read.
  bool hasEffect = false;
  /// Definitions besides helpers.
  std::vector<size_t> calls;
  /// If there are any, it reads nothing else.
  std::vector<Branch> branches;
};

/// Leaves out the statements whose results go unread. Those that only one side of a keyword reads go under
/// its `#if`, since a custom function may discard the pixel, or not compile without that keyword.
struct Body {
  Body(const std::vector<Statement>& statements, Definitions& definitions);

  /// All of these hold wherever a name is read.
  using Conditions = std::set<std::string>;

  std::string text;
  Needs needs;
  std::map<std::string, Conditions, std::less<>> namesRead;

 private:
  void read(std::string_view code, const Conditions& conditions);
};

}  // namespace shaderlabc::graph
