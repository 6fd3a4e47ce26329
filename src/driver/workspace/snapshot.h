// The files of a workspace at one time, and all that was worked out from them.
#pragma once

#include "lower/shader_index.h"
#include "project/guids.h"
#include "project/materials.h"
#include "project/settings.h"

namespace shaderlabc::driver {

/// Thread-safe. A file is read when it is first asked for, and later changes to it go unseen.
struct Snapshot {
  Snapshot(SourceManager& sources, preprocess::IncludeOptions options, std::vector<std::string> inputs);

  /// Before any use: shares what `earlier` made of the files that have not changed.
  void inherit(Snapshot& earlier, const project::Changes& changes);

  /// Asks each question again. Nothing unless all the answers are as before.
  std::optional<project::Record> confirm(const project::Record& record);

  preprocess::FileSearch search;
  lower::ShaderIndex shaders;
  project::Materials materials;
  project::ProjectSettings settings;
  project::Guids guids{search.options().layout, search.packages()};
};

}  // namespace shaderlabc::driver
