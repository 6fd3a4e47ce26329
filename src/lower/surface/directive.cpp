#include "lower/surface/directive.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.h"
#include "lower/surface/diagnostics.h"

namespace shaderlabc::lower::surface {
namespace {

template <typename T>
struct Option {
  std::string_view spelling;
  T meaning;
};

constexpr auto kFlagOptions = std::to_array<Option<bool Directive::*>>({
    {"addshadow", &Directive::addShadow},
    {"dithercrossfade", &Directive::ditherCrossFade},
    {"exclude_path:deferred", &Directive::noDeferred},
    {"exclude_path:forward", &Directive::noForward},
    {"exclude_path:prepass", &Directive::noPrepass},
    {"fullforwardshadows", &Directive::fullForwardShadows},
    {"halfasview", &Directive::halfAsView},
    {"interpolateview", &Directive::interpolateView},
    {"keepalpha", &Directive::keepAlpha},
    {"noambient", &Directive::noAmbient},
    {"nodirlightmap", &Directive::noDirectionalLightmap},
    {"nodynlightmap", &Directive::noDynamicLightmap},
    {"nofog", &Directive::noFog},
    {"noforwardadd", &Directive::noForwardAdd},
    {"noinstancing", &Directive::noInstancing},
    {"nolightmap", &Directive::noLightmap},
    {"nolppv", &Directive::noProbeVolumes},
    {"nometa", &Directive::noMeta},
    {"noshadow", &Directive::noShadow},
    {"noshadowmask", &Directive::noShadowMask},
    {"novertexlights", &Directive::noVertexLights},
    // Unity 4's cheaper view direction.
    {"approxview", &Directive::interpolateView},
});

constexpr auto kNamingOptions = std::to_array<Option<Name Directive::*>>({
    {"alphatest:", &Directive::alphaCutoff},
    {"finalcolor:", &Directive::finalColor},
    {"finalgbuffer:", &Directive::finalGBuffer},
    {"finalprepass:", &Directive::finalPrepass},
    {"tessellate:", &Directive::tessellate},
    {"tessphong:", &Directive::phongStrength},
    {"vertex:", &Directive::vertex},
});

constexpr auto kBlendingOptions = std::to_array<Option<Blending>>({
    {"alpha:blend", Blending::Fade},
    {"alpha:fade", Blending::Fade},
    {"alpha:premul", Blending::Premultiplied},
    {"decal:add", Blending::DecalAdd},
    {"decal:blend", Blending::DecalBlend},
});

/// Known to Unity, and without effect on what it generates today.
constexpr std::array<std::string_view, 3> kIdleOptions{"dualforward", "softvegetation", "nodirlightmapspec"};

bool applyOption(const preprocess::PragmaLine::Word& word, Directive& directive) {
  const std::string option = toLower(word.text);
  for (const auto& [spelling, flag] : kFlagOptions) {
    if (option != spelling) continue;
    directive.*flag = true;
    return true;
  }
  for (const auto& [spelling, name] : kNamingOptions) {
    if (!option.starts_with(spelling) || option == spelling) continue;
    directive.*name = {word.text.substr(spelling.size()), word.location};
    return true;
  }
  for (const auto& [spelling, blending] : kBlendingOptions) {
    if (option != spelling) continue;
    directive.blending = blending;
    return true;
  }
  if (option == "alpha" || option == "alpha:auto") {
    directive.blending = directive.isPhysicallyBased() ? Blending::Premultiplied : Blending::Fade;
    return true;
  }
  return std::ranges::find(kIdleOptions, option) != kIdleOptions.end();
}

void reportUnknownOption(const preprocess::PragmaLine::Word& word, Diagnostics& diagnostics) {
  std::vector<std::string_view> known;
  for (const auto& option : kFlagOptions) known.push_back(option.spelling);
  for (const auto& option : kBlendingOptions) known.push_back(option.spelling);
  Report& report = diagnostics.report(diag::kUnknownOption, word.location, word.text);
  if (const std::string_view meant = closestSpelling(word.text, known); !meant.empty()) {
    report.note({}, fmt::format("did you mean '{}'?", meant));
  }
}

}  // namespace

std::vector<std::string_view> optionSpellings() {
  std::vector<std::string_view> spellings{"alpha"};
  for (const auto& option : kFlagOptions) spellings.push_back(option.spelling);
  for (const auto& option : kNamingOptions) spellings.push_back(option.spelling);
  for (const auto& option : kBlendingOptions) spellings.push_back(option.spelling);
  return spellings;
}

std::optional<Directive> readDirective(const preprocess::PragmaLine& line, Diagnostics& diagnostics) {
  const auto& words = line.words;
  if (words.size() < 3) {
    diagnostics.report(diag::kIncompletePragma, words.front().location);
    return std::nullopt;
  }
  Directive directive{.surface = {words[1].text, words[1].location},
                      .model = {words[2].text, words[2].location}};
  for (const auto& word : std::span(words).subspan(3)) {
    if (!applyOption(word, directive)) reportUnknownOption(word, diagnostics);
  }
  if (directive.noLightmap) directive.noDynamicLightmap = directive.noShadowMask = true;
  return directive;
}

}  // namespace shaderlabc::lower::surface
