#include "driver/workspace/workspace.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/limits.h"
#include "driver/diagnostics.h"
#include "driver/workspace/graphs.h"
#include "driver/workspace/settings.h"
#include "os/paths.h"
#include "project/meta.h"
#include "project/property_keywords.h"

namespace shaderlabc::driver {
namespace {

std::string whyUnreadable(std::error_code error) {
  if (error == std::errc::not_supported) return "it is not an ordinary file";
  if (error == std::errc::file_too_large)
    return fmt::format("it is larger than {} MiB", limits::kFileBytes >> 20);
  return error ? error.message() : "it was not there when it was first looked for";
}

/// Unity names it after its file.
shaderlab::Shader computeShaderIn(const SourceFile& file) {
  return {.file = &file,
          .name = std::string(os::fileStem(file.path())),
          .location = file.locationAt(0),
          .isCompute = true};
}

/// Lowering would do it one block after another.
void tokeniseLargeBlocks(const shaderlab::Shader& shader, preprocess::Files& files, ThreadPool& threads) {
  constexpr uint32_t kLargeBytes = 64 << 10;
  std::vector<SourceRange> blocks;
  for (const shaderlab::SubShader& subShader : shader.subShaders) {
    for (const shaderlab::Pass& pass : subShader.passes) {
      if (pass.program && pass.program->text.end - pass.program->text.begin > kLargeBytes)
        blocks.push_back(pass.program->text);
    }
  }
  threads.forEach(blocks.size(), [&](size_t index) { files.lex(blocks[index]); });
}

}  // namespace

Workspace::Workspace(Options options, const std::vector<Input>& inputs, const os::FileSystem& files)
    : options_(checkedOptions(std::move(options))),
      platform_(platformOf(options_)),
      callbacks_(callbacksOf(options_)),
      archives_(callbacks_ ? *callbacks_ : files),
      inputs_(pathsOf(inputs)),
      unmetKeywords_(options_.keywords.begin(), options_.keywords.end()),
      threads_(options_.threads) {
  unmetKeywords_.insert(options_.excludedKeywords.begin(), options_.excludedKeywords.end());
  takeSnapshot({});
}

bool Workspace::refresh() {
  const std::scoped_lock lock(mutex_);
  const project::Changes changes = files_.takeChanges();
  if (!changes.empty()) takeSnapshot(changes);
  return !changes.empty();
}

bool Workspace::setInputs(const std::vector<Input>& inputs) {
  const std::scoped_lock lock(mutex_);
  const std::vector<std::string> before = std::exchange(inputs_, pathsOf(inputs));
  if (inputs_ != before) takeSnapshot({});
  return inputs_ != before;
}

bool Workspace::holds(const project::Record& record) const { return snapshot()->confirm(record).has_value(); }

std::shared_ptr<Snapshot> Workspace::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return snapshot_;
}

void Workspace::takeSnapshot(const project::Changes& changes) {
  const preprocess::IncludeOptions places{
      options_.includeFolders, options_.unityIncludes, {&files_, options_.project, options_.packages}};
  auto next = std::make_shared<Snapshot>(sources_, places, inputs_);
  if (snapshot_) next->inherit(*snapshot_, changes);
  snapshot_ = std::move(next);
}

lower::Context Workspace::contextOf(const LoadedShader& loaded) const {
  return {*loaded.files, loaded.snapshot->shaders, *loaded.platform};
}

LoadedShader Workspace::load(const std::string& path) {
  LoadedShader loaded = open(path);
  if (loaded.file != nullptr) parseAndLower(loaded);
  return loaded;
}

LoadedShader Workspace::open(const std::string& path) {
  LoadedShader loaded = begin(path);
  loaded.file = loaded.files->read(path);
  if (loaded.file == nullptr)
    loaded.diagnostics.report(kUnreadableFile, {}, whyUnreadable(files_.read(path).error));
  return loaded;
}

LoadedShader Workspace::load(const std::string& path, std::string source) {
  LoadedShader loaded = begin(path);
  loaded.file = &loaded.files->add(path, std::move(source));
  parseAndLower(loaded);
  return loaded;
}

LoadedShader Workspace::begin(const std::string& path) const {
  const std::shared_ptr<Snapshot> now = snapshot();
  LoadedShader loaded{
      path, now,
      std::make_unique<preprocess::Files>(std::shared_ptr<preprocess::FileSearch>(now, &now->search))};
  loaded.settings = &now->settings.of(path, loaded.files->recorder());
  loaded.platform = std::make_unique<lower::Platform>(platformOf(withSettings(options_, *loaded.settings)));
  loaded.platform->macroSettings = loaded.settings->macros;
  return loaded;
}

void Workspace::parseAndLower(LoadedShader& loaded) {
  threads_.run([&] {
    try {
      const SourceFile* text = isGraphPath(loaded.path) ? lowerGraph(loaded) : loaded.file;
      if (text == nullptr) return;
      loaded.shader = isComputePath(loaded.path) ? computeShaderIn(*text)
                                                 : shaderlab::parseRecovering(*text, loaded.diagnostics);
      if (!loaded.shader) return;
      tokeniseLargeBlocks(*loaded.shader, *loaded.files, threads_);
      std::vector<Reading> readings = lowerForEachPlatform(*loaded.shader, contextOf(loaded));
      for (const Reading& reading : readings) loaded.diagnostics.append(reading.diagnostics);
      if (readings.size() > 1) loaded.readings = readings;
      loaded.plain = std::move(readings.front().plain);
    } catch (const std::exception& error) {
      loaded.diagnostics.report(kInternalError, {}, error.what());
    }
  });
  meetKeywords(loaded, loaded.plain);
  for (const Reading& reading : loaded.readings) meetKeywords(loaded, reading.plain);
}

