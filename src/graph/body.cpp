#include "graph/body.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace shaderlabc::graph {
namespace {

void keepShared(Body::Conditions& conditions, const Body::Conditions& others) {
  std::erase_if(conditions, [&](const std::string& condition) { return !others.contains(condition); });
}

}  // namespace

Body::Body(const std::vector<Statement>& statements, Definitions& definitions) {
  std::vector<std::pair<const Statement*, Conditions>> kept;
  for (size_t index = statements.size(); index-- > 0;) {
    const Statement& statement = statements[index];
    std::optional<Conditions> conditions;
    for (const std::string& result : statement.results) {
      const auto readers = namesRead.find(result);
      if (readers == namesRead.end()) continue;
      if (!conditions) conditions = readers->second;
      keepShared(*conditions, readers->second);
    }
    if (!conditions && !statement.hasEffect) continue;
    const Conditions& own = kept.emplace_back(&statement, conditions.value_or(Conditions())).second;
    if (statement.branches.empty()) read(statement.text, own);
    for (const Statement::Branch& branch : statement.branches) {
      Conditions narrower = own;
      narrower.insert(branch.condition);
      read(branch.code, narrower);
    }
  }

  std::ranges::reverse(kept);
  std::string open;
  bool followsOutput = false;
  for (const auto& [statement, conditions] : kept) {
    // A paragraph ends with the outputs that it was for.
    if (std::exchange(followsOutput, statement->results.empty()) && !followsOutput) text += '\n';
    if (const std::string wanted = join(conditions, " && "); wanted != open) {
      if (!open.empty()) text += "#endif\n";
      if (!wanted.empty()) text += fmt::format("#if {}\n", wanted);
      open = wanted;
    }
    text += Origins::mark(statement->text, statement->origin);
    definitions.scan(statement->text, statement->origin, needs);
    for (const size_t call : statement->calls) definitions.require(call, needs);
  }
  if (!open.empty()) text += "#endif\n";
}

void Body::read(std::string_view code, const Conditions& conditions) {
  forEachName(code, [&](std::string_view name, size_t /*at*/) {
    const auto [readers, isNew] = namesRead.try_emplace(std::string(name), conditions);
    if (!isNew) keepShared(readers->second, conditions);
  });
}

}  // namespace shaderlabc::graph
