#include "os/dynamic_library.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::os {
namespace {

TEST_CASE("paths have drives, shares and backslashes") {
  CHECK(absolutePath(R"(..\b\.\c)", "C:/a/x") == "C:/a/b/c");
  CHECK(absolutePath(R"(d:\b)", "C:/a") == "D:/b");
  CHECK(absolutePath(R"(\b)", "C:/a") == "C:/b");
  CHECK(absolutePath("../../b", "C:/a") == "C:/b");
  CHECK(absolutePath("../../b", "//server/share/a") == "//server/share/b");
  CHECK(parentPath("C:/a") == "C:/");
  CHECK(parentPath("C:/").empty());
  CHECK(fileName(R"(C:\a\b.shader)") == "b.shader");
  CHECK(joinPath("a", R"(D:\b)") == R"(D:\b)");
  CHECK(isBelow("C:/a", "C:/"));
  CHECK_FALSE(isBelow("D:/a", "C:/"));
  CHECK(relativePath("C:/a/b", "C:/a/c") == "../b");
  CHECK(relativePath("D:/a", "C:/a") == "D:/a");
  CHECK(displayPath(absolutePath(R"(x\y)")) == "x/y");
}

TEST_CASE("names may be long, and need not be in the code page") {
  const test::Scratch scratch;
  const std::string name = std::string(200, 'a') + "/" + std::string(200, 'b') + "/水 Wässer 🌊.shader";
  scratch.write("in/" + name,
                "a\r\nb\n\x1a"
                "c");
  CHECK(scratch.tree("in") == std::map<std::string, std::string>{{name,
                                                                  "a\r\nb\n\x1a"
                                                                  "c"}});
  removeAll(scratch.path("in"));
  CHECK_FALSE(scratch.has("in"));
}

TEST_CASE("a file is the same in any letter case") {
  const test::Scratch scratch;
  CHECK(isSameFile(scratch.write("Art/a.txt", ""), scratch.path(R"(ART\A.TXT)")));
  CHECK_FALSE(isSameFile(scratch.write("b.txt", ""), scratch.path("Art/a.txt")));
}

TEST_CASE("a dynamic library gives its functions") {
  CHECK_FALSE(DynamicLibrary::load("shaderlabc-absent.dll"));
  const DynamicLibrary mathematics = DynamicLibrary::load("msvcrt.dll").value();
  CHECK(mathematics.function<double (*)(double)>("sqrt")(9) == 3);
  CHECK(mathematics.function<void (*)()>("absent") == nullptr);
}

}  // namespace
}  // namespace shaderlabc::os
