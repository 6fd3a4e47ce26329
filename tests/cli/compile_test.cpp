#include "cli/project.h"

TEST_CASE_METHOD(Project, "compile writes the documented layout and a summary") {
  CHECK_THAT(compile().errors, ContainsSubstring("2 shaders, 3 variants, 15 distinct programs in "));
  for (const char* file : {"plain/manifest.json", "plain/glsl/0-0/default.vert.glsl",
                           "plain/hlsl/0-0/default.frag.hlsl", "fx/tinted/spirv/0-0/DARK.frag.spv"}) {
    CHECK(tree("out").contains(file));
  }
  CHECK(tree("out").size() == 17);
}

TEST_CASE_METHOD(Project, "output is equal whatever the threads, folder, locale or order of targets") {
  expect(0, "cp $SOURCE/testdata/shaders/*.shader in");
  compile("-j 1");
  expect(0,
         "mkdir 'другой путь' && cp -r in lib д* && cd д*/in && "
         "LC_ALL=C.UTF-8 LANG=tr_TR shaderlabc compile \"$PWD\" -I ../lib -o ../../again -j 7 --target "
         "spirv,glsl,hlsl");
  CHECK(tree("out") == tree("again"));
}

TEST_CASE_METHOD(Project, "shards together equal one run") {
  compile();
  expect(0, "for i in 1 2 3; do shaderlabc compile in -I lib -o parts --shard $i/3 || exit; done");
  CHECK(tree("out") == tree("parts"));
}

TEST_CASE_METHOD(Project, "a bad shader leaves its earlier output whole, and does not stop the others") {
  compile();
  const auto earlier = tree("out/plain");
  write("in/plain.shader", returning("missing"));
  write("in/new-and-bad.shader", "Shader");
  write("in/new.shader", returning("0"));
  CHECK_THAT(compile("", 1).errors,
             ContainsSubstring("in/plain.shader:3:36: error: ") && ContainsSubstring("(2 failed)"));
  CHECK(tree("out/plain") == earlier);
  CHECK(has("out/new/manifest.json"));
  CHECK_FALSE(has("out/new-and-bad"));
}

TEST_CASE_METHOD(Project, "a write that fails leaves the earlier output whole", "[posix]") {
  compile();
  const auto earlier = tree("out");
  write("lib/tint.cginc", "#define TINT 0.5\n");
  write("in/plain.shader", returning("ON", "#pragma multi_compile _ ON"));
  // Programs fit within the limit on file size, and manifests do not: as a disk that fills up.
  const Run run = expect(2, "ulimit -f 2; shaderlabc compile in/plain.shader -o out --target glsl");
  CHECK_THAT(run.errors, ContainsSubstring("cannot write"));
  CHECK(tree("out") == earlier);
  expect(2, "shaderlabc compile in -I lib -o in/plain.shader/out");
}

TEST_CASE_METHOD(Project, "an update replaces a shader's folder in one step, unless it holds other files",
                 "[posix]") {
  const auto inode = [&] { return expect(0, "stat -c %i out/plain").output; };
  compile();
  const std::string first = inode();
  write("in/plain.shader", returning("0.5"));
  compile();
  const std::string second = inode();
  CHECK(second != first);

  write("in/plain/nested.shader", returning("1"));
  compile();
  write("in/plain.shader", returning("0.25"));
  compile();
  CHECK(inode() == second);
  expect(0, "shaderlabc compile in -I lib -o fresh");
  CHECK(tree("out") == tree("fresh"));
}

TEST_CASE_METHOD(Project, "the files that compile writes equal the library's") {
  const std::string source = returning("_Tint * ON", "#pragma multi_compile _ ON\nfloat4 _Tint;");
  write("in/plain.shader", source);
  compile();
  shaderlabc::Result result = shaderlabc::test::compileSource(source);
  result.files["manifest.json"] = toJson(result.manifest);
  CHECK(tree("out/plain") == result.files);
}

TEST_CASE_METHOD(Project, "unchanged files are not rewritten") {
  compile();
  expect(0, "find out -type f -exec touch -d 2001-01-01 {} +");
  write("lib/tint.cginc", "#define TINT 0.5\n");
  compile();
  CHECK(expect(0, "find out -type f -newermt 2002-01-01 | sort").output ==
        "out/fx/tinted/glsl/0-0/default.frag.glsl\nout/fx/tinted/hlsl/0-0/default.frag.hlsl\nout/fx/tinted/"
        "spirv/0-0/default.frag.spv\n");
}

