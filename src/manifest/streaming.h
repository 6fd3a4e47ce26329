// Writes and reads a manifest without holding all of it, since reflection can run to hundreds of megabytes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shaderlabc/manifest.h"

namespace shaderlabc::manifest {

/// The text that `reflection` adds to its program's entry.
std::string reflectionText(const Reflection& reflection);

/// Gives `write` the text of toJson, in parts. The programs of `manifest` have no reflection of their own:
/// `writeReflection` is to add the reflectionText of each, by its index.
void streamJson(const Manifest& manifest, const std::function<void(size_t)>& writeReflection,
                const std::function<void(std::string_view)>& write);

/// The `file` of each program. Nothing unless `path` holds a manifest of this format version.
std::optional<std::vector<std::string>> readProgramFiles(const std::string& path);

}  // namespace shaderlabc::manifest
