#include "lsp/session/session.h"

#include <algorithm>
#include <utility>

#include "base/characters.h"
#include "driver/report/format_diagnostics.h"
#include "driver/workspace/settings.h"
#include "lsp/protocol/connection.h"
#include "os/entries.h"
#include "os/paths.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lsp {
namespace {

/// Of the shaders that seem to include a file, by the names of files alone.
constexpr size_t kContextsTried = 32;

/// One destination: Direct3D if it is among them, as in most of Unity's editors.
Options quickOptions(Options options) {
  options = driver::checkedOptions(std::move(options));
  const std::vector<target::Destination> all = driver::platformOf(options).destinations;
  const auto direct3d = std::ranges::find(all, Target::Hlsl, &target::Destination::target);
  const target::Destination chosen = direct3d != all.end() ? *direct3d : all.front();
  options.targets = {chosen.target};
  if (chosen.platform != nullptr) options.platforms = {chosen.platform->platform};
  options.variants = VariantMode::Default;
  options.validate = options.optimize = false;
  return options;
}

bool isActiveAnywhere(ShaderView& view, const SourceFile& file) {
  return view.siteOf(view.textOf(file.range()), 0).isActive;
}

}  // namespace

Session::Session(const Options& options, const std::string& libraryFolder) : copies_(libraryFolder) {
  setOptions(options);
}

void Session::setOptions(const Options& options) {
  auto next =
      std::make_unique<driver::Workspace>(quickOptions(options), std::vector<driver::Input>(), buffers_);
  forgetViews();
  for (const auto& [path, memory] : memories_) memory->parses = {};
  workspace_ = std::move(next);
  options_ = options;
  lookAgain();
}

driver::Workspace& Session::workspace() {
  if (std::exchange(stale_, false) && workspace_->refresh()) forgetViews();
  return *workspace_;
}

void Session::forgetViews() {
  views_.clear();
  lines_.clear();
}

std::vector<driver::Input> Session::neighboursOf(const std::string& shader) {
  std::vector<driver::Input> inputs;
  if (!project::Layout{&buffers_, options_.project}.rootOf(shader).empty()) return inputs;
  for (const std::string& path : index_.files()) {
    if (kindOfFile(path) == FileKind::Shader) inputs.push_back({path});
  }
  return inputs;
}

std::string Session::pathOf(std::string_view uri) const {
  for (const auto& [path, document] : documents_) {
    if (document.uri == uri) return path;
  }
  std::string path = pathOfUri(uri);
  if (path.empty())
    throw RequestError(fmt::format("'{}' is not open, and is no file", uri), ErrorCode::InvalidParams);
  const std::string original = copies_.originalOf(path);
  return original.empty() ? path : original;
}

std::string Session::uriOf(const std::string& path) {
  if (const auto found = documents_.find(path); found != documents_.end()) return found->second.uri;
  return driver::toUri(preprocess::isBuiltIn(path) ? copies_.copyOf(path, textOf(path)) : path);
}

std::string Session::tryUriOf(const std::string& path) {
  try {
    return path.empty() ? "" : uriOf(path);
  } catch (const std::runtime_error&) {
    return {};
  }
}

std::string Session::uriOf(const SourceFile& file) {
  const bool needsCopy = preprocess::isBuiltIn(file.path()) && !documents_.contains(file.path());
  return needsCopy ? driver::toUri(copies_.copyOf(file.path(), file.text())) : uriOf(lsp::pathOf(file));
}

void Session::open(std::string_view uri, std::string_view language, int64_t version, std::string text) {
  std::string path = pathOfUri(uri);
  if (path.empty()) {
    const bool isShader = kindOfFile(uri) == FileKind::Shader || language == "shaderlab";
    const char* ending = kindOfFile(uri) == FileKind::Compute ? ".compute" : (isShader ? ".shader" : ".hlsl");
    path = os::absolutePath(
        fmt::format("{}/shaderlabc-{}/untitled{}", os::temporaryFolder(), hashOf(uri).hex(), ending));
  } else if (std::string original = copies_.originalOf(path); !original.empty()) {
    path = std::move(original);
  } else if (!copies_.holds(path)) {
    index_.cover(path);
  }
  documents_[path] = {std::string(uri)};
  change(path, version, std::move(text));
  lookAgain();
}

void Session::change(const std::string& path, int64_t version, std::string text) {
  Document& document = documents_.at(path);
  document.version = version;
  document.text = std::move(text);
  document.turn = ++turn_;
  if (!preprocess::isBuiltIn(path)) buffers_.set(path, document.text);
  stale_ = true;
}

void Session::close(const std::string& path) {
  documents_.erase(path);
  buffers_.close(path);
  lookAgain();
}

void Session::lookAgain() {
  stale_ = true;
  lines_.clear();
  index_.forgetListing();
  forgetContexts();
}

void Session::forgetContexts() {
  for (auto& [path, document] : documents_) document.isContextKnown = false;
}

