#include <cstdlib>
#include <thread>

#include "os/child_process.h"
#include "os/files.h"
#include "os/lock.h"
#include "os/process.h"
#include "os/thread.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace shaderlabc::os {
namespace {

using Kind = Channel::Received::Kind;

// This program is its own child.
TEST_CASE("echo", "[.]") {
  const Channel parent = Channel::toParent();
  for (Channel::Received got = parent.receive(); got.kind == Kind::Message; got = parent.receive()) {
    if (got.message == "hang") sleep(std::chrono::hours(1));
    REQUIRE(parent.send(got.message));
  }
  std::_Exit(3);
}

TEST_CASE("a child process exchanges whole messages, and ends when its channel closes") {
  ChildProcess echo(ownProgram(), {"echo"});
  for (const std::string& message : {std::string("a\0b", 3), std::string(), std::string(50'000, 'x')}) {
    REQUIRE(echo.channel().send(message));
    const Channel::Received received = echo.channel().receive();
    CHECK(received.kind == Kind::Message);
    CHECK(received.message == message);
  }
  CHECK(echo.wait().status == 3);
}

TEST_CASE("a child that hangs or is missing is reported to its parent") {
  ChildProcess hanging(ownProgram(), {"echo"});
  REQUIRE(hanging.channel().send("hang"));
  CHECK(hanging.channel().receive(std::chrono::milliseconds(1)).kind == Kind::TimedOut);
  CHECK(hanging.kill().status == -1);

  CHECK_THROWS_WITH(ChildProcess("absent", {}), ContainsSubstring("cannot run 'absent'"));
}

TEST_CASE("a thread's variables are whole when they are destroyed, as it ends") {
  const auto shared = std::make_shared<int>();
  for (int round = 0; round < 20; ++round) {
    const Thread thread(1 << 20, [&] {
      thread_local std::vector<std::shared_ptr<int>> copies;
      copies.assign(3, shared);
    });
  }
  CHECK(shared.use_count() == 1);
}

TEST_CASE("a lock has one holder at a time, and leaves no file") {
  const test::Scratch scratch;
  scratch.write("count", "0");
  {
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
      thread = std::thread([&] {
        for (int round = 0; round < 50; ++round) {
          const FileLock lock(scratch.path("new/lock"));
          scratch.write("count", std::to_string(std::stoi(scratch.read("count")) + 1));
        }
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
  CHECK(scratch.read("count") == "200");
  CHECK_FALSE(scratch.has("new/lock"));
}

}  // namespace
}  // namespace shaderlabc::os
