#include "os/files.h"

#include "os/unsaved_buffers.h"
#include "os/watched_files.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::os {
namespace {

using Paths = std::vector<std::string>;

TEST_CASE("unsaved buffers hide files, and add files and folders") {
  const test::Scratch scratch;
  const std::string path = scratch.write("a.txt", "saved");
  UnsavedBuffers buffers(disk());
  buffers.set(path, "typed");
  buffers.set(scratch.path("new/b.txt"), "");
  CHECK(buffers.read(scratch.path("new/../a.txt")).value == "typed");
  CHECK(findFiles(buffers, scratch.path(), {}).files == Paths{"a.txt", "new/b.txt"});
  buffers.close(path);
  CHECK(buffers.read(path).value == "saved");
}

TEST_CASE("watched files report what was read, listed or missed, once it changes") {
  using Changes = std::set<std::string>;
  const test::Scratch scratch;
  WatchedFiles files(disk());
  const std::string path = scratch.write("a", "1");
  CHECK(files.read(path).value == "1");
  CHECK_FALSE(files.read(scratch.path("missed")));
  CHECK_FALSE(files.list(scratch.path("folder")));
  scratch.write("a", "1");
  scratch.write("never asked for", "");
  CHECK(files.takeChanges().empty());
  scratch.write("a", "2");
  CHECK(files.takeChanges() == Changes{path});
  scratch.write("missed", "");
  scratch.write("folder/new", "");
  CHECK(files.takeChanges() == Changes{scratch.path("folder"), scratch.path("missed")});
  CHECK(files.takeChanges().empty());
}

}  // namespace
}  // namespace shaderlabc::os
