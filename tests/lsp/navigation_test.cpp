#include "hlsl/analyze/builtins.h"
#include "ir/intrinsics.h"
#include "lsp/editor.h"
#include "lsp/vocabulary/hlsl_words.h"

namespace shaderlabc::test {
namespace {

constexpr const char* kLinked = R"(Shader "Linked" {
  Properties {
    _Tint ("Tint", Color) = (1, 0.5, 0, 1)
    _Map ("Map", 2D) = "white" {}
    [Toggle(GLOW)] _Glow ("Glow", Float) = 0
    _Cull ("Cull", Float) = 2
  }
  SubShader {
    Pass {
      Name "First"
      Cull [_Cull]
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature GLOW
      #pragma multi_compile_fog
      #include "UnityCG.cginc"
      #include "common.cginc"
      float4 _Tint;
      sampler2D _Map; float4 _Map_ST;
      struct Other { float2 uv; };
      float4 frag(Varyings i) : SV_Target {
        float level = 1;
        { float level = 2; i.uv *= level; }
      #if GLOW && !defined(FOG_EXP)
        level += shade(i.uv.x) * _Tint.a;
      #endif
        return tex2D(_Map, TRANSFORM_TEX(i.uv, _Map)) * _Tint * TWICE(level) * shade(i.uv) * shade(level).x;
      }
      ENDCG
    }
    Pass {
      CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma shader_feature GLOW
      #include "common.cginc"
      float4 _Tint;
      float4 frag() : SV_Target { return mul(UNITY_MATRIX_MVP, _Tint); }
      ENDCG
    }
    UsePass "Lender/LENT"
  }
  Fallback "Diffuse"
})";

constexpr const char* kCommon =
    "\xEF\xBB\xBF"
    R"(struct Varyings { float4 at : SV_POSITION; float2 uv : TEXCOORD0; };
// Doubles it.
#define TWICE(x) ((x) + shade(x))
float shade(float x);
/// Of a pair.
/// On two lines.
float shade(float2 x) { return x.x; }
float shade(float x) { return x; }
Varyings vert(float4 p : POSITION) { Varyings o = (Varyings)0; o.uv = p.xy; return o; }
)";

struct LinkedFiles : Editor {
  LinkedFiles() : Editor({.fullChecks = false}) {
    folder.write("common.cginc", kCommon);
    folder.write("lender.shader", R"(Shader "Lender" { SubShader {
Pass { Name "Lent" CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "common.cginc"
float4 _Tint;
float4 frag(Varyings i) : SV_Target { return shade(i.uv) * _Tint; }
ENDCG } } })");
    open("a.shader", kLinked);
  }

  Strings definition(const std::string& marked, const std::string& name = "a.shader") {
    return describe(ask("definition", name, marked));
  }
  Strings references(const std::string& marked) {
    return describe(ask("references", "a.shader", marked, {{"context", {{"includeDeclaration", true}}}}));
  }
  std::string hover(const std::string& marked) {
    return ask("hover", "a.shader", marked).at("contents")["value"];
  }
  void rename(const std::string& marked, const std::string& name) {
    apply(ask("rename", "a.shader", marked, {{"newName", name}}));
  }
  std::string refusal(const std::string& marked, const std::string& name = "other") {
    Json params = at("a.shader", marked);
    params["newName"] = name;
    return call("textDocument/rename", params).at("error")["message"];
  }
};

TEST_CASE_METHOD(LinkedFiles, "definition follows scopes, members, overloads and macros") {
  CHECK(problems("a.shader").empty());
  CHECK(definition("*= |level") == Strings{"a.shader:24 level"});
  CHECK(definition("TWICE(level|)") == Strings{"a.shader:23 level"});
  CHECK(definition("TEX(i.|uv") == Strings{"common.cginc:1 uv"});
  CHECK(definition("i.uv, _M|ap)") == Strings{"a.shader:20 _Map"});
  CHECK(definition("frag(|Varyings") == Strings{"common.cginc:1 Varyings"});
  CHECK(definition("|shade(i.uv)") == Strings{"common.cginc:7 shade"});
  CHECK(definition("|shade(level)") == Strings{"common.cginc:8 shade"});
  CHECK(definition("|TWICE") == Strings{"common.cginc:3 TWICE"});
  CHECK(definition("+ |shade(x)", "common.cginc") == Strings{"common.cginc:8 shade"});
  CHECK(definition("((|x)", "common.cginc") == Strings{"common.cginc:3 x"});
  CHECK(definition("\"com|mon") == Strings{"common.cginc:1 "});
  CHECK(definition("|tex2D").empty());
  CHECK(definition("// |Doubles", "common.cginc").empty());
}

