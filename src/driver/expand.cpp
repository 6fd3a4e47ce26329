#include "driver/expand.h"

#include "driver/workspace/graphs.h"
#include "lower/surface/expand.h"

namespace shaderlabc::driver {

std::optional<std::string> expandShader(Workspace& workspace, LoadedShader& loaded) {
  if (loaded.file == nullptr) return std::nullopt;
  // A graph's text is given unread, since that is where its errors point.
  if (isGraphPath(loaded.path)) {
    const SourceFile* generated = nullptr;
    workspace.threads().run([&] { generated = lowerGraph(loaded); });
    return generated != nullptr ? std::optional(std::string(generated->text())) : std::nullopt;
  }
  workspace.parseAndLower(loaded);
  if (!loaded.shader || loaded.diagnostics.hasErrors()) return std::nullopt;
  return lower::surface::expand(*loaded.shader, loaded.plain, workspace.contextOf(loaded),
                                loaded.diagnostics);
}

}  // namespace shaderlabc::driver
