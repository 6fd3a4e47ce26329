// Compiles the variants of one pass, and makes each distinct program once.
#pragma once

#include <exception>
#include <list>

#include "backend/backend.h"
#include "base/hash.h"
#include "driver/front_end.h"
#include "driver/output/spool.h"
#include "driver/parameters.h"
#include "ir/stage/link.h"

namespace shaderlabc::driver {

/// A distinct program. It lives as long as its PassCompiler.
struct CompiledProgram {
  Stage stage = Stage::Vertex;
  backend::Output output;
  /// In place of `output`, in the PassCompiler's spool: the code, and its manifest::reflectionText.
  Spool::Piece code;
  Spool::Piece reflection;
  /// What the validators found.
  FindingsList findings;
};

/// One variant on one target.
struct CompiledPipeline {
  /// Empty after an error, or if it is skipped.
  std::vector<CompiledProgram*> programs;
  std::string skipped;
  /// Of each stage, if the workspace applies rules. They live as long as the PassCompiler.
  std::vector<const rules::Usage*> usages;
  FindingsList findings;
};

/// Thread-safe.
class PassCompiler {
 public:
  /// With neither `keepOutput` nor `spool`, programs are told apart and validated, and then emptied.
  PassCompiler(const Workspace& workspace, const lower::Context& context, const lower::Program& program,
               std::span<const Property> properties, bool keepOutput, Spool* spool);

  /// Reports every fault, and throws nothing but std::bad_alloc and SpoolFault.
  CompiledPipeline compile(const lower::Keywords& keywords, target::Destination destination);

  /// Of the programs so far, if they are kept or spooled. Not while variants are being compiled.
  const ParameterUses& parameterUses() const { return parameterUses_; }

 private:
  struct OutputKey {
    Target target;
    backend::Options options;
    Stage stage;
    hlsl::Fingerprint code;
    ir::Linkage linkage;

    size_t hash() const { return code.low + linkage.hash() + static_cast<size_t>(target); }
    friend bool operator==(const OutputKey&, const OutputKey&) = default;
  };

  struct Generated {
    CompiledProgram* program = nullptr;
    /// An UnsupportedByTarget, or null.
    std::exception_ptr refusal;
  };

  void compileHlsl(VariantState& state, CompiledPipeline& pipeline, Diagnostics& diagnostics);
  void compileGlsl(VariantState& state, CompiledPipeline& pipeline, Diagnostics& diagnostics);
  void applyRules(const VariantState& state, const CheckedStage& stage, CompiledPipeline& pipeline,
                  Diagnostics& diagnostics) const;
  Generated generate(VariantState& state, Stage stage, const ir::Linkage& linkage);
  backend::Options backendOptions(target::Destination destination) const;
  CompiledProgram* distinctProgram(Target target, Stage stage, backend::Output output);

  const Workspace& workspace_;
  const lower::Program& program_;
  const bool keepOutput_;
  Spool* const spool_;
  FrontEnd frontEnd_;

  Memo<OutputKey, Generated, OwnHash> generated_;
  std::mutex mutex_;
  ParameterUses parameterUses_;
  /// By the hashes of the code and of any spooled reflection. Equal code can still differ in its reflection.
  std::map<std::tuple<Target, Stage, Hash, Hash>, std::list<CompiledProgram>> programs_;
};

}  // namespace shaderlabc::driver
