#include "lower/pragmas.h"

#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "lower/diagnostics.h"
#include "lower/keyword_pragmas.h"
#include "target/stages.h"
#include "target/targets.h"

namespace shaderlabc::lower {
namespace {

using preprocess::PragmaLine;

struct NamedLevel {
  std::string_view name;
  int level;
};

constexpr NamedLevel kTargetLevels[] = {{"2.0", 20},   {"2.5", 25},   {"3.0", 30},  {"3.5", 35},
                                        {"4.0", 40},   {"4.5", 45},   {"4.6", 46},  {"5.0", 50},
                                        {"es3.0", 35}, {"es3.1", 45}, {"gl4.1", 46}};

/// The options of instancing_options that are macros. A macro's value is what follows the colon, or 1.
constexpr std::pair<std::string_view, std::string_view> kInstancingMacros[] = {
    {"procedural", "UNITY_INSTANCING_PROCEDURAL_FUNC"},
    {"assumeuniformscaling", "UNITY_ASSUME_UNIFORM_SCALING"},
    {"maxcount", "UNITY_MAX_INSTANCE_COUNT"},
    {"forcemaxcount", "UNITY_FORCE_MAX_INSTANCE_COUNT"},
    {"nomatrices", "UNITY_DONT_INSTANCE_OBJECT_MATRICES"},
    {"renderinglayer", "UNITY_INSTANCED_RENDERING_LAYER"}};

/// Each instance has these values of its own, unless an option says not.
constexpr std::pair<std::string_view, std::string_view> kInstancedByDefault[] = {
    {"nolodfade", "UNITY_INSTANCED_LOD_FADE"},
    {"nolightprobe", "UNITY_INSTANCED_SH"},
    {"nolightmap", "UNITY_INSTANCED_LIGHTMAPSTS"}};

/// Known to Unity or to an HLSL compiler, with no bearing on our output.
constexpr std::string_view kIgnoredPragmas[] = {"warning",
                                                "once",
                                                "pack_matrix",
                                                "def",
                                                "message",
                                                "region",
                                                "endregion",
                                                "debug",
                                                "fragmentoption",
                                                "profileoption",
                                                "option",
                                                "glsl",
                                                "glsl_es2",
                                                "glsl_no_auto_normalization",
                                                "prefer_hlslcc",
                                                "hlslcc_bytecode_disassembly",
                                                "skip_optimizations",
                                                "disable_fastmath",
                                                "editor_sync_compilation",
                                                "enable_d3d11_debug_symbols",
                                                "enable_debug_symbols",
                                                "enable_cbuffer",
                                                "enable_ray_tracing_shader_debug_symbols",
                                                "hardware_tier_variants",
                                                "rendertarget_format_hint",
                                                "extended_structured_buffer_bindings",
                                                "argument",
                                                "optimize",
                                                "dxc"};

constexpr std::string_view kOtherPragmas[] = {
    "surface", "target",       "require", "only_renderers", "exclude_renderers", "instancing_options",
    "use_dxc", "never_use_dxc"};

class PragmaReader {
 public:
  explicit PragmaReader(Diagnostics& diagnostics) : diagnostics_(diagnostics), keywords_(diagnostics) {}

  Pragmas read(std::span<const PragmaLine> lines, std::span<const std::string_view> implicitKeywords) {
    for (const auto& [option, macro] : kInstancedByDefault)
      result_.definitions.push_back({Symbol(macro), Symbol("1")});
    for (const PragmaLine& line : lines) {
      if (!line.skipped) readLine(line);
    }
    // Before 2020, Unity heeded a pragma under any condition. A program that needs that gets it.
    for (const PragmaLine& line : lines) {
      const std::optional<Stage> stage = stageOf(line);
      const bool needed = stage && target::info(*stage).presence == target::Presence::Always;
      if (needed && !result_.surface && !result_.entryPoints.contains(*stage)) readEntryPoint(line, *stage);
    }
    if (declared_) result_.requirements = *declared_;
    result_.requirements.add(needed_);
    // Unity has no way from DXC to OpenGL.
    std::erase_if(result_.dxcTargets, [this](Target target) {
      return withoutDxc_.contains(target) || target::info(target).language == target::Language::Glsl;
    });
    keywords_.addImplicit(implicitKeywords);
    result_.keywordSets = keywords_.finish();
    return std::move(result_);
  }

