#include "lower/shortcuts.h"

#include <algorithm>
#include <map>

#include "base/split.h"

namespace shaderlabc::lower {
namespace {

/// The lighting keywords that a shortcut may add to one of its plain options.
enum LightingBit : unsigned {
  kProbes = 1 << 0,
  kScreenShadows = 1 << 1,
  kVertexLights = 1 << 2,
  kHdr = 1 << 3,
  kLightmap = 1 << 4,
  kDynamicLightmap = 1 << 5,
  kDirectionalLightmap = 1 << 6,
  kShadowMask = 1 << 7,
  kShadowMixing = 1 << 8,
};

constexpr std::string_view kLightingKeywords[] = {
    "LIGHTPROBE_SH",        "SHADOWS_SCREEN",     "VERTEXLIGHT_ON",
    "UNITY_HDR_ON",         "LIGHTMAP_ON",        "DYNAMICLIGHTMAP_ON",
    "DIRLIGHTMAP_COMBINED", "SHADOWS_SHADOWMASK", "LIGHTMAP_SHADOW_MIXING"};

constexpr unsigned kBaked = kLightmap | kDynamicLightmap | kDirectionalLightmap;

bool hasShadows(std::string_view option) { return option.find("SHADOWS_") != std::string_view::npos; }

// These three say which combinations Unity's variant lists contain.
bool bakedLightOccurs(unsigned bits, std::string_view /*option*/ = {}) {
  if ((bits & kBaked) == kDirectionalLightmap) return false;
  return (bits & kDynamicLightmap) == 0 || (bits & kProbes) == 0;
}

bool baseLightOccurs(unsigned bits, std::string_view /*option*/) {
  const auto has = [bits](unsigned any) { return (bits & any) != 0; };
  if (!bakedLightOccurs(bits)) return false;
  if (has(kLightmap)) return !has(kVertexLights);
  if (!has(kShadowMask | kShadowMixing)) return true;
  if (has(kShadowMixing | kVertexLights) && !has(kScreenShadows)) return false;
  return has(kProbes | kVertexLights | kDynamicLightmap);
}

bool addedLightOccurs(unsigned bits, std::string_view option) {
  return bits != kShadowMixing || hasShadows(option);
}

/// Baked shadows nearly always come with a light that casts shadows.
bool isRare(unsigned bits, std::string_view option) {
  return (bits & (kShadowMask | kShadowMixing)) != 0 && (bits & kScreenShadows) == 0 && !hasShadows(option);
}

struct Shortcut {
  std::string_view name;
  /// With commas between them. `_` is the empty one.
  std::string_view options;
  unsigned lighting = 0;
  bool (*occurs)(unsigned bits, std::string_view option) = nullptr;
};

constexpr unsigned kBaseLighting = kProbes | kVertexLights | kBaked | kShadowMixing;
constexpr std::string_view kShadowedLights =
    "POINT,DIRECTIONAL,SPOT,POINT_COOKIE,DIRECTIONAL_COOKIE,SPOT SHADOWS_DEPTH,SPOT SHADOWS_DEPTH "
    "SHADOWS_SOFT,"
    "DIRECTIONAL SHADOWS_SCREEN,DIRECTIONAL_COOKIE SHADOWS_SCREEN,POINT SHADOWS_CUBE,"
    "POINT SHADOWS_CUBE SHADOWS_SOFT,POINT_COOKIE SHADOWS_CUBE,POINT_COOKIE SHADOWS_CUBE SHADOWS_SOFT";

constexpr Shortcut kShortcuts[] = {
    {"fwdbase", "DIRECTIONAL", kBaseLighting | kScreenShadows | kShadowMask, baseLightOccurs},
    {"fwdbase_fullshadows", "DIRECTIONAL", kBaseLighting | kScreenShadows | kShadowMask, baseLightOccurs},
    {"fwdbasealpha", "DIRECTIONAL", kBaseLighting, baseLightOccurs},
    {"fwdadd", "POINT,DIRECTIONAL,SPOT,POINT_COOKIE,DIRECTIONAL_COOKIE"},
    {"fwdadd_fullshadows", kShadowedLights, kShadowMask | kShadowMixing, addedLightOccurs},
    {"lightpass", kShadowedLights, kShadowMask | kShadowMixing, addedLightOccurs},
    {"prepassfinal", "_", kProbes | kHdr | kBaked | kShadowMask, bakedLightOccurs},
    {"shadowcaster", "SHADOWS_DEPTH,SHADOWS_CUBE"},
    {"shadowcollector",
     "_,SHADOWS_SPLIT_SPHERES,SHADOWS_SINGLE_CASCADE,SHADOWS_SPLIT_SPHERES SHADOWS_SINGLE_CASCADE"},
    {"fog", "_,FOG_LINEAR,FOG_EXP,FOG_EXP2"},
    {"instancing", "_,INSTANCING_ON"},
    {"particles", "_,SOFTPARTICLES_ON"},
};

std::vector<std::string> shortcutOption(std::string_view plain, unsigned bits) {
  std::vector<std::string> keywords;
  for (const std::string_view keyword : split(plain, " ")) {
    if (keyword != "_") keywords.emplace_back(keyword);
  }
  for (size_t bit = 0; bit < std::size(kLightingKeywords); ++bit) {
    if ((bits >> bit & 1) != 0) keywords.emplace_back(kLightingKeywords[bit]);
  }
  std::ranges::sort(keywords);
  return keywords;
}

}  // namespace

std::optional<KeywordOptions> shortcutOptions(std::string_view name) {
  const auto shortcut = std::ranges::find(kShortcuts, name, &Shortcut::name);
  if (shortcut == std::end(kShortcuts)) return std::nullopt;
  const std::vector<std::string_view> plainOptions = split(shortcut->options, ",");
  // Equal keys keep their order.
  std::multimap<std::pair<bool, size_t>, std::vector<std::string>> ranked;
  for (unsigned bits = 0; bits <= shortcut->lighting; ++bits) {
    if ((bits & ~shortcut->lighting) != 0) continue;
    for (const std::string_view plain : plainOptions) {
      if (bits != 0 && !shortcut->occurs(bits, plain)) continue;
      std::vector<std::string> option = shortcutOption(plain, bits);
      const std::pair rank(isRare(bits, plain), option.size());
      ranked.emplace(rank, std::move(option));
    }
  }
  KeywordOptions options;
  for (auto& [rank, option] : ranked) options.push_back(std::move(option));
  return options;
}

std::vector<std::string_view> keywordsRemovedBy(std::string_view word) {
  static constexpr std::pair<std::string_view, std::string_view> kRemovals[] = {
      {"nolightmap", "LIGHTMAP_ON"},
      {"nodynlightmap", "DYNAMICLIGHTMAP_ON"},
      {"nodirlightmap", "DIRLIGHTMAP_COMBINED"},
      {"noshadowmask", "SHADOWS_SHADOWMASK"},
      {"noshadow", "SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE"},
      {"novertexlight", "VERTEXLIGHT_ON"},
      {"novertexlights", "VERTEXLIGHT_ON"}};
  for (const auto& [name, keywords] : kRemovals) {
    if (name == word) return split(keywords, " ");
  }
  return {};
}

std::vector<std::string_view> shortcutNames() {
  std::vector<std::string_view> names;
  for (const Shortcut& shortcut : kShortcuts) names.push_back(shortcut.name);
  return names;
}

}  // namespace shaderlabc::lower
