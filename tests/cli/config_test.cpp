#include "cli/project.h"

TEST_CASE_METHOD(Project, "shaderlabc.toml is read as TOML") {
  write("shaderlabc.toml", R"(include = [ # searched in order
  "absent]", # ends in a bracket

  'lib',
]
unity-version = 6000.0
check = { variants = "pairs" }

[ "compile" ] # the generated code
output = "C#/g\u00E9n"
target = [
  """
essl"""]
)");
  expect(0, "shaderlabc compile in");
  CHECK(expect(0, "ls C#/gén/plain").output == "essl\nmanifest.json\n");
}

TEST_CASE_METHOD(Project, "a line of shaderlabc.toml may be as in an INI file", "[posix]") {
  write("shaderlabc.toml",
        std::string(GENERATE("include = lib", "include = absent lib", "include = absent, lib",
                             "include = [absent,\n lib]", "include = \"absent\"\ninclude = \"lib\"",
                             "; old\n[default]\ninclude = \"lib\" # caf\xE9",
                             "include = [\"absent\\dir\", \"lib\"]", "\xEF\xBB\xBFinclude = 'lib'\r")) +
            "\nquiet\nunity-version = 2021.2.0f1\n[compile]\noutput = \"a#\\b\"\n");
  CHECK(expect(0, "shaderlabc compile in").errors.empty());
  CHECK(has("a#\\b/plain/manifest.json"));
}

TEST_CASE_METHOD(Project, "an error in shaderlabc.toml has its line") {
  const auto [text, said] = GENERATE(table<std::string, std::string>({
      {"output = \"gen", "shaderlabc.toml:2:"},
      {"output = \"C#\\gen\"", "shaderlabc.toml:2:"},
      {"[compile", "shaderlabc.toml:2:"},
      {"include = [\"lib\"\ntarget = [\"glsl\"]", "shaderlabc.toml:3:"},
      {"targte = \"glsl\"", "shaderlabc.toml:2: unknown key 'targte'"},
      {"target = [\"wgsl\"]", "shaderlabc.toml:2: target: 'wgsl' is none of"},
      {"validate = \"perhaps\"", "shaderlabc.toml:2: 'validate' is true or false"},
  }));
  write("shaderlabc.toml", "# options\r\n" + text + "\n");
  CHECK_THAT(expect(2, "shaderlabc check in").errors, ContainsSubstring(said));
}

TEST_CASE_METHOD(Project, "a response file may have a byte-order mark or be a pipe, but is not UTF-16",
                 "[posix]") {
  write("words", "\xEF\xBB\xBF-I lib\r\n-q\r\n");
  expect(0, "shaderlabc check in @words && cat words | shaderlabc check in @/dev/stdin");
  write("words", std::string("\xFF\xFE-\0q\0", 6));
  CHECK_THAT(expect(2, "shaderlabc check in @words").errors, ContainsSubstring("'words' is UTF-16"));
}
