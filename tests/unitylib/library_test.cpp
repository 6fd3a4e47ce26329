#include <fmt/format.h>

#include <algorithm>

#include "base/split.h"
#include "support/catch.h"
#include "support/shaders.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::test {
namespace {

/// Serves the library as the user's own files, whose functions are checked even where nothing calls them.
std::optional<std::string> readAsUserFile(const std::string& path) {
  for (const EmbeddedFile& header : unitylib::headers()) {
    if (path.ends_with(fmt::format("/{}", header.name))) return std::string(header.text);
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("headers are found in any letter case") {
  REQUIRE(unitylib::findHeader("unitycg.CGINC") != nullptr);
  CHECK(unitylib::findHeader("unitycg.CGINC")->name == "UnityCG.cginc");
  CHECK(unitylib::findHeader("UnityCG") == nullptr);
  CHECK(std::ranges::is_sorted(unitylib::headers(), {}, &EmbeddedFile::name));
}

TEST_CASE("built-in shaders are found by their present and their old names") {
  REQUIRE(unitylib::findBuiltinShader("Transparent/Cutout/VertexLit") != nullptr);
  CHECK(unitylib::findBuiltinShader("Diffuse") == unitylib::findBuiltinShader("Legacy Shaders/Diffuse"));
  CHECK(unitylib::findBuiltinShader("Diffuse") != unitylib::findBuiltinShader("Mobile/Diffuse"));
  CHECK(unitylib::findBuiltinShader("Cutout/VertexLit") == nullptr);
}

TEST_CASE("a name leads to the header that declares it") {
  const auto [name, header] = GENERATE(table<std::string, std::string>({
      {"UnityObjectToWorldNormal", "UnityCG.cginc"},
      {"TRANSFORM_TEX", "UnityCG.cginc"},
      {"appdata_full", "UnityCG.cginc"},
      {"_LightColor0", "UnityLightingCommon.cginc"},
      {"UnityGI", "UnityLightingCommon.cginc"},
      {"unity_SHBg", "UnityShaderVariables.cginc"},
      {"unity_SpecCube0", "UnityShaderVariables.cginc"},
      {"SHADOW_ATTENUATION", "AutoLight.cginc"},
      {"LightingStandard_GI", "UnityPBSLighting.cginc"},
      {"_MainTex", ""},
      {"color", ""},
      {"Albedo", ""},
  }));
  INFO(name);
  CHECK(unitylib::headerDeclaring(name) == header);
}

TEST_CASE("an undeclared name of Unity's comes with its header") {
  const Result result = compileSource(fragmentShader("float4 frag() : SV_Target { return _LightColor0; }"));
  CHECK(formatDiagnostics(result.diagnostics).find("UnityLightingCommon.cginc") != std::string::npos);
}

TEST_CASE("every function of every header passes the checker") {
  const std::string macros = GENERATE(
      "", "UNITY_PASS_META EDITOR_VISUALIZATION SHADOW_COLLECTOR_PASS _DETAIL_ADD _SPECGLOSSMAP",
      "SPOT SHADOWS_DEPTH SHADOWS_SOFT UNITY_USE_RECEIVER_PLANE_BIAS FOG_EXP2 _NORMALMAP _PARALLAXMAP "
      "_ALPHATEST_ON",
      "POINT_COOKIE SHADOWS_CUBE SHADOWS_SOFT SHADOWS_SHADOWMASK FOG_LINEAR _ALPHAPREMULTIPLY_ON "
      "LOD_FADE_CROSSFADE",
      "DIRECTIONAL SHADOWS_SCREEN LIGHTMAP_ON DIRLIGHTMAP_COMBINED DYNAMICLIGHTMAP_ON LIGHTMAP_SHADOW_MIXING "
      "LIGHTPROBE_SH",
      "DIRECTIONAL_COOKIE INSTANCING_ON STEREO_INSTANCING_ON VERTEXLIGHT_ON LIGHTPROBE_SH "
      "TERRAIN_INSTANCED_PERPIXEL_NORMAL",
      "POINT SHADOWS_CUBE _ALPHATEST_ON",
      "POINT UNITY_SINGLE_PASS_STEREO UNITY_NO_DXT5nm _DETAIL_MULX2 _NORMALMAP _METALLICGLOSSMAP _EMISSION",
      "PROCEDURAL_INSTANCING_ON UNITY_INSTANCING_PROCEDURAL_FUNC=UnitySetupCompoundMatrices "
      "_FLIPBOOK_BLENDING");
  Options options{.targets = {Target::Essl, Target::Hlsl},
                  .linearColorSpace = macros.size() % 2 == 1,
                  .readFile = readAsUserFile};
  if (macros.starts_with("POINT SHADOWS_CUBE")) options.unityVersion = "2017.3.0";
  for (const std::string_view macro : split(macros, " ")) options.defines.emplace_back(macro);
  options.defines.emplace_back("UNITY_SETUP_BRDF_INPUT=MetallicSetup");

  for (const EmbeddedFile& header : unitylib::headers()) {
    if (header.name.starts_with("detail/") || !header.name.ends_with(".cginc")) continue;
    if (header.name == "UnityStandardMeta.cginc" && !macros.starts_with("UNITY_PASS_META")) continue;
    // As in Unity, some headers rely on the shader to have included others.
    const std::string_view before = header.name.starts_with("Terrain") ? "Lighting.cginc" : "UnityCG.cginc";
    const Result result =
        compileSource(fragmentShader(fmt::format("#pragma target 4.5\n#include \"{}\"\n#include \"{}\"\n"
                                                 "float4 frag() : SV_Target {{ return 0; }}",
                                                 before, header.name)),
                      options);
    INFO(header.name << " with " << macros << "\n" << formatDiagnostics(result.diagnostics));
    CHECK(result.succeeded);
    CHECK(result.diagnostics.empty());
  }
}

TEST_CASE("each instance has its own probes, fade and lightmap place, unless an option says not") {
  const auto [value, keyword, option] = GENERATE(table<std::string, std::string, std::string>({
      {"unity_SHAr", "LIGHTPROBE_SH", "nolightprobe"},
      {"unity_LODFade", "LOD_FADE_CROSSFADE", "nolodfade"},
      {"unity_LightmapST", "LIGHTMAP_ON", "nolightmap"},
  }));
  for (const bool instanced : {true, false}) {
    const Result result = compileSource(
        fragmentShader(fmt::format("#pragma multi_compile_instancing\n#pragma instancing_options {}\n"
                                   "#include \"UnityCG.cginc\"\nfloat4 frag() : SV_Target {{ return {}; }}",
                                   instanced ? "maxcount:2" : option, value)),
        {.targets = {Target::Glsl},
         .variants = VariantMode::Default,
         .keywords = {"INSTANCING_ON"},
         .defines = {keyword}});
    CAPTURE(value, instanced);
    CHECK((codeOf(result, Target::Glsl, Stage::Fragment).find("]." + value + "Array") != std::string::npos) ==
          instanced);
  }
}

TEST_CASE("the library follows the version of Unity") {
  const auto [version, expression, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"2017.4.1", "UnitySampleShadowmap(1)", "samplerCube "},
      {"2018.1.0", "UnitySampleShadowmap(1)", "samplerCubeShadow "},
      {"2017.4.1", "UnityMixRealtimeAndBakedShadows(_Time.x, _Time.y, _Time.z)", "realtime + fade"},
      {"2018.1.0", "UnityMixRealtimeAndBakedShadows(_Time.x, _Time.y, _Time.z)", "realtime, baked, fade"},
      {"2017.4.1", "UnityMetaVertexPosition(1, 1, 1, 1, 1)", "unity_ObjectToWorld"},
      {"2018.1.0", "_Time.UNITY_ATTEN_CHANNEL", "_Time.a"},
      {"2018.2.0", "_Time.UNITY_ATTEN_CHANNEL", "_Time.r"},
  }));
  const Result result = compileSource(
      fragmentShader(
          fmt::format("#include \"UnityCG.cginc\"\n#include \"AutoLight.cginc\"\n"
                      "#include \"UnityMetaPass.cginc\"\nfloat4 frag() : SV_Target {{ return {}; }}",
                      expression)),
      {.targets = {Target::Glsl}, .defines = {"POINT", "SHADOWS_CUBE"}, .unityVersion = version});
  CHECK_THAT(codeOf(result, Target::Glsl, Stage::Fragment), ContainsSubstring(expected));
}

TEST_CASE("Android's first tier gets the simplified Standard shader") {
  const std::string source(unitylib::findBuiltinShader("Standard")->text);
  for (const int tier : {1, 2}) {
    const Result result =
        compileSource(source, {.targets = {Target::Essl},
                               .variants = tier == 1 ? VariantMode::Each : VariantMode::Default,
                               .platforms = {BuildPlatform::Android},
                               .tier = tier});
    CHECK(formatDiagnostics(result.diagnostics) == kNoText);
    CHECK((codeOf(result, Target::Essl, Stage::Vertex).find("reflect(") != std::string::npos) == (tier == 1));
  }
}

TEST_CASE("every built-in shader gives valid programs") {
  for (const EmbeddedFile& shader : unitylib::builtinShaders()) {
    const VariantMode variants = shader.name == "Standard.shader" ? VariantMode::Each : VariantMode::Default;
    const Result result =
        compileSource(std::string(shader.text), {.targets = {Target::Spirv}, .variants = variants});
    INFO(shader.name << "\n" << formatDiagnostics(result.diagnostics));
    CHECK(result.succeeded);
    CHECK(result.diagnostics.empty());
  }
}

}  // namespace shaderlabc::test
