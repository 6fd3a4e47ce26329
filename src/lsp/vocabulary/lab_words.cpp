#include "lsp/vocabulary/lab_words.h"

#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "shaderlabc/names.h"

namespace shaderlabc::lsp {

std::span<const LabCommand> labCommands() {
  constexpr std::string_view kState = "Category SubShader Pass";
  constexpr std::string_view kAnywhere = "Shader Category SubShader Pass";
  const auto namesOf = [](const auto& names) { return join(names, " "); };
  // clang-format off
  static const std::vector<LabCommand> commands{
      {"Shader", ".", "", 0, "The shader, with the name by which materials and scripts find it."},
      {"Properties", "Shader", "", 0, "The values that each material has."},
      {"SubShader", "Shader Category", "", 0, "One way to draw. Unity takes the first that the device and the pipeline can run."},
      {"Category", "Shader", "", 0, "Gives its state to the SubShaders in it."},
      {"Fallback", "Shader", "Off", 1, "The shader to use if no SubShader fits. It also lends its shadow caster."},
      {"CustomEditor", "Shader", "", 0, "The class that draws the material's inspector."},
      {"Pass", "SubShader", "", 0, "One draw of the object."},
      {"GrabPass", "SubShader", "", 0, "Copies the screen into a texture, in the built-in pipeline."},
      {"UsePass", "SubShader", "", 0, "Borrows a pass of another shader, as \"Shader/PASS\"."},
      {"PackageRequirements", "SubShader Pass", "", 0, "Leaves the block out unless the project has these packages."},
      {"Name", "Pass GrabPass", "", 0, "The pass's name, for UsePass and for scripts."},
      {"Tags", "Category SubShader Pass GrabPass", "", 0, "Tells the pipeline when and how to draw."},
      {"LOD", "Category SubShader", "", 1, "The SubShader is passed over if this is above the shader's greatest level of detail."},
      {"Cull", kState, namesOf(kNames<CullMode>), 1, "Which faces are not drawn. The default is Back."},
      {"ZWrite", kState, "On Off", 1, "Whether depth is written. The default is On."},
      {"ZTest", kState, namesOf(kNames<Comparison>), 1, "How depth is compared. The default is LEqual."},
      {"ZClip", kState, "True False", 1, "Whether what lies beyond the near or far plane is cut off, or clamped."},
      {"Offset", kState, "", 2, "Moves depth, by a factor of the slope and a number of units."},
      {"Blend", kState, "Off " + namesOf(kNames<BlendFactor>), 4, "The factors of the new colour and of the old one. Two more, after a comma, are for alpha."},
      {"BlendOp", kState, namesOf(kNames<BlendOperation>), 2, "How the two terms of Blend are combined. The default is Add."},
      {"ColorMask", kState, "RGBA RGB A R G B 0", 1, "The channels that are written."},
      {"AlphaToMask", kState, "On Off", 1, "Turns alpha into the coverage of samples."},
      {"Conservative", kState, "True False", 1, "Draws each pixel that a triangle touches at all."},
      {"Stencil", kState, "", 0, "Tests and changes the stencil buffer."},
      {"CGPROGRAM", "SubShader Pass", "", 0, "A program, with the built-in pipeline's automatic includes. It ends at ENDCG."},
      {"HLSLPROGRAM", "SubShader Pass", "", 0, "A program, without automatic includes. It ends at ENDHLSL."},
      {"CGINCLUDE", kAnywhere, "", 0, "Code for every CGPROGRAM of the file."},
      {"HLSLINCLUDE", kAnywhere, "", 0, "Code for every HLSLPROGRAM of the file."},
      {"Ref", "Stencil", "", 1, "The value to compare with, and to write."},
      {"ReadMask", "Stencil", "", 1, "The bits that are compared."},
      {"WriteMask", "Stencil", "", 1, "The bits that are written."},
      {"Comp", "Stencil", namesOf(kNames<Comparison>), 1, "How the reference is compared with the buffer. The default is Always."},
      {"Pass", "Stencil", namesOf(kNames<StencilOperation>), 1, "What to do if the stencil and depth tests pass."},
      {"Fail", "Stencil", namesOf(kNames<StencilOperation>), 1, "What to do if the stencil test fails."},
      {"ZFail", "Stencil", namesOf(kNames<StencilOperation>), 1, "What to do if the stencil test passes and the depth test fails."},
  };
  // clang-format on
  return commands;
}

bool mayStandIn(const LabCommand& command, std::string_view block) {
  return std::ranges::any_of(split(command.blocks, " "),
                             [block](std::string_view name) { return equalsIgnoringCase(name, block); });
}

const LabCommand* findCommand(std::string_view word, std::string_view block) {
  const std::span<const LabCommand> all = labCommands();
  const auto found = std::ranges::find_if(all, [&](const LabCommand& command) {
    return equalsIgnoringCase(command.name, word) && (block.empty() || mayStandIn(command, block));
  });
  return found != all.end() ? &*found : nullptr;
}

std::span<const LabTag> labTags() {
  static constexpr LabTag kTags[] = {
      {"Queue", "Background Geometry AlphaTest Transparent Overlay"},
      {"RenderType", "Opaque Transparent TransparentCutout Background Overlay"},
      {"RenderPipeline", "UniversalPipeline HDRenderPipeline"},
      {"LightMode",
       "Always ForwardBase ForwardAdd Deferred ShadowCaster MotionVectors Meta Vertex SRPDefaultUnlit "
       "UniversalForward "
       "UniversalForwardOnly UniversalGBuffer Universal2D DepthOnly DepthNormals DepthNormalsOnly"},
      {"UniversalMaterialType", "Lit SimpleLit Unlit"},
      {"IgnoreProjector", "True False"},
      {"ForceNoShadowCasting", "True False"},
      {"DisableBatching", "True False LODFading"},
      {"CanUseSpriteAtlas", "True False"},
      {"PreviewType", "Sphere Plane Skybox"},
      {"PassFlags", "OnlyDirectional"},
  };
  return kTags;
}

}  // namespace shaderlabc::lsp
