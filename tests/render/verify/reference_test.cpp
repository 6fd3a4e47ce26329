#include <fmt/format.h>

#include "support/catch.h"
#include "support/scratch.h"

using namespace shaderlabc;

namespace {

constexpr std::string_view kOriginal = R"(Shader "Tests/Original" {
  Properties {
    _Tint ("Tint", Color) = (1, 0.5, 0.25, 1)
    [NoScaleOffset] [Normal] _Map ("Map", 2D) = "white" {}
    _Push ("Push", Range(0, 1)) = 0.25
    [NonModifiableTextureData] _Baked ("Baked", 2D) = "white" {}
  }
  SubShader {
    Tags { "RenderType" = "Opaque" }
    LOD 100
    HLSLINCLUDE
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    float4 _Tint; float _Push; sampler2D _Map; sampler2D _Baked;
    ENDHLSL
    Pass {
      Name "Main"
      Cull Off
      HLSLPROGRAM
      #pragma shader_feature_local _DIM
      #pragma multi_compile _ RARE
      float4 vert(float4 at : POSITION, inout float2 uv : TEXCOORD0) : SV_Position { return UnityObjectToClipPos(at); }
      float4 frag(float2 uv : TEXCOORD0) : SV_Target {
        float4 color = _Tint * tex2D(_Map, uv * 2) * tex2D(_Baked, uv);
        #ifdef _DIM
        color *= 0.5;
        #endif
        #ifdef RARE
        color *= 0.75;
        #endif
        return color;
      }
      ENDHLSL
    }
    Pass {
      Tags { "LightMode" = "ShadowCaster" }
      HLSLPROGRAM
      float4 vert(float4 at : POSITION) : SV_Position { return UnityObjectToClipPos(at * (1 - _Push * 0.3)); }
      float4 frag() : SV_Target { return 0; }
      ENDHLSL
    }
  }
})";

using Edits = std::vector<std::pair<std::string_view, std::string_view>>;

