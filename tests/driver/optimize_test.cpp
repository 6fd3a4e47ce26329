// What is left out of library code by default, and of all code with `optimize`.
#include "support/catch.h"
#include "support/shaders.h"

namespace shaderlabc {
namespace {

const std::string kWasteful = test::passWith(R"(
  float4 _Read, _Unread, _Clip;
  struct Varyings {
    float4 position : SV_POSITION;
    float4 unread : TEXCOORD0;
    float4 rows[2] : TEXCOORD1;
    float4 clipped : TEXCOORD3;
  };
  Varyings vert(float4 position : POSITION) {
    Varyings o;
    o.position = position;
    o.unread = o.rows[0] = sin(position * _Unread);
    o.rows[1] = position * _Read;
    o.clipped = position * _Clip;
    return o;
  }
  float4 second(float4 first, float4 other) { return other; }
  float4 frag(Varyings i) : SV_Target {
    float4 wasted = i.unread * 2;
    clip(i.clipped.x);
    return second(wasted + i.rows[0], i.rows[1]);
  })");

const Program& programOf(const Result& result, Target target, Stage stage) {
  return result.manifest.programs.at(
      result.manifest.subShaders[0].passes[0].variants[0].targets.at(target).stages.at(stage));
}

}  // namespace

TEST_CASE("optimising shortens arithmetic, unless something is precise") {
  const auto codeWith = [](const std::string& qualifier, bool optimize) {
    const std::string source =
        test::fragmentShader("float4 frag(float x : X, float y : Y) : SV_Target { " + qualifier +
                             " float z = x * x * x * x * x; z += 0; z = z;"
                             "return float4(z, y * x * x * x, 1 * y + 0, 0 - y); }");
    return test::codeOf(test::compileSource(source, {.targets = {Target::Hlsl}, .optimize = optimize}),
                        Target::Hlsl, Stage::Fragment);
  };
  CHECK_THAT(codeWith("", true),
             ContainsSubstring("x * x * (x * x) * x;\n    return float4(z, y * x * x * x, y, 0.0 - y)"));
  for (const std::string& code : {codeWith("", false), codeWith("precise", true)})
    CHECK_THAT(code, ContainsSubstring("x * x * x * x * x") && ContainsSubstring("z += 0.0"));
}

TEST_CASE("optimising joins small constants that are added in turn") {
  const std::string source = test::fragmentShader(R"(float4 frag(float x : X) : SV_Target {
      float near = 0.5 + x * x, large = x + 12582912, changed = x + 0.5;
      x *= 2;
      changed *= x;
      return float4(near - 1, near, large - 12582912, changed - 1);
    })");
  const Result result = test::compileSource(source, {.targets = {Target::Hlsl}, .optimize = true});
  CHECK_THAT(test::codeOf(result, Target::Hlsl, Stage::Fragment),
             ContainsSubstring("nearBase = x * x;") && ContainsSubstring("near = nearBase + 0.5;") &&
                 ContainsSubstring("float4(nearBase - 0.5, near, large - 12582912.0, changed - 1.0)"));
}

TEST_CASE("optimised GLSL reads a varying where its copy is used, as long as it is one") {
  const auto [code, wanted] = GENERATE(table<std::string, std::string>({
      {"Pair p = make(v.zw, w); return sin(p.a.y) + p.b.xyxy;", "sin(vs_V0.w) + vs_W0.xyxy"},
      {"return sin(float4(v.xy, w));", "sin(vec4(vs_V0.xy, vs_W0))"},
      {"float2 c = w; c *= 3; return sin(c.x);", "c = vs_W0 * 3.0;"},
      {"float2 c = w; if (v.x > 0) c.y = 1; return sin(c.x) + cos(c.y);", "sin(vs_W0.x) + cos(c.y)"},
      {"float2 c = w; float s = 0; for (int i = 0; i < 2; ++i) { s += sin(c.x); c.x = v.x; } return s;",
       "sin(c.x)"},
      {"float2 c = w; c[int(v.x)] = 1; return sin(c.x);", "sin(c.x)"},
      {"float2 c = w; twice(c.y); return sin(c.x) + cos(c.y);", "sin(vs_W0.x) + cos(c.y)"},
      {"return wave(v.x) + wave(v.x);", "sin(vs_V0.x)"},
      {"return wave(v.x) + wave(v.y);", "sin(x)"},
      {"return sin(either(v.x, v.y));", "sin(either("},
  }));
  const std::string source = test::passWith(R"(
    float4 vert(float4 p : POSITION, out float4 v : V, out float2 w : W) : SV_Position { v = p; w = p.yx; return p; }
    struct Pair { float2 a, b; };
    Pair make(float2 a, float2 b) { Pair p = (Pair)0; p.a = a; p.b = b; return p; }
    void twice(inout float x) { x *= 2; }
    float wave(float x) { return sin(x); }
    float either(float a, float b) { if (a > 0) return a; return b; }
    float4 frag(float4 v : V, float2 w : W) : SV_Target {)" +
                                            code + "}");
  const Result result = test::compileSource(source, {.targets = {Target::Glsl}, .optimize = true});
  CHECK_THAT(test::codeOf(result, Target::Glsl, Stage::Fragment), ContainsSubstring(wanted));
}

