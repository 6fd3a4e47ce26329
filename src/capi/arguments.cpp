#include "capi/arguments.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "shaderlabc/names.h"

namespace shaderlabc::capi {
namespace {

using Json = nlohmann::json;

template <typename Enum>
Enum enumAmong(const Json& json, std::span<const char* const> names) {
  const auto found = std::ranges::find(names, json.get<std::string>());
  if (found == names.end())
    throw std::invalid_argument(fmt::format("{} is none of {}", json.dump(), join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

template <typename Enum>
std::vector<Enum> enumsIn(const Json& json) {
  std::vector<Enum> values;
  for (const Json& each : json) values.push_back(enumAmong<Enum>(each, kNames<Enum>));
  return values;
}

WarningAction warningActionOf(const Json& json) {
  return enumAmong<WarningAction>(json, std::array{"ignore", "show", "fail"});
}

using Setter = void (*)(Options&, const Json&);

template <auto kMember>
void setPlainly(Options& options, const Json& json) {
  json.get_to(options.*kMember);
}

const std::map<std::string_view, Setter> kSetters{
    {"targets",
     [](Options& options, const Json& json) {
       options.targets = enumsIn<Target>(json);
       options.keepTargets = true;
     }},
    {"platforms",
     [](Options& options, const Json& json) { options.platforms = enumsIn<BuildPlatform>(json); }},
    {"variants",
     [](Options& options, const Json& json) {
       options.variants =
           enumAmong<VariantMode>(json, std::array{"default", "each", "pairs", "all", "materials"});
     }},
    {"colorSpace",
     [](Options& options, const Json& json) {
       options.linearColorSpace = enumAmong<bool>(json, std::array{"gamma", "linear"});
       options.keepColorSpace = true;
     }},
    {"warnings",
     [](Options& options, const Json& json) {
       for (const auto& [name, action] : json.get<Json::object_t>())
         options.warnings[name] = warningActionOf(action);
     }},
    {"otherWarnings",
     [](Options& options, const Json& json) { options.otherWarnings = warningActionOf(json); }},
    {"keywords", setPlainly<&Options::keywords>},
    {"excludedKeywords", setPlainly<&Options::excludedKeywords>},
    {"includeFolders", setPlainly<&Options::includeFolders>},
    {"defines", setPlainly<&Options::defines>},
    {"unityIncludes", setPlainly<&Options::unityIncludes>},
    {"unityVersion", setPlainly<&Options::unityVersion>},
    {"project", setPlainly<&Options::project>},
    {"packages", setPlainly<&Options::packages>},
    {"glslVersion", setPlainly<&Options::glslVersion>},
    {"optimize", setPlainly<&Options::optimize>},
    {"validate", setPlainly<&Options::validate>},
    {"threads", setPlainly<&Options::threads>},
    {"tier", setPlainly<&Options::tier>},
    {"stereo", setPlainly<&Options::stereo>},
};

[[noreturn]] void rejectKey(const std::string& key) {
  std::vector<std::string_view> keys;
  keys.reserve(kSetters.size());
  for (const auto& setter : kSetters) keys.push_back(setter.first);
  const std::string_view meant = closestSpelling(key, keys);
  throw std::invalid_argument(fmt::format("there is no option '{}'{}", key,
                                          meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
}

/// The library starts each message with its own name for the fault, in brackets.
std::string_view causeOf(const std::exception& error) {
  const std::string_view message = error.what();
  return message.starts_with("[json") ? trim(message.substr(message.find(']') + 1)) : message;
}

}  // namespace

Options readOptions(std::string_view json) {
  const Json object = Json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw std::invalid_argument("the options are not a JSON object");
  Options options;
  for (const auto& [key, value] : object.items()) {
    if (!kSetters.contains(key)) rejectKey(key);
    try {
      kSetters.at(key)(options, value);
    } catch (const std::exception& error) {
      throw std::invalid_argument(fmt::format("the option '{}': {}", key, causeOf(error)));
    }
  }
  return options;
}

std::vector<VariantChoice> readVariants(std::string_view json) try {
  std::vector<VariantChoice> choices;
  for (const Json& each : Json::parse(json).get<Json::array_t>())
    choices.push_back({each.value("subShader", size_t{0}), each.at("pass"), each.at("keywords")});
  return choices;
} catch (const Json::exception& error) {
  throw std::invalid_argument(fmt::format("the variants: {}", causeOf(error)));
}

}  // namespace shaderlabc::capi
