// .compute files on the command line.
#include "support/catch.h"
#include "support/scratch.h"
#include "support/shaders.h"

namespace shaderlabc::test {
namespace {

const std::string kScale = R"(#pragma kernel Scale
#pragma multi_compile _ NEGATE
RWStructuredBuffer<float> numbers;
float factor;
[numthreads(16, 1, 1)] void Scale(uint id : SV_DispatchThreadID) {
  numbers[id] *= factor;
#if NEGATE
  numbers[id] = -numbers[id];
#endif
})";

struct MixedFolder : Scratch {
  MixedFolder() {
    write("in/a.shader", fragmentShader("float4 frag() : SV_Target { return 1; }"));
    write("in/a.compute", kScale);
    write("in/b.shadergraph", "{}");
  }

  /// Standard output, and then standard error.
  std::string expect(int status, const std::string& command) const {
    const Run run = shell(command);
    INFO(command << "\n" << run.output << run.errors);
    CHECK(run.status == status);
    return run.output + run.errors;
  }
};

TEST_CASE_METHOD(MixedFolder, "a folder gives its .compute files only with --kinds") {
  CHECK_THAT(expect(0, "shaderlabc compile in -o out"),
             ContainsSubstring("passed over 1 .compute file (not in --kinds) and 1 .shadergraph file"));
  CHECK_FALSE(has("out/a.compute"));
  CHECK_THAT(read("out/a/manifest.json"), !ContainsSubstring("kernels"));
  expect(0, "shaderlabc compile in -o out --kinds shader,compute --target glsl,essl,hlsl,spirv,msl");
  CHECK(has("out/a.compute/glsl/Scale/NEGATE.comp.glsl"));
  expect(0, "jsonschema -i out/a.compute/manifest.json $SOURCE/docs/manifest.schema.json");
  CHECK_THAT(expect(0, "shaderlabc check in --kinds compute"),
             ContainsSubstring("passed over 1 .shader file"));
  CHECK_THAT(expect(1, "shaderlabc check in --kinds graph"),
             ContainsSubstring("in/b.shadergraph:1:1: error"));
}

TEST_CASE_METHOD(MixedFolder, "the commands take a .compute file") {
  CHECK_THAT(expect(0, "shaderlabc variants in/a.compute --variants materials"),
             ContainsSubstring("kernel Scale: 2 variants") && ContainsSubstring("2 selected"));
  CHECK_THAT(expect(1, "shaderlabc stats in/a.compute --budget instructions=1"),
             ContainsSubstring("error: kernel Scale has"));
  CHECK_THAT(expect(0, "shaderlabc preprocess in/a.compute --stage comp"), ContainsSubstring("numthreads"));
  expect(0, "shaderlabc compile in/a.compute -o out --cache cache");
  CHECK_THAT(expect(0, "shaderlabc compile in/a.compute -o again --cache cache"),
             ContainsSubstring("1 cached"));
  CHECK(tree("out") == tree("again"));
  CHECK_THAT(expect(2, "shaderlabc render in/a.compute -o a.png"),
             ContainsSubstring("does not take a .compute file"));
  CHECK_THAT(expect(2, "shaderlabc render out/a.compute/manifest.json -o a.png"),
             ContainsSubstring("draw nothing"));

  expect(0, "mkdir new && sed s/16/32/ in/a.compute > new/a.compute");
  CHECK_THAT(expect(1, "shaderlabc diff in new --kinds compute"),
             ContainsSubstring("32 x 1 x 1") && ContainsSubstring("kernel Scale"));
}

TEST_CASE_METHOD(MixedFolder, "verify compares what kernels write") {
  CHECK_THAT(expect(0, "shaderlabc verify in --kinds compute --variants each"),
             ContainsSubstring("1 agree, 0 differ"));

  expect(0,
         "shaderlabc compile in/a.compute -o out && sed -i 's/ \\*= / += /' "
         "out/a.compute/glsl/Scale/default.comp.glsl");
  CHECK_THAT(expect(1, "shaderlabc verify out/a.compute/manifest.json --backend vulkan,gl"),
             ContainsSubstring("kernel Scale: on gl, word 0 of 'numbers' is"));

  write("idle.compute", "#pragma kernel Idle\n[numthreads(1, 1, 1)] void Idle() {}");
  CHECK_THAT(expect(0, "shaderlabc verify idle.compute"),
             ContainsSubstring("it writes nothing") && ContainsSubstring("1 inconclusive"));
}

}  // namespace
}  // namespace shaderlabc::test
