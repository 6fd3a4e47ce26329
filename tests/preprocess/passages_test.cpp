#include <array>
#include <random>

#include "in_memory.h"
#include "support/catch.h"

namespace shaderlabc::preprocess {
namespace {

/// Long enough to be a passage by itself.
std::string longFunction(std::string_view name, std::string_view statement) {
  std::string text = fmt::format("void {}() {{\n{}\n", name, statement);
  for (int line = 0; line < 40; ++line) text += "x = y;\n";
  return text + "}\n";
}

/// Directives, declarations and macro calls, which start and end anywhere.
std::string randomHeader(std::mt19937& random, std::string_view include) {
  constexpr std::array kNames{"A", "B", "C", "D", "E"};
  const auto name = [&] { return kNames[random() % kNames.size()]; };
  std::string text;
  int open = 0;
  for (int line = 0; line < 60; ++line) {
    switch (random() % 14) {
      case 0: text += fmt::format("#define {} {} 1\n", name(), name()); break;
      case 1: text += fmt::format("#undef {}\n", name()); break;
      case 2: text += fmt::format("#if defined({}) && !defined({})\n", name(), name()), ++open; break;
      case 3: text += fmt::format("#ifndef {}\n", name()), ++open; break;
      case 4: text += open > 0 ? (--open, "#endif\n") : ""; break;
      case 5: text += open > 0 ? fmt::format("#elif defined({})\n", name()) : ""; break;
      case 6:
        text +=
            fmt::format("CALL({};\n#undef {}\n{}) JOIN({}, _) __LINE__;\n", name(), name(), include, name());
        break;
      case 7: text += fmt::format("{{ {};\n{}}}\n", name(), include); break;
      case 8: text += "CALL\n"; break;
      case 9: text += include; break;
      default: text += longFunction(name(), name());
    }
  }
  for (; open > 0; --open) text += "#endif\n";
  return text;
}

std::vector<std::pair<Location, std::string>> placesAndMessages(const Diagnostics& diagnostics) {
  std::vector<std::pair<Location, std::string>> reports;
  for (const Report& report : diagnostics.reports()) reports.emplace_back(report.location, report.message);
  return reports;
}

TEST_CASE("a run that replays passages equals one that shares nothing") {
  std::mt19937 random(GENERATE(range(1U, 21U)));
  InMemory memory{
      {{"inner.h", randomHeader(random, "")}, {"outer.h", randomHeader(random, "#include \"inner.h\"\n")}}};
  const SourceFile& file = memory.sources.add(
      "test.shader", "#define CALL(a) a a\n#define JOIN(a, b) a ## b\n#include \"outer.h\"");
  const SourceRange text = file.range();
  for (int variant = 0; variant < 30; ++variant) {
    std::vector<Definition> definitions;
    for (const char* name : {"A", "B", "C", "D", "x"}) {
      if (random() % 4 != 0)
        definitions.push_back({Symbol(name), Symbol(std::array{"", "1", "E"}[random() % 3])});
    }
    Diagnostics sharing;
    Diagnostics alone;
    const Output shared = run(memory.files, {{&text, 1}, &file, definitions}, sharing);
    // GLSL is never cut into passages.
    const Output whole = run(memory.files, {{&text, 1}, &file, definitions, /*glsl=*/true}, alone);
    REQUIRE(whole.pieces.list.size() <= 1);
    REQUIRE((shared.pieces.joined() == whole.pieces.joined()));
    REQUIRE(shared.consulted == whole.consulted);
    REQUIRE((placesAndMessages(sharing) == placesAndMessages(alone)));
  }
}

TEST_CASE("shaders share the passages of a header that their macros do not touch") {
  InMemory memory{{{"lib.h", longFunction("first", "") + longFunction("second", "word;")}}};
  const Pieces plain = memory.preprocess("#include \"lib.h\"").pieces;
  const Pieces other = memory.preprocess("#define word 1\n#include \"lib.h\"").pieces;
  REQUIRE(plain.list.size() == 2);
  REQUIRE(other.list.size() == 2);
  CHECK(plain.list[0] == other.list[0]);
  CHECK(print(plain.list[1]->tokens).find("word") != std::string::npos);
  CHECK(print(other.list[1]->tokens).find("word") == std::string::npos);
}

TEST_CASE("a replayed definition still warns of the one that it replaces") {
  InMemory memory{{{"lib.h", "#define SIZE 1\n"}}};
  memory.preprocess("#include \"lib.h\"");
  CHECK(memory.diagnostics.reports().empty());
  memory.preprocess("#define SIZE 2\n#include \"lib.h\"");
  CHECK(memory.diagnostics.contains("macro-redefined"));
}

TEST_CASE("a passage forgets its recordings once it has too many") {
  InMemory memory{{{"lib.h", "VALUE;"}}};
  const auto pieceWith = [&](int value) {
    memory.definitions = {{Symbol("VALUE"), Symbol(std::to_string(value))}};
    return std::weak_ptr(memory.preprocess("#include \"lib.h\"").pieces.list.at(0));
  };
  const auto first = pieceWith(0);
  CHECK(!first.expired());
  for (int value = 1; value < 100; ++value) pieceWith(value);
  CHECK(first.expired());
}

}  // namespace
}  // namespace shaderlabc::preprocess
