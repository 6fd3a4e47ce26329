// The few variants of a pass that tell most about whether two shaders are the same.
#pragma once

#include "render/pipeline/shader.h"
#include "render/scene/scene.h"

namespace shaderlabc::render {

/// The material's own variant under the plainest light. Then variants with shadows, further lights, a light
/// map and fog, which between them take each option of the shader's own keywords. Some may be the same.
std::vector<KeywordNames> tellingVariants(const Manifest& manifest, const Pass& pass,
                                          const MaterialSettings& settings);

}  // namespace shaderlabc::render