std::string edited(std::string text, const Edits& edits) {
  for (const auto& [from, to] : edits) {
    REQUIRE(text.find(from) != std::string::npos);
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

test::Run against(const Edits& edits, std::string_view options = "", const Edits& ofBoth = {}) {
  const test::Scratch scratch;
  const std::string original = edited(std::string(kOriginal), ofBoth);
  scratch.write("old.shader", original);
  scratch.write("new.shader", edited(original, edits));
  return scratch.shell(
      fmt::format("GALLIVM_PERF=nopt shaderlabc verify new.shader --against old.shader {}", options));
}

void expectLine(const test::Run& run, int status, const std::string& line) {
  CHECK_THAT(run.output + run.errors, ContainsSubstring(line));
  CHECK(run.status == status);
}

}  // namespace

TEST_CASE("a refactored shader agrees with its reference") {
  const test::Run run = against({{"uv * 2", "uv + uv"},
                                 {"[NoScaleOffset] [Normal]", "[Normal] [NoScaleOffset]"},
                                 {"\"ShadowCaster\"", "\"SHADOWCASTER\""},
                                 {"_Baked", "_Other"}});
  expectLine(run, 0, "agree        pass 0-0 Main with _DIM\n");
  expectLine(run, 0, ": the same code\n");
  expectLine(run, 0, "keywords that were never on: 1");
  expectLine(run, 0, "4 agree, 0 differ, 0 inconclusive");
}

TEST_CASE("an altered constant is noticed in the pass and variant that has it") {
  expectLine(against({{"uv * 2", "uv * 2.1"}}), 1, "differ       pass 0-0 Main: ");
  const test::Run dimmed = against({{"color *= 0.5", "color *= 0.6"}});
  expectLine(dimmed, 1, "differ       pass 0-0 Main with _DIM: ");
  expectLine(dimmed, 1, "3 agree, 1 differ");
  expectLine(against({{"_Push * 0.3", "_Push * 0.4"}}), 1, ", in depth");

  const Edits rare{{"color *= 0.75", "color *= 0.8"}};
  CHECK(against(rare).status == 0);
  expectLine(against(rare, "--variants each"), 1, "differ       pass 0-0 Main with RARE");
}

TEST_CASE("each declaration that differs is named, and can be ignored") {
  const auto [from, to, line] = GENERATE(table<std::string, std::string, std::string>({
      {"Tests/Original", "Tests/Copy", "name: Tests/Copy, but in the reference Tests/Original"},
      {"= 0.25\n", "= 0.5\n", "property._Push.default: 0.5, but in the reference 0.25"},
      {"Range(0, 1)", "Range(0, 2)", "property._Push.range: 0 to 2, but in the reference 0 to 1"},
      {"\"Tint\", Color", "\"Tint\", Vector", "property._Tint.type: "},
      {"\"Tint\"", "\"Hue\"", "property._Tint.label: \"Hue\""},
      {"[Normal]", "", "property._Map.attributes: [NoScaleOffset], but"},
      {"Properties {", "Properties { _New (\"\", Float) = 0", "property._New: the reference lacks "},
      {"[NonModifiableTextureData] _Baked", "//", "property.fixed: 0 further textures"},
      {"LOD 100", "LOD 200", "lod.0: 200, but in the reference 100"},
      {"Tags { \"RenderType\"", "Tags { \"Queue\" = \"Overlay\" \"RenderType\"", "queue.0: 4000"},
      {"\"Opaque\"", "\"Grass\"", "tag.rendertype: grass, but in the reference opaque (pass 0-0 Main, 0-1"},
      {"Cull Off", "Cull [_Push]", "state.cull: [_Push], but in the reference "},
      {"Cull Off", "Cull Off Offset 1, 0", "state.offsetFactor: 1, but"},
      {"_ RARE", "_ RARE RARER", "keyword.RARE: "},
      {"Name \"Main\"", "Name \"First\"", "pass.Main.name: \"First\""},
      {"LOD 100", "LOD 100 Pass { Name \"Extra\" }", "pass.Extra: the reference lacks a pass of SubShader 0"},
      {"  SubShader {", "  Fallback \"Diffuse\" SubShader {", "fallback: the reference lacks Diffuse"},
  }));
  CAPTURE(to);
  const test::Run run = against({{from, to}}, "--ignore picture");
  expectLine(run, 1, "differ       " + line);
  expectLine(run, 1, "0 agree, 1 differ");
  const std::string aspect = line.substr(0, line.find(':'));
  expectLine(against({{from, to}}, "--ignore picture," + aspect), 0, "were ignored: " + aspect + "\n");
}

TEST_CASE("patterns leave out whole families of aspects, and nothing else") {
  const Edits edits{{"Cull Off", "Cull Off Offset 1, 1 BlendOp Max"}};
  CHECK(against(edits, "--ignore 'state.offset*,state.*Operation'").status == 0);
  CHECK(against(edits, "--ignore state").status == 0);
  expectLine(against(edits, "--ignore state.blend,state.offset"), 1, "state.offsetUnits");
  expectLine(against(edits, "--ignore offset"), 2, "'offset' names no aspect");
  CHECK(against({{"_Push * 0.3", "_Push * 0.4"}}, "--ignore pass.ShadowCaster").status == 0);
}

TEST_CASE("a renamed property takes the values of the old one") {
  const Edits edits{{"_Tint", "_Hue"}, {"_Map", "_Image"}};
  expectLine(against(edits), 1, "property._Tint: only the reference has");
  expectLine(against(edits, "--rename _Tint=_Hue --rename _Map=_Image"), 0, "4 agree, 0 differ");
}

TEST_CASE("what cannot be compared is said") {
  const Edits plain{{"uv * 2", "uv + uv"}};
  expectLine(against(plain, "", {{"return color;", "return color * 0;"}}), 0, "both drew one flat colour");
  expectLine(against({{"color *= 0.5", "color *= missing"}}), 1, "error        pass 0-0 Main with _DIM");
  expectLine(against({}, "", {{"color *= 0.5", "color *= missing"}}), 0, "the reference does not compile");
  expectLine(against({}, "", {{"return color;", "return missing;"}}), 1,
             "Main: the reference does not compile");

  const std::pair<std::string_view, std::string_view> onlyMetal{
      "#pragma vertex", "#pragma only_renderers metal\n#pragma vertex"};
  expectLine(against({onlyMetal}), 1, "it alone is skipped on gl");
  expectLine(against({}, "", {onlyMetal}), 1, "no program was compared");
  // The second back end stands in.
  expectLine(against(plain, "", {{"#pragma vertex", "#pragma only_renderers vulkan\n#pragma vertex"}}), 0,
             "4 agree, 0 differ");
}