TEST_CASE_METHOD(LinkedFiles, "definition works in inactive code, and in code that does not parse") {
  CHECK(definition("|level +=") == Strings{"a.shader:23 level"});
  CHECK(definition("shade(i.|uv.x") == Strings{"common.cginc:1 uv"});
  replace("a.shader", "float level = 1;",
          GENERATE("float level = ; if (i) {", "float level = TWICE(;", "float level;\n#if 1\n",
                   "float level;\n#include \"absent\"\n"));
  replace("a.shader", "Cull [_Cull]", "Stencil { \"");
  CHECK(definition("TEX(i.|uv") == Strings{"common.cginc:1 uv"});
  CHECK(definition("TWICE(|level") == Strings{"a.shader:23 level"});
}

TEST_CASE_METHOD(LinkedFiles, "definition links ShaderLab, pragmas and code") {
  CHECK(definition("|_Tint (") == Strings{"a.shader:19 _Tint", "a.shader:38 _Tint"});
  CHECK(definition("float4 |_Tint") == Strings{"a.shader:3 _Tint"});
  CHECK(definition("[|_Cull]") == Strings{"a.shader:6 _Cull"});
  CHECK(definition("fragment |frag") == Strings{"a.shader:22 frag"});
  CHECK(definition("#if |GLOW") == Strings{"a.shader:15 GLOW"});
  CHECK(definition("Toggle(|GLOW") == Strings{"a.shader:15 GLOW", "a.shader:36 GLOW"});
  CHECK(definition("|FOG_EXP") == Strings{"a.shader:16 multi_compile_fog"});
  CHECK(definition("Lender/|LENT") == Strings{"lender.shader:2 "});
  CHECK_THAT(definition("\"|Diffuse").at(0), ContainsSubstring("Diffuse.shader:"));
}

TEST_CASE_METHOD(LinkedFiles, "a label may span lines") {
  replace("a.shader", "\"Tint\"", "\"Tint--{\n}}\"");
  CHECK(definition("[|_Cull]") == Strings{"a.shader:7 _Cull"});
}

TEST_CASE_METHOD(LinkedFiles, "the embedded library opens as files, in which definition goes on") {
  CHECK_THAT(definition("|UNITY_MATRIX_MVP").at(0), ContainsSubstring(" UNITY_MATRIX_MVP"));
  const Json macro = ask("definition", "a.shader", "|TRANSFORM_TEX");
  CHECK_THAT(describe(macro).at(0), ContainsSubstring(" TRANSFORM_TEX"));
  const std::string header = ask("definition", "a.shader", "|UnityCG").at(0)["uri"];
  CHECK_THAT(header, ContainsSubstring("/.cache/library-"));
  open(header, text(header));
  CHECK(definition("\"|detail/fog", header) == Strings{"fog.cginc:1 "});
  CHECK(problems(header).empty());
  close("a.shader");
  CHECK_THAT(ask("hover", header, "define |UNITY_PI ").dump(), ContainsSubstring("3.14159"));
  CHECK(received.empty());
}

TEST_CASE("definition reaches into packages, and from a surface pragma") {
  Editor editor({.fullChecks = false});
  editor.folder.write("Library/PackageCache/com.a.b@1.0.0/package.json",
                      R"({"name": "com.a.b", "version": "1.0.0"})");
  editor.folder.write("Library/PackageCache/com.a.b@1.0.0/Lib.hlsl",
                      "#define DECLARE(name) float name\nfloat Packaged() { return 1; }");
  editor.open("Assets/a.shader", R"(Shader "S" { SubShader { CGPROGRAM
#pragma surface surf Flat vertex:move
#include "Packages/com.a.b/Lib.hlsl"
DECLARE(_Made);
struct Input { float3 worldPos; };
void move(inout appdata_full v) {}
half4 LightingFlat(SurfaceOutput s, half3 lightDir, half atten) { return 1; }
void surf(Input i, inout SurfaceOutput o) { o.Albedo = Packaged() * _Made; }
ENDCG } })");
  const auto definition = [&](const std::string& marked) {
    return editor.describe(editor.ask("definition", "Assets/a.shader", marked)).at(0);
  };
  CHECK(definition("= |Packaged") == "Lib.hlsl:2 Packaged");
  CHECK(definition("* |_Made") == "a.shader:4 _Made");
  CHECK(definition("surf |Flat") == "a.shader:7 LightingFlat");
  CHECK(definition(":|move") == "a.shader:6 move");
  CHECK_THAT(definition("o.|Albedo"), ContainsSubstring(" Albedo"));
}

