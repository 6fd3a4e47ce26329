#include <algorithm>

#include "os/files.h"
#include "support/catch.h"
#include "support/shaders.h"
#include "target/engine_values.h"

namespace shaderlabc {
namespace {

const Parameter& parameterNamed(const Result& result, std::string_view name) {
  const auto found = std::ranges::find(result.manifest.parameters, name, &Parameter::name);
  CAPTURE(name);
  REQUIRE(found != result.manifest.parameters.end());
  return *found;
}

TEST_CASE("each uniform and texture has an owner and a default") {
  const Result result = test::compileSource(R"(Shader "S" {
    Properties { _Tint ("", Color) = (1, 0.5, 0, 1)  _Bumps ("", 2D) = "bump" {}  _Unread ("", Float) = 2 }
    SubShader { GrabPass { "_Behind" } Pass { CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityCG.cginc"
      sampler2D _Bumps, _Behind;
      float4 _Tint, _Bumps_ST, _Behind_TexelSize;
      float _FromScript;
      float4 frag(v2f_img i) : SV_Target {
        return _Tint * _FromScript * tex2D(_Bumps, _Bumps_ST.xy) * tex2D(_Behind, _Behind_TexelSize.xy);
      }
    ENDCG } } })");
  using enum Parameter::Owner;
  using Numbers = std::vector<float>;
  for (const char* name : {"_Tint", "_Bumps", "_Bumps_ST", "_FromScript"})
    CHECK(parameterNamed(result, name).owner == Material);
  for (const char* name : {"unity_ObjectToWorld", "_Behind", "_Behind_TexelSize"})
    CHECK(parameterNamed(result, name).owner == Engine);
  CHECK(parameterNamed(result, "_Tint").value == Numbers{1, 0.5, 0, 1});
  CHECK(parameterNamed(result, "_Bumps").texture == "bump");
  CHECK(parameterNamed(result, "_Bumps_ST").value == Numbers{1, 1, 0, 0});
  CHECK(parameterNamed(result, "_FromScript").value == Numbers{0});
  CHECK(parameterNamed(result, "unity_ObjectToWorld").value ==
        Numbers{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  CHECK(std::ranges::count(result.manifest.parameters, "_Unread", &Parameter::name) == 0);
  CHECK(toJson(parseManifest(toJson(result.manifest))) == toJson(result.manifest));
}

TEST_CASE("the manual explains all that a surface shader reads of the engine") {
  const Result result = test::compileSource(os::readFile("docs/examples/shaders/rim.shader"),
                                            {.targets = {Target::Glsl}, .variants = VariantMode::Pairs});
  REQUIRE(result.manifest.parameters.size() > 60);
  CHECK(parameterNamed(result, "unity_Builtins0Array[5].unity_ObjectToWorldArray").value.at(0) == 1);
  for (const Parameter& parameter : result.manifest.parameters) {
    std::string_view name = parameter.name;
    if (name.starts_with("unity_Builtins")) continue;
    for (const std::string_view ending : {"_ST", "_TexelSize", "_HDR"}) {
      if (name.ends_with(ending) && target::findEngineValue(name) == nullptr)
        name.remove_suffix(ending.size());
    }
    CAPTURE(name);
    const bool isProperty = std::ranges::count(result.manifest.properties, name, &Property::name) > 0;
    CHECK((parameter.owner == Parameter::Owner::Material) == isProperty);
    CHECK((isProperty || target::findEngineValue(name) != nullptr));
  }
}

}  // namespace
}  // namespace shaderlabc
