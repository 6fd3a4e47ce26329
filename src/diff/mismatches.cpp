#include "diff/mismatches.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "diff/facts.h"
#include "driver/naming.h"
#include "shaderlabc/names.h"

namespace shaderlabc::diff {
namespace {

using Stated = std::optional<std::string>;
/// By the rest of their aspects' names.
using Statements = std::map<std::string, std::string>;

std::string lightModeOf(const Pass& pass) {
  const auto found = pass.tags.find("LightMode");
  return found == pass.tags.end() ? "" : found->second;
}

/// What a pass is called in an aspect.
std::string shortNameOf(const Pass& pass, size_t index) {
  if (!pass.name.empty()) return pass.name;
  return lightModeOf(pass).empty() ? std::to_string(index) : lightModeOf(pass);
}

bool isFixedTexture(const Property& property) {
  return std::ranges::any_of(property.attributes, [](const PropertyAttribute& attribute) {
    return equalsIgnoringCase(attribute.name, "NonModifiableTextureData");
  });
}

std::string attributesOf(const Property& property) {
  std::set<std::string> attributes;
  for (const PropertyAttribute& attribute : property.attributes)
    attributes.insert(describeAttribute(attribute));
  return attributes.empty() ? "none" : join(attributes, " ");
}

/// Tools write a float with seven digits or with nine.
bool areClose(std::span<const float> one, std::span<const float> other) {
  return std::ranges::equal(one, other,
                            [](float a, float b) { return std::abs(a - b) <= 1e-6F * std::abs(b); });
}

std::string typeOf(const Property& property) {
  return std::string(property.type == Property::Type::Texture ? nameOf(property.dimension)
                                                              : nameOf(property.type));
}

Statements tagsOf(const Tags& tags) {
  Statements statements;
  for (const auto& [key, value] : tags) {
    // The queue is compared as a number.
    if (!equalsIgnoringCase(key, "Queue")) statements[toLower(key)] = toLower(value);
  }
  return statements;
}

/// Each set under its first keyword, or its shortcut.
Statements keywordSetsOf(const Pass& pass) {
  std::map<std::string, std::set<std::string>> sets;
  for (const KeywordSet& set : pass.keywordSets) {
    const auto named = std::ranges::find_if(set.options, [](const auto& option) { return !option.empty(); });
    if (named != set.options.end())
      sets[set.shortcut.empty() ? named->front() : set.shortcut].insert(describeSet(set));
  }
  Statements statements;
  for (const auto& [keyword, pragmas] : sets) statements[keyword] = join(pragmas, " and ");
  return statements;
}

/// For each pass of `reference`, its index in `actual`. The closest likeness is tried first.
std::vector<std::optional<size_t>> pairPasses(const std::vector<Pass>& actual,
                                              const std::vector<Pass>& reference) {
  std::vector<std::optional<size_t>> pairs(reference.size());
  for (const int wanted : {3, 2, 1}) {
    for (size_t theirs = 0; theirs < reference.size(); ++theirs) {
      for (size_t ours = 0; ours < actual.size() && !pairs[theirs]; ++ours) {
        const Pass& pass = reference[theirs];
        const bool sameMode = equalsIgnoringCase(lightModeOf(actual[ours]), lightModeOf(pass));
        const bool sameName = equalsIgnoringCase(actual[ours].name, pass.name);
        const int likeness = sameName && sameMode ? 3 : sameName && !pass.name.empty() ? 2 : sameMode ? 1 : 0;
        if (likeness == wanted && actual[ours].kind == pass.kind && std::ranges::count(pairs, ours) == 0)
          pairs[theirs] = ours;
      }
    }
  }
  return pairs;
}

size_t ownSubShaders(const Manifest& manifest) {
  return std::ranges::count(manifest.subShaders, "", &SubShader::fallbackFrom);
}

class MismatchFinder {
 public:
  MismatchFinder(const Renames& renames, const Omissions& omissions)
      : renames_(renames), omissions_(omissions) {}

  Correspondence run(const Manifest& actual, const Manifest& reference) {
    const auto unlessEmpty = [](const std::string& text) { return text.empty() ? Stated() : text; };
    check("name", actual.name, reference.name);
    check("fallback", unlessEmpty(actual.fallback), unlessEmpty(reference.fallback));
    checkProperties(actual.properties, reference.properties);
    check("subshader", counted(ownSubShaders(actual), "SubShader"),
          counted(ownSubShaders(reference), "SubShader"));
    for (size_t index = 0; index < std::min(ownSubShaders(actual), ownSubShaders(reference)); ++index)
      checkSubShader(index, actual.subShaders[index], reference.subShaders[index]);
    return std::move(result_);
  }

 private:
  void check(const std::string& aspect, const Stated& actual, const Stated& reference,
             const std::string& pass = "") {
    if (actual == reference) return;
    if (omissions_.covers(aspect)) {
      if (std::ranges::count(result_.omitted, aspect) == 0) result_.omitted.push_back(aspect);
      return;
    }
    std::vector<Mismatch>& known = result_.mismatches;
    auto same = std::ranges::find_if(known, [&](const Mismatch& other) {
      return other.aspect == aspect && other.actual == actual && other.reference == reference;
    });
    if (same == known.end()) same = known.insert(same, {aspect, actual, reference});
    if (!pass.empty()) same->passes.push_back(pass);
  }