TEST_CASE("optimising drops the varyings that nothing reads, and what feeds them") {
  const Target target = GENERATE(Target::Glsl, Target::Essl, Target::Hlsl, Target::Spirv, Target::Msl);
  const auto varyingsWith = [&](bool optimize) {
    const Result result =
        test::compileSource(kWasteful, {.targets = {target}, .optimize = optimize, .validate = true});
    REQUIRE(result.succeeded);
    std::string semantics;
    const std::string& fragment = result.files.at(programOf(result, target, Stage::Fragment).file);
    for (const char index : {'0', '1', '2', '3'}) {
      if (fragment.find(std::string("TEXCOORD") + index) != std::string::npos) semantics += index;
    }
    const std::string& vertex = result.files.at(programOf(result, target, Stage::Vertex).file);
    CHECK((vertex.find("_Unread") == std::string::npos) == optimize);
    CHECK_THAT(vertex, ContainsSubstring("_Read") && ContainsSubstring("_Clip"));
    return semantics;
  };
  CHECK(varyingsWith(false) == "0123");
  CHECK(varyingsWith(true) == "23");
}

TEST_CASE("the library's idle functions and fields go, and the author's stay") {
  const Result result = test::compileSource(test::fragmentShader(R"(
    #include "UnityCG.cginc"
    #include "UnityLightingCommon.cginc"
    #include "UnityStandardInput.cginc"
    struct Own { float read, unread; };
    float same(float x) { return x; }
    float4 frag(float4 p : SV_Position) : SV_Target {
      Own own = {p.x, p.y};
      UnityLight light = (UnityLight)0;
      light.color = p.xyz;
      light.dir = p.zyx;
      return float4(light.color, same(own.read) + Emission(p.xy).x);
    })"),
                                            {.targets = {Target::Glsl}, .validate = true});
  CHECK_THAT(test::codeOf(result, Target::Glsl, Stage::Fragment),
             ContainsSubstring("float unread;") && ContainsSubstring("same(") &&
                 ContainsSubstring("light.dir = ") && !ContainsSubstring("ndotl") &&
                 !ContainsSubstring("Emission"));
}

TEST_CASE("code past a limit gets a message that names the limit") {
  const auto saidOf = [](const std::string& code, Target target) {
    return formatDiagnostics(
        test::compileSource(test::fragmentShader(code), {.targets = {target}}).diagnostics);
  };
  const auto repeated = [](int count, const auto& line) {
    std::string text;
    for (int i = 0; i < count; ++i) text += line(std::to_string(i), std::to_string(i + 1));
    return text;
  };
  const auto inFragment = [](const std::string& body) {
    return "float4 frag(float4 p : SV_Position) : SV_Target {" + body + " return p; }";
  };
  const std::string tree = repeated(24, [](const auto& i, const auto& next) {
    return "float4 f" + next + "(float4 x) { return f" + i + "(x) * f" + i + "(x + 1); }\n";
  });
  CHECK_THAT(saidOf("float4 f0(float4 x) { return x; }\n" + tree + inFragment("p = f24(p);"), Target::Msl),
             ContainsSubstring("2000000 instructions"));
  const auto branch = [](const char* end) {
    return [end](const auto& i, const auto&) { return "if (p.x == " + i + ") p *= 2;" + end; };
  };
  CHECK_THAT(saidOf(inFragment(repeated(3000, branch("\n"))), Target::Msl),
             ContainsSubstring("4096 basic blocks"));
  CHECK_THAT(saidOf(inFragment(repeated(300, branch(" else\n")) + ";"), Target::Glsl),
             ContainsSubstring("'else if' chain"));
  CHECK_THAT(
      saidOf(
          "Texture2D t; SamplerState sampler_t;" +
              inFragment(
                  "[unroll] for (int i = 0; i < 5000; i++) p += t.Sample(sampler_t, p.xy, int2(i % 7, 0));"),
          Target::Glsl),
      ContainsSubstring("4096 copies"));
}

}  // namespace shaderlabc
