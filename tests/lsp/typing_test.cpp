// SHADERLABC_TEST_SHADERS may name a file that lists other shaders, one to a line. They then get more steps.
#include <fmt/format.h>

#include <random>
#include <set>

#include "base/split.h"
#include "base/utf8.h"
#include "lsp/editor.h"
#include "os/files.h"
#include "os/paths.h"
#include "shaderlabc/compiler.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace shaderlabc::test {
namespace {

const char* listOfShaders() { return std::getenv("SHADERLABC_TEST_SHADERS"); }

Strings shadersToType() {
  const std::string list = listOfShaders() != nullptr ? os::readFile(listOfShaders())
                                                      : "testdata/shaders/classic.shader\ntestdata/shaders/"
                                                        "keywords.shader\ntestdata/shaders/surface.shader\n"
                                                        "testdata/gallery/wireframe.shader";
  Strings paths;
  for (const std::string_view path : split(list, "\n")) paths.push_back(os::absolutePath(path));
  return paths;
}

/// As an editor would show it: without a byte-order mark, and with a stand-in for each byte that is no UTF-8.
std::string shownText(const std::string& path) {
  const std::string bytes = os::readFile(path);
  std::string text;
  for (std::string_view rest = bytes; !rest.empty(); rest.remove_prefix(decodeUtf8(rest).size)) {
    const auto [code, size] = decodeUtf8(rest);
    if (code != 0xFEFF && code != '\r') text += code == kReplacementCharacter ? "?" : rest.substr(0, size);
  }
  return text;
}

size_t boundaryIn(const std::string& text, std::mt19937& random) {
  size_t index = random() % (text.size() + 1);
  while (index < text.size() && (text[index] & 0xC0) == 0x80) ++index;
  return index;
}

/// An error is a fault only if it is the server's own: a rename may well be refused.
void askAnything(Editor& editor, const std::string& path, size_t index, std::mt19937& random) {
  static const std::vector<std::string_view> kMethods = split(
      "completion completion completion signatureHelp hover hover definition definition references "
      "documentHighlight rename "
      "codeAction documentSymbol foldingRange semanticTokens/full",
      " ");
  const std::string method = fmt::format("textDocument/{}", kMethods[random() % kMethods.size()]);
  Json params = editor.at(path, index);
  params["newName"] = "renamed";
  if (method.ends_with("full")) params.erase("range");
  const Json response = editor.call(method, params);
  if (!response.contains("result") && !(method.ends_with("rename") && response["error"]["code"] == -32803))
    FAIL(method << " at byte " << index << " gave " << response << " in\n" << editor.text(path));
}

TEST_CASE("shaders typed in pieces end with the diagnostics of check", "[typing]") {
  const std::string path = GENERATE(from_range(shadersToType()));
  INFO(path);
  const std::string whole = shownText(path);
  std::mt19937 random(whole.size());
  std::set<size_t> cuts{0, whole.size()};
  for (int count = listOfShaders() != nullptr ? 400 : 60; count > 0; --count)
    cuts.insert(boundaryIn(whole, random));

  // Most pieces follow the one before, and some go anywhere. So blocks are open, or have their ends already.
  std::map<size_t, size_t> waiting;
  for (auto cut = cuts.begin(); *cut < whole.size(); ++cut) waiting[*cut] = *std::next(cut);
  Editor editor(
      {.initialize = {{"initializationOptions", {{"inactiveRegions", true}}}}, .threads = random() % 2 == 0});
  editor.open(path, "");
  for (size_t last = 0; !waiting.empty();) {
    auto piece = waiting.lower_bound(random() % 6 == 0 ? random() % whole.size() : last);
    if (piece == waiting.end()) piece = waiting.begin();
    size_t index = piece->first;
    for (auto before = waiting.begin(); before != piece; ++before) index -= before->second - before->first;
    editor.edit(path, index, index, whole.substr(piece->first, piece->second - piece->first));
    const size_t end = index + piece->second - piece->first;
    last = piece->second;
    waiting.erase(piece);
    askAnything(editor, path, random() % 2 == 0 ? end : boundaryIn(editor.text(path), random), random);
    for (auto steps = random() % 4; steps > 0; --steps) editor.server().step();
    REQUIRE_FALSE(has(each(editor.diagnostics(path), "code"), "internal-error"));
  }
  REQUIRE(editor.text(path) == whole);

  // Then a slip at the end, so that there is something to agree on.
  const bool slips = random() % 2 == 0 && whole.rfind("return ") != std::string::npos;
  if (slips) editor.edit(path, whole.rfind("return ") + 7, whole.rfind("return ") + 7, "slip + ");
  REQUIRE(editor.settle());
  for (const Json& message : editor.received) CHECK(message["method"] == "shaderlabc/inactiveRegions");

  const std::string text = editor.text(path);
  const auto read = [&](const std::string& wanted) {
    const os::Contents contents =
        os::absolutePath(wanted) == path ? os::Contents{text} : os::disk().read(wanted);
    return contents ? std::optional(contents.value) : std::nullopt;
  };
  std::map<std::string, std::set<std::string>> expected{{path, {}}};
  for (const Diagnostic& diagnostic : Compiler({.readFile = read}).compileFile(path).diagnostics) {
    expected[os::absolutePath(diagnostic.position.path)].insert(
        fmt::format("{} {} {}", diagnostic.position.line, diagnostic.severity == Severity::Error ? 1 : 2,
                    diagnostic.message));
  }
  for (const auto& [file, diagnostics] : expected) {
    std::set<std::string> published;
    for (const Json& one : editor.diagnostics(file)) {
      const std::string message = one["message"];
      published.insert(fmt::format("{} {} {}", one["range"]["start"]["line"].get<int>() + 1,
                                   one["severity"].get<int>(), message.substr(0, message.find('\n'))));
    }
    CHECK(published == diagnostics);
  }
}

#ifdef __GLIBC__
TEST_CASE("memory is flat over thousands of edits", "[memory]") {
  const auto inUse = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::string path = shadersToType().front();
  const std::string whole = shownText(path);
  const int edits = listOfShaders() != nullptr ? 5000 : 600;
  std::mt19937 random(1);
  // Each thread has tables that grow with the interned words.
  Editor editor({.options = {.threads = 1}, .threads = true});
  editor.open(path, whole);
  size_t early = 0;
  for (int edit = 2; edit <= edits; edit += 2) {
    const size_t index = boundaryIn(whole, random);
    const std::string word = fmt::format("w{}", edit);
    editor.edit(path, index, index, word);
    askAnything(editor, path, index + word.size(), random);
    editor.server().step();
    editor.edit(path, index, index + word.size(), "");
    editor.request("textDocument/foldingRange", editor.document(path));
    if (edit % 100 != 0) continue;
    editor.settle();
    if (edit == edits / 3 / 100 * 100) early = inUse();
    if (listOfShaders() != nullptr && edit % 500 == 0) fmt::print("{} edits: {} KiB\n", edit, inUse() >> 10);
  }
  // Each new word is interned for good. To keep a view for each edit would take many times this.
  CHECK(inUse() < early + 2 * 1024 * 1024);
}
#endif

}  // namespace
}  // namespace shaderlabc::test
