#include <fmt/format.h>

#include <algorithm>

#include "render/scene/image.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::render {
namespace {

struct Source {
  std::string color;
  std::string properties;
  /// Tags and state.
  std::string subShader;
  std::string declarations;
  std::string position = "v.vertex";

  std::string text() const {
    return fmt::format(R"(Shader "Example" {{ Properties {{ {} }} SubShader {{ {} Pass {{ CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #include "UnityCG.cginc"
      {}
      struct Seen {{ float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 local : TEXCOORD1; }};
      Seen vert(appdata_img v) {{ Seen o = {{ UnityObjectToClipPos({}), v.texcoord, v.vertex.xyz }}; return o; }}
      float4 frag(Seen i) : SV_Target {{ return {}; }}
      ENDCG }} }} }})",
                       properties, subShader, declarations, position, color);
  }
};

Source textured(std::string subShader = "") {
  return {"1 - tex2D(_MainTex, i.uv).gbra * float4(1, 1, 1, 0)", R"(_MainTex ("", 2D) = "white" {})",
          std::move(subShader), "sampler2D _MainTex;"};
}

struct Easel : test::Scratch {
  /// What it said.
  std::string render(const std::string& arguments, int status = 0) const {
    const test::Run run = shell("GALLIVM_PERF=nopt shaderlabc render -o a.png --size 48x48 " + arguments);
    CAPTURE(arguments, run.errors);
    REQUIRE(run.status == status);
    return run.errors;
  }

  std::string draw(const Source& source, const std::string& options = "--preview", int status = 0) const {
    write("a.shader", source.text());
    return render("a.shader " + options, status);
  }

  Pixels picture() const { return readImage(path("a.png")); }
  Float4 centre() const { return picture().at(24, 24); }
};

}  // namespace

TEST_CASE_METHOD(Easel, "a preview knows what a shader is for") {
  const auto [subShader, words] = GENERATE(table<std::string, std::string>({
      {"", "a flat picture, with _MainTex=checker"},
      {"ZTest Always ZWrite Off", "drawn as an image effect\n"},
      {R"(Tags { "CanUseSpriteAtlas" = "True" })", "a sprite or part of a UI, with _MainTex=sprite"},
      {R"(Tags { "PreviewType" = "Skybox" } Cull Off)", "a skybox"},
  }));
  CHECK_THAT(draw(textured(subShader)), ContainsSubstring(words));
}

TEST_CASE_METHOD(Easel, "a preview fills in blank values, and keeps the user's") {
  const Source source{"float4(i.uv * _Amount * _Scripted * 4, 0, 1)", R"(_Amount ("", Range(0, 1)) = 0)", "",
                      "float _Amount, _Scripted;"};
  draw(source, "");
  CHECK(centre()[0] == 0);
  CHECK_THAT(draw(source), ContainsSubstring("_Amount=0.3 _Scripted=0.5"));
  CHECK(centre()[0] == Approx(0.3).margin(0.03));
  CHECK_THAT(draw(source, "--preview --mesh quad --set _Amount=0.8"),
             ContainsSubstring("a surface, with _Scripted"));
  CHECK(centre()[0] == Approx(0.8).margin(0.05));
}

TEST_CASE_METHOD(Easel, "a preview leaves the engine's values alone") {
  const Source source{.color = "float4(_AlphaToMaskAvailable, i.uv, 1)",
                      .declarations = "float _AlphaToMaskAvailable;"};
  draw(source);
  CHECK(centre()[0] == 0);
}

TEST_CASE_METHOD(Easel, "a preview steps back from geometry that outgrows its mesh") {
  const Source source{.color = "float4(1, i.local.xy + 0.5, 1)", .position = "v.vertex * float4(3, 3, 3, 1)"};
  const auto covered = [&] {
    return std::ranges::count_if(picture().texels, [](const Float4& texel) { return texel[0] == 1; }) /
           (48.0 * 48);
  };
  draw(source, "");
  CHECK(covered() > 0.9);
  draw(source);
  CHECK(covered() == Approx(0.4).margin(0.3));
}

TEST_CASE_METHOD(Easel, "a preview takes a back end that the shader allows") {
  const Source source{.color = "1", .declarations = "#pragma only_renderers glcore"};
  CHECK_THAT(draw(source), ContainsSubstring("drawn with gl,"));
  draw(source, "--preview --backend vulkan", 1);
}

TEST_CASE_METHOD(Easel, "render says why it drew nothing") {
  CHECK(draw({.color = "1"}, "").empty());
  CHECK_THAT(draw({.color = "1", .subShader = "ColorMask 0"}, ""),
             ContainsSubstring("warning: nothing was drawn: its ColorMask is 0"));
  CHECK_THAT(draw({.color = "1", .subShader = R"(Tags { "LightMode" = "Meta" })"}, ""),
             ContainsSubstring("LightMode Meta"));
  CHECK_THAT(draw({.color = "1", .subShader = R"(Tags { "RenderPipeline" = "HDRenderPipeline" })"}, "", 1),
             ContainsSubstring("written for HDRP"));
}

TEST_CASE_METHOD(Easel, "a material finds its shader, and is told from another's") {
  const Source source{"_Tint", R"(_Tint ("", Color) = (1, 1, 1, 1))", "", "float4 _Tint;"};
  for (const std::string name : {"e1", "e2"}) {
    write("Assets/Shaders/" + name + ".shader", source.text());
    write("Assets/Shaders/" + name + ".shader.meta", "guid: " + name + "\n");
  }
  const auto writeMaterial = [&](const std::string& guid) {
    write("Assets/a.mat",
          "Material:\n  m_Shader: {guid: " + guid +
              "}\n  m_SavedProperties:\n    m_Colors:\n    - _Tint: {r: 0, g: 1, b: 0, a: 1}\n");
  };
  writeMaterial("e2");
  CHECK(render("Assets/a.mat").empty());
  CHECK(centre() == Float4{0, 1, 0, 1});
  CHECK(render("Assets/Shaders/e2.shader --material Assets/a.mat").empty());
  CHECK_THAT(render("Assets/Shaders/e1.shader --material Assets/a.mat"),
             ContainsSubstring("belongs to another shader"));
  writeMaterial("e3");
  CHECK_THAT(render("Assets/a.mat", 2), ContainsSubstring("uses the shader e3, which is not in"));
  writeMaterial("0000000000000000f000000000000000");
  CHECK_THAT(render("Assets/a.mat", 2), ContainsSubstring("built-in"));
}

TEST_CASE_METHOD(Easel, "a folder gives a contact sheet, on which a broken shader keeps its place") {
  write("in/a.shader", Source{"float4(1, 0, 0, 1)"}.text());
  write("in/b.shader", Source{"missing"}.text());
  write("in/sub/c.shader", Source{"float4(0, 1, 0, 1)"}.text());
  write("in/d.compute", "");
  CHECK_THAT(render("in --preview", 1),
             ContainsSubstring("'missing'") && ContainsSubstring("passed over 1 .compute file"));
  const Pixels sheet = picture();
  CHECK(sheet.at(sheet.width / 4, sheet.height * 3 / 4) == Float4{1, 0, 0, 1});
  CHECK(sheet.at(sheet.width * 3 / 4, sheet.height * 3 / 4)[0] < 0.2F);
  CHECK(sheet.at(sheet.width / 4, sheet.height / 4) == Float4{0, 1, 0, 1});
}

}  // namespace shaderlabc::render
