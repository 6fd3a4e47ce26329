#include "lsp/checks/full_check.h"

#include "driver/diagnostics.h"

#include <utility>

namespace shaderlabc::lsp {
namespace {

/// The compiling itself is on the workspace's threads.
constexpr size_t kWaiterStackBytes = 1 << 20;

struct CutShort {};

}  // namespace

void FullCheck::start(std::string shader, std::vector<driver::Input> neighbours) {
  shader_ = std::move(shader);
  cancelled_ = false;
  thread_.emplace(kWaiterStackBytes,
                  [this, inputs = std::move(neighbours)] { build(inputs, [] { return false; }); });
}

void FullCheck::runHere(std::string shader, const std::vector<driver::Input>& neighbours,
                        const std::function<bool()>& yields) {
  shader_ = std::move(shader);
  cancelled_ = false;
  build(neighbours, yields);
}

void FullCheck::build(const std::vector<driver::Input>& neighbours, const std::function<bool()>& yields) {
  const auto onProgress = [&] {
    if (cancelled_ || yields()) throw CutShort();
  };
  try {
    changed_ |= workspace_.refresh();
    changed_ |= !neighbours.empty() && workspace_.setInputs(neighbours);
    result_ = driver::buildShaderAt(workspace_, shader_,
                                    {.output = driver::BuildOutput::None, .onProgress = onProgress});
  } catch (const CutShort&) {
    result_.reset();
  } catch (const std::exception& error) {
    Diagnostics fault;
    result_ = driver::Build{.diagnostics = {workspace_.resolver().resolve(
                                fault.report(driver::kInternalError, {}, error.what()), {})}};
  }
  done_ = true;
}

std::optional<driver::Build> FullCheck::finish() {
  thread_.reset();
  shader_.clear();
  done_ = false;
  std::optional<driver::Build> result = std::exchange(result_, std::nullopt);
  return cancelled_ ? std::nullopt : std::move(result);
}

bool FullCheck::noticeChanges() {
  const bool isNew = workspace_.refresh();
  return std::exchange(changed_, false) || isNew;
}

}  // namespace shaderlabc::lsp
