#include "render/reference/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "driver/naming.h"
#include "driver/report/format_diagnostics.h"
#include "render/reference/telling_variants.h"
#include "render/verify/compare_sheets.h"

namespace shaderlabc::render {
namespace {

Options optionsFor(Backend backend, Options options) {
  options.targets = {targetOf(backend)};
  options.keepTargets = true;
  // Both sides are drawn alike, whatever their projects say.
  options.keepColorSpace = true;
  return options;
}

/// Both shaders, compiled for one back end. Throws ShaderError.
struct ShaderPair {
  ShaderPair(Backend which, const Options& options, const std::string& path, const std::string& referencePath)
      : backend(which),
        assets(optionsFor(which, options)),
        actual(compileFrom(assets.compiler(), path), Shader::Precision::Full),
        reference(compileFrom(assets.compiler(), referencePath), Shader::Precision::Full) {}

  Backend backend;
  Assets assets;
  Shader actual;
  Shader reference;
  /// Opened when something must be drawn.
  std::unique_ptr<Device> device;
};

Verification describeMismatch(const diff::Mismatch& mismatch) {
  std::string detail = !mismatch.actual ? "only the reference has " + mismatch.reference.value_or("")
                       : !mismatch.reference
                           ? "the reference lacks " + *mismatch.actual
                           : *mismatch.actual + ", but in the reference " + *mismatch.reference;
  if (!mismatch.passes.empty()) detail += fmt::format(" (pass {})", join(mismatch.passes, ", "));
  return {driver::printable(mismatch.aspect), Verdict::Differ, driver::printable(detail)};
}

bool haveSameCode(const ProgramSet& one, const ProgramSet& other) {
  return std::ranges::equal(one.stages, other.stages, [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.code == b.second.code;
  });
}

/// Such as "depth and output 0". The lowest row of tiles holds depth.
std::string differingRows(const SheetComparison& comparison) {
  const size_t rowSize = size_t{comparison.expected.width} * kTileHeight;
  std::vector<std::string> rows;
  for (size_t row = 0; row * rowSize < comparison.expected.texels.size(); ++row) {
    const auto tiles = [&](const Pixels& sheet) {
      return std::span(sheet.texels).subspan(row * rowSize, rowSize);
    };
    const auto same = [](const Float4& one, const Float4& other) { return matches(one, other); };
    if (!std::ranges::equal(tiles(comparison.expected), tiles(comparison.actual), same))
      rows.push_back(row == 0 ? "depth" : fmt::format("output {}", row - 1));
  }
  return join(rows, " and ");
}

Verification judgeSheets(SheetComparison comparison) {
  Verification result{.verdict = Verdict::Agree};
  if (comparison.differs) {
    result = {.verdict = Verdict::Differ,
              .detail = fmt::format("{} of {} pixels differ, by up to {:.3g}, in {}",
                                    comparison.difference.pixels(), comparison.covered,
                                    comparison.difference.largest, differingRows(comparison))};
  } else if (!comparison.onlyShows.empty()) {
    result = {.verdict = Verdict::Inconclusive, .detail = "both drew " + comparison.onlyShows};
  }
  result.trials.push_back({.verdict = result.verdict,
                           .pictures = {{"the reference", std::move(comparison.expected)},
                                        {"the shader", std::move(comparison.actual),
                                         std::move(comparison.difference), comparison.differs}},
                           .onlyShows = comparison.onlyShows});
  return result;
}

class ReferenceVerifier {
 public:
  ReferenceVerifier(const std::string& path, const Reference& reference, const BatchSettings& settings,
                    const std::function<void(const std::string&)>& noted,
                    const std::function<void(const Verification&)>& done)
      : path_(path), reference_(reference), settings_(settings), noted_(noted), done_(done) {}

