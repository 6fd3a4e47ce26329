// A graph that allows material override leaves its blending and some keywords to the material's inspector.
#pragma once

#include <map>
#include <string>

#include "render/pipeline/material.h"

namespace shaderlabc::render {

struct InspectorResult {
  std::map<std::string, double> values;
  KeywordNames keywords;
};

/// What the inspector works out from the surface options. Empty unless the shader is such a graph, or was
/// made from one.
InspectorResult runGraphInspector(const Manifest& manifest, const Material& material);

}  // namespace shaderlabc::render
