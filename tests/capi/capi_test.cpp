#include <memory>

#include "shaderlabc/c_api.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "support/shaders.h"

namespace shaderlabc {
namespace {

using OwnedCompiler = std::unique_ptr<shaderlabc_compiler, decltype(&shaderlabc_destroy)>;
using OwnedResult = std::unique_ptr<shaderlabc_result, decltype(&shaderlabc_free)>;

OwnedCompiler create(const char* options) { return {shaderlabc_create(options), shaderlabc_destroy}; }

OwnedResult compile(const OwnedCompiler& compiler, const std::string& path, const char* source,
                    const char* variants = nullptr) {
  return {shaderlabc_compile(compiler.get(), path.c_str(), source, variants), shaderlabc_free};
}

const std::string kDark = test::fragmentShader(
    "#pragma multi_compile _ DARK\nfloat4 frag() : SV_Target { return DARK ? 0.125 : 1; }");

TEST_CASE("the C API gives what the C++ API gives, and a result outlives its compiler") {
  const OwnedResult result = compile(create(R"({"targets": ["spirv"]})"), "test.shader", kDark.c_str());
  const Result wanted = test::compileSource(kDark, {.targets = {Target::Spirv}});
  REQUIRE(shaderlabc_succeeded(result.get()) == 1);
  CHECK(shaderlabc_manifest(result.get()) == toJson(wanted.manifest));

  decltype(wanted.files) files;
  for (size_t index = 0; const char* name = shaderlabc_file_name(result.get(), index); ++index) {
    size_t size = 0;
    const void* bytes = shaderlabc_file(result.get(), name, &size);
    files[name].assign(static_cast<const char*>(bytes), size);
  }
  CHECK(files == wanted.files);
  CHECK(shaderlabc_file(result.get(), "absent", nullptr) == nullptr);
}

TEST_CASE("it compiles one variant on demand") {
  const OwnedResult result = compile(create(R"({"targets": ["hlsl"]})"), "test.shader", kDark.c_str(),
                                     R"([{"pass": 0, "keywords": ["DARK"]}])");
  CHECK(shaderlabc_file(result.get(), "hlsl/0-0/DARK.frag.hlsl", nullptr) != nullptr);
  CHECK(shaderlabc_file_name(result.get(), 2) == nullptr);
}

TEST_CASE("a fault in a shader is a result, and refresh notices its cure") {
  const test::Scratch scratch;
  const OwnedCompiler compiler = create(nullptr);
  const std::string path =
      scratch.write("a.shader", test::fragmentShader("float4 frag() : SV_Target { return x; }"));
  const OwnedResult failed = compile(compiler, path, nullptr);
  CHECK(shaderlabc_succeeded(failed.get()) == 0);
  CHECK(shaderlabc_manifest(failed.get()) == nullptr);
  CHECK_THAT(shaderlabc_messages(failed.get()), ContainsSubstring("error: ") && ContainsSubstring("'x'"));
  CHECK_THAT(shaderlabc_diagnostics(failed.get()), ContainsSubstring(R"("severity": "error")"));
  CHECK_THAT(shaderlabc_dependencies(failed.get()), ContainsSubstring("a.shader"));

  CHECK(shaderlabc_refresh(compiler.get()) == 0);
  scratch.write("a.shader", kDark);
  CHECK(shaderlabc_refresh(compiler.get()) == 1);
  CHECK(shaderlabc_succeeded(compile(compiler, path, nullptr).get()) == 1);
}

TEST_CASE("bad arguments give null, and a reason") {
  const auto [options, reason] = GENERATE(table<const char*, const char*>({
      {"[", "not a JSON object"},
      {R"({"target": []})", "did you mean 'targets'"},
      {R"({"targets": ["wgsl"]})", "wgsl"},
      {R"({"tier": "high"})", "the option 'tier'"},
      {R"({"unityVersion": "new"})", "new"},
  }));
  CHECK(create(options) == nullptr);
  CHECK_THAT(shaderlabc_last_error(), ContainsSubstring(reason));

  CHECK(compile(create(nullptr), "a.shader", kDark.c_str(), "[{}]") == nullptr);
  CHECK_THAT(shaderlabc_last_error(), ContainsSubstring("the variants"));
}

}  // namespace
}  // namespace shaderlabc
