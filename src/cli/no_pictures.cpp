// What `diff --report` draws in a build without the harness.
#include "cli/command.h"
#include "cli/diff_pictures.h"

#ifndef SHADERLABC_HARNESS
namespace shaderlabc::cli {

struct DiffPainter::State {};

DiffPainter::DiffPainter(const Options& /*options*/, std::string /*reportFolder*/) {
  printError("shaderlabc: warning: the report has no pictures, since this build cannot draw\n");
}

DiffPainter::~DiffPainter() = default;

void DiffPainter::paint(const std::string& /*oldPath*/, const std::string& /*newPath*/,
                        diff::ShaderDiff& /*diff*/) {}

}  // namespace shaderlabc::cli
#endif
