#include "render/pipeline/urp/camera.h"

namespace shaderlabc::render {

SharedParameters universalCameraUniforms(glm::uvec2 size) {
  Uniforms uniforms;
  uniforms.set("_BlitTextureSize", glm::vec4(size.x, size.y, 0, 0));
  return uniforms.share();
}

}  // namespace shaderlabc::render