TEST_CASE_METHOD(Project, "--check reports changed, missing and stale files, and writes nothing") {
  compile("--check", 1);
  CHECK_FALSE(has("out"));
  compile();
  compile("--check");
  write("in/fx/tinted.shader", returning("0.5"));
  expect(0, "rm out/plain/hlsl/0-0/default.vert.hlsl");
  const auto earlier = tree("out");
  const std::string errors = compile("--check", 1).errors;
  CHECK_THAT(errors, ContainsSubstring("changed: out/fx/tinted/glsl/0-0/default.frag.glsl\n"));
  CHECK_THAT(errors, ContainsSubstring("stale: out/fx/tinted/glsl/0-0/DARK.frag.glsl\n"));
  CHECK_THAT(errors, ContainsSubstring("missing: out/plain/hlsl/0-0/default.vert.hlsl\n"));
  CHECK(tree("out") == earlier);
}

TEST_CASE_METHOD(Project, "a run removes its own stale files and no others") {
  compile();
  write("out/plain/glsl/0-0/notes.txt", "mine");
  write("out/web/manifest.json", "{}");
  expect(0, "rm in/fx/tinted.shader");
  CHECK_THAT(compile("--check", 1).errors, ContainsSubstring("stale: out/fx/tinted/manifest.json"));
  compile("--keep-orphans");
  expect(0, "shaderlabc compile in/plain.shader -o out");
  CHECK(has("out/fx/tinted/manifest.json"));
  compile("--target hlsl");
  CHECK(expect(0, "find out -type f -o -empty | sort").output ==
        "out/plain/glsl/0-0/notes.txt\nout/plain/hlsl/0-0/default.frag.hlsl\nout/plain/hlsl/0-0/"
        "default.vert.hlsl\n"
        "out/plain/manifest.json\nout/web/manifest.json\n");
}

TEST_CASE_METHOD(Project, "nothing outside the output folder is written or removed", "[posix]") {
  write("in/...shader",
        shaderlabc::test::fragmentShader("float4 frag() : SV_Target { return 1; }", "Name \"../../x\""));
  compile("in/...shader");
  CHECK(has("out/...shader/manifest.json"));
  expect(0, "sed -i 's|glsl/0-0/default.vert.glsl|glsl/../../../lib/tint.cginc|' out/plain/manifest.json");
  compile();
  CHECK(has("lib/tint.cginc"));
  expect(0, "mv out/plain/glsl linked && ln -s ../../linked out/plain/glsl");
  const auto linked = tree("linked");
  write("in/plain.shader", returning("0"));
  compile("", 2);
  compile("--target hlsl");
  CHECK(tree("linked") == linked);
}

TEST_CASE_METHOD(Project, "two inputs with one output are refused") {
  write("other/Plain.shader", returning("0"));
  CHECK_THAT(compile("other", 2).errors, ContainsSubstring("would both be written to"));
  CHECK_FALSE(has("out"));
  compile("in/plain.shader");
}

TEST_CASE_METHOD(Project, "the cache serves what is unchanged, and nothing else") {
  const auto cachedCount = [&](const std::string& more = "") {
    const std::string errors = compile("--cache cache " + more).errors;
    compile("--check " + more);
    const size_t at = errors.find(" cached");
    return at == std::string::npos ? 0 : errors[at - 1] - '0';
  };
  CHECK(cachedCount() == 0);
  expect(0, "rm -r out");
  CHECK(cachedCount() == 2);
  CHECK(cachedCount("-D X") == 0);
  CHECK(cachedCount("-k DARK") == 1);
  write("lib/tint.cginc", "#define TINT 0.5\n");
  CHECK(cachedCount() == 1);
  write("in/fx/tint.cginc", "#warning hides the other\n#define TINT 0.75\n");
  CHECK(cachedCount() == 1);
  CHECK_THAT(compile("--cache cache").errors,
             ContainsSubstring("hides the other") && ContainsSubstring("2 cached"));
  expect(0, GENERATE("truncate -s 100 cache/*", "truncate -s 0 cache/*", "sed -i s/main/mean/ cache/*"));
  expect(0, "rm -r out");
  CHECK(cachedCount() == 0);
  CHECK(cachedCount() == 2);
  expect(0, "sed -i s/main/mean/ out/plain/glsl/0-0/default.vert.glsl");
  compile("--cache cache --check", 1);
  CHECK(cachedCount() == 2);
}

