#include "support/scratch.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <system_error>

#include "base/split.h"
#include "os/files.h"
#include "os/paths.h"
#include "support/record/record.h"

namespace shaderlabc::test {

Scratch::Scratch() {
  std::random_device random;
  const std::u8string temporary = std::filesystem::temp_directory_path().u8string();
  root_ = os::absolutePath(fmt::format("shaderlabc-test-{:x}{:x}", random(), random()),
                           os::absolutePath(std::string(temporary.begin(), temporary.end())));
  os::makeFolders(path());
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(std::u8string(root_.begin(), root_.end()), ignored);
}

std::string Scratch::path(std::string_view name) const { return fmt::format("{}/files/{}", root_, name); }

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  os::writeFile(path(name), bytes);
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return os::readFile(path(name)); }

bool Scratch::has(std::string_view name) const { return os::exists(path(name)); }

std::map<std::string, std::string> Scratch::tree(std::string_view folder) const {
  std::map<std::string, std::string> files;
  for (const std::string& file : os::findFiles(os::disk(), path(folder), {.followsLinks = false}).files)
    files[file] = read(os::joinPath(folder, file));
  return files;
}

Run Scratch::shell(std::string_view command) const {
  // With this, the tests try a program that was built for another system.
  const char* otherFolder = std::getenv("SHADERLABC_TEST_PATH");
  const std::string script =
      write("../script",
            fmt::format(
                "SOURCE=$PWD PATH=$(cd '{}' && pwd):$PATH; cd '{}' && ( {}\n) >../output 2>../errors\n"
                "echo $? >../status",
                otherFolder != nullptr ? otherFolder : os::parentPath(SHADERLABC_PROGRAM), path(), command));
  if (std::system(fmt::format("sh \"{}\"", script).c_str()) != 0)
    throw std::runtime_error(fmt::format("sh cannot run: {}", command));
  Run run{std::stoi(read("../status")), read("../output"), read("../errors")};
  // The program ends the first line of each diagnostic with its name.
  for (const std::string_view line : split(run.errors, "\n")) {
    const size_t open = line.rfind(" [");
    if (open != std::string_view::npos && line.ends_with(']'))
      record("diagnostic", line.substr(open + 2, line.size() - open - 3));
  }
  return run;
}

}  // namespace shaderlabc::test
