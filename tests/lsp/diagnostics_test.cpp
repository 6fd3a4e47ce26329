#include "lsp/editor.h"

namespace shaderlabc::test {
namespace {

constexpr const char* kBrokenWhenOn = R"(#pragma shader_feature GLOW
float4 frag() : SV_Target {
#if GLOW
  return glow;
#else
  return 1;
#endif
})";

Json select(Editor& editor, const std::string& name, const Strings& keywords) {
  Json params = editor.document(name);
  params["keywords"] = keywords;
  return editor.request("shaderlabc/selectVariant", params);
}

TEST_CASE("an unsaved buffer is checked as it is edited, and cleared when it closes") {
  Editor editor({.fullChecks = false});
  editor.open("a.shader", shaderWith("float4 frag() : SV_Target { return float2(1, 2) + lost; }"));
  CHECK(editor.problems("a.shader") == Strings{"4 lost undeclared"});
  editor.replace("a.shader", "lost", "1");
  CHECK(editor.problems("a.shader") == Strings{"4 float2(1, 2) + 1 cannot-convert"});
  editor.close("a.shader");
  editor.settle();
  CHECK(editor.diagnostics("a.shader").empty());
}

TEST_CASE("other variants are checked in the background, and their errors move with the text") {
  Editor quick({.fullChecks = false});
  quick.open("a.shader", shaderWith(kBrokenWhenOn));
  CHECK(quick.problems("a.shader").empty());

  Editor editor({.threads = GENERATE(false, true)});
  editor.open("a.shader", shaderWith(kBrokenWhenOn));
  CHECK(editor.problems("a.shader") == Strings{"7 glow undeclared"});
  CHECK_THAT(editor.diagnostics("a.shader")[0]["message"], ContainsSubstring("with keywords GLOW"));
  editor.replace("a.shader", "float4 frag", "\n\nfloat4 frag");
  editor.request("textDocument/foldingRange", editor.document("a.shader"));
  CHECK(editor.diagnostics("a.shader")[0]["range"]["start"]["line"] == 8);
  editor.replace("a.shader", "float4 frag", "float glow; float4 frag");
  CHECK(editor.problems("a.shader").empty());
}

TEST_CASE("without threads, a message interrupts the background check, which then starts again") {
  Editor editor;
  editor.open("a.shader", shaderWith(kBrokenWhenOn));
  editor.request("textDocument/foldingRange", editor.document("a.shader"));
  // A step reads once by itself, so a second read is the check's.
  int reads = 0;
  editor.beforeRead = [&] {
    if (++reads == 2)
      editor.send({{"id", "meanwhile"}, {"method", "workspace/symbol"}, {"params", {{"query", ""}}}});
  };
  while (reads < 2) {
    reads = 0;
    editor.server().step();
  }
  editor.server().step();
  CHECK(editor.received.size() == 1);
  CHECK(editor.diagnostics("a.shader").empty());
  CHECK(editor.problems("a.shader") == Strings{"7 glow undeclared"});
}

TEST_CASE("the configured platforms are checked") {
  const std::string shader =
      shaderWith("float4 frag() : SV_Target {\n#if SHADER_API_MOBILE\nreturn phone;\n#endif\nreturn 1; }");
  Editor editor({.options = {.platforms = {BuildPlatform::Windows, BuildPlatform::Android}}});
  editor.open("a.shader", shader);
  CHECK(editor.problems("a.shader") == Strings{"6 phone undeclared"});
  CHECK_THAT(editor.diagnostics("a.shader")[0]["message"], ContainsSubstring("android"));
}

TEST_CASE("the project's settings apply") {
  Editor editor;
  editor.folder.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2021.3.1f1\n");
  editor.open(
      "Assets/a.shader",
      shaderWith(
          "float4 frag() : SV_Target {\n#if UNITY_VERSION < 202200\nreturn old;\n#endif\nreturn 1; }"));
  CHECK(editor.problems("Assets/a.shader") == Strings{"6 old undeclared"});
}

TEST_CASE("an include is checked as part of a shader that includes it") {
  Editor editor;
  editor.folder.write(
      "a.shader",
      shaderWith(
          "float given;\n#include \"lib/outer.cginc\"\nfloat4 frag() : SV_Target { return shade(); }"));
  editor.folder.write("lib/outer.cginc", "#include \"inner.cginc\"\n");
  editor.open("lib/inner.cginc", "float shade() { return given + lost; }");
  CHECK(editor.problems("lib/inner.cginc") == Strings{"1 lost undeclared"});
  CHECK(editor.describe(editor.ask("definition", "lib/inner.cginc", "|given")) ==
        Strings{"a.shader:4 given"});

  editor.replace("lib/inner.cginc", "shade() { return given + lost", "other() { return given");
  CHECK(editor.problems("lib/inner.cginc").empty());
  CHECK(editor.problems("a.shader") == Strings{"6 shade undeclared"});
}

TEST_CASE("a change of an include refreshes every open shader that has it") {
  Editor editor;
  editor.folder.write("common.cginc", "float tint;");
  for (const char* name : {"a.shader", "b.shader"})
    editor.open(name, shaderWith("#include \"common.cginc\"\nfloat4 frag() : SV_Target { return tint; }"));
  CHECK(editor.problems("a.shader").empty());
  if (GENERATE(false, true)) {
    editor.folder.write("common.cginc", "float hue;");
    editor.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  } else {
    editor.open("common.cginc", "float tint;");
    editor.replace("common.cginc", "tint", "hue");
  }
  CHECK(editor.problems("a.shader") == Strings{"5 tint undeclared"});
  CHECK(editor.problems("b.shader") == Strings{"5 tint undeclared"});
}

TEST_CASE("an include that no shader has is checked alone, but not for what a shader would declare") {
  Editor editor;
  editor.open("lone.hlsl", "float f() { return fromShader; }\nfloat g() { return 1 +; }");
  CHECK(editor.problems("lone.hlsl") == Strings{"2 ; syntax"});
  editor.open("a.shader", shaderWith("float4 frag() : SV_Target { return 1; }"));
  editor.settle();
  editor.replace("a.shader", "float4 frag", "#include \"lone.hlsl\"\nfloat4 frag");
  editor.notify("textDocument/didSave", editor.document("a.shader"));
  CHECK(editor.problems("lone.hlsl") == Strings{"1 fromShader undeclared", "2 ; syntax"});
}

TEST_CASE("a kernel is checked") {
  Editor editor;
  editor.open("a.compute",
              "#pragma kernel Main SIZE=4\nRWBuffer<float> b;\n[numthreads(SIZE, 1, 1)] void Main() { b[0] = "
              "lost; }");
  CHECK(editor.problems("a.compute") == Strings{"3 lost undeclared"});
  CHECK(editor.describe(editor.ask("definition", "a.compute", "kernel |Main")) ==
        Strings{"a.compute:3 Main"});
}

TEST_CASE("of a large shader, an edit checks one part and keeps what was found in the others") {
  const auto pass = [](const std::string& value) {
    return "Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\nfloat4 v() : SV_POSITION { return 0; "
           "}\nfloat4 f() : SV_Target { return " +
           value + "; }\nENDCG }\n";
  };
  Editor editor({.fullChecks = false});
  editor.open("a.shader", "Shader \"Large\" { SubShader {\n" + pass("first") + pass("second") +
                              "Cull Of\n} } //" + std::string(200'000, '.'));
  CHECK(editor.problems("a.shader") ==
        Strings{"6 first undeclared", "12 second undeclared", "14 Of bad-value"});
  editor.replace("a.shader", "first", "\n\nthird");
  CHECK(editor.problems("a.shader") ==
        Strings{"8 third undeclared", "14 second undeclared", "16 Of bad-value"});
  editor.replace("a.shader", "Cull Of", "Cull Off");
  CHECK(editor.problems("a.shader") == Strings{"8 third undeclared", "14 second undeclared"});
  editor.replace("a.shader", "float4 f()", "float third; float4 f()");
  editor.replace("a.shader", "second", "2");
  CHECK(editor.problems("a.shader").empty());
  editor.replace("a.shader", "return 2", "return /* 2");
  CHECK(editor.problems("a.shader") == Strings{"14 / unclosed-block"});
}

TEST_CASE("the variant can be switched") {
  Editor editor(
      {.initialize = {{"initializationOptions", {{"inactiveRegions", true}}}}, .fullChecks = false});
  const auto inactive = [&] {
    editor.settle();
    const Json params = editor.received.back()["params"];
    REQUIRE(params["regions"].size() == 1);
    return editor.describe(params["textDocument"]["uri"], params["regions"][0]);
  };
  const auto sets = [&] {
    return editor.request("shaderlabc/variants", editor.document("a.shader"))["sets"];
  };
  editor.open("a.shader", shaderWith(kBrokenWhenOn + std::string("\n#pragma multi_compile _Q_LOW _Q_HIGH"),
                                     "[KeywordEnum(Low, High)] _Q (\"\", Float) = 1"));
  CHECK(
      sets() ==
      Json::parse(
          R"([{"keywords": ["_", "GLOW"], "selected": "_"}, {"keywords": ["_Q_LOW", "_Q_HIGH"], "selected": "_Q_HIGH"}])"));
  CHECK(inactive() == "a.shader:7   return glow;");

  CHECK(select(editor, "a.shader", {"GLOW", "_Q_LOW"}).is_null());
  CHECK(each(sets(), "selected") == Strings{"GLOW", "_Q_LOW"});
  CHECK(inactive() == "a.shader:9   return 1;");
  CHECK(editor.problems("a.shader") == Strings{"7 glow undeclared"});
  select(editor, "a.shader", {});
  CHECK(each(sets(), "selected") == Strings{"_", "_Q_HIGH"});
  CHECK(editor.problems("a.shader").empty());

  const Json actions = editor.ask("codeAction", "a.shader", "#if |GLOW");
  REQUIRE(each(actions, "title") == Strings{"View the variant with GLOW"});
  editor.request("workspace/executeCommand", actions[0]["command"]);
  CHECK(each(sets(), "selected") == Strings{"GLOW", "_Q_HIGH"});
}

TEST_CASE("each option of Unity's own keyword sets can be selected, though the sets share some") {
  Editor editor({.fullChecks = false});
  editor.open("a.shader", "Shader \"S\" { SubShader { CGPROGRAM\n#pragma surface surf Lambert\nENDCG } }");
  const auto sets = [&] {
    return editor.request("shaderlabc/variants", editor.document("a.shader"))["sets"];
  };
  const Json first = sets();
  REQUIRE(first.size() > 2);
  for (size_t set = 0; set < first.size(); ++set) {
    for (const Json& option : first[set]["keywords"]) {
      Strings labels = each(first, "selected");
      labels[set] = option;
      select(editor, "a.shader", labels);
      CHECK(sets()[set]["selected"] == option);
    }
  }
}

TEST_CASE("generated code is that of the current variant, and of the pass at the position") {
  Editor editor({.fullChecks = false});
  editor.open("a.shader", R"(Shader "S" { CGINCLUDE
#pragma vertex v
#pragma fragment f
#pragma multi_compile _ ON
float4 v() : SV_POSITION { return 0; }
ENDCG SubShader {
Pass { CGPROGRAM
float4 f() : SV_Target { return ON ? 0.125 : 0.375; }
ENDCG }
Pass { CGPROGRAM
#pragma exclude_renderers metal
float4 f() : SV_Target { return 0.625; }
ENDCG } } })");
  const auto generate = [&](const std::string& target, const std::string& marked = "") {
    Json params = marked.empty() ? editor.document("a.shader") : editor.at("a.shader", marked);
    params["target"] = target;
    const Json response = editor.call("shaderlabc/generatedCode", params);
    return response.contains("error") ? "error: " + response["error"]["message"].get<std::string>()
                                      : response["result"]["text"].get<std::string>();
  };
  CHECK_THAT(generate("essl"), ContainsSubstring("#version 300 es") && ContainsSubstring("0.375") &&
                                   ContainsSubstring("0.625"));
  select(editor, "a.shader", {"ON"});
  CHECK_THAT(generate("msl", "ON |?"),
             ContainsSubstring("metal") && ContainsSubstring("0.125") && !ContainsSubstring("0.625"));
  CHECK_THAT(generate("msl", "|0.625"), ContainsSubstring("error: pass 0-1 is skipped"));
  CHECK_THAT(generate("spirv"), ContainsSubstring("error: 'target' must be"));
  editor.replace("a.shader", "0.625", "lost");
  CHECK(generate("hlsl") == "error: a.shader:12: undeclared identifier 'lost'");
}

TEST_CASE("a surface shader is expanded") {
  Editor editor({.fullChecks = false});
  editor.open("a.shader", R"(Shader "S" { SubShader { CGPROGRAM
#pragma surface surf Lambert
struct Input { float3 worldPos; };
void surf(Input i, inout SurfaceOutput o) { o.Albedo = i.worldPos; }
ENDCG } })");
  CHECK_THAT(editor.request("shaderlabc/expand", editor.document("a.shader"))["text"],
             ContainsSubstring("#pragma vertex vert_surf"));
  editor.replace("a.shader", "void surf", "void other");
  CHECK_THAT(editor.call("shaderlabc/expand", editor.document("a.shader"))["error"]["message"],
             ContainsSubstring("a.shader:2"));
}

}  // namespace
}  // namespace shaderlabc::test
