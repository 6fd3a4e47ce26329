// What URP tells every pass about its render targets and its object.
#pragma once

#include "render/pipeline/engine_uniforms.h"

namespace shaderlabc::render {

/// For targets of `size` that are used whole, with no upscaling and no ambient occlusion.
SharedParameters universalCameraUniforms(glm::uvec2 size);

/// Renderer.bounds: the box in the world that holds the mesh's own box.
SharedParameters rendererBoundsUniforms(const Mesh& mesh, const glm::mat4& toWorld);

}  // namespace shaderlabc::render
