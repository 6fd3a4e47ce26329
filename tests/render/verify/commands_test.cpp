#include <fmt/format.h>

#include <cmath>

#include "render/scene/image.h"
#include "render/verify/compare.h"
#include "support/catch.h"
#include "support/graphs.h"
#include "support/scratch.h"
#include "support/shaders.h"

using namespace shaderlabc;
using namespace shaderlabc::render;
using test::fragmentShader;
using test::Run;
using test::Scratch;

namespace {

constexpr std::string_view kTinted =
    "float4 _Tint; float4 frag() : SV_Target { return float4(_Tint.rg, 0.625, 1); }";

Run runValidated(const Scratch& scratch, std::string_view arguments) {
  // Optimising the programs would take llvmpipe longer than drawing with them.
  return scratch.shell(fmt::format("SHADERLABC_VALIDATE_GPU=1 GALLIVM_PERF=nopt shaderlabc {}", arguments));
}

std::array<long, 3> centreBytes(const std::string& path) {
  const Pixels picture = readImage(path);
  const Float4& centre = picture.at(picture.width / 2, picture.height / 2);
  return {std::lround(centre[0] * 255), std::lround(centre[1] * 255), std::lround(centre[2] * 255)};
}

}  // namespace

TEST_CASE("the gallery looks as it should, on every back end") {
  const std::string example =
      GENERATE("dissolve", "slice", "xray", "distortion", "water", "tessellation", "wireframe", "planet");
  CAPTURE(example);
  const Scratch scratch;
  const std::string kind =
      example == "planet" ? std::string("shadergraph") + test::kGraphPackageOptions : "shader";
  const std::string arguments =
      fmt::format("$SOURCE/testdata/gallery/{0}.{1} --scene $SOURCE/testdata/gallery/{0}.json --size 96x96",
                  example, kind);
  const Run verified = runValidated(scratch, fmt::format("verify {}", arguments));
  CHECK_THAT(verified.output + verified.errors, ContainsSubstring("1 agree, 0 differ, 0 inconclusive"));

  REQUIRE(
      runValidated(scratch, fmt::format("render {} --backend gl -o drawn.png", arguments)).errors.empty());
  const PictureDifference difference = comparePictures(readImage("testdata/gallery/" + example + ".png"),
                                                       readImage(scratch.path("drawn.png")));
  CAPTURE(difference.edgePixels, difference.strayPixels);
  CHECK(difference.isWithinTolerance(difference.map.texels.size()));
}

TEST_CASE("the back ends agree under every kind of light, in linear space") {
  const Run run = runValidated(Scratch(),
                               "verify $SOURCE/testdata/gallery/xray.shader --color-space linear --scene "
                               "$SOURCE/testdata/scenes/every-light.json");
  CHECK_THAT(run.output + run.errors, ContainsSubstring("1 agree, 0 differ"));
}

TEST_CASE("verify fails when one back end's program is altered") {
  const Scratch scratch;
  // Each platform culls another side of a position that is not projected.
  scratch.write("a.shader", fragmentShader(kTinted, "Cull Off"));
  REQUIRE(scratch.shell("shaderlabc compile a.shader -o out --target glsl,essl,hlsl,spirv").status == 0);
  CHECK(runValidated(scratch, "verify out/a/manifest.json").status == 0);

  REQUIRE(scratch.shell("sed -i s/0.625/0.6/ out/a/essl/*/*.frag.glsl").status == 0);
  const Run altered = runValidated(scratch, "verify out/a/manifest.json");
  CHECK(altered.status == 1);
  CHECK_THAT(altered.output, ContainsSubstring("manifest.json: gles differs from vulkan in "));

  REQUIRE(scratch.shell("sed -i s/0.6/oops/ out/a/essl/*/*.frag.glsl").status == 0);
  CHECK(runValidated(scratch, "verify out/a/manifest.json --backend gl,gles").status == 1);
}

