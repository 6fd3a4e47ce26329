#include "driver/build.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/limits.h"
#include "driver/cache/cache.h"
#include "driver/diagnostics.h"
#include "driver/naming.h"
#include "driver/pass_compiler.h"
#include "driver/workspace/graphs.h"
#include "manifest/streaming.h"
#include "preprocess/diagnostics.h"
#include "rules/batching.h"
#include "rules/keyword_spelling.h"

namespace shaderlabc::driver {
namespace {

/// Finding the fewest keywords costs a compile for each, so only the first errors get it.
constexpr int kShrunkErrors = 4;

/// A pass that has a program.
struct PassPlan {
  size_t subShader;
  size_t index;
  const lower::PlainPass& plain;
  std::span<const target::Destination> destinations;
  /// In the manifest, where the SubShaders of several readings follow one another.
  size_t describedSubShader;
  std::vector<lower::Keywords> variants;
  std::unique_ptr<PassCompiler> compiler;
};

struct Job {
  uint32_t pass;
  uint32_t variant;
  target::Destination destination;
  CompiledPipeline pipeline;
};

std::vector<lower::Keywords> chosenVariants(std::span<const VariantChoice> choices, const PassPlan& plan) {
  std::vector<lower::Keywords> variants;
  for (const VariantChoice& choice : choices) {
    if (choice.subShader != plan.subShader || choice.pass != plan.index) continue;
    const std::set<std::string_view> sorted(choice.keywords.begin(), choice.keywords.end());
    lower::Keywords keywords(sorted.begin(), sorted.end());
    if (std::ranges::find(variants, keywords) == variants.end()) variants.push_back(std::move(keywords));
  }
  return variants;
}

/// Such an error can go away while every file stays the same.
bool mayPassByItself(const Diagnostic& diagnostic) { return diagnostic.name == kInternalError.name; }

class ShaderBuilder {
 public:
  ShaderBuilder(Workspace& workspace, LoadedShader& loaded, const BuildRequest& request)
      : workspace_(workspace), loaded_(loaded), request_(request) {
    // A manifest describes one platform.
    if (workspace.options().platforms.size() > 1) request_.output = BuildOutput::None;
  }

  Build run() {
    if (loaded_.shader) plan();
    std::vector<Diagnostic> diagnostics = workspace_.resolve(loaded_);
    const bool planned = !hasErrors(diagnostics);
    if (planned && request_.cache != nullptr) {
      buildWithCache(*request_.cache, diagnostics);
    } else {
      buildPrograms(planned);
    }
    return finish(diagnostics);
  }

  /// Nothing unless the cache has all of it.
  std::optional<Build> takeShortcut(const Cache& cache) {
    const std::optional<Cache::Shortcut> shortcut = cache.findShortcut(loaded_, hasOutput());
    if (!shortcut || !cache.load(shortcut->entry, *loaded_.snapshot, request_.outputFolder, build_))
      return std::nullopt;
    build_.variantCount = shortcut->variantCount;
    return finish(shortcut->diagnostics);
  }

 private:
  bool hasOutput() const { return request_.output == BuildOutput::Spooled; }

  Build finish(std::span<const Diagnostic> ofPlanning) {
    build_.diagnostics.insert(build_.diagnostics.begin(), ofPlanning.begin(), ofPlanning.end());
    if (!build_.succeeded || request_.output != BuildOutput::InMemory) build_.manifest = {};
    if (!build_.succeeded) build_.files = {};
    listDependencies();
    build_.project = describe(*loaded_.settings, workspace_.options());
    return std::move(build_);
  }

  /// Chooses the variants, and fills in all of the manifest but its programs.
  void plan() {
    const shaderlab::Shader& shader = *loaded_.shader;
    Manifest& manifest = build_.manifest = {.name = shader.name,
                                            .linearColorSpace = loaded_.platform->linearColorSpace,
                                            .targets = workspace_.options().targets,
                                            .properties = shader.properties,
                                            .fallback = shader.fallback};
    if (hasPlatform()) {
      manifest.platform = workspace_.options().platforms.front();
      manifest.tier = workspace_.options().tier;
    }
    manifest.stereo = workspace_.options().stereo ||
                      workspace_.destinations().front().has(&target::PlatformInfo::multiview);
    const lower::VariantRequest variants = workspace_.variantRequest(loaded_);
    if (loaded_.readings.empty()) planReading(loaded_.plain, workspace_.destinations(), variants);
    for (const Reading& reading : loaded_.readings)
      planReading(reading.plain, reading.destinations, variants);
  }

