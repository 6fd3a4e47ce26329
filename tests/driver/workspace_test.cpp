#include "driver/workspace/workspace.h"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <thread>

#include "driver/build.h"
#include "driver/cache/settings_key.h"
#include "os/paths.h"
#include "os/unsaved_buffers.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "support/shaders.h"

namespace shaderlabc::driver {
namespace {

using Tree = std::map<std::string, std::string>;

/// Its main shader depends on a file in each way that one can.
const Tree kGame{
    {"Assets/Art/main.shader", R"(Shader "Main" {
       SubShader {
         UsePass "Lib/Lender/LENT"
         Pass {
           PackageRequirements { "com.cached": "[2.0,2.9]" }
           CGPROGRAM
           #pragma vertex vert
           #pragma fragment frag
           #pragma shader_feature _ GLOW UNUSED
           #include "..\lib\MIXED.cginc"
           #include "Packages/com.embedded/a.hlsl"
           #include "Packages/com.cached/b.hlsl"
           #include "Packages/com.local/c.hlsl"
           float4 vert(float4 p : POSITION) : SV_Position { return p; }
           float4 frag() : SV_Target { return float4(A + GLOW, B, C, MIXED); }
           ENDCG
         }
       }
       Fallback "Caster"
     })"},
    {"Assets/Art/main.shader.meta", "guid: abc\n"},
    {"Assets/Art/glow.mat", "Material:\n  m_Shader: {guid: abc}\n  m_ShaderKeywords: GLOW\n"},
    {"Assets/Art/other.mat", "Material:\n  m_Shader: {guid: def}\n"},
    {"Assets/Lib/Mixed.cginc", "#warning from the include\n#define MIXED 0.125\n"},
    {"Assets/Lib/lender.shader",
     R"(Shader "Lib/Lender" { SubShader { Pass { Name "Lent" Color (1, 0, 0, 1) } } })"},
    {"Packages/manifest.json", R"({"dependencies": {"com.local": "file:../Local"}})"},
    {"Packages/any/package.json", R"({"name": "com.embedded"})"},
    {"Packages/any/a.hlsl", "#define A 0.25\n"},
    {"Packages/any/caster.shader",
     R"(Shader "Caster" { SubShader { Pass { Tags { "LightMode" = "ShadowCaster" } } } })"},
    {"Library/PackageCache/com.cached@2.1/package.json", R"({"name": "com.cached", "version": "2.1.0"})"},
    {"Library/PackageCache/com.cached@2.1/b.hlsl", "#define B 0.5\n"},
    {"Local/package.json", R"({"name": "com.local"})"},
    {"Local/c.hlsl", "#define C 0.75\n"},
};

const Options kForMaterials{.targets = {Target::Hlsl}, .variants = VariantMode::Materials};

/// Serves `tree` as if it lay in `root`.
Options servedFromMemory(const Tree& tree, const std::string& root) {
  Tree files;
  for (const auto& [path, text] : tree) files[os::absolutePath(path, os::absolutePath(root))] = text;
  Options options = kForMaterials;
  options.readFile = [files](const std::string& path) {
    const auto found = files.find(os::absolutePath(path));
    return found != files.end() ? std::optional(found->second) : std::nullopt;
  };
  options.listFolder = [files](const std::string& folder) {
    const std::string prefix = os::joinPath(os::absolutePath(folder), "");
    std::set<std::string> names;
    for (const auto& [path, text] : files) {
      const size_t slash = path.find('/', prefix.size());
      if (path.starts_with(prefix))
        names.insert(path.substr(0, std::min(slash, path.size()) + 1).substr(prefix.size()));
    }
    return std::vector(names.begin(), names.end());
  };
  return options;
}

TEST_CASE("a project gives the same results from memory as from disk") {
  const test::Scratch scratch;
  const std::string main = scratch.path("game/Assets/Art/main.shader");
  const Result fromMemory = Compiler(servedFromMemory(kGame, scratch.path("game"))).compileFile(main);
  for (const auto& [path, text] : kGame) scratch.write("game/" + path, text);
  const Result fromDisk = Compiler(kForMaterials).compileFile(main);

  INFO(formatDiagnostics(fromDisk.diagnostics));
  REQUIRE(fromDisk.succeeded);
  CHECK(fromDisk.manifest.subShaders.at(0).passes.size() == 2);
  CHECK(fromDisk.manifest.subShaders.at(1).fallbackFrom == "Caster");
  CHECK_THAT(fromDisk.files.at("hlsl/0-1/GLOW.frag.hlsl"), ContainsSubstring("1.0, 0.5, 0.75, 0.125"));
  CHECK(fromDisk.dependencies.size() == kGame.size() - 1);

  // A client that lists no folders has the rest of its project on disk.
  Options onlyReading = servedFromMemory(kGame, scratch.path("game"));
  onlyReading.listFolder = nullptr;
  for (const Result& result : {fromMemory, Compiler(onlyReading).compileFile(main)}) {
    CHECK(result.files == fromDisk.files);
    CHECK(toJson(result.manifest) == toJson(fromDisk.manifest));
    CHECK(formatDiagnostics(result.diagnostics) == formatDiagnostics(fromDisk.diagnostics));
    CHECK(result.dependencies == fromDisk.dependencies);
  }
  for (const std::string root : {"/", ".", "absent"}) {
    const Compiler compiler(servedFromMemory(kGame, root));
    CHECK(compiler.compileFile(os::joinPath(root, "Assets/Art/main.shader")).files == fromDisk.files);
  }
}

TEST_CASE("a record holds until something that the shader read or missed changes") {
  const auto [path, text, holds] = GENERATE(table<std::string, std::string, bool>({
      {"Assets/Lib/Mixed.cginc", "#define MIXED 1\n", false},
      {"Assets/lib/MIXED.cginc", "#define MIXED 1\n", false},
      {"Assets/Lib/lender.shader", R"(Shader "Lib/Renamed" {})", false},
      {"Assets/caster.shader", R"(Shader "Caster" {})", false},
      {"Library/PackageCache/com.cached@2.1/package.json", R"({"name": "com.cached", "version": "3.0.0"})",
       false},
      {"Packages/new/package.json", R"({"name": "com.cached"})", false},
      {"Packages/manifest.json", "{}", false},
      {"Assets/Art/main.shader.meta", "guid: def\n", false},
      {"Assets/Art/other.mat", "Material:\n  m_Shader: {guid: abc}\n  m_ShaderKeywords: UNUSED\n", false},
      {"Assets/Art/other.mat", "Material:\n  m_Shader: {guid: def}\n  m_ShaderKeywords: UNUSED\n", true},
      {"Assets/Art/new.shader", R"(Shader "Other" {})", true},
  }));
  CAPTURE(path);
  const os::CallbackFileSystem nothing;
  os::UnsavedBuffers buffers(nothing);
  for (const auto& file : kGame) buffers.set("/game/" + file.first, file.second);
  const auto build = [](Workspace& workspace) {
    return buildShader(workspace, workspace.load("/game/Assets/Art/main.shader"));
  };
  Workspace workspace(kForMaterials, {}, buffers);
  const Build before = build(workspace);
  CHECK_FALSE(workspace.refresh());
  buffers.set("/game/" + path, text);
  CHECK(workspace.refresh());
  CHECK(workspace.holds(before.record) == holds);

  Workspace fresh(kForMaterials, {}, buffers);
  const Build expected = build(fresh);
  const Build after = build(workspace);
  CHECK(after.programs == expected.programs);
  CHECK(formatDiagnostics(after.diagnostics) == formatDiagnostics(expected.diagnostics));
}

TEST_CASE("a shader keeps the files that it was loaded from, while another thread edits them") {
  const os::CallbackFileSystem nothing;
  os::UnsavedBuffers buffers(nothing);
  buffers.set("/a.shader",
              test::fragmentShader("#include \"a.h\"\nfloat4 frag() : SV_Target { return TINT; }"));
  buffers.set("/a.h", "#define TINT 0.25");
  Workspace workspace({.targets = {Target::Hlsl}}, {}, buffers);
  LoadedShader loaded = workspace.load("/a.shader");
  const std::jthread editor([&] {
    for (int edit = 0; edit < 20; ++edit) {
      buffers.set("/a.h", fmt::format("#define TINT {}", edit));
      workspace.refresh();
      buildShader(workspace, workspace.load("/a.shader"));
    }
  });
  CHECK_THAT(buildShader(workspace, std::move(loaded)).programs.at("hlsl/0-0/default.frag.hlsl"),
             ContainsSubstring("0.25"));
}

#ifdef __GLIBC__
size_t bytesInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

TEST_CASE("1,000 edits through one compiler leave memory flat") {
  const test::Scratch scratch;
  const std::string padding = "\n/*" + std::string(20'000, ' ') + "*/\n";
  Compiler compiler({.targets = {Target::Hlsl}, .variants = VariantMode::Default, .threads = 1});
  const auto edit = [&](int number) {
    scratch.write("a.cginc", fmt::format("#define TINT {}.5{}", number, padding));
    const std::string source = test::fragmentShader(fmt::format(
        "#include \"a.cginc\"\nfloat4 frag() : SV_Target {{ return float4(TINT, {}.25, 0, 1); }}{}", number,
        padding));
    const std::string path = scratch.write("a.shader", source);
    compiler.refresh();
    const Result result = number % 2 == 0 ? compiler.compileFile(path) : compiler.compileSource(path, source);
    REQUIRE_THAT(test::codeOf(result, Target::Hlsl, Stage::Fragment),
                 ContainsSubstring(fmt::format("{0}.5, {0}.25", number)));
  };
  for (int number = 0; number < 10; ++number) edit(number);
  const size_t before = bytesInUse();
  for (int number = 10; number < 1010; ++number) edit(number);
  // The sources come to 40 MB. Only new names and numbers stay, as symbols.
  CHECK(bytesInUse() < before + 1'000'000);
}
#endif

TEST_CASE("every option that can shape a result is in the key of the cache") {
  std::set<Hash> keys;
  for (const Options& options : std::initializer_list<Options>{{},
                                                               {.targets = {Target::Msl}},
                                                               {.includeFolders = {"a"}},
                                                               {.defines = {"a"}},
                                                               {.unityIncludes = "a"},
                                                               {.unityVersion = "a"},
                                                               {.project = "a"},
                                                               {.packages = {{"a", "b"}}},
                                                               {.packages = {{"ab", ""}}},
                                                               {.linearColorSpace = true},
                                                               {.glslVersion = 400},
                                                               {.optimize = true},
                                                               {.validate = true},
                                                               {.warnings = {{"a", WarningAction::Fail}}},
                                                               {.otherWarnings = WarningAction::Fail},
                                                               {.platform = Target::Glsl}}) {
    CHECK(keys.insert(settingsKey(options)).second);
  }
  CHECK(settingsKey({.threads = 3}) == settingsKey({}));
}

}  // namespace
}  // namespace shaderlabc::driver