 private:
  static std::optional<Stage> stageOf(const PragmaLine& line) {
    const auto stage = std::ranges::find(kStages, line.words[0].text, pragmaName);
    return stage == kStages.end() ? std::nullopt : std::optional(*stage);
  }

  static std::span<const PragmaLine::Word> argumentsOf(const PragmaLine& line) {
    return std::span(line.words).subspan(1);
  }

  void readLine(const PragmaLine& line) {
    result_.heededLines.push_back(line.words[0].location.offset);
    if (const std::optional<Stage> stage = stageOf(line)) return readEntryPoint(line, *stage);
    if (keywords_.read(line)) return;
    const std::string_view name =
        std::string_view(line.words[0].text).substr(0, line.words[0].text.find('('));
    if (name == "surface") {
      result_.surface = line;
    } else if (name == "target") {
      readTarget(line);
    } else if (name == "require") {
      readRequire(line);
    } else if (name == "only_renderers" || name == "exclude_renderers") {
      readRenderers(line, name == "only_renderers");
    } else if (name == "use_dxc") {
      readCompilerChoice(line, result_.dxcTargets);
    } else if (name == "never_use_dxc") {
      readCompilerChoice(line, withoutDxc_);
    } else if (name == "instancing_options") {
      for (const auto& word : argumentsOf(line)) readInstancingOption(bareWord(word));
    } else if (name == "raytracing") {
      for (const Target target : kTargets)
        result_.excluded[target] = "ray tracing programs are not supported";
    } else if (std::ranges::count(kIgnoredPragmas, name) == 0) {
      reportUnknown(line.words[0]);
    }
  }

  void readEntryPoint(const PragmaLine& line, Stage stage) {
    if (line.words.size() < 2) return;
    result_.entryPoints[stage] = {Symbol(bareWord(line.words[1])), line.words[1].location};
    needed_.add(Requirements::ofLevel(target::info(stage).level));
  }

  void readTarget(const PragmaLine& line) {
    if (line.words.size() < 2) return;
    std::string text = toLower(bareWord(line.words[1]));
    if (text.size() == 1) text += ".0";
    const auto found = std::ranges::find(kTargetLevels, text, &NamedLevel::name);
    if (found == std::end(kTargetLevels)) {
      diagnostics_.report(kBadPragmaArgument, line.words[1].location, "target", line.words[1].text,
                          "a level from 2.0 to 5.0");
    } else if (line.words.size() == 2) {
      if (!declared_) declared_.emplace();
      declared_->add(Requirements::ofLevel(found->level));
    } else {
      for (const auto& word : argumentsOf(line).subspan(1)) {
        result_.keywordRequirements.emplace_back(Symbol(bareWord(word)), Requirements::ofLevel(found->level));
      }
    }
  }

  void readRequire(const PragmaLine& line) {
    Requirements required;
    bool forKeywords = false;
    for (const auto& word : argumentsOf(line)) {
      // The colon need not stand apart.
      const std::string_view text = bareWord(word);
      const size_t colon = forKeywords ? 0 : std::min(text.find(':'), text.size());
      if (colon > 0) readFeature(text.substr(0, colon), word.location, required);
      forKeywords |= colon < text.size();
      for (const std::string_view keyword : split(text.substr(colon), ":"))
        result_.keywordRequirements.emplace_back(Symbol(keyword), required);
    }
    if (!forKeywords) needed_.add(required);
  }

  void readFeature(std::string_view name, Location location, Requirements& required) {
    if (const RequirementInfo* feature = findRequirement(name)) {
      required.add(feature->requirement);
      if (feature->needsDxc) result_.dxcTargets.insert(kTargets.begin(), kTargets.end());
      return;
    }
    std::vector<std::string_view> known;
    for (const RequirementInfo& row : allRequirements()) known.push_back(row.name);
    Report& report = diagnostics_.report(kBadPragmaArgument, location, "require", name, "a GPU feature");
    const std::string_view close = closestSpelling(toLower(name), known);
    if (!close.empty()) report.note({}, fmt::format("did you mean '{}'?", close));
  }

  /// Adds the targets that the line names, or all if it names no renderer.
  static void readCompilerChoice(const PragmaLine& line, std::set<Target>& targets) {
    for (const target::TargetInfo& row : target::kTargetTable) {
      if (line.words.size() == 1 || std::ranges::count(argumentsOf(line), row.renderer, bareWord) > 0)
        targets.insert(row.target);
    }
  }

