// Who sets each uniform and texture of a shader, for its manifest.
#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "shaderlabc/manifest.h"

namespace shaderlabc::driver {

/// By name.
struct ParameterUses {
  enum class Shape : uint8_t { Scalar, Vector, Matrix, Texture };

  void add(const Reflection& reflection);
  void add(const ParameterUses& other);
  /// Of two shapes under one name the larger counts, whichever comes first.
  void add(const std::string& name, Shape shape);

  std::unordered_map<std::string, Shape> shapes;
};

/// `manifest` has its properties and passes.
std::vector<Parameter> describeParameters(const ParameterUses& uses, const Manifest& manifest);

}  // namespace shaderlabc::driver
