#pragma once

#include <stdexcept>

#include "base/diagnostics.h"

namespace shaderlabc::graph {

#include "graph/diagnostics.def"

/// Ends the work on a graph. `read` and `lower` catch it, and report it.
class Fault : public std::runtime_error {
 public:
  template <typename... Args>
  Fault(const DiagnosticKind& kind, Location location, const Args&... args)
      : std::runtime_error(fmt::format(fmt::runtime(kind.format), args...)),
        kind_(&kind),
        location_(location) {}

  Fault& note(Location at, std::string text) {
    notes_.push_back({at, std::move(text)});
    return *this;
  }

  void reportTo(Diagnostics& diagnostics) const {
    if (diagnosticObserver != nullptr) diagnosticObserver(*kind_);
    diagnostics.add({kind_, location_, what(), notes_});
  }

 private:
  const DiagnosticKind* kind_;
  Location location_;
  std::vector<Report::Note> notes_;
};

}  // namespace shaderlabc::graph
