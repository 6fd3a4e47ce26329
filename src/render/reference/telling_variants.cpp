#include "render/reference/telling_variants.h"

#include <algorithm>

#include "project/property_keywords.h"
#include "render/pipeline/material.h"
#include "render/verify/probe_case.h"

namespace shaderlabc::render {
namespace {

/// Whether a material switches it, and not the engine.
bool isShadersOwn(const KeywordSet& set, const Manifest& manifest) {
  if (!set.shortcut.empty() || set.options.empty()) return false;
  if (set.local || set.kind != KeywordSet::Kind::MultiCompile) return true;
  return std::ranges::any_of(manifest.properties, [&](const Property& property) {
    const std::vector<std::string> switched = project::keywordsOf(property);
    return std::ranges::find_first_of(switched, set.options.back()) != switched.end();
  });
}

/// Puts in place of the option that is on the one that comes `steps` after it.
void advanceOption(const KeywordSet& set, size_t steps, KeywordNames& enabled) {
  size_t current = 0;
  for (size_t index = 0; index < set.options.size(); ++index) {
    for (const std::string& keyword : set.options[index]) {
      if (enabled.erase(keyword) > 0) current = index;
    }
  }
  const std::vector<std::string>& next = set.options[(current + steps) % set.options.size()];
  enabled.insert(next.begin(), next.end());
}

}  // namespace

std::vector<KeywordNames> tellingVariants(const Manifest& manifest, const Pass& pass,
                                          const MaterialSettings& settings) {
  const std::vector<KeywordNames> lightings = lightingsOf(pass);
  KeywordNames rich = lightings.empty() ? KeywordNames() : lightings.back();
  rich.insert(
      {"FOG_LINEAR", "LIGHTMAP_ON", "_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS", "USE_SHAPE_LIGHT_TYPE_0"});
  // The built-in pipeline has a light map or light probes, and chooses by the closest fit.
  rich.erase("LIGHTPROBE_SH");
  rich.erase("VERTEXLIGHT_ON");

  std::vector<const KeywordSet*> own;
  size_t count = 2;
  for (const KeywordSet& set : pass.keywordSets) {
    if (!isShadersOwn(set, manifest)) continue;
    own.push_back(&set);
    count = std::max(count, set.options.size());
  }

  const Material material(manifest, settings);
  std::vector<KeywordNames> variants;
  for (size_t step = 0; step < count; ++step) {
    KeywordNames enabled = material.keywords();
    for (const KeywordSet* set : own) advanceOption(*set, step, enabled);
    if (step == 1) {
      enabled.insert(rich.begin(), rich.end());
    } else if (!lightings.empty()) {
      enabled.insert(lightings[0].begin(), lightings[0].end());
    }
    enabled.insert(settings.keywords.begin(), settings.keywords.end());
    for (const std::string& keyword : settings.excludedKeywords) enabled.erase(keyword);
    variants.push_back(std::move(enabled));
  }
  return variants;
}

}  // namespace shaderlabc::render