std::string Session::textOf(const std::string& path) const {
  if (const auto found = documents_.find(path); found != documents_.end()) return found->second.text;
  if (path.starts_with(preprocess::kEmbeddedFolder)) {
    if (const EmbeddedFile* header = unitylib::findHeader(path.substr(preprocess::kEmbeddedFolder.size())))
      return std::string(header->text);
  }
  os::Contents contents = buffers_.read(path);
  if (!contents) throw RequestError(fmt::format("cannot read '{}': {}", path, contents.error.message()));
  return std::move(contents.value);
}

std::string Session::contextOf(const std::string& path) {
  if (kindOfFile(path) != FileKind::Include) return path;
  const auto open = documents_.find(path);
  if (open == documents_.end()) return findContext(path);
  if (!open->second.isContextKnown) open->second.context = findContext(path);
  open->second.isContextKnown = true;
  return open->second.context;
}

// The best shader is one in which the file is active, and then one that the user has just touched.
std::string Session::findContext(const std::string& path) {
  std::map<uint64_t, std::string, std::greater<>> byTurn;
  for (const auto& [other, document] : documents_) {
    const bool isShader = kindOfFile(other) != FileKind::Include;
    if (isShader || (!document.context.empty() && document.context != other))
      byTurn[document.turn] = isShader ? other : document.context;
  }
  std::string inactive;
  const auto suits = [&](ShaderView& view) {
    const SourceFile* file = view.findFile(path);
    if (file != nullptr && inactive.empty()) inactive = view.path();
    return file != nullptr && isActiveAnywhere(view, *file);
  };
  for (const auto& [turn, shader] : byTurn) {
    if (buffers_.read(shader) && suits(viewOf(shader))) return shader;
  }
  if (inactive.empty() && !isLibraryCopy(path)) {
    std::vector<std::string> others = index_.shadersIncluding(path);
    others.resize(std::min(others.size(), kContextsTried));
    for (const std::string& shader : others) {
      if (buffers_.read(shader) && suits(*makeView(shader))) return shader;
    }
  }
  return inactive.empty() ? path : inactive;
}

std::unique_ptr<ShaderView> Session::makeView(const std::string& shader) {
  if (const std::vector<driver::Input> inputs = neighboursOf(shader); !inputs.empty())
    workspace_->setInputs(inputs);
  const auto known = memories_.find(shader);
  return std::make_unique<ShaderView>(
      workspace(), shader, known != memories_.end() ? known->second : std::make_shared<ShaderMemory>());
}

ShaderView& Session::viewOf(const std::string& shader) {
  workspace();
  if (const auto found = views_.find(shader); found != views_.end()) return *found->second;
  if (!memories_.contains(shader)) memories_[shader] = std::make_shared<ShaderMemory>();
  return *views_.emplace(shader, makeView(shader)).first->second;
}

Subject Session::subjectOf(const std::string& path) {
  if (const std::string context = contextOf(path); context != path) {
    // The shader may have stopped including it since.
    ShaderView& shader = viewOf(context);
    if (const SourceFile* file = shader.findFile(path)) return {shader, *file};
  }
  ShaderView& own = viewOf(preprocess::isBuiltIn(path) ? copies_.copyOf(path, textOf(path)) : path);
  return {own, own.file()};
}

void Session::select(const std::string& shader, std::span<const std::string> labels) {
  ShaderView& view = viewOf(shader);
  view.memory().selection.replace(view.keywordSets(), labels);
  forgetViews();
}

bool Session::hasDefaultVariant(const std::string& shader) const {
  const auto found = memories_.find(shader);
  return found == memories_.end() || found->second->selection.isDefault();
}

void Session::trim() {
  const auto isUnused = [this](const auto& entry) {
    return std::ranges::none_of(documents_, [&](const auto& open) {
      return open.first == entry.first || open.second.context == entry.first;
    });
  };
  std::erase_if(views_, isUnused);
  for (const auto& entry : memories_) {
    if (isUnused(entry)) entry.second->parses = {};
  }
  std::erase_if(memories_,
                [&](const auto& entry) { return isUnused(entry) && entry.second->selection.isDefault(); });
}

Lines Session::linesOf(const std::string& path, std::string_view text) const {
  return {text, encoding,
          text.starts_with(kByteOrderMark) && !documents_.contains(path) ? kByteOrderMark.size() : 0};
}

const Lines& Session::linesOf(const SourceFile& file) {
  const auto found = lines_.find(file.range().begin);
  if (found != lines_.end()) return found->second;
  return lines_.emplace(file.range().begin, linesOf(lsp::pathOf(file), file.text())).first->second;
}

Range Session::rangeOf(const SourceFile& file, SourceRange range) {
  return linesOf(file).rangeOf(Span::of(file.indexOf(range.begin), file.indexOf(range.end)));
}

Place Session::placeOf(const SourceManager& sources, SourceRange range) {
  const SourceFile& file = *sources.fileAt(range.begin);
  return {uriOf(file), rangeOf(file, range)};
}

}  // namespace shaderlabc::lsp
