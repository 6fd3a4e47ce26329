// What the commands read, and what they must not write over.
#include "base/hash.h"
#include "cli/project.h"

TEST_CASE_METHOD(Project, "runs that share an output folder leave the whole output of one of them") {
  write("in/plain.shader", returning("A + B", "#pragma multi_compile _ A\n#pragma multi_compile _ B"));
  // With a file of another's in it, the folder is updated a file at a time.
  const bool mixed = GENERATE(false, true);
  write("pairs", R"(
    first() { shaderlabc compile in -I lib -q -j 1 --variants all --target glsl -o $1; }
    second() { shaderlabc compile in -I lib -q -j 1 --variants default --target hlsl,glsl -D A=2 -o $1; }
    first first && second second || exit
    for round in $(seq ${SHADERLABC_TEST_PAIRS:-10}); do
      if [ $((round % 2)) = 0 ]; then rm -rf out; else second out; first out; rm out/plain/glsl/0-0/A.*; fi
      if $1; then mkdir -p out/plain; touch out/plain/notes; fi
      first out & pid=$!
      second out && wait $pid || exit
      rm -f out/plain/notes
      for name in plain fx; do diff -r first/$name out/$name || diff -r second/$name out/$name || exit; done
      ls -A out | xargs | grep -x 'fx plain' || exit
    done >log)");
  expect(0, mixed ? "sh pairs true" : "sh pairs false");
}

TEST_CASE_METHOD(Project, "the next run clears away what a killed one left") {
  compile();
  const auto whole = tree("out");
  const std::string staging = "out/.shaderlabc-staging-" + shaderlabc::hashOf("plain").hex();
  write(staging + "/glsl/half-written", "");
  write(staging + ".lock", "");
  compile();
  CHECK(tree("out") == whole);
}

TEST_CASE_METHOD(Project, "another program's manifest.json is not overwritten") {
  write("in/web.shader", returning("1"));
  write("web/manifest.json", GENERATE(R"({"name": "My game"})", "// no JSON"));
  const auto theirs = tree("web");
  CHECK_THAT(expect(2, "shaderlabc compile in -I lib -o .").errors,
             ContainsSubstring("'web/manifest.json' is not a manifest of shaderlabc"));
  CHECK(tree("web") == theirs);
  CHECK(has("plain/manifest.json"));
}

TEST_CASE_METHOD(Project, "stale files are found though the old manifest is unreadable") {
  compile();
  expect(0, std::string(GENERATE("truncate -s 50", "truncate -s 0", "sed -i '3i<<<<<<< HEAD'", "rm")) +
                " out/fx/tinted/manifest.json");
  write("out/fx/tinted/glsl/0-0/notes.txt", "mine");
  write("in/fx/tinted.shader", returning("0.5"));
  CHECK_THAT(
      compile("--check", 1).errors,
      ContainsSubstring("stale: out/fx/tinted/glsl/0-0/DARK.frag.glsl") && !ContainsSubstring("notes"));
  compile();
  expect(0, "rm out/fx/tinted/glsl/0-0/notes.txt && shaderlabc compile in -o fresh");
  CHECK(tree("out") == tree("fresh"));
}

TEST_CASE_METHOD(Project, "no output replaces an input") {
  write("words", "-I lib");
  write("shaderlabc.toml", "jobs = 1\n");
  write("mesh.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n");
  write("image.png", "\x89PNG");
  expect(0, "ln -s in/plain.shader link");
  const std::string compiling = "compile in @words -o out --depfile ";
  const std::string rendering = "render in/fx/tinted.shader @words --mesh mesh.obj --set _Map=image.png -o ";
  const auto before = tree("");
  for (const std::string& command :
       {compiling + "in/plain.shader", compiling + "link", compiling + "lib/../lib/tint.cginc",
        compiling + "words", compiling + "shaderlabc.toml", rendering + "./in/fx/tinted.shader",
        rendering + "lib/tint.cginc", rendering + "mesh.obj", rendering + "image.png"}) {
    CHECK_THAT(expect(2, "shaderlabc " + command).errors, ContainsSubstring("which is an input"));
  }
  expect(0, "rm -r out");
  CHECK(tree("") == before);
}