TEST_CASE_METHOD(Project, "the cache keeps errors too, and notices a file that was missing") {
  const std::string command = "shaderlabc compile in -o out --cache cache";
  write("in/fx/tint.cginc", "#error not yet\n");
  expect(1, command);
  CHECK_THAT(expect(1, command).errors, ContainsSubstring("not yet") && ContainsSubstring("2 cached"));
  write("in/fx/tint.cginc", "#include \"later.cginc\"\n");
  expect(1, command);
  write("in/fx/later.cginc", "#define TINT 0.5\n");
  expect(0, command);
}

TEST_CASE_METHOD(Project, "the cache is trimmed of what was used longest ago, and of nothing else") {
  compile("--cache cache");
  const std::string unused = "cache/" + std::string(32, 'a');
  for (const std::string& file : {unused, std::string("cache/notes.txt")})
    write(file, std::string(1 << 20, 'x'));
  expect(0, "touch -d 2001-01-01 cache/* && touch -d 2002-01-01 " + unused);
  write("in/plain.shader", returning("0.5"));
  compile("--cache cache --cache-size 1");
  CHECK(!has(unused));
  CHECK(has("cache/notes.txt"));
  CHECK_THAT(compile("--cache cache").errors, ContainsSubstring("2 cached"));
}

TEST_CASE_METHOD(Project, "the cache notices a pass that is borrowed, and keeps the warnings of ShaderLab") {
  write("in/user.shader",
        R"(Shader "User" { SubShader { Tags { "Queue" = "Nonsense" } UsePass "Lender/P" } })");
  const auto lend = [&](const std::string& cull) {
    write("in/lender.shader", R"(Shader "Lender" { SubShader { Pass { Name "P" Cull )" + cull + " } } }");
    compile("--cache cache");
    CHECK_THAT(compile("--cache cache").errors,
               ContainsSubstring("Nonsense") && ContainsSubstring("4 cached"));
    return read("out/user/manifest.json");
  };
  CHECK(lend("Off") != lend("Front"));
}

TEST_CASE_METHOD(Project, "several processes share a cache") {
  compile();
  expect(0, "seq 4 | xargs -P 4 -I N shaderlabc compile in -I lib -o outN --cache cache");
  for (const char* folder : {"out1", "out2", "out3", "out4"}) CHECK(tree(folder) == tree("out"));
}

TEST_CASE_METHOD(Project, "a depfile lists the files on disk that were read") {
  expect(0, "mv lib 'my lib' && shaderlabc compile in/fx -I 'my lib' -o out --depfile deps/fx.d");
  CHECK(read("deps/fx.d")
            .starts_with("out/tinted/manifest.json: \\\n  in/fx/tinted.shader \\\n  my\\ lib/tint.cginc\n"));
}

TEST_CASE_METHOD(Project, "the materials that choose a shader's variants are in its depfile") {
  write("in/plain.shader.meta", "guid: abc\n");
  write("in/used.mat", "Material:\n  m_Shader: {guid: abc}\n");
  write("in/other.mat", "Material:\n  m_Shader: {guid: def}\n");
  compile("--variants materials --depfile all.d");
  CHECK_THAT(read("all.d"), ContainsSubstring("in/used.mat") && ContainsSubstring("in/plain.shader.meta") &&
                                !ContainsSubstring("other.mat"));
}

TEST_CASE_METHOD(Project, "the snapshots are up to date: tools/snapshots renews them") {
  expect(0, "SHADERLABC=shaderlabc $SOURCE/tools/snapshots --check");
}

TEST_CASE_METHOD(Project, "manifests agree with their schema") {
  expect(0, "cp $SOURCE/testdata/shaders/*.shader in");
  compile("--target glsl,hlsl,spirv,msl --variants default");
  expect(0, "jsonschema $(find out -name manifest.json -printf '-i %p ') $SOURCE/docs/manifest.schema.json");
}
