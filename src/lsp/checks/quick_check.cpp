#include "lsp/checks/quick_check.h"

#include <algorithm>

#include "driver/build.h"
#include "driver/report/findings.h"
#include "hlsl/reporter.h"
#include "lower/diagnostics.h"

namespace shaderlabc::lsp {
namespace {

/// A smaller shader is checked whole in a few milliseconds.
constexpr size_t kLargeShaderBytes = 128 << 10;

/// What the shader that includes a file would declare is not missed.
QuickResult checkAlone(Session& session, ShaderView& view) {
  Unit& unit = *view.programs().front().unit(0);
  if (!unit.diagnostics().hasErrors()) unit.model();
  QuickResult result;
  const driver::Resolver& resolver = session.workspace().resolver();
  for (const Report& report : unit.diagnostics().reports()) {
    if (!resolver.severity(report) || report.kind == &hlsl::kUndeclared ||
        report.kind == &hlsl::kUndefinedMacro)
      continue;
    Diagnostic& diagnostic =
        result.diagnostics.emplace_back(resolver.resolve(report, view.file().locationAt(0)));
    if (report.isError())
      diagnostic.notes.push_back({{}, "no shader includes this file, so it is checked alone"});
  }
  result.record = view.context().files.recorder().record();
  return result;
}

/// The spans whose diagnostics an edit there can change at once: one pass, or all that is not code. None if
/// it may be any.
std::vector<Span> reachOfEdit(const LabScan& scan, Span edit, const LabScan::Code*& program) {
  std::vector<Span> outside{{}};
  for (const LabScan::Code& code : scan.code) {
    if (edit.begin >= code.text.begin && edit.end <= code.text.end && !code.isInclude) {
      program = &code;
      return {scan.isBlock(code.block, "Pass") ? Span{scan.blocks[code.block].span.begin, code.extent.end}
                                               : code.extent};
    }
    if (edit.end >= code.extent.begin && edit.begin <= code.extent.end) return {};
    outside.back().end = code.extent.begin;
    outside.push_back(Span::of(code.extent.end, scan.text.size()));
  }
  return scan.code.empty() ? std::vector<Span>() : outside;
}

}  // namespace

std::vector<VariantChoice> currentVariants(ShaderView& view, const lower::PlainShader& plain,
                                           const std::function<bool(const lower::PlainPass&)>& wanted) {
  std::vector<VariantChoice> choices;
  for (size_t subShader = 0; subShader < plain.subShaders.size(); ++subShader) {
    const std::vector<lower::PlainPass>& passes = plain.subShaders[subShader].passes;
    for (size_t pass = 0; pass < passes.size(); ++pass) {
      if (wanted(passes[pass]))
        choices.push_back(
            {subShader, pass, driver::toStrings(view.keywordsOf(passes[pass].description.keywordSets))});
    }
  }
  return choices;
}

QuickResult checkQuickly(Session& session, const std::string& shader, std::optional<LineRange> edited) {
  ShaderView& view = session.viewOf(shader);
  if (kindOfFile(shader) == FileKind::Include) return checkAlone(session, view);
  driver::Workspace& workspace = session.workspace();
  driver::LoadedShader loaded = workspace.open(shader);
  QuickResult result;
  if (kindOfFile(shader) == FileKind::Compute) {
    workspace.parseAndLower(loaded);
  } else {
    loaded.shader = view.memory().parses.parse(view.file(), view.scan(), loaded.diagnostics);
    result.parsed = loaded.shader.has_value();
  }

  if (loaded.shader && !loaded.shader->isCompute) {
    const LabScan::Code* program = nullptr;
    if (edited && view.file().text().size() >= kLargeShaderBytes) {
      const Lines& lines = session.linesOf(view.file());
      const Span edit{lines.spanOf(edited->first - 1).begin, lines.spanOf(edited->last - 1).end};
      for (const Span span : reachOfEdit(view.scan(), edit, program))
        result.scope.push_back({lines.lineOf(span.begin) + 1, lines.lineOf(span.end) + 1});
    }
    // To find another shader takes a search of the project.
    loaded.shader->fallback.clear();
    for (shaderlab::SubShader& subShader : loaded.shader->subShaders) {
      std::erase_if(subShader.passes, [&](const shaderlab::Pass& pass) {
        const bool isEdited =
            program != nullptr && pass.program && pass.program->text == view.rangeOf(program->text);
        return pass.kind == shaderlab::Pass::Kind::Use || (!result.scope.empty() && !isEdited);
      });
    }
    loaded.plain = lower::lowerShader(*loaded.shader, workspace.contextOf(loaded), loaded.diagnostics);
  }

  const auto all = [](const lower::PlainPass&) { return true; };
  const driver::BuildRequest request{.only = currentVariants(view, loaded.plain, all),
                                     .output = driver::BuildOutput::None};
  driver::Build build = driver::buildShader(workspace, std::move(loaded), request);
  result.diagnostics = std::move(build.diagnostics);
  result.record = std::move(build.record);
  // A pass that was left out may declare it.
  std::erase_if(result.diagnostics, [&result](const Diagnostic& diagnostic) {
    return !result.scope.empty() && diagnostic.name == lower::kUndeclaredKeyword.name;
  });
  return result;
}

}  // namespace shaderlabc::lsp
