// Whether a shader declares what a reference does: its properties, passes, tags, state and keywords.
//
// Unlike `compare`, this pairs passes by what they are for, and overlooks what Unity overlooks: the letter
// case of tags, and the order of attributes and of pragmas.
#pragma once

#include <map>
#include <optional>

#include "diff/aspects.h"
#include "shaderlabc/manifest.h"

namespace shaderlabc::diff {

/// From a name in the reference to the shader's name for the same property or uniform.
using Renames = std::map<std::string, std::string>;

struct Mismatch {
  std::string aspect;
  /// Absent where that side lacks it.
  std::optional<std::string> actual;
  std::optional<std::string> reference;
  /// The passes that have it, by their labels in the reference. Empty for the shader as a whole.
  std::vector<std::string> passes;
};

/// One pass, on both sides.
struct PassPair {
  size_t subShader = 0;
  size_t actual = 0;
  size_t reference = 0;
};

struct Correspondence {
  std::vector<Mismatch> mismatches;
  /// The aspects that differ, but were left out.
  std::vector<std::string> omitted;
  std::vector<PassPair> passes;
  /// The textures that no material can set, and that only one side has by that name. Their names are nobody's
  /// concern, so only their number must agree.
  std::vector<std::string> unpairedFixedTextures;
};

/// SubShaders that came through a Fallback are not compared: its name is.
Correspondence findMismatches(const Manifest& actual, const Manifest& reference, const Renames& renames,
                              const Omissions& omissions);

}  // namespace shaderlabc::diff