  void planReading(const lower::PlainShader& shader, std::span<const target::Destination> destinations,
                   const lower::VariantRequest& variants) {
    std::vector<SubShader>& described = build_.manifest.subShaders;
    for (size_t subShader = 0; subShader < shader.subShaders.size(); ++subShader) {
      std::vector<Pass>& passes = described.emplace_back(shader.subShaders[subShader].description).passes;
      for (const lower::PlainPass& plain : shader.subShaders[subShader].passes) {
        passes.push_back(plain.description);
        if (plain.program)
          planPass({subShader, passes.size() - 1, plain, destinations, described.size() - 1}, variants);
      }
    }
  }

  void planPass(PassPlan plan, const lower::VariantRequest& variants) {
    Pass& pass = describedPass(plan);
    plan.variants = request_.only ? chosenVariants(*request_.only, plan)
                                  : lower::selectVariants(pass.keywordSets, variants, plan.plain.location,
                                                          loaded_.diagnostics);
    for (const lower::Keywords& keywords : plan.variants)
      pass.variants.push_back({.keywords = toStrings(keywords)});
    nameVariants(pass.variants);
    build_.variantCount += plan.variants.size();
    passes_.push_back(std::move(plan));
  }

  Pass& describedPass(const PassPlan& plan) {
    return build_.manifest.subShaders[plan.describedSubShader].passes[plan.index];
  }

  std::string folderOf(const PassPlan& plan) const {
    if (!loaded_.shader->isCompute) return passNumber(plan.subShader, plan.index);
    return kernelFolder(build_.manifest.subShaders[plan.describedSubShader].passes, plan.index);
  }

  void buildWithCache(Cache& cache, const std::vector<Diagnostic>& ofPlanning) {
    const Hash key = cache.keyOf(loaded_, build_.manifest, hasOutput());
    cache.storeShortcut(loaded_, hasOutput(), {key, build_.variantCount, ofPlanning});
    if (cache.load(key, *loaded_.snapshot, request_.outputFolder, build_)) return;
    buildPrograms(/*planned=*/true);
    if (std::ranges::none_of(build_.diagnostics, mayPassByItself)) cache.store(key, build_);
  }

  /// After an error in planning, the default variants are still compiled, for errors of their own.
  void buildPrograms(bool planned) {
    const bool inMemory = request_.output == BuildOutput::InMemory;
    Spool* spool = request_.output == BuildOutput::Spooled ? build_.files.spool.get() : nullptr;
    for (uint32_t pass = 0; pass < passes_.size(); ++pass) {
      PassPlan& plan = passes_[pass];
      if (!planned && plan.variants.size() > 1) plan.variants.resize(1);
      plan.compiler =
          std::make_unique<PassCompiler>(workspace_, workspace_.contextOf(loaded_), *plan.plain.program,
                                         loaded_.shader->properties, inMemory, spool);
      for (uint32_t variant = 0; variant < plan.variants.size(); ++variant) {
        for (const target::Destination destination : plan.destinations)
          jobs_.push_back({pass, variant, destination});
      }
    }
    runJobs();
    collectDiagnostics();
    if (workspace_.appliesRules() && planned) checkWholeShader();
    build_.record = loaded_.files->recorder().record();
    build_.succeeded = planned && !hasErrors(build_.diagnostics);
    if (build_.succeeded) collectPrograms();
  }

  /// The first runs alone. It tokenises the headers for the rest, and if its macros explode, it alone pays
  /// for that.
  void runJobs() {
    if (jobs_.empty()) return;
    runJob(jobs_.front());
    if (holdsKind(jobs_.front().pipeline.findings, preprocess::kExpansionLimit)) return;
    workspace_.threads().forEach(jobs_.size() - 1, [&](size_t index) { runJob(jobs_[index + 1]); });
  }

  void runJob(Job& job) {
    job.pipeline =
        passes_[job.pass].compiler->compile(passes_[job.pass].variants[job.variant], job.destination);
    if (request_.onProgress) request_.onProgress();
  }

