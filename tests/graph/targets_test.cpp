// The passes, state and keywords of each sub-target.
#include "graph/lowering.h"
#include "graph/table.h"

namespace shaderlabc::test {
namespace {

std::string asBuiltIn(const std::string& text) { return replaced(text, "UniversalTarget", "BuiltInTarget"); }

}  // namespace

TEST_CASE_METHOD(Lowering, "the package's version decides the passes") {
  graph.subTarget = "UniversalLitSubTarget";
  graph.targetFields = "";
  const std::string editors = "DepthNormals,Meta,SceneSelectionPass,ScenePickingPass";
  CHECK(passNames() ==
        "Universal Forward,GBuffer,ShadowCaster,MotionVectors,DepthOnly," + editors + ",Universal 2D");
  version = "14.0.11";
  CHECK(passNames() == "Universal Forward,GBuffer,ShadowCaster,DepthOnly," + editors + ",Universal 2D");
  version = "12.1.7";
  CHECK(passNames() == "Universal Forward,GBuffer,ShadowCaster,DepthOnly," + editors +
                           ",Universal Forward,ShadowCaster,DepthOnly," + editors);
  version = "16.0.5";
  CHECK_THAT(lower(), ContainsSubstring("graph-package-version: the passes of version 16.0.5") &&
                          ContainsSubstring("those of version 14.0 are used"));
  version = "10.7.0";
  CHECK_THAT(lower(), ContainsSubstring("in version 12 or later, not 10.7.0"));
  version = "";
  CHECK_THAT(lower(),
             ContainsSubstring(
                 "graph-package: this graph needs the package 'com.unity.render-pipelines.universal'"));
}

TEST_CASE_METHOD(Lowering, "the settings decide state, defines and which passes there are") {
  graph.targetFields =
      "'m_SurfaceType': 1, 'm_AlphaMode': 2, 'm_RenderFace': 0, 'm_ZTestMode': 8, 'm_CastShadows': false";
  CHECK(passNames() ==
        "Universal Forward,MotionVectors,DepthNormalsOnly,GBuffer,SceneSelectionPass,ScenePickingPass");
  for (const char* line : {"Cull Off", "ZTest Always", "ZWrite Off", "Blend SrcAlpha One, One One",
                           "#define _SURFACE_TYPE_TRANSPARENT 1", "surface.Alpha = 1.0;"})
    CHECK_THAT(pass("Universal Forward"), ContainsSubstring(line));
  CHECK_THAT(lower(), ContainsSubstring(R"("Queue" = "Transparent")"));
}

TEST_CASE_METHOD(Lowering, "material override turns state into properties and keywords") {
  graph.targetFields = "'m_AllowMaterialOverride': true, 'm_SurfaceType': 1, 'm_RenderFace': 1";
  for (const char* line : {"Cull [_Cull]", "Blend [_SrcBlend] [_DstBlend]", R"(_Cull("_Cull", Float) = 1)",
                           "#pragma shader_feature_local_fragment _ _ALPHATEST_ON", "Name \"DepthOnly\""})
    CHECK_THAT(lower(), ContainsSubstring(line));
  CHECK_THAT(lower(), !ContainsSubstring("#define _SURFACE_TYPE_TRANSPARENT"));
}

TEST_CASE_METHOD(Lowering, "sprites, Fullscreen and the Built-in target have their own passes") {
  graph.subTarget = "UniversalSpriteLitSubTarget";
  CHECK(passNames() == "Sprite Lit,Sprite Normal,SceneSelectionPass,ScenePickingPass,Sprite Forward");
  graph.subTarget = "UniversalFullscreenSubTarget";
  CHECK(passNames() == "DrawProcedural,Blit");
  graph.targetFields =
      "'m_BlendMode': 5, 'm_SrcColorBlendMode': 4, 'm_DstColorBlendMode': 1, 'm_EnableStencil': true,"
      "'m_StencilPassOperation': 2";
  CHECK_THAT(pass("Blit"),
             ContainsSubstring("Blend DstColor Zero, One One") && ContainsSubstring("Pass Replace"));
  version = "12.1.7";
  CHECK_THAT(lower(), ContainsSubstring("needs version 14 of URP"));
  graph.subTarget = "BuiltInLitSubTarget";
  CHECK_THAT(lower(asBuiltIn(graph.text())),
             ContainsSubstring(R"("LightMode" = "ForwardAdd")") &&
                 ContainsSubstring("BuiltIn/Editor/ShaderGraph/Includes/PBRDeferredPass.hlsl"));
}

TEST_CASE_METHOD(Lowering, "every line of the targets' tables can be followed") {
  const std::string allOn =
      "'m_SurfaceType': 1, 'm_AlphaClip': true, 'm_ClearCoat': true, 'm_SupportsLODCrossFade': true,"
      "'m_AdditionalMotionVectorMode': 2, 'm_DepthWrite': true, 'm_WorkflowMode': 0";
  for (const graph::Section* section : graph::sectionsOf("subtarget")) {
    if (section->lines.size() == 1) continue;
    graph.subTarget = section->name;
    for (const char* each : {"14.0.0", "17.0.0"}) {
      for (const std::string& fields : {allOn, std::string("'m_AllowMaterialOverride': true")}) {
        version = each;
        graph.targetFields = fields;
        CHECK(lower(section->name.starts_with("BuiltIn") ? asBuiltIn(graph.text()) : graph.text())
                  .starts_with("Shader"));
      }
    }
  }
}

TEST_CASE_METHOD(Lowering, "the project's pipeline chooses among the targets") {
  const std::string both =
      replaced(graph.text(), R"([{"m_Id": "target"}])", R"([{"m_Id": "target"}, {"m_Id": "second"}])") + R"(
    {"m_Type": "UnityEditor.BuiltInTarget", "m_ObjectId": "second", "m_ActiveSubTarget": {"m_Id": "unlit"}}
    {"m_Type": "UnityEditor.BuiltInUnlitSubTarget", "m_ObjectId": "unlit"})";
  CHECK_THAT(lower(both), ContainsSubstring("UniversalUnlitSubTarget"));
  projectPipeline = "the built-in pipeline";
  CHECK_THAT(lower(both), ContainsSubstring("BuiltInUnlitSubTarget") && !ContainsSubstring("graph-pipeline"));
  CHECK_THAT(lower(), ContainsSubstring("graph-pipeline: the project uses the built-in pipeline"));
}

TEST_CASE_METHOD(Lowering, "what is not supported is refused by name") {
  CHECK(lower(replaced(graph.text(), "UniversalTarget", "HDTarget")) ==
        "unsupported-graph-target: the HDRP target is not supported; only Universal and Built-in are\n");
  CHECK_THAT(lower(replaced(graph.text(), "UnityEditor.Rendering.Universal.ShaderGraph.UniversalUnlit",
                            "Acme.Toon")),
             ContainsSubstring("the sub-target Acme.ToonSubTarget is not supported"));
  for (const std::string name : {"Decal", "Canvas"}) {
    graph.subTarget = "Universal" + name + "SubTarget";
    CHECK_THAT(lower(), ContainsSubstring("the " + name + " sub-target is not supported"));
  }
  graph.subTarget = "";
  CHECK_THAT(lower(), ContainsSubstring("has no active target"));
  CHECK_THAT(lower(R"({"m_SerializableNodes": []})"), ContainsSubstring("old-graph-format: "));
}

}  // namespace shaderlabc::test
