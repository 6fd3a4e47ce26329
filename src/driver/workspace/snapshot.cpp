#include "driver/workspace/snapshot.h"

#include <algorithm>

namespace shaderlabc::driver {
namespace {

void ask(Snapshot& snapshot, const project::Question& question, project::Recorder& recorder) {
  using enum project::Question::Kind;
  const auto& [kind, subject, shader, includer] = question;
  switch (kind) {
    case File: snapshot.search.read(subject, recorder); break;
    case Include: snapshot.search.include(subject, includer, shader, recorder); break;
    case Package: snapshot.search.packages().find(subject, shader, recorder); break;
    case Shader: snapshot.shaders.names().find(subject, shader, recorder); break;
    case Materials: snapshot.materials.of(shader, recorder); break;
    case Settings: snapshot.settings.of(shader, recorder); break;
    case Stripping: snapshot.settings.strippingOf(shader, recorder); break;
    case Guid: snapshot.guids.find(subject, includer, shader, recorder); break;
  }
}

}  // namespace

Snapshot::Snapshot(SourceManager& sources, preprocess::IncludeOptions options,
                   std::vector<std::string> inputs)
    : search(sources, std::move(options)),
      shaders(search, std::move(inputs)),
      materials(search.options().layout),
      settings(search.options().layout) {}

void Snapshot::inherit(Snapshot& earlier, const project::Changes& changes) {
  search.store().inherit(earlier.search.store(), changes);
  shaders.names().inherit(earlier.shaders.names(), changes);
  materials.inherit(earlier.materials, changes);
  guids.inherit(earlier.guids, changes);
}

std::optional<project::Record> Snapshot::confirm(const project::Record& record) {
  project::Recorder recorder;
  for (const auto& [question, answer] : record) ask(*this, question, recorder);
  project::Record now = recorder.record();
  const auto agree = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second.digest == right.second.digest;
  };
  return std::ranges::equal(now, record, agree) ? std::optional(std::move(now)) : std::nullopt;
}

}  // namespace shaderlabc::driver