void Workspace::meetKeywords(const LoadedShader& loaded, const lower::PlainShader& plain) {
  const std::scoped_lock lock(mutex_);
  if (loaded.diagnostics.hasErrors()) unmetKeywords_.clear();
  for (const lower::PlainSubShader& subShader : plain.subShaders) {
    for (const lower::PlainPass& pass : subShader.passes) {
      if (unmetKeywords_.empty()) return;
      for (const Symbol keyword : lower::staticKeywords(pass.description.keywordSets))
        unmetKeywords_.erase(std::string(keyword.text()));
    }
  }
}

std::set<std::string> Workspace::unmetKeywords() const {
  const std::scoped_lock lock(mutex_);
  return unmetKeywords_;
}

lower::VariantRequest Workspace::variantRequest(LoadedShader& loaded) {
  lower::VariantRequest request{.mode = options_.variants,
                                .pinned = options_.keywords,
                                .excluded = options_.excludedKeywords,
                                .preferred = project::defaultKeywords(loaded.shader->properties)};
  // A headset draws nearly everything for both eyes at once.
  const auto isHeadset = [](BuildPlatform platform) { return target::info(platform).multiview; };
  if (std::ranges::any_of(options_.platforms, isHeadset))
    request.preferred.emplace_back(lower::kMultiviewKeyword);
  if (options_.variants != VariantMode::Materials) return request;
  if (loaded.shader->isCompute) {
    // No material sets a kernel's keywords, and Unity builds it all the same.
    request.materials.emplace_back();
    return request;
  }

  project::MaterialUses uses = loaded.snapshot->materials.of(loaded.path, loaded.files->recorder());
  if (!uses.hasMeta) loaded.diagnostics.report(kMissingMeta, {}, project::metaPathOf(loaded.path));
  loaded.assetFaults = std::move(uses.faults);
  request.materials = std::move(uses.keywords);
  request.stripping = &strippingOf(loaded);
  std::ranges::copy(request.stripping->faults, std::back_inserter(loaded.assetFaults));
  return request;
}

std::string Workspace::whyNotBuilt(LoadedShader& loaded, const lower::Keywords& variant,
                                   std::span<const KeywordSet> sets) const {
  const project::Stripping& stripping = strippingOf(loaded);
  if (std::string why = lower::whyNotBuilt(variant, sets, stripping); !why.empty()) return why;
  if (stripping.configurations.empty() || loaded.shader->isCompute || variant.empty()) return {};

  project::MaterialUses uses = loaded.snapshot->materials.of(loaded.path, loaded.files->recorder());
  // A shader that no material names is new, or a script finds it.
  if (uses.keywords.empty() || !uses.faults.empty() ||
      std::ranges::count(stripping.alwaysIncluded, uses.guid) > 0)
    return {};
  const lower::VariantRequest request{.pinned = options_.keywords,
                                      .preferred = project::defaultKeywords(loaded.shader->properties),
                                      .materials = std::move(uses.keywords),
                                      .stripping = &stripping};
  return lower::suitsAMaterial(variant, sets, request) ? "" : "none of its materials has those keywords";
}

const project::Stripping& Workspace::strippingOf(LoadedShader& loaded) {
  return loaded.snapshot->settings.strippingOf(loaded.path, loaded.files->recorder());
}

std::vector<Diagnostic> Workspace::resolve(const LoadedShader& loaded) const {
  std::vector<Diagnostic> diagnostics;
  std::set<std::tuple<uint32_t, std::string>> seen;
  const Location fallback = loaded.shader ? loaded.shader->location : Location{};
  for (const Report& original : loaded.diagnostics.reports()) {
    if (!resolver_.severity(original)) continue;
    Report report = original;
    blameNode(loaded, report);
    if (!seen.emplace(report.location.offset, report.message).second) continue;
    SourcePosition& position = diagnostics.emplace_back(resolver_.resolve(report, fallback)).position;
    if (position.path.empty()) position.path = loaded.path;
    diagnostics.back().platforms = platformsReporting(original, loaded.readings);
  }
  const auto addFaults = [&](const DiagnosticKind& kind, std::span<const project::AssetError> faults) {
    for (const project::AssetError& fault : faults) {
      Diagnostics unplaced;
      const Report& report = unplaced.report(kind, {}, fault.what());
      if (!resolver_.severity(report)) break;
      diagnostics.emplace_back(resolver_.resolve(report, {})).position = {fault.path, fault.place.line,
                                                                          fault.place.column};
    }
  };
  addFaults(kUnreadableSettings, loaded.settings->faults);
  addFaults(kUnreadableAsset, loaded.assetFaults);
  return diagnostics;
}

bool hasErrors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

}  // namespace shaderlabc::driver
