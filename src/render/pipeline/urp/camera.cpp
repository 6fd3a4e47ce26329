#include "render/pipeline/urp/camera.h"

#include <limits>

namespace shaderlabc::render {

SharedParameters universalCameraUniforms(glm::uvec2 size) {
  Uniforms uniforms;
  uniforms.set("_BlitTextureSize", glm::vec4(size.x, size.y, 0, 0));
  return uniforms.share();
}

SharedParameters rendererBoundsUniforms(const Mesh& mesh, const glm::mat4& toWorld) {
  glm::vec3 least(std::numeric_limits<float>::max());
  glm::vec3 most = -least;
  for (const Float4& position : mesh.attributes.at("POSITION0")) {
    least = glm::min(least, glm::vec3(toVector(position)));
    most = glm::max(most, glm::vec3(toVector(position)));
  }
  const glm::vec4 centre = toWorld * glm::vec4((least + most) / 2.0F, 1);
  glm::vec4 reach(0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(toWorld[axis]) * (most - least)[axis] / 2.0F;
  Uniforms uniforms;
  uniforms.set("unity_RendererBounds_Min", centre - reach);
  uniforms.set("unity_RendererBounds_Max", centre + reach);
  return uniforms.share();
}

}  // namespace shaderlabc::render
