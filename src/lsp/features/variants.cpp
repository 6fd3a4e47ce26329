// Choosing the variant, and seeing what it compiles to.
#include <algorithm>

#include "base/split.h"
#include "base/text.h"
#include "driver/expand.h"
#include "driver/naming.h"
#include "driver/workspace/settings.h"
#include "lsp/features/features.h"
#include "lsp/model/meaning.h"
#include "lsp/protocol/ordered.h"
#include "os/paths.h"
#include "shaderlabc/names.h"

namespace shaderlabc::lsp {
namespace {

std::vector<std::string> selectedLabels(ShaderView& view, std::span<const KeywordSet> sets) {
  std::vector<std::string> labels;
  for (const KeywordSet& set : sets)
    labels.push_back(labelOf(view.memory().selection.optionOf(set, view.defaults())));
  return labels;
}

ShaderView& shaderOf(const Request& request) {
  ShaderView& view = request.subject().view;
  if (kindOfFile(view.path()) == FileKind::Include)
    throw RequestError(fmt::format("no shader includes '{}'", os::fileName(view.path())));
  return view;
}

void failAtErrors(std::span<const Diagnostic> diagnostics) {
  const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  if (error == diagnostics.end()) return;
  throw RequestError(
      fmt::format("{}:{}: {}", os::fileName(error->position.path), error->position.line, error->message));
}

/// The offsets in `file` of the Pass or surface program at the request's position. Empty if there is none.
SourceRange passAt(const Request& request, ShaderView& view, const SourceFile& file) {
  if (request.params["position"].isNull() || request.path() != view.path()) return {};
  const LabScan& scan = view.scan();
  const uint32_t index = request.indexIn(view.file());
  Span span;
  if (const LabScan::Code* code = scan.codeAt(index); code != nullptr && !code->isInclude)
    span = code->extent;
  for (int block = 0; block < std::ssize(scan.blocks); ++block) {
    if (scan.isBlock(block, "Pass") && scan.blocks[block].span.touches(index)) span = scan.blocks[block].span;
  }
  return span.end == 0 ? SourceRange()
                       : SourceRange{file.locationAt(span.begin).offset, file.locationAt(span.end).offset};
}

std::string listPrograms(const driver::Build& build, Target target) {
  std::string text;
  std::string skipped;
  const auto addPasses = [&](size_t subShader, std::span<const Pass> passes) {
    for (size_t index = 0; index < passes.size(); ++index) {
      const std::string title = driver::passTitle(driver::passLabel(subShader, index, passes[index]));
      for (const Variant& variant : passes[index].variants) {
        const Pipeline& pipeline = variant.targets.at(target);
        if (!pipeline.skipped.empty())
          skipped += fmt::format("// {} is skipped: {}\n", title, pipeline.skipped);
        const std::string keywords = variant.keywords.empty() ? "no keywords" : join(variant.keywords, " ");
        for (const auto& [stage, program] : pipeline.stages)
          text += fmt::format("// {}, {} stage, with {}\n{}\n", title, pragmaName(stage), keywords,
                              build.programs.at(build.manifest.programs[program].file));
      }
    }
  };
  for (size_t index = 0; index < build.manifest.subShaders.size(); ++index)
    addPasses(index, build.manifest.subShaders[index].passes);
  addPasses(0, build.manifest.kernels);
  if (text.empty())
    throw RequestError(skipped.empty() ? "there is no program here"
                                       : std::string(trim(std::string_view(skipped).substr(2))));
  return text + skipped;
}

}  // namespace

void answerVariants(const Request& request, JsonWriter& json) {
  ShaderView& view = request.subject().view;
  const std::vector<KeywordSet> sets = view.keywordSets();
  const std::vector<std::string> selected = selectedLabels(view, sets);
  json.beginObject().key("sets").beginArray();
  for (size_t index = 0; index < sets.size(); ++index) {
    json.beginObject().key("keywords").beginArray();
    for (const std::vector<std::string>& option : sets[index].options) json.value(labelOf(option));
    json.end().member("selected", selected[index]).end();
  }
  json.end().end();
}

void answerSelectVariant(const Request& request, JsonWriter& json) {
  if (!request.params["keywords"].isArray()) throw std::invalid_argument("'keywords' must be an array");
  std::vector<std::string> labels;
  for (const JsonValue& label : request.params["keywords"].elements())
    labels.emplace_back(label.requireText("keywords[]"));
  const std::string shader = request.subject().view.path();
  request.session.select(shader, labels);
  request.checks.variantChanged(shader);
  if (request.client.refreshesTokens) request.connection.request("workspace/semanticTokens/refresh");
  json.raw("null");
}

void answerExecuteCommand(const Request& request, JsonWriter& json) {
  const std::vector<JsonValue> arguments = request.params["arguments"].elements();
  if (request.params["command"].text() != kSelectCommand || arguments.size() != 1)
    throw std::invalid_argument(fmt::format("the only command is {}, with one argument", kSelectCommand));
  answerSelectVariant({request.session, request.checks, request.connection, request.client, arguments[0]},
                      json);
}

void writeVariantActions(const Request& request, const Subject& subject, size_t index, JsonWriter& json) {
  const Lines& lines = request.session.linesOf(subject.file);
  const std::string_view line = trim(lines.spanOf(lines.lineOf(index)).in(subject.file.text()));
  if (!line.starts_with('#') || !subject.view.siteAt(subject.file, index)) return;
  const std::vector<std::string_view> words = split(line, " \t#()!&|,;");
  const auto isNamed = [&words](std::string_view word) { return std::ranges::count(words, word) > 0; };
  const std::vector<KeywordSet> sets = subject.view.keywordSets();
  const std::vector<std::string> selected = selectedLabels(subject.view, sets);
  for (size_t set = 0; set < sets.size(); ++set) {
    if (std::ranges::none_of(lower::keywordsOf(sets[set]), isNamed) &&
        !isNamed("multi_compile_" + sets[set].shortcut))
      continue;
    for (const std::vector<std::string>& option : sets[set].options) {
      std::vector<std::string> labels = selected;
      labels[set] = labelOf(option);
      if (labels[set] == selected[set]) continue;
      // Another set may have the keyword too, and would keep it on.
      if (option.empty()) std::ranges::replace(labels, selected[set], "_");
      const std::string title = fmt::format("View the variant {} {}", option.empty() ? "without" : "with",
                                            option.empty() ? selected[set] : labels[set]);
      json.beginObject()
          .member("title", title)
          .key("command")
          .beginObject()
          .member("title", title)
          .member("command", kSelectCommand);
      json.key("arguments").beginArray().beginObject().key("keywords").list(labels);
      json.key("textDocument")
          .beginObject()
          .member("uri", request.params["textDocument"]["uri"].text())
          .end();
      json.end().end().end().end();
    }
  }
}

void answerGeneratedCode(const Request& request, JsonWriter& json) {
  const std::optional<Target> target = fromName<Target>(request.params["target"].requireText("target"));
  if (!target || *target == Target::Spirv)
    throw std::invalid_argument("'target' must be glsl, essl, hlsl or msl");
  ShaderView& view = shaderOf(request);
  Options options = request.session.options();
  // Of several platforms, the first that has the target.
  orderBy(options.platforms, [&](BuildPlatform platform) {
    return std::ranges::count(target::info(platform).targets, *target) == 0;
  });
  options.platforms.resize(std::min<size_t>(options.platforms.size(), 1));
  options.targets = {*target};
  options.variants = VariantMode::Default;
  options.threads = 1;
  driver::Workspace workspace(options, request.session.neighboursOf(view.path()), request.session.files());
  driver::LoadedShader loaded = workspace.load(view.path());
  failAtErrors(workspace.resolve(loaded));

  const SourceRange pass = passAt(request, view, *loaded.file);
  const auto isWanted = [pass](const lower::PlainPass& plain) {
    return pass.end == 0 || (plain.location.offset >= pass.begin && plain.location.offset < pass.end);
  };
  const driver::BuildRequest choice{.only = currentVariants(view, loaded.plain, isWanted),
                                    .onProgress = request.session.checkWanted};
  const driver::Build build = driver::buildShader(workspace, std::move(loaded), choice);
  failAtErrors(build.diagnostics);
  json.beginObject().member("text", listPrograms(build, *target)).end();
}

void answerExpand(const Request& request, JsonWriter& json) {
  const std::string shader = shaderOf(request).path();
  if (kindOfFile(shader) != FileKind::Shader) throw RequestError("only a .shader file can be expanded");
  Options options = request.session.options();
  options.platforms.resize(std::min<size_t>(options.platforms.size(), 1));
  driver::Workspace workspace(options, request.session.neighboursOf(shader), request.session.files());
  driver::LoadedShader loaded = workspace.open(shader);
  const std::optional<std::string> text = driver::expandShader(workspace, loaded);
  failAtErrors(workspace.resolve(loaded));
  json.beginObject().member("text", text.value()).end();
}

}  // namespace shaderlabc::lsp