TEST_CASE_METHOD(LinkedFiles, "hover gives types, comments, expansions, defaults and meanings") {
  CHECK(hover("|shade(i.uv)") == "```hlsl\nfloat shade(float2 x)\n```\n\nOf a pair.\nOn two lines.");
  CHECK_THAT(hover("TEX(i.|uv"),
             ContainsSubstring("float2 uv : TEXCOORD0") && ContainsSubstring("struct Varyings"));
  CHECK_THAT(hover("|TWICE"), ContainsSubstring("#define TWICE(x) ((x) + shade(x))") &&
                                  ContainsSubstring("Doubles it.") &&
                                  ContainsSubstring("((level) + shade(level))"));
  CHECK_THAT(hover("* |_Tint *"),
             ContainsSubstring("float4 _Tint") && ContainsSubstring("default is `(1, 0.5, 0, 1)`"));
  CHECK_THAT(hover("|_Map ("), ContainsSubstring("default is `\"white\"`"));
  CHECK_THAT(hover("|tex2D"), ContainsSubstring("filtered texel"));
  CHECK_THAT(hover("|mul("), ContainsSubstring("matrix product"));
  CHECK_THAT(hover("#if |GLOW"), ContainsSubstring("is off"));
  CHECK_THAT(hover(": |SV_Target"), ContainsSubstring("render target"));
  CHECK_THAT(hover("|Cull ["), ContainsSubstring("faces"));
  CHECK_THAT(hover("shade(level).|x"), ContainsSubstring("float x"));
}

TEST_CASE("every intrinsic that the compiler knows has a meaning") {
  for (const std::string_view name : hlsl::builtinFunctionNames()) {
    INFO(name);
    CHECK((name.empty() || lsp::findIntrinsic(name) != nullptr));
  }
  for (const ir::IntrinsicInfo& row : ir::allIntrinsics()) {
    INFO(row.name);
    CHECK((row.name.empty() || lsp::findIntrinsic(row.name) != nullptr ||
           lsp::findMethod(row.name) != nullptr));
  }
}

TEST_CASE_METHOD(LinkedFiles,
                 "references cover inactive code, passes and other shaders, and nothing of the same name") {
  CHECK(references("float |level = 1") ==
        Strings{"a.shader:23 level", "a.shader:26 level", "a.shader:28 level", "a.shader:28 level"});
  CHECK(references("* |_Tint *") == Strings{"a.shader:3 _Tint", "a.shader:19 _Tint", "a.shader:26 _Tint",
                                            "a.shader:28 _Tint", "a.shader:38 _Tint", "a.shader:39 _Tint"});
  CHECK(references("float4 |frag(Var") == Strings{"a.shader:14 frag", "a.shader:22 frag"});
  CHECK(references("float2 |uv") == Strings{"a.shader:21 uv"});
  CHECK(references("#if |GLOW") ==
        Strings{"a.shader:5 GLOW", "a.shader:15 GLOW", "a.shader:25 GLOW", "a.shader:36 GLOW"});
  // The call in inactive code may be of either overload.
  CHECK(references("|shade(i.uv)") ==
        Strings{"a.shader:26 shade", "a.shader:28 shade", "common.cginc:7 shade", "lender.shader:7 shade"});
  CHECK(describe(ask("references", "a.shader", "float4 |frag(Var")) == Strings{"a.shader:14 frag"});
  CHECK(ask("documentHighlight", "a.shader", "|shade(i.uv)").size() == 2);
}

TEST_CASE_METHOD(LinkedFiles, "a rename leaves every variant and shader compiling") {
  rename("TEX(i.|uv", "coord");
  rename("|shade(level)", "lightness");
  rename("|_Map (", "_Albedo");
  rename("|_Tint (", "_Hue");
  rename("#if |GLOW", "SHINE");
  rename("|TWICE", "DOUBLED");
  CHECK_THAT(text("a.shader"), ContainsSubstring("sampler2D _Albedo; float4 _Albedo_ST;") &&
                                   ContainsSubstring("[Toggle(SHINE)]") &&
                                   ContainsSubstring("Other { float2 uv; }") &&
                                   ContainsSubstring("lightness(i.coord.x) * _Hue.a"));
  CHECK_THAT(text("lender.shader"), ContainsSubstring("lightness(i.coord) * _Tint"));
  folder.write("a.shader", text("a.shader"));
  const Run run = folder.shell("shaderlabc check . -q");
  CHECK(run.errors == kNoText);
  CHECK(run.status == 0);
}