  void collectDiagnostics() {
    FindingsCollector collector;
    for (const Job& job : jobs_) {
      if (job.pipeline.findings.empty()) continue;
      collector.add(job.pipeline.findings,
                    {job.pass, passes_[job.pass].variants[job.variant], job.destination});
    }
    int errors = 0;
    for (FindingsCollector::Entry& entry : collector.entries()) {
      const PassPlan& plan = passes_[entry.smallest.pass];
      const bool isError = entry.report->isError() || (entry.report->refused && hasPlatform());
      if (isError && ++errors > limits::kErrors) continue;
      const bool mayBeStripped = isError && isNeverBuilt(entry);
      if (mayBeStripped || (isError && errors <= kShrunkErrors)) {
        shrinkKeywords(entry, plan.plain.description.keywordSets, workspace_.options().keywords,
                       [&](const Occurrence& at) {
                         return plan.compiler->compile(at.keywords, at.destination).findings;
                       });
      }
      Report report = *entry.report;
      const SourceFile* lender = plan.plain.program->shader;
      if (report.location && lender != loaded_.shader->file && !lender->traits().library)
        report.note(plan.plain.location, "the pass is borrowed here");
      blameNode(loaded_, report);
      Diagnostic diagnostic =
          workspace_.resolver().resolve(report, plan.plain.location, entry.findings->includes);
      diagnostic.pass = passLabel(plan.subShader, plan.index, plan.plain.description);
      diagnostic.keywords = toStrings(entry.smallest.keywords);
      sayWhere(entry.destinations, diagnostic);
      // With fewer keywords, the error may have turned out to be in a build after all.
      if (const std::string why = mayBeStripped ? whyNotBuilt(entry.smallest) : ""; !why.empty()) {
        diagnostic.severity = Severity::Warning;
        diagnostic.notes.push_back(
            {{}, "this is no error, since no build of the project has that variant: " + why});
      }
      if (!repeatsForGraph(diagnostic)) build_.diagnostics.push_back(std::move(diagnostic));
    }
  }

  /// Each pass of a graph has its own copy of a node's code.
  bool repeatsForGraph(const Diagnostic& diagnostic) const {
    return isGraphPath(loaded_.path) &&
           std::ranges::any_of(build_.diagnostics, [&](const Diagnostic& earlier) {
             return earlier.message == diagnostic.message && earlier.severity == diagnostic.severity &&
                    earlier.position.path == diagnostic.position.path &&
                    earlier.position.line == diagnostic.position.line;
           });
  }

  /// Empty if a build may have it, or the user asks for it.
  std::string whyNotBuilt(const Occurrence& at) {
    if (request_.only || workspace_.options().variants == VariantMode::Default) return {};
    lower::Keywords unpinned = at.keywords;
    std::erase_if(unpinned, [&](Symbol keyword) {
      return std::ranges::count(workspace_.options().keywords, keyword.text()) > 0;
    });
    return workspace_.whyNotBuilt(loaded_, unpinned, passes_[at.pass].plain.description.keywordSets);
  }

  bool isNeverBuilt(const FindingsCollector::Entry& entry) {
    return std::ranges::none_of(jobs_, [&](const Job& job) {
      return holdsReport(job.pipeline.findings, *entry.report) &&
             whyNotBuilt({job.pass, passes_[job.pass].variants[job.variant]}).empty();
    });
  }

  /// The rules that compare passes and variants.
  void checkWholeShader() {
    Diagnostics found;
    rules::checkKeywordSpelling(loaded_.plain, *loaded_.shader->file, *loaded_.files, found);
    std::map<size_t, std::vector<const rules::Usage*>> usages;
    std::unordered_set<const rules::Usage*> seen;
    for (const Job& job : jobs_) {
      for (const rules::Usage* usage : job.pipeline.usages) {
        if (seen.insert(usage).second) usages[passes_[job.pass].describedSubShader].push_back(usage);
      }
    }
    for (const auto& [subShader, stages] : usages) {
      Diagnostics obstacles;
      if (!rules::checkBatching(build_.manifest.subShaders[subShader], loaded_.shader->properties, stages,
                                obstacles))
        continue;
      build_.batchingObstacles[subShader] =
          obstacles.reports().empty() ? "" : obstacles.reports().front().message;
      found.append(obstacles);
    }
    const Resolver& resolver = workspace_.resolver();
    for (const Report& report : found.reports()) {
      if (resolver.severity(report))
        build_.diagnostics.push_back(resolver.resolve(report, loaded_.shader->location));
    }
  }

  bool hasPlatform() const { return !workspace_.options().platforms.empty(); }

  /// Names targets only if another target of the same platforms is spared.
  void sayWhere(const std::set<target::Destination>& where, Diagnostic& diagnostic) const {
    std::set<Target> targets;
    std::set<const target::PlatformInfo*> platforms;
    for (const target::Destination destination : where) {
      targets.insert(destination.target);
      platforms.insert(destination.platform);
    }
    const auto isSpared = [&](target::Destination other) {
      return platforms.contains(other.platform) && !where.contains(other);
    };
    if (std::ranges::any_of(workspace_.destinations(), isSpared))
      diagnostic.targets.assign(targets.begin(), targets.end());
    if (!hasPlatform()) return;
    for (const target::PlatformInfo* platform : platforms) diagnostic.platforms.push_back(platform->platform);
  }

