#include "os/child_process.h"
#include "os/dynamic_library.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::os {
namespace {

TEST_CASE("paths are taken apart and put together") {
  CHECK(absolutePath("../b//./c", "/a/x") == "/a/b/c");
  CHECK(absolutePath("../../b", "/a") == "/b");
  CHECK(absolutePath("/", "/a") == "/");
  CHECK(parentPath("/a") == "/");
  CHECK(parentPath("/").empty());
  CHECK(parentPath("a").empty());
  CHECK(joinPath("/", "a") == "/a");
  CHECK(joinPath(".", "a") == "a");
  CHECK(isBelow("/a", "/"));
  CHECK_FALSE(isBelow("/ab", "/a"));
  CHECK(displayPath(absolutePath("x/y")) == "x/y");
  CHECK(displayPath(absolutePath("")) == ".");
}

TEST_CASE("a search enters each folder once, whatever links lead to it") {
  const test::Scratch scratch;
  for (const char* path : {"in/z/own.txt", "in/z/other.dat", "outside/linked.TXT", "beside.txt"})
    scratch.write(path, "");
  REQUIRE(scratch
              .shell("cd in && ln -s z a && ln -s ../outside b && ln -s ../outside c && ln -s .. up && "
                     "ln -s ../in ../outside/back && ln -s nowhere broken.txt")
              .status == 0);
  CHECK(findFiles(disk(), scratch.path("in"), {".txt"}).files ==
        std::vector<std::string>{"b/linked.TXT", "z/own.txt"});
  CHECK(findFiles(disk(), scratch.path("in"), {.ending = ".txt", .followsLinks = false}).files ==
        std::vector<std::string>{"z/own.txt"});
}

TEST_CASE("a file that the user names is written through its link") {
  const test::Scratch scratch;
  REQUIRE(scratch.shell("ln -s target link").status == 0);
  for (const char* text : {"the first", "second"}) {
    writeFile(scratch.path("link"), text);
    CHECK(scratch.read("target") == text);
  }
  CHECK(isSameFile(scratch.path("link"), scratch.path("target")));
}

#ifdef __APPLE__
constexpr const char* kMathematics = "libm.dylib";
#else
constexpr const char* kMathematics = "libm.so.6";
#endif

TEST_CASE("a dynamic library gives its functions") {
  CHECK_FALSE(DynamicLibrary::load("libshaderlabc-absent.so"));
  const DynamicLibrary mathematics = DynamicLibrary::load(kMathematics).value();
  CHECK(mathematics.function<double (*)(double)>("sqrt")(9) == 3);
  CHECK(mathematics.function<void (*)()>("absent") == nullptr);
}

TEST_CASE("a child's crash is reported to its parent") {
  ChildProcess crashing("/bin/sh", {"-c", "kill -TERM $$"});
  CHECK(crashing.channel().receive().kind == Channel::Received::Kind::Closed);
  CHECK(crashing.wait().description.starts_with("signal 15"));
  CHECK_FALSE(crashing.channel().send("too late"));
}

}  // namespace
}  // namespace shaderlabc::os
