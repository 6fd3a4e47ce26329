// Reads the listing that Unity's "Compile and show code" writes.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shaderlabc/platform.h"
#include "shaderlabc/target.h"

namespace shaderlabc::render::listing {

/// One variant on OpenGL Core or GLES 3.
struct ListedProgram {
  /// Glsl or Essl.
  Target target = Target::Glsl;
  /// Sorted.
  std::vector<std::string> keywords;
  /// False if the listing does not give its keywords, as those of Unity 2017 and 2018.1 often do not.
  bool labelled = true;
  /// The graphics tier, from 1; or 0 if none is given.
  int tier = 0;
  /// Of the listing.
  size_t line = 0;
  std::map<Stage, std::string> code;
};

struct ListedPass {
  size_t subShader = 0;
  std::string name;
  std::string lightMode;
  std::vector<ListedProgram> programs;
};

/// That of the listing's programs for `target`, by its first line. Nothing stands for a desktop. A listing
/// for "custom platforms" does not say, and its GLES 3 is taken for Android's.
std::optional<BuildPlatform> listedPlatform(std::string_view text, Target target);

/// Every drawing pass, in order. Programs for other platforms, and whatever else is not understood, are
/// passed over.
std::vector<ListedPass> parseListing(std::string_view text);

/// Unity gives a listing the ending of a source, so its text must tell.
bool looksLikeListing(std::string_view text);

}  // namespace shaderlabc::render::listing