  void run() {
    const Manifest& actual = pairFor(0).actual.manifest();
    const Manifest& reference = pairFor(0).reference.manifest();
    const diff::Correspondence found =
        diff::findMismatches(actual, reference, reference_.renames, reference_.omissions);
    for (const diff::Mismatch& mismatch : found.mismatches) done_(describeMismatch(mismatch));
    if (found.mismatches.empty()) done_({"properties, passes, tags, state and keywords", Verdict::Agree});
    if (!found.omitted.empty())
      noted_(driver::printable("these differ, and were ignored: " + join(found.omitted, ", ")));
    if (reference_.omissions.covers("picture")) return;

    shareValues(actual, reference, found.unpairedFixedTextures);
    std::optional<Manifest> selected;
    if (settings_.verify.selectedVariants) selected = pairFor(0).reference.compileSelectedVariants();
    for (const diff::PassPair& passes : found.passes) {
      if (settings_.verify.scene.subject.pass.value_or(passes.reference) != passes.reference) continue;
      const Pass& pass =
          (selected ? *selected : reference).subShaders[passes.subShader].passes[passes.reference];
      if (pass.kind == Pass::Kind::Draw) comparePass(passes, pass);
    }
    std::erase_if(declared_, [&](const std::string& keyword) { return drawn_.contains(keyword); });
    if (!declared_.empty())
      noted_(fmt::format("keywords that were never on: {}; --variants each draws them", declared_.size()));
  }

 private:
  ShaderPair& pairFor(size_t backend) {
    while (pairs_.size() <= backend)
      pairs_.emplace_back(settings_.backends[pairs_.size()], settings_.options, path_, reference_.path);
    return pairs_[backend];
  }

  /// Both sides take the reference's properties, so that a picture differs only where the programs do.
  void shareValues(const Manifest& actual, const Manifest& reference,
                   std::span<const std::string> fixedTextures) {
    values_ = {.linearColorSpace = reference.linearColorSpace, .properties = reference.properties};
    material_ = settings_.verify.scene.subject.material;
    for (const auto& [theirs, ours] : reference_.renames) {
      seedNames_[ours] = theirs;
      seedNames_[ours + "_ST"] = theirs + "_ST";
      if (material_.values.contains(theirs)) material_.values[ours] = material_.values.at(theirs);
      if (material_.savedValues.contains(theirs))
        material_.savedValues[ours] = material_.savedValues.at(theirs);
      const auto property = std::ranges::find(reference.properties, theirs, &Property::name);
      if (property != reference.properties.end()) values_.properties.emplace_back(*property).name = ours;
    }
    // The first of a name counts.
    values_.properties.insert(values_.properties.end(), actual.properties.begin(), actual.properties.end());
    for (const std::string& name : fixedTextures) {
      seedNames_[name] = fixedTextures[0];
      seedNames_[name + "_ST"] = fixedTextures[0] + "_ST";
    }
    if (fixedTextures.size() > 2)
      noted_(
          "the textures that no material can set have other names, so all hold one image; --rename pairs "
          "them");
  }

  void comparePass(const diff::PassPair& passes, const Pass& pass) {
    for (const KeywordSet& set : pass.keywordSets) {
      for (const std::vector<std::string>& option : set.options)
        declared_.insert(option.begin(), option.end());
    }
    std::vector<KeywordNames> variants = tellingVariants(values_, pass, material_);
    if (settings_.verify.selectedVariants) {
      for (const Variant& variant : pass.variants)
        variants.emplace_back(variant.keywords.begin(), variant.keywords.end());
    }
    std::set<KeywordNames> seen;
    for (const KeywordNames& enabled : variants) {
      const KeywordNames keywords = keywordsInEffect(pass, enabled);
      if (!seen.insert(keywords).second) continue;
      drawn_.insert(keywords.begin(), keywords.end());
      Verification result = compareVariant(passes, keywords, seen.size() == 1);
      result.path = driver::printable(fmt::format("pass {}{}{}",
                                                  driver::passLabel(passes.subShader, passes.reference, pass),
                                                  keywords.empty() ? "" : " with ", join(keywords, " ")));
      // Most errors are in every pass.
      std::erase_if(result.errors,
                    [&](const Diagnostic& error) { return !told_.insert(error.message).second; });
      done_(result);
    }
  }

  /// Those of the variant, and those that switch a dynamic branch.
  static KeywordNames keywordsInEffect(const Pass& pass, const KeywordNames& enabled) {
    const std::vector<std::string> chosen = chooseKeywords(pass, enabled);
    KeywordNames keywords(chosen.begin(), chosen.end());
    for (const KeywordSet& set : pass.keywordSets) {
      if (set.kind != KeywordSet::Kind::DynamicBranch) continue;
      for (const std::vector<std::string>& option : set.options) {
        std::ranges::copy_if(option, std::inserter(keywords, keywords.end()),
                             [&](const std::string& keyword) { return enabled.contains(keyword); });
      }
    }
    return keywords;
  }