TEST_CASE("verify seeds blank values, so a fault that zeros would hide is found") {
  const Scratch scratch;
  scratch.write("a.shader", fragmentShader(R"(
    sampler2D _Tex; float _Amount;
    float4 frag() : SV_Target {
      #ifdef SHADER_API_GLES3
        return tex2D(_Tex, 0.25).bgra * _Amount;
      #endif
      return tex2D(_Tex, 0.25) * _Amount;
    })"));
  CHECK(runValidated(scratch, "verify a.shader --backend gl,gles").status == 1);
  CHECK(runValidated(scratch, "verify a.shader --backend gl,gles --set _Amount=0").status == 0);
}

TEST_CASE("verify says when a difference is the shader's own") {
  const Scratch scratch;
  const auto verdictOn = [&](const std::string& value) {
    scratch.write("a.shader", test::passWith(R"(
      float4 vert(float4 p : POSITION, out float4 clip : TEXCOORD0) : SV_POSITION {
        return clip = UnityObjectToClipPos(p);
      }
      float4 frag(float4 clip : TEXCOORD0, float4 pixel : SV_POSITION) : SV_Target { return )" +
                                             value + "; }"));
    return runValidated(scratch, "verify a.shader");
  };
  for (const char* value : {"clip.y", "clip.z", "pixel.z", "UNITY_NEAR_CLIP_VALUE"}) {
    const Run run = verdictOn(value);
    CHECK(run.status == 1);
    CHECK_THAT(run.output, ContainsSubstring("a.shader: it depends on the platform: gl differs from vulkan"));
    CHECK(runValidated(scratch, "verify a.shader --same-platform").status == 0);
  }
  CHECK(verdictOn("clip.x").status == 0);
}

TEST_CASE("verify draws other variants when it is asked to") {
  const Scratch scratch;
  scratch.write("a.shader", fragmentShader(R"(
    #pragma multi_compile _ ODD
    float4 frag() : SV_Target {
      #if defined(ODD) && defined(SHADER_API_GLES3)
        return 0;
      #endif
      return 1;
    })"));
  CHECK(runValidated(scratch, "verify a.shader --backend gl,gles").status == 0);
  CHECK_THAT(runValidated(scratch, "verify a.shader --backend gl,gles --variants each").output,
             ContainsSubstring("pass 0 alone with ODD: gles differs"));
}

TEST_CASE("verify draws a shader that projects nothing over the whole picture") {
  const Scratch scratch;
  scratch.write("a.shader", test::passWith(R"(
    float4 vert(float4 p : POSITION, out float2 uv : TEXCOORD0) : SV_POSITION {
      uv = p.xy * float2(0.5, 0.5 * _ProjectionParams.x) + 0.5;
      return p;
    }
    float4 frag(float2 uv : TEXCOORD0) : SV_Target { return float4(uv, 0, 1); })",
                                           "Cull Off"));
  CHECK(runValidated(scratch, "verify a.shader --backend gl,vulkan --report report").status == 0);
  CHECK(readImage(scratch.path("report/pictures/2.png")).at(0, 95)[1] > 0.99F);
}

TEST_CASE("verify tells nothing drawn from agreement, and goes on after an error") {
  const Scratch scratch;
  scratch.write("in/<b>&.shader", fragmentShader("float4 frag() : SV_Target { discard; return 1; }"));
  const Run nothing = runValidated(scratch, "verify in --backend gl,gles");
  CHECK(nothing.status == 0);
  CHECK_THAT(nothing.output, ContainsSubstring("it drew nothing\n0 agree, 0 differ, 1 inconclusive"));

  scratch.write("in/broken.shader", fragmentShader("float4 frag() : SV_Target { return oops; }"));
  scratch.write("in/good.shader",
                fragmentShader("float4 frag(float4 pixel : SV_Position) : SV_Target { return pixel / 96; }"));
  const Run mixed = runValidated(scratch, "verify in --backend gl,gles --report report -j 2");
  CHECK(mixed.status == 1);
  CHECK_THAT(mixed.output, ContainsSubstring("1 agree, 0 differ, 1 inconclusive, 1 failed"));
  CHECK_THAT(mixed.errors, ContainsSubstring("broken.shader:"));
  CHECK_THAT(scratch.read("report/index.html"), ContainsSubstring("in/&lt;b&gt;&amp;.shader"));
  CHECK(readImage(scratch.path("report/pictures/1.png")).width == 96);
}

TEST_CASE("the simplified Standard shader lights a rough surface as the full one does") {
  const std::string keywords = GENERATE("", "-k _NORMALMAP");
  const Scratch scratch;
  const auto centreOn = [&](int tier) {
    const Run run = runValidated(
        scratch,
        fmt::format(
            "render $SOURCE/src/unitylib/shaders/standard.shader -o a.png --size 32x32 --backend gles "
            "--platform android --tier {} --set _Glossiness=0 --set _Color=0.8,0.5,0.2,1 {}",
            tier, keywords));
    REQUIRE(run.status == 0);
    return centreBytes(scratch.path("a.png"));
  };
  const std::array simplified = centreOn(1);
  const std::array full = centreOn(2);
  CAPTURE(keywords, simplified, full);
  CHECK(full[0] > 100);
  for (size_t channel = 0; channel < 3; ++channel) CHECK(std::abs(simplified[channel] - full[channel]) <= 12);
}

TEST_CASE("verify compares the embedded library with other headers") {
  const Scratch scratch;
  REQUIRE(scratch.shell("cp -r $SOURCE/src/unitylib/include headers").status == 0);
  scratch.write(
      "a.shader",
      fragmentShader("#include \"UnityCG.cginc\"\nfloat4 frag() : SV_Target { return UNITY_PI / 4; }"));
  const std::string command = "verify a.shader --compare-libraries --unity-includes headers --backend gl";
  CHECK(runValidated(scratch, command).status == 0);
  scratch.write("headers/UnityCG.cginc", "#define UNITY_PI 3.0\n");
  CHECK_THAT(runValidated(scratch, command).output,
             ContainsSubstring("the embedded library differs from Unity's headers"));
}

TEST_CASE("render takes values from a .mat file, and --set overrides them") {
  const Scratch scratch;
  scratch.write("a.shader", R"(Shader "A" {
    Properties { _Level ("", Float) = 0 _Map ("", 2D) = "black" {} }
    SubShader { Pass { CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature BLUE
      float _Level; sampler2D _Map; float4 _Map_ST;
      float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
      float4 frag() : SV_Target { return float4(_Level, tex2D(_Map, _Map_ST.zw).g, BLUE, 1); }
    ENDCG } } })");
  scratch.write("Assets/Textures/map.png", encodePng({1, 2, {{0, 0, 0, 1}, {0, 0.4F, 0, 1}}}));
  scratch.write("Assets/Textures/map.png.meta",
                "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef\n");
  scratch.write("Assets/Materials/a.mat", R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_ShaderKeywords: BLUE
  m_SavedProperties:
    m_TexEnvs:
    - _Map:
        m_Texture: {fileID: 2800000, guid: 0123456789abcdef0123456789abcdef, type: 3}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0.75}
    m_Floats:
    - _Level: 0.2
    - _FromAnotherShader: 1
)");
  const std::string command =
      "render a.shader --material Assets/Materials/a.mat --backend gl --size 16x16 -o out/a.png";
  REQUIRE(runValidated(scratch, command).errors.empty());
  CHECK(centreBytes(scratch.path("out/a.png")) == std::array<long, 3>{51, 102, 255});
  REQUIRE(runValidated(scratch, command + " --set _Level=0.6 -x BLUE").errors.empty());
  CHECK(centreBytes(scratch.path("out/a.png")) == std::array<long, 3>{153, 102, 0});
}

