#include "base/split.h"
#include "lsp/editor.h"
#include "lsp/vocabulary/lab_words.h"

namespace shaderlabc::test {
namespace {

struct Typist : Editor {
  Typist() : Editor({.fullChecks = false}) { open("a.shader", ""); }

  /// The file becomes `marked`, without its `|`.
  Json askIn(const std::string& feature, std::string marked) {
    const size_t cursor = marked.find('|');
    edit("a.shader", 0, text("a.shader").size(), marked.erase(cursor, 1));
    return request("textDocument/" + feature, at("a.shader", cursor));
  }
  Strings labels(const std::string& marked) { return each(askIn("completion", marked)["items"], "label"); }

  /// Nothing is closed after the cursor, as when a file is typed from the top.
  static std::string unfinished(const std::string& code) {
    return "Shader \"S\" { Properties { _Map (\"\", 2D) = \"\" {} }\nSubShader { Pass { CGPROGRAM\n#include "
           "\"UnityCG.cginc\"\n"
           "struct V { float3 n; half2 uv[2]; }; V make(int count, float scale = 1); Texture2D map;\n" +
           code;
  }
};

TEST_CASE_METHOD(Typist, "ShaderLab completes by block, and by command") {
  CHECK(labels("|") == Strings{"Shader"});
  CHECK(labels("Shader \"S\" { Sub|") == Strings{"SubShader"});
  CHECK(labels("Shader \"S\" { SubShader { Pass { Z|") == Strings{"ZWrite", "ZTest", "ZClip"});
  CHECK(labels("Shader \"S\" { SubShader { Cull |") == Strings{"Off", "Front", "Back"});
  CHECK(labels("Shader \"S\" { SubShader { Cull Off Blend SrcAlpha OneMinusS|") ==
        Strings{"OneMinusSrcColor", "OneMinusSrcAlpha", "OneMinusDstColor", "OneMinusDstAlpha"});
  CHECK(has(labels("Shader \"S\" { SubShader { Cull Off |"), "Pass"));
  CHECK(labels("Shader \"S\" { SubShader { Stencil { Pass Rep|") == Strings{"Replace"});
  CHECK(labels("Shader \"S\" { SubShader { Tags { \"Que|") == Strings{"Queue"});
  CHECK(labels("Shader \"S\" { SubShader { Tags { \"Queue\" = \"Tra|\" }").at(0) == "Transparent");
  CHECK(labels("Shader \"S\" { Properties { _A (\"\", Cu|") == Strings{"Cube", "CubeArray"});
  CHECK(labels("Shader \"S\" { Properties { [HD|").at(0) == "HDR");
  CHECK(labels("Shader \"S\" { Properties { _A (\"\", Float) = 0 } SubShader { Cull [|") == Strings{"_A"});
  CHECK(labels("Shader \"S\" { // Sub|").empty());
}

TEST_CASE_METHOD(Typist, "the compiler takes every value that is offered") {
  std::string body;
  for (const lsp::LabCommand& command : lsp::labCommands()) {
    for (const std::string_view value : split(command.values, " ")) {
      const std::string line = std::string(command.name).append(" ").append(value) +
                               (command.name == "Blend" && value != "Off" ? " One" : "");
      if (command.name != "Fallback")
        body += command.blocks == "Stencil" ? "Stencil { " + line + " }\n" : line + "\n";
    }
  }
  for (const lsp::LabTag& tag : lsp::labTags()) {
    for (const std::string_view value : split(tag.values, " "))
      body.append("Tags { \"").append(tag.name).append("\" = \"").append(value).append("\" }\n");
  }
  edit("a.shader", 0, 0, "Shader \"S\" { SubShader {\n" + body + "} }");
  CHECK(problems("a.shader").empty());
}

TEST_CASE_METHOD(Typist, "directives, pragmas and include paths complete") {
  folder.write("lib/noise.hlsl", "");
  folder.write("lib/notes.txt", "");
  CHECK(labels(unfinished("#pra|")).at(0) == "pragma");
  CHECK(labels(unfinished("#pragma multi_compile_fo|")).at(0) == "multi_compile_fog");
  CHECK(labels(unfinished("#pragma vertex |")).at(0) == "make");
  CHECK(labels(unfinished("#pragma target 3.|")).at(0) == "3.0");
  CHECK(has(labels(unfinished("#pragma surface surf |")), "Lambert"));
  CHECK(labels(unfinished("#pragma surface surf Lambert alpha:f|")).at(0) == "alpha:fade");
  CHECK(labels(unfinished("#pragma surface surf Lambert vertex:|")).at(0) == "make");
  CHECK(labels(unfinished("#pragma shader_feature GLOW\n#if defined(GL|")).at(0) == "GLOW");
  CHECK(labels(unfinished("#include \"li|")).at(0) == "lib/");
  CHECK(labels(unfinished("#include \"lib/|\"")) == Strings{"noise.hlsl"});
  CHECK(labels(unfinished("#include \"AutoLight.c|")) == Strings{"AutoLight.cginc"});
}

TEST_CASE("the paths of packages complete") {
  Editor editor({.fullChecks = false});
  editor.folder.write("Library/PackageCache/com.a.b@1.0.0/package.json",
                      R"({"name": "com.a.b", "version": "1.0.0"})");
  editor.folder.write("Library/PackageCache/com.a.b@1.0.0/Deep/Lib.hlsl", "");
  editor.open("Assets/a.compute", "#include \"Packages/com.a.b/Deep/\"");
  CHECK(each(editor.ask("completion", "Assets/a.compute", "Packages/|")["items"], "label") ==
        Strings{"com.a.b/"});
  CHECK(each(editor.ask("completion", "Assets/a.compute", "Deep/|")["items"], "label") ==
        Strings{"Lib.hlsl"});
}

TEST_CASE_METHOD(Typist, "members, swizzles and semantics complete") {
  CHECK(labels(unfinished("void f(V v) { if (v.|")) == Strings{"n", "uv"});
  CHECK(labels(unfinished("void f() { make(1).|\n float x; }")) == Strings{"n", "uv"});
  CHECK(labels(unfinished("void f(V v) { TRANSFORM_TEX(v.|")) == Strings{"n", "uv"});
  CHECK(labels(unfinished("#if 0\nvoid f(appdata_img v) { v.ver|\n#endif")) == Strings{"vertex"});
  CHECK(labels(unfinished("void f(V v) { v.uv[1].|")) == Strings{"x", "y", "xy", "r", "g", "rg"});
  CHECK(labels(unfinished("void f(V v) { v.n.zy|")) == Strings{"zy", "zyx", "zyy", "zyz"});
  CHECK(labels(unfinished("void f(V v) { normalize(v.uv[0]).|; }\nENDCG } } }")) ==
        Strings{"x", "y", "xy", "r", "g", "rg"});
  CHECK(labels(unfinished("void f() { map.SampleL|")).at(0) == "SampleLevel");
  CHECK(labels(unfinished("float x = 1.|")).empty());
  CHECK(labels(unfinished("struct W { float4 p : SV_Po|")).at(0) == "SV_POSITION");
  CHECK(has(labels(unfinished("float4 f(V v) : |")), "SV_Target"));
  CHECK_FALSE(has(labels(unfinished("float f(float a) { float b = a ? a : |")), "SV_Target"));
}

TEST_CASE_METHOD(Typist, "names in scope complete, the nearest first") {
  const Strings all = labels(unfinished(
      "void g() { float mine; }\nvoid f(float many) { { float mute; } float most; m|\n float much; }"));
  REQUIRE(all.size() > 4);
  CHECK(Strings(all.begin(), all.begin() + 4) == Strings{"most", "many", "map", "make"});
  CHECK(has(all, "max"));
  for (const char* hidden : {"mine", "mute", "much"}) CHECK_FALSE(has(all, hidden));
  const Json item = askIn("completion", unfinished("void f() { UnityObjectToClip|"))["items"].at(0);
  CHECK(item["label"] == "UnityObjectToClipPos");
  CHECK_THAT(item["detail"], ContainsSubstring("float4 UnityObjectToClipPos("));
  CHECK(describe(uri("a.shader"), item["textEdit"]["range"]) == "a.shader:5 UnityObjectToClip");
  CHECK(labels(unfinished("void f() { TRANSFORM_T|")).at(0) == "TRANSFORM_TEX");
  CHECK(labels(unfinished("#include \"Lighting.cginc\"\nSurfaceOutp|")).at(0) == "SurfaceOutput");
  CHECK(labels(unfinished("sampler2D |")) == Strings{"_Map"});
  CHECK(labels(unfinished("/* m|")).empty());
}

TEST_CASE_METHOD(Typist, "a surface program's Input completes to what Unity fills in") {
  const Json items =
      askIn("completion", unfinished("#pragma surface surf Lambert\nstruct Input {\n uv_|"))["items"];
  CHECK(items.at(0)["textEdit"]["newText"] == "float2 uv_Map;");
  CHECK(labels(unfinished("#pragma surface surf Lambert\nstruct Input { float3 world|\n};")) ==
        Strings{"worldNormal", "worldPos", "worldRefl"});
  CHECK_FALSE(has(labels(unfinished("struct Input {\n world|")), "worldPos"));
}

TEST_CASE_METHOD(Typist, "signature help marks the argument") {
  const auto marked = [&](const std::string& code) {
    const Json help = askIn("signatureHelp", unfinished(code));
    if (help.is_null()) return std::string();
    const Json signature = help["signatures"].at(help["activeSignature"].get<int>());
    const std::vector<int> span = signature["parameters"].at(help["activeParameter"].get<int>())["label"];
    return signature["label"].get<std::string>().insert(span[1], "]").insert(span[0], "[");
  };
  CHECK(marked("void f() { make(|") == "V make([int count], float scale = 1)");
  CHECK(marked("void f() { make(max(1, 2), (3 + |") == "V make(int count, [float scale = 1])");
  CHECK(marked("void f() { make(lerp(1, float2(1, |") == "T lerp(T a, [T b], T t)");
  CHECK(marked("void f() { tex2D(s, uv, |); }") == "float4 tex2D(sampler s, V uv, [V ddx], V ddy)");
  CHECK(marked("void f() { map.SampleLevel(s, |") == "T SampleLevel(SamplerState s, [V uv], float level)");
  CHECK(marked("#define MIX(a,b) a\nvoid f() { MIX(1, |") == "MIX(a, [b])");
  CHECK(marked("void f() { make(1)|").empty());
}

struct Fixer : Editor {
  explicit Fixer(const Options& options = {}) : Editor({.options = options}) {}