  void checkEach(std::string_view kind, const Statements& actual, const Statements& reference,
                 const std::string& pass) {
    Statements all = actual;
    all.insert(reference.begin(), reference.end());
    for (const auto& [key, value] : all) {
      const auto in = [&key](const Statements& side) { return side.contains(key) ? side.at(key) : Stated(); };
      check(fmt::format("{}.{}", kind, key), in(actual), in(reference), pass);
    }
  }

  void checkProperties(const std::vector<Property>& actual, const std::vector<Property>& reference) {
    std::vector<const Property*> paired;
    std::array<size_t, 2> fixedTextures{};
    const auto noteUnpaired = [&](const Property& property, bool ours) {
      if (isFixedTexture(property)) {
        ++fixedTextures[ours ? 0 : 1];
        result_.unpairedFixedTextures.push_back(property.name);
        return;
      }
      const Stated declared = describeProperty(property);
      check("property." + property.name, ours ? declared : Stated(), ours ? Stated() : declared);
    };
    for (const Property& theirs : reference) {
      const std::string& name = renames_.contains(theirs.name) ? renames_.at(theirs.name) : theirs.name;
      const auto ours = std::ranges::find(actual, name, &Property::name);
      if (ours == actual.end()) {
        noteUnpaired(theirs, false);
        continue;
      }
      paired.push_back(&*ours);
      checkProperty(*ours, theirs);
    }
    for (const Property& ours : actual) {
      if (std::ranges::count(paired, &ours) == 0) noteUnpaired(ours, true);
    }
    check("property.fixed", counted(fixedTextures[0], "further texture") + " that no material can set",
          counted(fixedTextures[1], "further texture") + " that no material can set");

    // The inspector shows them in this order.
    std::erase_if(paired, [](const Property* property) { return isFixedTexture(*property); });
    if (const auto early = std::ranges::is_sorted_until(paired); early != paired.end()) {
      check("order.properties", fmt::format("{} before {}", (*early)->name, early[-1]->name), "after it");
    }
  }

  void checkProperty(const Property& actual, const Property& reference) {
    const std::string aspect = "property." + reference.name;
    check(aspect + ".label", '"' + actual.label + '"', '"' + reference.label + '"');
    check(aspect + ".type", typeOf(actual), typeOf(reference));
    check(aspect + ".attributes", attributesOf(actual), attributesOf(reference));
    if (actual.type == reference.type && !areClose(actual.range, reference.range)) {
      check(aspect + ".range", fmt::format("{} to {}", actual.range[0], actual.range[1]),
            fmt::format("{} to {}", reference.range[0], reference.range[1]));
    }
    if (!areClose(actual.value, reference.value) || actual.defaultTexture != reference.defaultTexture)
      check(aspect + ".default", describeDefault(actual), describeDefault(reference));
  }

  void checkSubShader(size_t number, const SubShader& actual, const SubShader& reference) {
    check(fmt::format("lod.{}", number), std::to_string(actual.lod), std::to_string(reference.lod));
    check(fmt::format("queue.{}", number), std::to_string(actual.queue), std::to_string(reference.queue));
    const std::vector<std::optional<size_t>> pairs = pairPasses(actual.passes, reference.passes);
    const std::string place = fmt::format("a pass of SubShader {}", number);
    std::optional<size_t> previous;
    for (size_t index = 0; index < pairs.size(); ++index) {
      const std::string name = shortNameOf(reference.passes[index], index);
      const std::optional<size_t> ours = pairs[index];
      if (!ours) check("pass." + name, {}, place);
      if (!ours || omissions_.covers("pass." + name)) continue;
      if (previous && *ours < *previous) {
        check("order.passes",
              fmt::format("{} before {}", name, shortNameOf(actual.passes[*previous], *previous)),
              "after it");
      }
      previous = ours;
      result_.passes.push_back({number, *ours, index});
      checkPass(name, driver::passLabel(number, index, reference.passes[index]), actual.passes[*ours],
                reference.passes[index]);
    }
    for (size_t index = 0; index < actual.passes.size(); ++index) {
      if (std::ranges::count(pairs, index) == 0)
        check("pass." + shortNameOf(actual.passes[index], index), place, {});
    }
  }

  void checkPass(const std::string& name, const std::string& label, const Pass& actual,
                 const Pass& reference) {
    if (!equalsIgnoringCase(actual.name, reference.name))
      check("pass." + name + ".name", '"' + actual.name + '"', '"' + reference.name + '"', label);
    check("pass." + name + ".texture", actual.grabTexture, reference.grabTexture, label);
    checkEach("tag", tagsOf(actual.tags), tagsOf(reference.tags), label);
    checkEach("state", describeState(actual.state), describeState(reference.state), label);
    checkEach("keyword", keywordSetsOf(actual), keywordSetsOf(reference), label);
  }

  const Renames& renames_;
  const Omissions& omissions_;
  Correspondence result_;
};

}  // namespace

Correspondence findMismatches(const Manifest& actual, const Manifest& reference, const Renames& renames,
                              const Omissions& omissions) {
  return MismatchFinder(renames, omissions).run(actual, reference);
}

}  // namespace shaderlabc::diff
