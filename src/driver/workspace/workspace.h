// What all the shaders of one run, or of one editor, share: options, files and threads.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/report/resolve.h"
#include "driver/thread_pool.h"
#include "driver/workspace/inputs.h"
#include "driver/workspace/readings.h"
#include "driver/workspace/settings.h"
#include "driver/workspace/snapshot.h"
#include "graph/lower.h"
#include "lower/lower.h"
#include "os/archives.h"
#include "os/watched_files.h"
#include "shaderlabc/options.h"

namespace shaderlabc::driver {

/// A shader, parsed and lowered to plain passes. It keeps the files that it was loaded from, whatever changes
/// afterwards, and must not outlive its workspace.
struct LoadedShader {
  std::string path;
  std::shared_ptr<Snapshot> snapshot;
  std::unique_ptr<preprocess::Files> files;
  /// Null if it cannot be read.
  const SourceFile* file = nullptr;
  /// Absent if it does not parse. For a graph, its file is the generated text.
  std::optional<shaderlab::Shader> shader;
  /// For a graph: what made each line of that text.
  std::map<uint32_t, graph::Origin> origins;
  /// For the first platform, and usually for all.
  lower::PlainShader plain;
  /// Empty unless the platforms read its pragmas differently. Their diagnostics are in `diagnostics` too.
  std::vector<Reading> readings;
  Diagnostics diagnostics;
  /// The workspace's, with the settings of the shader's project.
  std::unique_ptr<lower::Platform> platform;
  /// It lies in `snapshot`.
  const project::Settings* settings = nullptr;
  /// What could not be read of the materials and of the settings that strip variants.
  std::vector<project::AssetError> assetFaults;
};

/// Thread-safe. Changes to files go unseen until `refresh`.
class Workspace {
 public:
  /// `inputs` are searched for the shaders that UsePass and Fallback name. `files` serves unless the options
  /// have callbacks. Throws std::invalid_argument for an option that makes no sense.
  explicit Workspace(Options options, const std::vector<Input>& inputs = {},
                     const os::FileSystem& files = os::disk());

  const Options& options() const { return options_; }
  const std::vector<target::Destination>& destinations() const { return platform_.destinations; }
  /// With a platform, or if the options ask for one of its warnings by name.
  bool appliesRules() const { return appliesRules_; }
  const Resolver& resolver() const { return resolver_; }
  ThreadPool& threads() { return threads_; }
  lower::Context contextOf(const LoadedShader& loaded) const;

  LoadedShader load(const std::string& path);
  LoadedShader load(const std::string& path, std::string source);

  /// Looks again at every file and folder that was read or missed, and returns whether any has changed. What
  /// was made of those is freed with the last LoadedShader that uses it.
  bool refresh();
  /// Returns whether they differ from those before.
  bool setInputs(const std::vector<Input>& inputs);
  /// Whether the result that `record` belongs to would come out the same, as of the last refresh.
  bool holds(const project::Record& record) const;

  /// The two halves of `load`. The second needs a file that could be read.
  LoadedShader open(const std::string& path);
  void parseAndLower(LoadedShader& loaded);

  /// The variants that the options ask of a shader that parsed.
  lower::VariantRequest variantRequest(LoadedShader& loaded);

  /// Empty if a build of the shader's project may have that variant of a pass.
  std::string whyNotBuilt(LoadedShader& loaded, const lower::Keywords& variant,
                          std::span<const KeywordSet> sets) const;

  static const project::Stripping& strippingOf(LoadedShader& loaded);

  /// The keywords that the options pin or exclude and no shader loaded so far declares, which are likely
  /// misspelt. None once a shader has failed to load, since it may declare them.
  std::set<std::string> unmetKeywords() const;

  /// What `loaded.diagnostics` and `loaded.assetFaults` show the user, each once.
  std::vector<Diagnostic> resolve(const LoadedShader& loaded) const;

 private:
  std::shared_ptr<Snapshot> snapshot() const;
  /// With `mutex_` held.
  void takeSnapshot(const project::Changes& changes);
  LoadedShader begin(const std::string& path) const;
  void meetKeywords(const LoadedShader& loaded, const lower::PlainShader& plain);

  Options options_;
  lower::Platform platform_;
  bool appliesRules_ = needsRules(options_);
  std::unique_ptr<os::FileSystem> callbacks_;
  os::ArchiveFileSystem archives_;
  os::WatchedFiles files_{archives_};
  SourceManager sources_;
  Resolver resolver_{sources_, options_};
  /// Guards the next three.
  mutable std::mutex mutex_;
  std::vector<std::string> inputs_;
  std::shared_ptr<Snapshot> snapshot_;
  std::set<std::string> unmetKeywords_;
  ThreadPool threads_;
};

bool hasErrors(std::span<const Diagnostic> diagnostics);

}  // namespace shaderlabc::driver
