#include "driver/workspace/settings.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "driver/diagnostics.h"
#include "os/paths.h"
#include "validate/validate.h"

namespace shaderlabc::driver {
namespace {

template <typename... Args>
[[noreturn]] void rejectOption(fmt::format_string<Args...> format, Args&&... args) {
  throw std::invalid_argument(fmt::format(format, std::forward<Args>(args)...));
}

void checkWarningName(const std::string& name) {
  std::vector<std::string_view> warnings;
  for (const DiagnosticKind& kind : allDiagnosticKinds()) {
    if (kind.level != DiagnosticLevel::Error) warnings.push_back(kind.name);
  }
  if (std::ranges::count(warnings, name) > 0) return;
  const std::string_view meant = closestSpelling(name, warnings);
  rejectOption("there is no warning '{}'{}", name,
               meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant));
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isNameCharacter);
}

template <typename T>
void sortWithoutRepeats(std::vector<T>& list) {
  const std::set<T> sorted(list.begin(), list.end());
  list.assign(sorted.begin(), sorted.end());
}

/// One platform takes any target, so that it can be drawn on any device. Of several, each takes its own.
std::vector<target::Destination> destinationsOf(const Options& options) {
  if (options.platforms.empty()) return {options.targets.begin(), options.targets.end()};
  std::vector<target::Destination> destinations;
  for (const BuildPlatform platform : options.platforms) {
    const target::PlatformInfo& info = target::info(platform);
    const size_t before = destinations.size();
    for (const Target target : options.targets) {
      if (options.platforms.size() == 1 || std::ranges::count(info.targets, target) > 0)
        destinations.emplace_back(target, &info);
    }
    if (destinations.size() == before) rejectOption("{} has none of the given targets", name(platform));
  }
  return destinations;
}

/// For a client that serves sources and lists no folders. The rest of its project is on disk.
class SourcesOverDisk final : public os::FileSystem {
 public:
  explicit SourcesOverDisk(os::CallbackFileSystem::Read read) : sources_(std::move(read)) {}

  os::Contents read(const std::string& path) const override {
    constexpr std::array kProjectFiles{
        ".asset", ".json", ".mat", ".meta", ".shadervariants", ".unity", "ProjectVersion.txt"};
    os::Contents contents = sources_.read(path);
    const auto ends = [&path](std::string_view ending) { return os::hasEnding(path, ending); };
    return contents || std::ranges::none_of(kProjectFiles, ends) ? std::move(contents)
                                                                 : os::disk().read(path);
  }
  os::Listing list(const std::string& folder) const override { return os::disk().list(folder); }
  std::string realPath(const std::string& path) const override { return os::disk().realPath(path); }

 private:
  os::CallbackFileSystem sources_;
};

}  // namespace

Options checkedOptions(Options options) {
  if (options.targets.empty()) rejectOption("no target given");
  if (options.tier < 1 || options.tier > target::kTiers)
    rejectOption("{} is not a tier from 1 to 3", options.tier);
  if (options.tier != Options().tier && options.platforms.empty()) rejectOption("a tier needs a platform");
  if (!options.platforms.empty() && !options.keepTargets && options.targets == Options().targets) {
    options.targets.clear();
    for (const BuildPlatform platform : options.platforms)
      std::ranges::copy(target::info(platform).targets, std::back_inserter(options.targets));
  }
  options.keepTargets = true;
  sortWithoutRepeats(options.targets);
  sortWithoutRepeats(options.platforms);

  if (options.validate) validate::requireValidators("validating");
  const auto isFromSpirv = [](Target target) { return target == Target::Spirv || target == Target::Msl; };
  if (options.optimize && std::ranges::any_of(options.targets, isFromSpirv))
    validate::requireValidators("optimising SPIR-V");
  constexpr std::array kGlslVersions{0, 330, 400, 410, 420, 430, 440, 450, 460};
  if (std::ranges::count(kGlslVersions, options.glslVersion) == 0) {
    rejectOption("{} is not a GLSL version from 330 to 460", options.glslVersion);
  }
  for (const std::string& define : options.defines) {
    const bool named = isIdentifier(std::string_view(define).substr(0, define.find_first_of("=(")));
    if (!named || define.find_first_of("\r\n") != std::string::npos)
      rejectOption("cannot define '{}' as a macro", define);
  }
  for (const std::string& keyword : options.keywords) {
    if (std::ranges::count(options.excludedKeywords, keyword) > 0)
      rejectOption("the keyword '{}' is both on and excluded", keyword);
  }
  for (const auto& warning : options.warnings) checkWarningName(warning.first);
  return options;
}

lower::Platform platformOf(const Options& options) {
  lower::Platform platform{.linearColorSpace = options.linearColorSpace,
                           .defines = options.defines,
                           .macrosOf = options.platform,
                           .destinations = destinationsOf(options),
                           .tier = options.tier,
                           .stereo = options.stereo};
  if (options.unityVersion.empty()) return platform;
  const std::optional<lower::Version> version = lower::Version::parse(options.unityVersion);
  if (!version) rejectOption("'{}' is not a Unity version such as 2021.2.0", options.unityVersion);
  platform.unityVersion = *version;
  return platform;
}

Options withSettings(Options options, const project::Settings& settings) {
  if (options.unityVersion.empty() && lower::Version::parse(settings.unityVersion))
    options.unityVersion = settings.unityVersion;
  if (!options.keepColorSpace) options.linearColorSpace |= settings.linearColorSpace.value_or(false);
  options.keepColorSpace = true;
  return options;
}

Options withSettingsOf(const std::string& shader, Options options) {
  const project::Layout layout{.folder = options.project};
  project::ProjectSettings settings(layout);
  project::Recorder unused;
  return withSettings(std::move(options), settings.of(shader, unused));
}

std::string describe(const project::Settings& settings, const Options& options) {
  const Options used = withSettings(options, settings);
  std::vector<std::string> facts;
  const auto add = [&facts](std::string_view fact, bool isUsed) {
    facts.push_back(fmt::format("{}{}", fact, isUsed ? "" : " (not used)"));
  };
  if (!settings.unityVersion.empty())
    add("Unity " + settings.unityVersion, used.unityVersion == settings.unityVersion);
  if (const std::optional<bool> linear = settings.linearColorSpace)
    add(*linear ? "linear" : "gamma", used.linearColorSpace == *linear);
  if (!settings.pipeline.empty()) add(settings.pipeline, true);
  return join(facts, ", ");
}

bool needsRules(const Options& options) {
  return !options.platforms.empty() ||
         std::ranges::any_of(allDiagnosticKinds(), [&](const DiagnosticKind& kind) {
           if (kind.level < DiagnosticLevel::PlatformWarning || options.warnings.empty()) return false;
           const auto named = options.warnings.find(std::string(kind.name));
           return named != options.warnings.end() && named->second != WarningAction::Ignore;
         });
}

std::unique_ptr<os::FileSystem> callbacksOf(const Options& options) {
  if (options.listFolder && !options.readFile) rejectOption("listFolder is given without readFile");
  if (options.listFolder)
    return std::make_unique<os::CallbackFileSystem>(options.readFile, options.listFolder);
  return options.readFile ? std::make_unique<SourcesOverDisk>(options.readFile) : nullptr;
}

}  // namespace shaderlabc::driver
