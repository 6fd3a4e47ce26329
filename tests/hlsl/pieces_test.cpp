// A program that is made of shared pieces must check as its whole text does.
#include "ir/print.h"
#include "snippet.h"
#include "support/catch.h"

namespace shaderlabc::test {
namespace {

class PieceLibrary {
 public:
  /// The IR, or the reports. Equal texts are one piece, also between calls.
  std::string checkShared(std::initializer_list<std::string> texts) {
    preprocess::Pieces pieces;
    for (const std::string& text : texts) pieces.list.push_back(pieceOf(text));
    std::string shared = outcomeOf(hlsl::Outline(pieces));
    CHECK(shared == outcomeOf(hlsl::Outline(pieces.joined())));
    return shared;
  }

 private:
  std::shared_ptr<const preprocess::Piece> pieceOf(const std::string& text) {
    auto& piece = pieces_[text];
    if (piece) return piece;
    const SourceFile& file = sources_.add("test.hlsl", text);
    std::vector<preprocess::Token> tokens;
    preprocess::tokenize(file.text(), file.range().begin, 0, tokens);
    return piece = std::make_shared<const preprocess::Piece>(tokens);
  }

  static std::string outcomeOf(const hlsl::Outline& outline) {
    Diagnostics diagnostics;
    const auto module =
        hlsl::check(outline, {.stage = Stage::Fragment, .entry = Symbol("main")}, diagnostics);
    std::string text = module ? ir::print(*module) : "";
    for (const Report& report : diagnostics.reports()) {
      text += fmt::format("{} at {}, {}-{}\n", report.message, report.location.offset, report.extent.first,
                          report.extent.last);
    }
    return text;
  }

  SourceManager sources_;
  std::map<std::string, std::shared_ptr<const preprocess::Piece>> pieces_;
};

const std::string kReturnsValue = "float main() : SV_Target { return value; }";

TEST_CASE("one piece holds a cast in one program, and a subtraction in another") {
  PieceLibrary library;
  const std::string code = "float y; float main() : SV_Target { return (T) - y; }";
  CHECK_THAT(library.checkShared({"typedef float T;", code}), ContainsSubstring("-y"));
  CHECK_THAT(library.checkShared({"float T;", code}), ContainsSubstring("T - y"));
}

TEST_CASE("a piece sees only the pieces before it, wherever it was first parsed") {
  PieceLibrary library;
  CHECK_THAT(library.checkShared({"float value;", kReturnsValue}), ContainsSubstring("return value"));
  CHECK_THAT(library.checkShared({kReturnsValue, "float value;"}), !ContainsSubstring("return value"));
}

TEST_CASE("pieces that split a declaration, or stand twice, are checked as one text") {
  PieceLibrary library;
  CHECK_THAT(library.checkShared({"struct S { float x; }", "s; static float value = s.x;", kReturnsValue}),
             ContainsSubstring("s.x"));
  CHECK_THAT(library.checkShared({"float value;", "float value;", kReturnsValue}),
             ContainsSubstring("'value'"));
}

TEST_CASE("errors and warnings in a shared piece come each time") {
  PieceLibrary library;
  for (int time = 0; time < 2; ++time) {
    CHECK_THAT(library.checkShared({"float f() { float a < 1; }", "float value = 2 > 1;", kReturnsValue}),
               ContainsSubstring("expected"));
    CHECK_THAT(library.checkShared({"float2 v; static float value = v + v;", kReturnsValue}),
               ContainsSubstring("float2"));
  }
}

}  // namespace
}  // namespace shaderlabc::test