  /// For each program, the job after whose variant it is named: the one with fewest keywords, then the first
  /// by name.
  std::unordered_map<CompiledProgram*, const Job*> findNamesakes() {
    const auto rank = [&](const Job* job) {
      const Variant& variant = describedPass(passes_[job->pass]).variants[job->variant];
      return std::pair<size_t, std::string_view>(variant.keywords.size(), variant.name);
    };
    std::unordered_map<CompiledProgram*, const Job*> namesakes;
    for (const Job& job : jobs_) {
      for (CompiledProgram* program : job.pipeline.programs) {
        const Job*& best = namesakes.try_emplace(program, &job).first->second;
        if (rank(&job) < rank(best)) best = &job;
      }
    }
    return namesakes;
  }

  void collectPrograms() {
    const auto namesakes = findNamesakes();
    build_.programCount = namesakes.size();
    if (request_.output == BuildOutput::None) return;

    std::map<std::string, std::pair<CompiledProgram*, Target>> byFile;
    for (const auto& [program, job] : namesakes) {
      const PassPlan& plan = passes_[job->pass];
      const std::string& variant = describedPass(plan).variants[job->variant].name;
      byFile[programFile(job->destination.target, folderOf(plan), variant, program->stage)] = {
          program, job->destination.target};
    }
    std::unordered_map<const CompiledProgram*, uint32_t> indices;
    std::vector<CompiledProgram*> programs;
    build_.manifest.programs.reserve(byFile.size());
    for (const auto& [file, entry] : byFile) {
      const auto [program, target] = entry;
      indices[program] = programs.size();
      programs.push_back(program);
      build_.manifest.programs.push_back({file, target, program->stage});
    }
    for (Job& job : jobs_) {
      Pipeline& pipeline =
          describedPass(passes_[job.pass]).variants[job.variant].targets[job.destination.target];
      pipeline.skipped = std::move(job.pipeline.skipped);
      if (job.pipeline.programs.empty() && pipeline.skipped.empty())
        pipeline.skipped = "it has errors, and no build of the project has it";
      for (const CompiledProgram* program : job.pipeline.programs)
        pipeline.stages[program->stage] = indices.at(program);
    }
    ParameterUses uses;
    for (const PassPlan& plan : passes_) uses.add(plan.compiler->parameterUses());
    build_.manifest.parameters = describeParameters(uses, build_.manifest);
    if (loaded_.shader->isCompute)
      build_.manifest.kernels = std::move(std::exchange(build_.manifest.subShaders, {}).front().passes);
    request_.output == BuildOutput::InMemory ? takeOutputs(programs) : listSpooled(programs);
  }

  /// `programs` are in the manifest's order.
  void takeOutputs(std::span<CompiledProgram* const> programs) {
    for (size_t index = 0; index < programs.size(); ++index) {
      Program& described = build_.manifest.programs[index];
      described.reflection = std::move(programs[index]->output.reflection);
      build_.programs.emplace(described.file, std::move(programs[index]->output.code));
    }
  }

  void listSpooled(std::span<CompiledProgram* const> programs) {
    Spool& spool = *build_.files.spool;
    for (size_t index = 0; index < programs.size(); ++index)
      build_.files.pieces.emplace(build_.manifest.programs[index].file, programs[index]->code);
    std::vector<Spool::Piece> parts;
    manifest::streamJson(
        build_.manifest, [&](size_t index) { parts.push_back(programs[index]->reflection); },
        [&](std::string_view part) { parts.push_back(spool.add(part)); });
    build_.files.pieces.emplace(kManifestName, spool.join(parts));
  }

  void listDependencies() {
    std::vector<std::string>& paths = build_.dependencies = project::filesIn(build_.record);
    if (loaded_.file != nullptr && !std::ranges::binary_search(paths, loaded_.path))
      paths.insert(std::ranges::lower_bound(paths, loaded_.path), loaded_.path);
  }

  Workspace& workspace_;
  LoadedShader& loaded_;
  BuildRequest request_;
  std::vector<PassPlan> passes_;
  std::vector<Job> jobs_;
  Build build_;
};

}  // namespace

Build buildShader(Workspace& workspace, LoadedShader loaded, const BuildRequest& request) {
  Build build;
  workspace.threads().run([&] { build = ShaderBuilder(workspace, loaded, request).run(); });
  return build;
}

Build buildShaderAt(Workspace& workspace, const std::string& path, const BuildRequest& request) {
  LoadedShader loaded = workspace.open(path);
  if (loaded.file != nullptr && request.cache != nullptr) {
    if (std::optional<Build> known = ShaderBuilder(workspace, loaded, request).takeShortcut(*request.cache))
      return *std::move(known);
  }
  if (loaded.file != nullptr) workspace.parseAndLower(loaded);
  return buildShader(workspace, std::move(loaded), request);
}

}  // namespace shaderlabc::driver
