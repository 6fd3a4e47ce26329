// The driver's parts that need no shader.
#include "driver/naming.h"
#include "driver/output/depfile.h"
#include "driver/output/spool.h"
#include "driver/thread_pool.h"
#include "os/files.h"
#include "shaderlabc/diagnostic.h"
#include "support/catch.h"

using namespace shaderlabc;

TEST_CASE("nested loops run each index once") {
  driver::ThreadPool pool(GENERATE(1, 4));
  std::vector<int> visits(400);
  pool.forEach(20,
               [&](size_t outer) { pool.forEach(20, [&](size_t inner) { ++visits[outer * 20 + inner]; }); });
  CHECK(visits == std::vector(400, 1));
}

TEST_CASE("an exception ends a loop and reaches its caller") {
  driver::ThreadPool pool(1);
  size_t started = 0;
  const auto body = [&](size_t) {
    if (++started == 3) throw std::runtime_error("third");
  };
  CHECK_THROWS_WITH(pool.run([&] { pool.forEach(100, body); }), "third");
  CHECK(started == 3);
}

TEST_CASE("variant names are short, safe and distinct in any letter case") {
  std::vector<Variant> variants{{},
                                {.keywords = {"A", "B"}},
                                {.keywords = {"x"}},
                                {.keywords = {"X"}},
                                {.keywords = {"../up"}},
                                {.keywords = {std::string(300, 'L')}}};
  driver::nameVariants(variants);
  CHECK(variants[0].name == "default");
  CHECK(variants[1].name == "A+B");
  CHECK(variants[2].name.substr(1) != variants[3].name.substr(1));
  CHECK(variants[4].name.starts_with("___up-"));
  CHECK(variants[5].name.size() == 100);
}

TEST_CASE("a depfile escapes what Make would read as syntax") {
  CHECK(driver::formatDepfile({"out/a b"}, {"$x#1:.cginc"}) ==
        "out/a\\ b: \\\n  $$x\\#1\\:.cginc\n$$x\\#1\\:.cginc:\n");
  CHECK(driver::formatDepfile({"out"}, {"A=b", "c"}) == "out: \\\n  c \\\n  A=b\nc:\n");
  for (const char* path : {"a\nall: b", "a;b", "a|b", "a\\"})
    CHECK_THROWS_AS(driver::formatDepfile({"out"}, {path}), std::invalid_argument);
}

TEST_CASE("a spool gives back what it was given, from its file and from memory") {
  driver::Spool spool;
  std::string all;
  for (char letter = 'a'; letter < 'k'; ++letter) {
    const std::string bytes(999'999, letter);
    CHECK(spool.add(bytes).offset == all.size());
    all += bytes;
  }
  std::string streamed;
  spool.stream({1, all.size() - 1}, [&](std::string_view part) { streamed += part; });
  CHECK(streamed.compare(0, streamed.size(), all, 1) == 0);
  CHECK_THROWS_AS(spool.read({all.size(), 1}), std::out_of_range);

  using Piece = driver::Spool::Piece;
  const Piece first = spool.join(std::array{Piece{all.size() - 2, 2}, Piece{}, Piece{999'998, 3}});
  const Piece second = spool.join(std::array{Piece{0, 1}});
  CHECK(spool.read(first) == "jjabb");
  CHECK(spool.read({first.offset + 1, 3}) == "jab");
  CHECK(spool.read(second) == "a");
  CHECK_THROWS_AS(spool.read({second.offset, 2}), std::out_of_range);
}

TEST_CASE("the caret stands under its character") {
  const auto [line, shown, caret] = GENERATE(table<std::string, std::string, size_t>({
      {"ab @", "ab @", 3},
      {"\ta\t@", "    a   @", 8},
      {"/*色彩*/ @", "/*色彩*/ @", 9},
      {"e\u0301 @", "e\u0301 @", 2},
      {"\x1b[2J\xC4 @", "?[2J? @", 6},
      {std::string(500, 'x') + "@", "..." + std::string(100, 'x') + "@", 103},
  }));
  const auto column = static_cast<uint32_t>(line.find('@') + 1);
  const Diagnostic diagnostic{Severity::Error, "name", "message", {"a.shader", 7, column, line}};
  CHECK(formatDiagnostics({&diagnostic, 1}) ==
        fmt::format("a.shader:7:{}: error: message [name]\n    7 | {}\n      | {}^\n", column, shown,
                    std::string(caret, ' ')));
}
