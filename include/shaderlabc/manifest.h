// What manifest.json says about a compiled shader: all that an engine needs to draw it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shaderlabc/material.h"
#include "shaderlabc/platform.h"
#include "shaderlabc/reflection.h"
#include "shaderlabc/target.h"

namespace shaderlabc {

inline constexpr int kManifestFormatVersion = 1;

/// One output file.
struct Program {
  /// Relative to the manifest.
  std::string file;
  Target target = Target::Glsl;
  Stage stage = Stage::Vertex;
  Reflection reflection;
};

/// The programs of one variant on one target.
struct Pipeline {
  /// Indices into Manifest::programs.
  std::map<Stage, uint32_t> stages;
  /// Why the target cannot run it; empty if it can.
  std::string skipped;
};

struct Variant {
  std::string name;
  /// The enabled keywords, sorted.
  std::vector<std::string> keywords;
  std::map<Target, Pipeline> targets;
};

/// One keyword pragma.
struct KeywordSet {
  enum class Kind : uint8_t { MultiCompile, ShaderFeature, DynamicBranch };

  Kind kind = Kind::MultiCompile;
  /// The built-in set that it is, such as "fwdbase"; otherwise empty.
  std::string shortcut;
  bool local = false;
  /// Empty for all stages.
  std::vector<Stage> stages;
  /// A variant takes one option, and enables all of its keywords. The first is the default.
  std::vector<std::vector<std::string>> options;
};

struct Pass {
  enum class Kind : uint8_t { Draw, Grab, Kernel };

  Kind kind = Kind::Draw;
  std::string name;
  /// With those inherited from the SubShader.
  Tags tags;
  RenderState state;
  /// The texture that a GrabPass fills.
  std::string grabTexture;
  std::vector<KeywordSet> keywordSets;
  /// The first is the one that a new material would use.
  std::vector<Variant> variants;
};

struct SubShader {
  Tags tags;
  int queue = 2000;
  int lod = 0;
  /// The shader that it came from through `Fallback`; otherwise empty.
  std::string fallbackFrom;
  std::vector<Pass> passes;
};

/// A uniform or texture that some program reads, and who sets it.
struct Parameter {
  /// The material's are its properties, and whatever else only a script would set.
  enum class Owner : uint8_t { Material, Engine };

  std::string name;
  Owner owner = Owner::Material;
  /// A uniform's default: one number, four, or a matrix of sixteen. Each element of an array takes it.
  std::vector<float> value;
  /// A texture's default, such as "white".
  std::string texture;
};

struct Manifest {
  std::string name;
  bool linearColorSpace = false;
  std::vector<Target> targets;
  std::vector<Property> properties;
  std::vector<SubShader> subShaders;
  std::string fallback;
  std::vector<Program> programs;
  /// What it was compiled for, if for any. `tier` is 0 if not.
  std::optional<BuildPlatform> platform;
  uint32_t tier = 0;
  bool stereo = false;
  /// Those of a .compute file, in the order of its pragmas; it has no SubShaders. A kernel has no tags and no
  /// state, and its one stage is Stage::Compute.
  std::vector<Pass> kernels;
  /// Sorted by name.
  std::vector<Parameter> parameters;
};

/// The text of manifest.json.
std::string toJson(const Manifest& manifest);

/// Throws std::runtime_error unless `json` is a manifest of this format version.
Manifest parseManifest(std::string_view json);

}  // namespace shaderlabc
