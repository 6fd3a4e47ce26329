// `verify --against SHADER`: whether a shader declares and draws what another does.
#pragma once

#include <functional>

#include "diff/mismatches.h"
#include "render/verify/batch.h"

namespace shaderlabc::render {

/// The detail of a variant that needed no drawing.
inline constexpr std::string_view kSameCode = "the same code";

struct Reference {
  /// A .shader or .shadergraph file, or a manifest.json.
  std::string path;
  diff::Renames renames;
  diff::Omissions omissions;
};

/// `done` gets a result for each aspect that differs, and then for each variant of each pass. Its `path`
/// names that. `noted` gets a line on anything that was left out. A pass is drawn on the first of
/// `settings.backends` that can run the reference's. Throws DeviceError for want of a device.
void verifyAgainstReference(const std::string& path, const Reference& reference,
                            const BatchSettings& settings,
                            const std::function<void(const std::string&)>& noted,
                            const std::function<void(const Verification&)>& done);

}  // namespace shaderlabc::render
