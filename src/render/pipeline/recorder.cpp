#include "render/pipeline/recorder.h"
#include "render/pipeline/urp/camera.h"

#include <fmt/format.h>

#include <glm/matrix.hpp>

namespace shaderlabc::render {

PassSkipped::PassSkipped(const Shader& owner, PassIndex index, const std::string& reason)
    : std::runtime_error(fmt::format("pass {}-{}: {}", index.subShader, index.pass, reason)),
      shader(&owner),
      subShader(index.subShader) {}

Draw recordDraw(Binder& binder, const Platform& platform, const Drawable& drawable, Shader& shader,
                PassIndex index, const DrawContext& context) {
  KeywordNames keywords = context.keywords;
  keywords.insert(drawable.material.keywords().begin(), drawable.material.keywords().end());
  for (const std::string& keyword : drawable.object.settings.material.excludedKeywords)
    keywords.erase(keyword);
  if (context.variant) keywords = *context.variant;
  const Programs& programs = shader.programs(index, keywords, platform.target);
  if (!programs.set) throw PassSkipped(shader, index, programs.skipped);

  const Conventions conventions = platform.conventions;
  const glm::mat4& toWorld = drawable.object.toWorld;
  Draw draw{.programs = programs.set,
            .mesh = drawable.object.mesh,
            .state = drawable.material.resolve(shader.pass(index).state),
            .parameters = context.uniforms,
            .invertWinding = context.view.invertsWinding(conventions) != (glm::determinant(toWorld) < 0)};
  draw.parameters.push_back(transformUniforms(toWorld, context.view, conventions));
  if (readsUniform(*draw.programs, "unity_RendererBounds_Min") ||
      readsUniform(*draw.programs, "unity_RendererBounds_Max"))
    draw.parameters.push_back(rendererBoundsUniforms(*draw.mesh, toWorld));
  binder.bind(draw, shader.pass(index),
              {drawable.material, keywords, context.textures, drawable.seed, context.effectSource});
  return draw;
}

}  // namespace shaderlabc::render
