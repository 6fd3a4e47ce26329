// The structs of a pass, from the sections `struct NAME` of targets/structs.txt. Each line is a member:
//
//   TYPE NAME [: SEMANTIC] [; always] [; needs FIELD...] [; if CONDITION]
//
// A member is there if its field, STRUCT.NAME, is on. The semantic INTERP gets a number.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/scope.h"
#include "graph/template.h"

namespace shaderlabc::graph {

class Structs {
 public:
  explicit Structs(const Fields& facts);

  bool has(std::string_view field) const { return byField_.contains(field); }

  /// Switches on `field`, and all that it needs.
  void require(std::string_view field, FieldSet& fields) const;

  /// `only` is PassPlan::onlyMembers.
  std::string write(const FieldSet& fields, std::span<const std::string> only,
                    std::span<const Interpolator> interpolators) const;

 private:
  struct Member {
    std::string_view owner;
    std::string field;
    std::string_view declaration;
    std::string_view condition;
    std::vector<std::string> needs;
    bool isAlways = false;
  };

  std::vector<Member> members_;
  std::map<std::string, size_t, std::less<>> byField_;
};

}  // namespace shaderlabc::graph
