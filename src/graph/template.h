// Fills in the templates of the user's packages.
//
//   $splice(NAME)       a text by its name
//   $include("FILE")    another template
//   $FIELD: REST        the rest of the line, if the field is on
#pragma once

#include <map>
#include <set>
#include <string>

#include "graph/target.h"

namespace shaderlabc::graph {

using FieldSet = std::set<std::string, std::less<>>;
using Splices = std::map<std::string_view, std::string>;

/// Throws a Fault if the package lacks a template. The templates' own comments are left out.
std::string fillTemplate(const ShaderPlan& plan, Host& host, const FieldSet& fields, const Splices& splices);

}  // namespace shaderlabc::graph
