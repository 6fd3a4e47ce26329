// A manifest as a flat set of statements, so that two can be compared statement by statement.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <string>

#include "shaderlabc/manifest.h"

namespace shaderlabc::diff {

/// In the order in which a reviewer sees them.
enum class Topic : uint8_t { Graph, Shader, Properties, Passes, State, Keywords, Variants, Bindings, Cost };
inline constexpr std::array kTopicNames{"graph",    "shader",   "properties", "passes", "state",
                                        "keywords", "variants", "bindings",   "cost"};

struct FactKey {
  Topic topic;
  /// Such as "_Color" or "blend.sourceColor".
  std::string subject;
  /// The pass, such as "0-1"; otherwise empty.
  std::string pass;
  /// Within the pass: the target and stage of a binding.
  std::string program;

  friend auto operator<=>(const FactKey&, const FactKey&) = default;
};

using Facts = std::map<FactKey, std::string>;

Facts factsOf(const Manifest& manifest);

// Each much as ShaderLab, or its pragma, declares it.
std::string describeAttribute(const PropertyAttribute& attribute);
std::string describeDefault(const Property& property);
std::string describeProperty(const Property& property);
std::string describeSet(const KeywordSet& set);
/// By dotted names, such as "blend.sourceColor".
std::map<std::string, std::string> describeState(const RenderState& state);

/// By their numbers, such as "0-1".
std::map<std::string, const Pass*> passesOf(const Manifest& manifest);

}  // namespace shaderlabc::diff
