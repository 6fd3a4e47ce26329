#include "target/engine_values.h"

#include <unordered_map>

#include "base/split.h"

namespace shaderlabc::target {
namespace {

constexpr Neutral kZero{};
constexpr Neutral kIdentity{Neutral::Kind::Identity};
constexpr Neutral numbers(float x, float y, float z, float w) { return {.vector = {x, y, z, w}}; }
constexpr Neutral always(float x, float y, float z, float w) {
  return {.vector = {x, y, z, w}, .isConstant = true};
}
constexpr Neutral texture(std::string_view name) { return {.kind = Neutral::Kind::Texture, .texture = name}; }

constexpr EngineValue kEngineValues[] = {
#include "target/engine_values.def"
};

}  // namespace

std::span<const EngineValue> engineValues() { return kEngineValues; }

const EngineValue* findEngineValue(std::string_view name) {
  static const auto byName = [] {
    std::unordered_map<std::string_view, const EngineValue*> table;
    for (const EngineValue& value : kEngineValues) {
      for (const std::string_view each : split(value.names, " ")) table.emplace(each, &value);
    }
    return table;
  }();
  const auto found = byName.find(name);
  return found == byName.end() ? nullptr : found->second;
}

}  // namespace shaderlabc::target
