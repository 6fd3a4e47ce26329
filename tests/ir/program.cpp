#include "ir/program.h"

#include "hlsl/frontend.h"
#include "ir/print.h"
#include "ir/rewrite/normalize.h"
#include "ir/validate.h"
#include "preprocess/preprocessor.h"

namespace shaderlabc::test {
namespace {

void throwOnError(const Diagnostics& diagnostics) {
  for (const Report& report : diagnostics.reports()) {
    if (report.isError()) throw std::runtime_error(report.message);
  }
}

}  // namespace

std::unique_ptr<ir::Module> checked(std::string_view source, Stage stage) {
  SourceManager sources;
  preprocess::Files files(sources, {});
  const SourceFile& file = sources.add("test.hlsl", std::string(source));
  const SourceRange text = file.range();
  Diagnostics diagnostics;
  const preprocess::Output output =
      preprocess::run(files, {.text = {&text, 1}, .shader = &file}, diagnostics);
  auto module =
      hlsl::check(hlsl::Outline(output.pieces), {.stage = stage, .entry = Symbol("f")}, diagnostics);
  throwOnError(diagnostics);
  return module;
}

std::unique_ptr<ir::Module> normalized(std::string_view source, Stage stage) {
  auto module = checked(source, stage);
  Diagnostics diagnostics;
  ir::normalize(*module, diagnostics, /*validateSteps=*/true);
  throwOnError(diagnostics);
  return module;
}

std::string textOf(const ir::Module& module) {
  ir::validate(module, "the test");
  return '\n' + ir::print(module);
}

}  // namespace shaderlabc::test