  void readRenderers(const PragmaLine& line, bool only) {
    const auto names = [&](std::string_view renderer) {
      return std::ranges::count(argumentsOf(line), renderer, bareWord) > 0;
    };
    const bool namesFetch = only && names("framebufferfetch");
    result_.onlyWithFramebufferFetch |= namesFetch && !names(target::info(Target::Essl).renderer);
    for (const target::TargetInfo& row : target::kTargetTable) {
      const bool fetches = row.embedded || row.language == target::Language::Metal;
      const bool listed = names(row.renderer) || (namesFetch && fetches) ||
                          (only && !row.olderRenderer.empty() && names(row.olderRenderer));
      if (listed != only) {
        result_.excluded[row.target] =
            fmt::format("'#pragma {}' rules out {}", line.words[0].text, row.renderer);
      }
    }
  }

  void undefine(std::string_view macro) {
    std::erase_if(result_.definitions, [&](const auto& earlier) { return earlier.name.text() == macro; });
  }

  void readInstancingOption(std::string_view option) {
    for (const auto& [name, macro] : kInstancedByDefault) {
      if (option == name) undefine(macro);
    }
    const std::vector<std::string_view> parts = split(option, ":");
    for (const auto& [name, macro] : kInstancingMacros) {
      if (parts.empty() || parts[0] != name) continue;
      undefine(macro);
      result_.definitions.push_back({Symbol(macro), Symbol(parts.size() > 1 ? parts[1] : "1")});
      if (name == "procedural") keywords_.addProceduralInstancing();
    }
  }

  void reportUnknown(const PragmaLine::Word& name) {
    const std::vector<std::string> names = pragmaNames();
    const std::vector<std::string_view> known(names.begin(), names.end());
    Report& report = diagnostics_.report(kUnknownPragma, name.location, name.text);
    const std::string_view close = closestSpelling(name.text, known);
    if (!close.empty()) report.note({}, fmt::format("did you mean '{}'?", close));
  }

  Diagnostics& diagnostics_;
  KeywordPragmas keywords_;
  Pragmas result_;
  std::optional<Requirements> declared_;
  Requirements needed_;
  std::set<Target> withoutDxc_;
};

}  // namespace

Pragmas readPragmas(std::span<const PragmaLine> lines, Diagnostics& diagnostics,
                    std::span<const std::string_view> implicitKeywords) {
  return PragmaReader(diagnostics).read(lines, implicitKeywords);
}

std::vector<std::string> pragmaNames() {
  std::vector<std::string> names = KeywordPragmas::names();
  names.insert(names.end(), std::begin(kOtherPragmas), std::end(kOtherPragmas));
  names.insert(names.end(), std::begin(kIgnoredPragmas), std::end(kIgnoredPragmas));
  for (const Stage stage : kStages) names.emplace_back(pragmaName(stage));
  return names;
}

std::vector<std::string_view> pragmaArguments(std::string_view pragma) {
  std::vector<std::string_view> words;
  if (pragma == "target") {
    for (const NamedLevel& level : kTargetLevels) words.push_back(level.name);
  } else if (pragma == "require") {
    for (const RequirementInfo& row : allRequirements()) words.push_back(row.name);
  } else if (pragma == "instancing_options") {
    for (const auto& [option, macro] : kInstancingMacros) words.push_back(option);
    for (const auto& [option, macro] : kInstancedByDefault) words.push_back(option);
  } else if (pragma.ends_with("_renderers") || pragma.ends_with("use_dxc")) {
    for (const target::TargetInfo& row : target::kTargetTable) words.push_back(row.renderer);
  }
  return words;
}

bool takesCodeForDxc(const std::set<Target>& dxcTargets, target::Destination destination) {
  const bool followsVulkan =
      destination.platform == nullptr && target::info(destination.target).language == target::Language::Glsl;
  return dxcTargets.contains(followsVulkan ? Target::Spirv : destination.target);
}

PragmaLine makePragma(std::string_view text, Location location) {
  PragmaLine line;
  for (const std::string_view word : split(text, " ")) line.words.push_back({std::string(word), location});
  return line;
}

}  // namespace shaderlabc::lower
