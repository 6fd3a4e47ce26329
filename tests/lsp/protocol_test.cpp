#include <fmt/format.h>

#include "lsp/editor.h"
#include "lsp/protocol/positions.h"

namespace shaderlabc::test {
namespace {

constexpr const char* kPlainCode = "float4 frag() : SV_Target { return 1; }";

std::string framed(const std::string& body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

TEST_CASE("the server keeps to the protocol's order of life") {
  Editor editor({.initialize = nullptr});
  CHECK(editor.call("textDocument/hover", {})["error"]["code"] == -32002);
  CHECK(editor.request("initialize", Json::object())["serverInfo"]["name"] == "shaderlabc");
  CHECK(editor.call("initialize", Json::object())["error"]["code"] == -32600);
  CHECK(editor.call("no/such", {})["error"]["code"] == -32601);
  CHECK_FALSE(editor.server().endedWell());
  CHECK(editor.request("shutdown", {}).is_null());
  CHECK(editor.call("textDocument/hover", {})["error"]["code"] == -32600);
  editor.notify("exit", {});
  CHECK_FALSE(editor.settle());
  CHECK(editor.server().endedWell());
}

TEST_CASE("a malformed message costs only itself") {
  const std::string bytes = GENERATE(
      framed("{\"id\": 1, "), framed(""), framed("[1, 2]"), framed(R"({"id": "a", "method": 7})"),
      framed(std::string(100'000, '[')), std::string("Content-Length: many\r\n\r\n{}"),
      std::string("Content-Length: -1\r\n\r\n"), "Content-Length: 2" + std::string(2000, ' '),
      framed(R"({"method": "textDocument/didOpen", "params": 3})"),
      framed(
          R"({"method": "textDocument/didChange", "params": {"textDocument": {"uri": "file:///closed.shader"}}})"));
  Editor editor;
  editor.sendBytes("noise before the header\n" + bytes);
  editor.open("a.shader", shaderWith("float4 frag() : SV_Target { return lost; }"));
  CHECK(editor.problems("a.shader") == Strings{"4 lost undeclared"});
  REQUIRE(editor.received.size() == 1);
  CHECK((editor.received[0].contains("error") || editor.received[0]["method"] == "window/logMessage"));
}

TEST_CASE("bad parameters are an error of that request") {
  Editor editor;
  editor.open("a.shader", shaderWith(kPlainCode));
  CHECK(editor.call("textDocument/hover", editor.document("a.shader"))["error"]["code"] == -32602);
  CHECK(editor.call("textDocument/hover", {{"textDocument", 5}})["error"]["code"] == -32602);
  CHECK_THAT(editor.call("textDocument/foldingRange", editor.document("absent.shader"))["error"]["message"],
             ContainsSubstring("cannot read"));
  Json beyond = editor.document("a.shader");
  beyond["position"] = {{"line", 1'000'000}, {"character", 1'000'000'000'000}};
  CHECK(editor.request("textDocument/hover", beyond).is_null());
}

TEST_CASE("a message may come a byte at a time, with other headers") {
  Editor editor;
  const std::string body = R"({"id": "x", "method": "workspace/symbol", "params": {"query": ""}})";
  for (const char c :
       fmt::format("Content-Type: a/b\r\ncontent-length: {}\r\nOther: 1\r\n\r\n{}", body.size(), body)) {
    CHECK(editor.received.empty());
    editor.sendBytes({&c, 1});
    editor.server().step();
  }
  REQUIRE(editor.received.size() == 1);
  CHECK(editor.received[0]["result"] == Json::array());
}

TEST_CASE("half a surrogate pair does not lose the edit") {
  Editor editor;
  editor.open("a.shader", shaderWith("/*?*/ float4 frag() : SV_Target { return lost; }"));
  editor.sendBytes(framed(
      R"({"method": "textDocument/didChange", "params": {"textDocument": {"uri": ")" +
      editor.uri("a.shader") +
      R"("}, "contentChanges": [{"range": {"start": {"line": 3, "character": 2}, "end": {"line": 3, "character": 2}},)"
      R"( "text": "\ud83d \ud83d\ude00"}]}})"));
  editor.settle();
  CHECK(editor.diagnostics("a.shader")[0]["range"]["start"]["character"] == 41 + 4);
}

TEST_CASE("a request is cancelled while it waits, and while it runs") {
  Editor editor({.fullChecks = false});
  editor.folder.write("b.hlsl", "float b;");
  editor.open("a.shader", shaderWith(kPlainCode));
  editor.settle();
  editor.send({{"id", "slow"}, {"method", "workspace/symbol"}, {"params", {{"query", "b"}}}});
  int reads = 0;
  // The loop reads twice for a message, so a later read is made by the work itself.
  const int when = GENERATE(1, 3);
  editor.beforeRead = [&] {
    if (++reads == when) editor.notify("$/cancelRequest", {{"id", "slow"}});
  };
  editor.settle();
  REQUIRE(editor.received.size() == 1);
  CHECK(editor.received[0]["error"]["code"] == -32800);
}

TEST_CASE("positions count UTF-16 or UTF-8, as the client asks") {
  const auto [offered, column] =
      GENERATE(table<Strings, int>({{{}, 45}, {{"utf-16", "utf-8"}, 45}, {{"utf-32", "utf-8"}, 50}}));
  Editor editor({.initialize = {{"capabilities", {{"general", {{"positionEncodings", offered}}}}}}});
  editor.open("ü 漢.shader",
              shaderWith("/*é漢😀*/  float4 frag() : SV_Target { return lost; }\r\n/*😀*/ float found;"));
  CHECK(editor.problems("ü 漢.shader") == Strings{"4 lost undeclared"});
  CHECK(editor.diagnostics("ü 漢.shader")[0]["range"]["start"]["character"] == column);
  editor.replace("ü 漢.shader", "return lost;", "float x = 1; /*😀*/ return x;");
  CHECK(editor.problems("ü 漢.shader").empty());
  CHECK(editor.describe(editor.ask("definition", "ü 漢.shader", "return |x")) == Strings{"ü 漢.shader:4 x"});
}

TEST_CASE("lines end in any way, and URIs are decoded") {
  const lsp::Lines lines("a\r\nb\rc\n\rd", lsp::Encoding::Utf16);
  CHECK(lines.positionOf(5) == lsp::Position{2, 0});
  CHECK(lines.positionOf(8) == lsp::Position{4, 0});
  CHECK(lines.indexOf({0, 9}) == 1);
  CHECK(lsp::pathOfUri("file:///a%20b/%C3%BC%3a.shader") == "/a b/ü:.shader");
  CHECK(lsp::pathOfUri("file://localhost/a/../100%") == "/100%");
  CHECK(lsp::pathOfUri("untitled:Untitled-1").empty());
}

TEST_CASE("a document that is no file is checked too") {
  Editor editor;
  editor.open("untitled:new.shader", shaderWith("float4 frag() : SV_Target { return lost; }"));
  editor.settle();
  CHECK(each(editor.diagnostics("untitled:new.shader"), "code") == Strings{"undeclared"});
}

TEST_CASE("the program serves on its standard streams, with the options of shaderlabc.toml") {
  const Scratch scratch;
  scratch.write("shaderlabc.toml", "[lsp]\ndefine = [\"GIVEN=0.25\"]\n");
  const std::string uri =
      "file://" + scratch.write("a.shader", shaderWith("float4 frag() : SV_Target { return GIVEN; }"));
  const Json hover{
      {"id", 2},
      {"method", "textDocument/hover"},
      {"params", {{"textDocument", {{"uri", uri}}}, {"position", {{"line", 3}, {"character", 37}}}}}};
  const std::string start = framed(R"({"id": 1, "method": "initialize"})") + framed(hover.dump());
  scratch.write("orderly",
                start + framed(R"({"id": 3, "method": "shutdown"})") + framed(R"({"method": "exit"})"));
  const Run run = scratch.shell("shaderlabc lsp --stdio < orderly");
  CHECK(run.status == 0);
  CHECK_THAT(run.output, ContainsSubstring("#define GIVEN 0.25"));
  scratch.write("cut", start);
  CHECK(scratch.shell("shaderlabc lsp < cut").status == 1);
}

TEST_CASE("a shaderlabc.toml that the server was not started beside is named") {
  Editor editor({.initialize = nullptr});
  editor.folder.write("shaderlabc.toml", "");
  editor.request("initialize", {{"rootUri", editor.uri("")}});
  REQUIRE(editor.received.size() == 1);
  CHECK_THAT(editor.received[0]["params"]["message"], ContainsSubstring("shaderlabc.toml is not read"));
}

}  // namespace
}  // namespace shaderlabc::test
