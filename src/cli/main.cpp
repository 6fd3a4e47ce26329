#include "cli/parse.h"
#include "os/process.h"
#ifdef SHADERLABC_HARNESS
#include "render/backends/isolated_device.h"
#endif

int main(int count, char** words) {
  using namespace shaderlabc::cli;
  try {
    std::vector<std::string> arguments = shaderlabc::os::startProcess(count, words);
#ifdef SHADERLABC_HARNESS
    if (arguments.size() == 1 && arguments[0] == shaderlabc::render::kHostArgument) {
      shaderlabc::render::hostDevice();
      return static_cast<int>(ExitStatus::Success);
    }
#endif
    const std::unique_ptr<Command> command = parseCommandLine(std::move(arguments));
    return static_cast<int>(command ? command->run() : ExitStatus::Success);
  } catch (const std::bad_alloc&) {
    printError(formatFault(std::runtime_error("out of memory")));
  } catch (const std::exception& error) {
    printError(formatFault(error));
  }
  return static_cast<int>(ExitStatus::Fault);
}
