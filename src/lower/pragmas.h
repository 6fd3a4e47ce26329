// What a program's pragmas ask for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "lower/requirements.h"
#include "preprocess/preprocessor.h"
#include "shaderlabc/manifest.h"

namespace shaderlabc::lower {

struct EntryPoint {
  Symbol name;
  /// Of the name, in the pragma.
  Location location;
};

inline constexpr int kDefaultLevel = 25;

struct Pragmas {
  std::map<Stage, EntryPoint> entryPoints;
  /// Of every variant: from `target`, `require` and the stages.
  Requirements requirements = Requirements::ofLevel(kDefaultLevel);
  /// From `target 4.5 KEYWORD` and `require mrt8 : KEYWORD`: more, for the variants that enable a keyword.
  std::vector<std::pair<Symbol, Requirements>> keywordRequirements;
  /// Those for which Unity compiles with DXC, and not FXC.
  std::set<Target> dxcTargets;
  /// Targets that only_renderers or exclude_renderers rules out, each with the reason.
  std::map<Target, std::string> excluded;
  /// `only_renderers` lets OpenGL ES through only for its framebuffer fetch.
  bool onlyWithFramebufferFetch = false;
  /// With skip_variants applied, and none twice. A set's empty option, if it has one, is its first.
  std::vector<KeywordSet> keywordSets;
  /// The macros that instancing_options stands for.
  std::vector<preprocess::Definition> definitions;
  /// The `#pragma surface` line.
  std::optional<preprocess::PragmaLine> surface;
  /// Where each line that counted stands.
  std::vector<uint32_t> heededLines;

  bool usesDxc(Target target) const { return dxcTargets.contains(target); }
};

/// Whether the destination compiles what is written for DXC. Unity's OpenGL does not, but without a platform
/// ours follows Vulkan.
bool takesCodeForDxc(const std::set<Target>& dxcTargets, target::Destination destination);

/// Interprets the lines of one program. `implicitKeywords` make a set that no pragma declares.
Pragmas readPragmas(std::span<const preprocess::PragmaLine> lines, Diagnostics& diagnostics,
                    std::span<const std::string_view> implicitKeywords = {});

/// Every pragma that a .shader file may have.
std::vector<std::string> pragmaNames();
/// The fixed words that may follow it.
std::vector<std::string_view> pragmaArguments(std::string_view pragma);

/// A generated line: `text` is what follows `#pragma`, and every word is at `location`.
preprocess::PragmaLine makePragma(std::string_view text, Location location);

}  // namespace shaderlabc::lower
