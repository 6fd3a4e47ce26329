#include "graph/structs.h"

#include <algorithm>
#include <array>

#include "base/split.h"

namespace shaderlabc::graph {
namespace {

constexpr auto kStructNames = std::to_array<std::string_view>(
    {"Attributes", "Varyings", "VertexDescriptionInputs", "SurfaceDescriptionInputs"});

}  // namespace

Structs::Structs(const Fields& facts) {
  const Facts known{{&facts}};
  for (const std::string_view owner : kStructNames) {
    for (const Line& line : findSection("struct", owner)->lines) {
      if (!line.holds(known)) continue;
      const std::vector<std::string_view> parts = split(line.text, ";");
      Member member{owner, fmt::format("{}.{}", owner, split(parts[0], " ").at(1)), parts[0]};
      for (const std::string_view part : std::span(parts).subspan(1)) {
        const std::vector<std::string_view> words = split(part, " ");
        member.isAlways |= words[0] == "always";
        if (words[0] == "if") member.condition = trim(part);
        for (size_t index = 1; words[0] == "needs" && index < words.size(); ++index) {
          const bool isOwn = words[index].find('.') == std::string_view::npos;
          member.needs.push_back(isOwn ? fmt::format("{}.{}", owner, words[index])
                                       : std::string(words[index]));
        }
      }
      byField_.emplace(member.field, members_.size());
      members_.push_back(std::move(member));
    }
  }
}

void Structs::require(std::string_view field, FieldSet& fields) const {
  const auto found = byField_.find(field);
  if (!fields.emplace(field).second || found == byField_.end()) return;
  for (const std::string& needed : members_[found->second].needs) require(needed, fields);
}

std::string Structs::write(const FieldSet& fields, std::span<const std::string> only,
                           std::span<const Interpolator> interpolators) const {
  std::string text;
  int used = 0;
  for (const std::string_view owner : kStructNames) {
    const bool isVaryings = owner == "Varyings";
    const bool isLimited = !only.empty() && (isVaryings || owner == "Attributes");
    // System values stay last, as Direct3D wants them.
    bool lacksInterpolators = isVaryings || owner == "SurfaceDescriptionInputs";
    const auto addInterpolators = [&] {
      if (!std::exchange(lacksInterpolators, false)) return;
      for (const Interpolator& each : interpolators) {
        text += fmt::format("{} {}{};\n", spell(each.type, false), each.name,
                            isVaryings ? fmt::format(" : INTERP{}", used++) : "");
      }
    };
    text += fmt::format("struct {}\n{{\n", owner);
    for (const Member& member : members_) {
      if (member.owner != owner) continue;
      if (member.field == "Varyings.instanceID") addInterpolators();
      if (!member.isAlways &&
          (isLimited ? std::ranges::count(only, member.field) == 0 : !fields.contains(member.field)))
        continue;
      if (!member.condition.empty()) text += fmt::format("#{}\n", member.condition);
      text += fmt::format("{}{};\n", member.declaration,
                          member.declaration.ends_with("INTERP") ? fmt::to_string(used++) : "");
      if (!member.condition.empty()) text += "#endif\n";
    }
    addInterpolators();
    text += "};\n\n";
  }
  return text;
}

}  // namespace shaderlabc::graph