TEST_CASE_METHOD(Project, "a depfile is written through its link", "[posix]") {
  expect(0, "ln -s real.d link.d");
  compile("--depfile link.d");
  expect(0, "test -L link.d && grep -q tint.cginc real.d");
}

TEST_CASE_METHOD(Project, "a depfile lists the files of options and the package manifests, cached or not") {
  write("Assets/a.shader", returning("TINT", "#include \"Packages/com.tint/tint.cginc\""));
  write("Packages/manifest.json", R"({"dependencies": {"com.tint": "file:../lib"}})");
  write("lib/package.json", R"({"name": "com.tint"})");
  write("shaderlabc.toml", "cache = \"cache\"\n");
  write("outer", "@inner");
  write("inner", "-o out --depfile a.d");
  for (const char* summary : {"1 shader, ", "1 cached"}) {
    CHECK_THAT(expect(0, "shaderlabc compile Assets @outer").errors, ContainsSubstring(summary));
    CHECK(expect(0, "sed -n 's/:$//p' a.d | xargs").output ==
          "Assets/a.shader Packages/manifest.json inner lib/package.json lib/tint.cginc outer "
          "shaderlabc.toml\n");
  }
}

TEST_CASE_METHOD(Project, "a linked folder is followed once, and hidden files are passed over", "[posix]") {
  write("shared/broken.shader", returning("missing"));
  write("in/._plain.shader", std::string("\0\5\26\7", 4));
  write("in/.backup/old.shader", "Shader");
  expect(0, "cd in && ln -s ../shared a && ln -s ../shared b && ln -s . self && ln -s fx again");
  CHECK_THAT(expect(1, "shaderlabc check in -I lib").errors,
             ContainsSubstring("in/a/broken.shader:3:") && ContainsSubstring("3 shaders (1 failed)"));
}

TEST_CASE_METHOD(Project, "a Git LFS pointer is named wherever it is met") {
  write("Assets/a.shader", returning("1", "#include \"Packages/com.tint/a.cginc\""));
  const auto [file, command, said] = GENERATE(table<std::string, std::string, std::string>({
      {"in/plain.shader", "check in/plain.shader", "in/plain.shader:1:1: error"},
      {"lib/tint.cginc", "check in -I lib", "[lfs-pointer]"},
      {"Packages/tint/package.json", "check Assets", "'Packages/tint/package.json'"},
      {"shaderlabc.toml", "check in", "'shaderlabc.toml'"},
      {"words", "check @words", "'words'"},
      {"a.obj", "render in/plain.shader -o a.png --mesh a.obj", "the mesh 'a.obj'"},
      {"a.json", "render in/plain.shader -o a.png --scene a.json", "the scene 'a.json'"},
      {"a.mat", "render in/plain.shader -o a.png --material a.mat", "'a.mat'"},
      {"old/a/manifest.json", "diff old old", "'old/a/manifest.json'"},
  }));
  write(file, kLfsPointerText);
  const Run run = shell("shaderlabc " + command);
  CHECK(run.status != 0);
  CHECK_THAT(run.errors, ContainsSubstring(said) && ContainsSubstring("Git LFS pointer"));
}

TEST_CASE_METHOD(Project, "a label that is not UTF-8 gets a warning") {
  const auto [property, warned] = GENERATE(table<std::string, bool>({
      {"_A (\"Gr\xF6\xDF\", Float) = 1", true},
      {"[Header(\xD7\xA2)] [Header(\xCA\xCD)] _A (\"a\", Float) = 1", true},
      {"_A (\"Größe \uFFFD\", Float) = 1 // \xF6\n", false},
  }));
  write("a.shader", "Shader \"A\" { Properties { " + property + " } SubShader { Pass {} } }");
  CHECK((expect(0, "shaderlabc check a.shader").errors.find("[label-encoding]") != std::string::npos) ==
        warned);
}

TEST_CASE_METHOD(Project, "a comment whose backslash hides code gets a warning") {
  write("lib/tint.cginc",
        "// a drawing \\\n// of two lines \\\n\n#define TINT 1\n// in C:\\art\\\n#undef TINT\n");
  const std::string errors = expect(0, "shaderlabc check in -I lib -q").errors;
  CHECK(errors.starts_with("lib/tint.cginc:5:13: warning: "));
  CHECK(errors.find("[continued-comment]") == errors.rfind('['));
}