  void fix(const std::string& marked, const std::string& title) {
    const Json actions = ask("codeAction", "a.shader", marked);
    INFO(actions);
    const auto action =
        std::find_if(actions.begin(), actions.end(), [&](const Json& one) { return one["title"] == title; });
    REQUIRE(action != actions.end());
    apply((*action)["edit"]);
  }
};

TEST_CASE_METHOD(Fixer, "a quick fix takes the suggested name") {
  open(
      "a.shader",
      shaderWith(
          "#pragma multi_compil A B\nfloat colour;\nfloat4 frag() : SV_Target { return mix(colur, 1, 0); }"));
  replace("a.shader", "Name", "Tags { \"Qeue\" = \"Overlay\" } Name");
  fix("|Qeue", "Change to 'Queue'");
  fix("|multi_compil", "Change to 'multi_compile'");
  fix("|mix", "Change to 'lerp'");
  fix("|colur", "Change to 'colour'");
  CHECK(problems("a.shader").empty());
  replace("a.shader", "float colour;", "#defne colour 1");
  fix("|#defne", "Change to '#define'");
  CHECK(problems("a.shader").empty());
}

TEST_CASE_METHOD(Fixer, "a quick fix adds the missing include") {
  folder.write("lib/noise.cginc", "float speckle() { return 0; }");
  open("a.shader",
       shaderWith("#if 1\nfloat4 frag() : SV_Target { return Luminance(1) + speckle(); }\n#endif"));
  fix("|Luminance", "Add #include \"UnityCG.cginc\"");
  fix("|speckle", "Add #include \"lib/noise.cginc\"");
  CHECK_THAT(text("a.shader"),
             ContainsSubstring("vert\n#include \"UnityCG.cginc\"\n#include \"lib/noise.cginc\"\n#if 1"));
  CHECK(problems("a.shader").empty());
}

TEST_CASE_METHOD(Fixer, "a quick fix declares the uniform of a property") {
  open("a.shader",
       shaderWith("  float4 frag() : SV_Target {\r\nreturn texCUBE(_Sky, 1) * _Gain * _Sky_HDR; }",
                  R"(_Sky ("", Cube) = "" {} _Gain ("", Range(0, 1)) = 1)"));
  for (const std::string name : {"_Sky", "_Gain", "_Sky_HDR"})
    fix("|return", "Declare the uniform '" + name + "'");
  CHECK_THAT(
      text("a.shader"),
      ContainsSubstring("  samplerCUBE _Sky;\r\n  float _Gain;\r\n  float4 _Sky_HDR;\r\n  float4 frag"));
  CHECK(problems("a.shader").empty());
}

TEST_CASE("quick fixes put a property into UnityPerMaterial") {
  Fixer editor({.platforms = {BuildPlatform::Windows}});
  editor.open("a.shader",
              shaderWith(R"(#define TEXTURE2D(name) Texture2D name
float4 _Tint;
float _Gain;
float4 frag() : SV_Target { return mul(unity_ObjectToWorld, _Tint) * _Gain * _Bias; })",
                         R"(_Tint ("", Color) = (1, 1, 1, 1) _Gain ("", Float) = 1 _Bias ("", Float) = 1)"));
  editor.replace("a.shader", "SubShader {", R"(SubShader { Tags { "RenderPipeline" = "UniversalPipeline" })");
  editor.fix("float4 |_Tint", "Move '_Tint' into UnityPerMaterial");
  editor.fix("* |_Bias", "Declare the uniform '_Bias'");
  CHECK(editor.problems("a.shader") == Strings{"9 _Gain batcher-property"});
  editor.fix("float |_Gain", "Move '_Gain' into UnityPerMaterial");
  CHECK_THAT(editor.text("a.shader"),
             ContainsSubstring("CBUFFER_START(UnityPerMaterial)\n    float4 _Tint;\n    float _Bias;\n    "
                               "float _Gain;\nCBUFFER_END\nfloat4 frag"));
  CHECK(editor.problems("a.shader").empty());
  CHECK(editor.ask("codeAction", "a.shader", "float |_Gain").empty());
}

}  // namespace
}  // namespace shaderlabc::test