TEST_CASE_METHOD(LinkedFiles, "a rename that would break something is refused") {
  CHECK(describe(uri("a.shader"), ask("prepareRename", "a.shader", "*= lev|el")) == "a.shader:24 level");
  CHECK_THAT(refusal("|TRANSFORM_TEX"), ContainsSubstring("which is not yours"));
  CHECK_THAT(refusal("|tex2D"), ContainsSubstring("built in"));
  CHECK_THAT(refusal("|_Map_ST"), ContainsSubstring("follows from the property '_Map'"));
  CHECK_THAT(refusal("float |level = 1", "_Tint"),
             ContainsSubstring("'_Tint' is declared already, at a.shader:19"));
  CHECK_THAT(refusal("float |level = 1", "float2"), ContainsSubstring("cannot be a name"));
  CHECK_THAT(refusal("|Pass"), ContainsSubstring("no name here"));
  replace("a.shader", "Toggle(GLOW)", "Toggle");
  replace("a.shader", "feature GLOW", "feature _GLOW_ON");
  CHECK_THAT(refusal("|_Glow"), ContainsSubstring("derives the keyword '_GLOW_ON'"));
  replace("a.shader", "level += ", "level += unknown().uv + ");
  CHECK_THAT(refusal("TEX(i.|uv"), ContainsSubstring("whose member is meant at a.shader:26"));
  replace("a.shader", "struct Other",
          "struct S { V2F_SHADOW_CASTER; }; void cast(appdata_base v, out S o) { TRANSFER_SHADOW_CASTER(o) } "
          "struct Other");
  CHECK_THAT(refusal("appdata_base |v"), ContainsSubstring("a header that is not yours uses it"));
}

TEST_CASE_METHOD(LinkedFiles, "symbols and folds follow the file's shape") {
  Editor nesting({.initialize = {{"capabilities",
                                  {{"textDocument",
                                    {{"documentSymbol", {{"hierarchicalDocumentSymbolSupport", true}}}}}}}}});
  nesting.open("a.shader", kLinked);
  const Json shader = nesting.request("textDocument/documentSymbol", nesting.document("a.shader")).at(0);
  CHECK(shader["name"] == "Linked");
  CHECK(each(shader["children"][0]["children"], "name") == Strings{"_Tint", "_Map", "_Glow", "_Cull"});
  const Json passes = shader["children"][1]["children"];
  CHECK(each(passes, "name") == Strings{"First", "Pass"});
  CHECK(each(passes[0]["children"], "name") == Strings{"_Tint", "_Map", "_Map_ST", "Other", "frag"});

  const Json flat = request("textDocument/documentSymbol", document("common.cginc"));
  CHECK(each(flat, "name") == Strings{"Varyings", "at", "uv", "TWICE", "shade", "shade", "shade", "vert"});
  CHECK(flat[1]["containerName"] == "Varyings");
  const Json found = request("workspace/symbol", {{"query", "vryng"}});
  REQUIRE(found.size() == 1);
  CHECK(describe(Json::array({found[0]["location"]})) == Strings{"common.cginc:1 Varyings"});

  const auto folds = [&](const std::string& name) {
    Strings spans;
    for (const Json& fold : request("textDocument/foldingRange", document(name)))
      spans.push_back(fold["startLine"].dump() + "-" + fold["endLine"].dump() + fold.value("kind", ""));
    return spans;
  };
  CHECK(folds("a.shader") ==
        Strings{"0-43", "1-5", "7-41", "8-29", "11-28", "21-27", "24-25", "31-39", "32-38"});
  CHECK(folds("common.cginc") == Strings{"4-5comment"});
}

TEST_CASE_METHOD(LinkedFiles, "semantic tokens tell names apart, and dim inactive lines") {
  const Json legend = capabilities["semanticTokensProvider"]["legend"];
  const auto tokens = [&](const std::string& method, const Json& params) {
    const std::vector<int> data = request(method, params)["data"];
    Strings all;
    for (int index = 0, line = 0, column = 0; index < std::ssize(data); index += 5) {
      line += data[index];
      column = data[index + 1] + (data[index] == 0 ? column : 0);
      const Json range{{"start", {{"line", line}, {"character", column}}},
                       {"end", {{"line", line}, {"character", column + data[index + 2]}}}};
      all.push_back(describe(uri("a.shader"), range).substr(9) + " " +
                    legend["tokenTypes"][data[index + 3]].get<std::string>() + " " +
                    std::to_string(data[index + 4]));
    }
    return all;
  };
  const Strings all = tokens("textDocument/semanticTokens/full", document("a.shader"));
  for (const char* token :
       {"3 _Tint variable 1", "11 Cull keyword 0", "22 frag function 1", "22 Varyings struct 0",
        "22 i parameter 1", "22 SV_Target enumMember 2", "25 GLOW macro 0", "28 TRANSFORM_TEX macro 2",
        "28 uv property 0", "26         level += shade(i.uv.x) * _Tint.a; comment 0"}) {
    INFO(token);
    CHECK(has(all, token));
  }
  CHECK(tokens("textDocument/semanticTokens/range", at("a.shader", "|level = 1")) ==
        Strings{"23 level variable 1"});
}

}  // namespace
}  // namespace shaderlabc::test