  /// Few shaders compile with every set of keywords, but a reference must with its material's own.
  Verification compareVariant(const diff::PassPair& passes, const KeywordNames& keywords, bool isMaterials) {
    std::string skipped;
    for (size_t backend = 0; backend < settings_.backends.size(); ++backend) {
      ShaderPair& pair = pairFor(backend);
      const Target target = targetOf(pair.backend);
      const Programs* theirs = nullptr;
      const Programs* ours = nullptr;
      try {
        theirs = &pair.reference.programs({passes.subShader, passes.reference}, keywords, target);
        ours = &pair.actual.programs({passes.subShader, passes.actual}, keywords, target);
      } catch (const ShaderError& error) {
        if (theirs || isMaterials) {
          return {.verdict = Verdict::Error,
                  .detail = theirs ? "it does not compile" : "the reference does not compile",
                  .errors = error.diagnostics};
        }
        const auto first = std::ranges::find(error.diagnostics, Severity::Error, &Diagnostic::severity);
        return {.detail = "not compared, as the reference does not compile" +
                          (first == error.diagnostics.end() ? "" : ": " + driver::printable(first->message))};
      }
      if (theirs->set && ours->set) return compareDrawn(pair, passes, keywords, *ours, *theirs);
      if (theirs->set || ours->set) {
        return {.verdict = Verdict::Differ,
                .detail = fmt::format("{} on {}: {}",
                                      ours->set ? "the reference alone is skipped" : "it alone is skipped",
                                      name(pair.backend), ours->skipped + theirs->skipped)};
      }
      skipped = theirs->skipped;
    }
    return {.detail = "not compared, as both are skipped: " + skipped};
  }

  Verification compareDrawn(ShaderPair& pair, const diff::PassPair& passes, const KeywordNames& keywords,
                            const Programs& ours, const Programs& theirs) {
    // A manifest may lack the variant, and then gives its closest.
    const auto lacks = [&](const std::string& path, const Programs& programs, const Pass& pass) {
      return isManifestPath(path) && programs.keywords != chooseKeywords(pass, keywords);
    };
    const Pass& pass = pair.reference.pass({passes.subShader, passes.reference});
    if (lacks(reference_.path, theirs, pass) ||
        lacks(path_, ours, pair.actual.pass({passes.subShader, passes.actual})))
      return {.detail = "not compared, as the manifest lacks that variant"};
    if (haveSameCode(*ours.set, *theirs.set))
      return {.verdict = Verdict::Agree, .detail = std::string(kSameCode)};

    if (!pair.device) pair.device = openDevice(pair.backend, settings_.device);
    const ProbeCase subject{.manifest = values_,
                            .pass = pass,
                            .keywords = keywords,
                            .material = material_,
                            .seed = settings_.verify.seed,
                            .portable = false,
                            .seedNames = seedNames_};
    std::optional<Sheet> expected;
    try {
      expected = drawProbe(*pair.device, pair.assets, subject, theirs.set);
      Verification result = judgeSheets(
          compareSheets(subject, *expected, drawProbe(*pair.device, pair.assets, subject, ours.set)));
      Trial& trial = result.trials.at(0);
      trial.rounds = roundLabels(subject);
      trial.pictures.at(0).programs = {theirs.set};
      trial.pictures.at(1).programs = {ours.set};
      return result;
    } catch (const DeviceError& error) {
      if (error.kind() == DeviceError::Kind::Failed)
        return {.verdict = Verdict::Fault, .detail = error.what()};
      if (expected) return {.verdict = Verdict::Differ, .detail = error.what()};
      return {.detail = fmt::format("not compared: {}", error.what())};
    }
  }

  const std::string& path_;
  const Reference& reference_;
  const BatchSettings& settings_;
  const std::function<void(const std::string&)>& noted_;
  const std::function<void(const Verification&)>& done_;
  /// For the first back ends, as far as they were needed.
  std::deque<ShaderPair> pairs_;
  /// Only its properties and colour space count.
  Manifest values_;
  MaterialSettings material_;
  SeedNames seedNames_;
  KeywordNames declared_;
  KeywordNames drawn_;
  std::set<std::string> told_;
};

}  // namespace

void verifyAgainstReference(const std::string& path, const Reference& reference,
                            const BatchSettings& settings,
                            const std::function<void(const std::string&)>& noted,
                            const std::function<void(const Verification&)>& done) {
  try {
    ReferenceVerifier(path, reference, settings, noted, done).run();
  } catch (const ShaderError& error) {
    done({path, Verdict::Error, "it or the reference does not compile", error.diagnostics});
  }
}

}  // namespace shaderlabc::render