TEST_CASE("render reports each fault in its input") {
  const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
      {"absent.shader", 2, "absent.shader"},
      {"broken.shader", 1, "broken.shader:"},
      {"a.shader --size 0x4", 2, "'0' is not a number from 1 to 8192"},
      {"a.shader --size 8000x8 --supersample 2", 2, "at most 8192 pixels a side"},
      {"a.shader --set _Tnit=1", 2, "did you mean '_Tint'?"},
      {"a.shader --mesh a.shader", 2, "as an OBJ mesh"},
      {"a.shader --scene a.shader", 2, "a.shader: parse error at line 1"},
      {"a.shader --pass 3", 2, "has no pass 3"},
      {"a.shader --device no-such-gpu", 2, "no-such-gpu"},
  }));
  const Scratch scratch;
  scratch.write("a.shader", fragmentShader(kTinted));
  scratch.write("broken.shader", fragmentShader("float4 frag() : SV_Target { return oops; }"));
  const Run run = scratch.shell("shaderlabc render --backend gl -o a.png " + arguments);
  CHECK(run.status == status);
  CHECK_THAT(run.errors, ContainsSubstring(message));
  CHECK(!scratch.has("a.png"));
}

TEST_CASE("diff's report shows a shader before and after") {
  const Scratch scratch;
  scratch.write("old.shader", fragmentShader("float4 frag() : SV_Target { return float4(1, 0, 0, 1); }"));
  scratch.write("new.shader", fragmentShader("float4 frag() : SV_Target { return float4(0, 1, 0, 1); }"));
  CHECK(runValidated(scratch, "diff old.shader new.shader --target glsl --report report").status == 1);
  CHECK_THAT(scratch.read("report/report.md"), ContainsSubstring("pictures/1-difference.png"));
  CHECK(centreBytes(scratch.path("report/pictures/1-before.png")) == std::array<long, 3>{255, 0, 0});
  CHECK(centreBytes(scratch.path("report/pictures/1-after.png")) == std::array<long, 3>{0, 255, 0});
}
