#include "preprocess/preprocessor.h"

#include "base/text.h"
#include "in_memory.h"
#include "support/catch.h"

namespace shaderlabc::preprocess {
namespace {

std::string repeated(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

/// Each macro is twice the one before it.
std::string doublingMacros(std::string_view first, std::string_view between) {
  std::string text = fmt::format("#define M0 {}\n", first);
  for (int level = 1; level <= 60; ++level)
    text += fmt::format("#define M{0} M{1}{2}M{1}\n", level, level - 1, between);
  return text + "M60";
}

TEST_CASE("text is tokenised and expanded as FXC does it") {
  const auto [source, expected] = GENERATE(table<std::string, std::string>({
      {"0..xxx 1.xx 1.0h .5f 1e-3 0x1Fu 1.#INF 'A'", "0. . xxx 1 . xx 1.0h .5f 1e-3 0x1Fu 1.#INF 65"},
      {"a<<=b>>c...d::e", "a <<= b >> c ... d :: e"},
      {"a /* x\n y */ b // c \\\n d\ne", "a b e"},
      {"// \x95\\\nkept", "kept"},
      {"\xEF\xBB\xBF#define A 1\r#define B \\ \r\n 2\r\nA B", "1 2"},
      {"#define F(x) ((x) * 2)\n#define G F\nG(3) F", "( ( 3 ) * 2 ) F"},
      {"#define A A B\n#define B A\nA", "A A"},
      {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
      {"#define F (x)\nF", "( x )"},
      {"#define F(a, b) b a\nF((1, 2),\n3) F(,)", "3 ( 1 , 2 )"},
      {"#define F(a) [a]\nF(\n#if 1\nx\n#else\ny\n#endif\n)", "[ x ]"},
      {"#define N 1\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(T, N) K(T, N) J(, x) J(x, ) J(+, =)",
       "T1 T1 x x +="},
      {"#define ST(t) t##_ST.xy\n#define M(v, c) v.##c\nST(_Map) M(a, x)", "_Map_ST . xy a . x"},
      {"#define J(a, b, c) a##b##c\n#define AC 7\nJ(A, , C)", "7"},
      {"#define A(a) a##Array\n#define M(x) Set##x\n#define N 0\nA(M(N)) M(N)", "Set0Array Set0"},
      {"#define A(a) a##Array\n#define NAME Props\nA(NAME)", "PropsArray"},
      {"#define AFTER_3 4\n#define AFTER(x) AFTER_##x\n#define T(i) Target##i\n#define LAST "
       "3\nT(AFTER(LAST))",
       "Target4"},
      {"G\n#define_for_platform_compiler G 2\n#ifdef G\nseen\n#endif\n#define H G\nG H", "G 2 2"},
      {"#define_for_platform_compiler F(x) [x]\n#define_for_platform_compiler E\nF(1) E", "[ 1 ]"},
      {"#define F(a, b, c) c b a\n#define TWO y, z\nF(x, TWO)", "z y x"},
      {"#define J(a, b) a##b\n#define NAME Buffer4\nJ(_, NAME)", "_Buffer4"},
      {"#define S(x) #x\nS(a  + \"b\")", "\"a + \\\"b\\\"\""},
      {"#define V(f, ...) f(0, ##__VA_ARGS__)\nV(g) V(g, 1, 2)", "g ( 0 ) g ( 0 , 1 , 2 )"},
      {"#define A 1\n#define A 1\n#undef A\nA\n__LINE__ __FILE__", "A 5 \"test.shader\""},
      {"#define HAS (defined(A) && !defined B)\n#define A 0\n#if HAS\nyes\n#endif", "yes"},
      {"#if 0\n#bogus\n#if 1\na\n#endif\n#elif 1 + 2 * 3 == 7\nb\n#elif 1\nc\n#else\nd\n#endif", "b"},
      {"#if (0x10 >> 2 | 010) == 12 && -1 < ~0 + 1 ? UNSET + 1u : 0\nyes\n#endif", "yes"},
      {"#if 0 && 1 / 0\n#else\nyes\n#endif", "yes"},
      {"float4x4 _CameraToWorld; mul(_Object2World, _World2Shadow)",
       "mul ( unity_ObjectToWorld , unity_WorldToShadow [ 0 ] )"},
      {"UNITY_INSTANCING_CBUFFER_START(P) UNITY_INSTANCING_CBUFFER_END UNITY_ACCESS_INSTANCED_PROP(c)",
       "UNITY_INSTANCING_BUFFER_START ( P ) UNITY_INSTANCING_BUFFER_END ( P ) UNITY_ACCESS_INSTANCED_PROP ( "
       "P , c )"},
      {"mul(UNITY_MATRIX_MVP, v + 1)", "UnityObjectToClipPos ( v + 1 )"},
      {"float4x4 m = mul(UNITY_MATRIX_MVP, _World2Object)",
       "float4x4 m = mul ( UNITY_MATRIX_MVP , unity_WorldToObject )"},
      {"// HLSLPROGRAM\nmul(UNITY_MATRIX_MVP, v)", "mul ( UNITY_MATRIX_MVP , v )"},
      {"// UNITY_SHADER_NO_UPGRADE\n_Object2World", "_Object2World"},
  }));
  InMemory memory;
  CHECK(memory.words(source) == expected);
  CHECK(memory.diagnostics.reports().empty() == (source.find("// c \\") == std::string::npos));
}

TEST_CASE("each fault gets one diagnostic") {
  const auto [source, name, message] = GENERATE(table<std::string, std::string, std::string>({
      {"a /* b", "open-comment", "never closed"},
      {"\xC2\xA0 #if 1\n#endif", "pasted-character", "non-breaking space"},
      {"#include \xE2\x80\x9Cx.h\xE2\x80\x9D", "pasted-character", "curly quote"},
      {"#incldue \"a\"", "unknown-directive", "'#incldue'"},
      {"#define F(a,) a", "malformed-directive", "parameter names"},
      {"#ifdef\n#endif", "malformed-directive", "a macro name"},
      {"#include", "malformed-directive", "a file name"},
      {"#if 1", "unbalanced-conditional", "has no '#endif'"},
      {"#endif", "unbalanced-conditional", "has no '#if'"},
      {"#if 1\n#else\n#elif 1\n#endif", "unbalanced-conditional", "follows '#else'"},
      {"#if 1/0\n#endif", "bad-condition", "division by zero"},
      {"#if 1 +\n#endif", "bad-condition", "a value is missing"},
      {"#if 1.5\n#endif", "bad-condition", "not an integer"},
      {"#if " + repeated("(", 200'000) + "\n#endif", "bad-condition", "nesting"},
      {"#ifdef A || B\n#endif", "ignored-tokens", "'#ifdef' ignores"},
      {"#error no  way // why", "error-directive", "#error no  way"},
      {"#warning careful", "warning-directive", "careful"},
      {"#define A 1\n#define A 2", "macro-redefined", "'A'"},
      {"#define F(a) a\nF(1, 2)", "macro-arguments", "takes 1 argument but is given 2"},
      {"#define F(a) a\nF(1", "open-macro-call", "'F'"},
      {"#include \"nothing.cginc\"\n#include \"more.cginc\"", "missing-include", "nothing.cginc"},
      {"#include \"Packages/com.a.b/c.hlsl\"", "missing-package", "--package com.a.b=DIR"},
      {"#include \"self.cginc\"", "include-depth", "nested"},
      {"#include \"wide.cginc\"", "utf-16", "UTF-16"},
      {doublingMacros("x", " "), "expansion-limit", "tokens"},
      {doublingMacros("", " "), "expansion-limit", "tokens"},
      {"#define F(a) a\n" + repeated("F(", 1000) + repeated(")", 1000), "expansion-limit", "nested"},
      {"#define J(a) a##a\n#define D(a) J(a)\n" + repeated("D(", 60) + "x" + repeated(")", 60),
       "expansion-limit", "tokens"},
  }));
  InMemory memory{{{"self.cginc", "#include \"self.cginc\""},
                   {"wide.cginc", std::string("\xFF\xFE"
                                              "a\0",
                                              4)}}};
  memory.preprocess(source);
  CAPTURE(source.substr(0, 80));
  REQUIRE(memory.diagnostics.reports().size() == 1);
  CHECK(memory.diagnostics.contains(name));
  CHECK_THAT(memory.diagnostics.reports()[0].message, ContainsSubstring(message));
}

TEST_CASE("only the definitions that matter count as consulted") {
  const auto [source, consulted] = GENERATE(table<std::string, std::vector<uint32_t>>({
      {"#ifdef OFF\n#elif ON\n#endif", {1, 0}},
      {"#if defined(OFF) && defined(ON)\n#endif", {1}},
      {"#if 0\nON\n#endif\n#define LATER OFF", {}},
      {"#undef ON\n#define OFF 1\nON OFF", {}},
      {"if (OFF) {}", {1}},
  }));
  InMemory memory{.definitions = {{Symbol("ON"), Symbol("1")}, {Symbol("OFF"), Symbol()}}};
  CHECK(memory.preprocess(source).consulted == consulted);
}

TEST_CASE("a run leaves no macro behind for the next") {
  InMemory memory{.definitions = {{Symbol("ON"), Symbol("1")}}};
  memory.preprocess("#define A(x) x\n#define B A(\nB");
  memory.definitions.clear();
  CHECK(memory.words("ON A(1) B") == "ON A ( 1 ) B");
}

TEST_CASE("a token of a macro's body is reported at the outermost call") {
  InMemory memory;
  const std::string text = "#define IN body\n#define OUT(a) IN a\nOUT(argument)";
  const std::vector<Token> tokens = memory.preprocess(text).pieces.joined();
  const SourceFile& file = *memory.sources.fileAt(tokens[0].location.offset);
  CHECK(file.indexOf(tokens[0].location.offset) == text.rfind("OUT"));
  CHECK(file.indexOf(tokens[0].location.macroOffset) == text.find("body"));
  CHECK(tokens[1].location == file.locationAt(text.find("argument")));
}

TEST_CASE("includes are read as often as their guards allow") {
  InMemory memory{{{"once.h", "#pragma once\nonce"}, {"lib/twice.h", "twice\n#include \"../once.h\""}}};
  CHECK(memory.words("#include <lib/twice.h>\n#define NAME \"lib\\twice.h\"\n#include NAME") ==
        "twice once twice");
}

TEST_CASE("pack_matrix marks the tokens that follow it") {
  const std::vector<Token> tokens =
      InMemory()
          .preprocess("a\n#pragma pack_matrix(row_major)\nb\n#pragma pack_matrix(column_major)\nc")
          .pieces.joined();
  for (size_t index = 0; index < 3; ++index) CHECK(tokens[index].has(Token::kRowMajor) == (index == 1));
}

TEST_CASE("pragmas count in the text itself and through include_with_pragmas") {
  InMemory memory{{{"plain.h", "#define SET\n#pragma unseen"}, {"with.h", "#pragma target 4.0 // why"}}};
  const SourceFile& file =
      memory.sources.add("test.shader",
                         "#include \"plain.h\"\n#include \"absent.h\"\n#include_with_pragmas "
                         "\"with.h\"\n#ifdef SET\n#pragma a b:c\n#else\n#pragma d\n#endif");
  const SourceRange range = file.range();
  std::string seen;
  for (const PragmaLine& line : scanPragmas(memory.files, {{&range, 1}, &file}, memory.diagnostics)) {
    for (const PragmaLine::Word& word : line.words) seen += word.text + ' ';
    seen += line.skipped ? "(skipped)\n" : "\n";
  }
  CHECK(seen == "target 4.0 \na b:c \nd (skipped)\n");
  CHECK(memory.diagnostics.reports().empty());
}

TEST_CASE("printed text keeps its lines, and its tokens apart") {
  CHECK(print(InMemory().preprocess("#define N -1\nvoid f() {\nreturn -N;\n}").pieces.joined()) ==
        "void f() {\n    return - -1;\n}\n");
}

}  // namespace
}  // namespace shaderlabc::preprocess
