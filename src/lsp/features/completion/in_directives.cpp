#include <algorithm>

#include "base/split.h"
#include "lower/surface/directive.h"
#include "lsp/features/completion/proposals.h"
#include "os/paths.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::lsp {
namespace {

void proposeFolder(Proposals& proposals, const std::string& folder) {
  for (const os::FolderEntry& entry : proposals.session.files().list(folder).value) {
    const bool isCode =
        std::ranges::any_of(std::array{".hlsl", ".cginc", ".cg", ".inc", ".glslinc"},
                            [&](const char* ending) { return os::hasEnding(entry.name, ending); });
    if (entry.name.starts_with('.') || entry.name.ends_with('~') || !(isCode || entry.isFolder)) continue;
    proposals.add({entry.name + (entry.isFolder ? "/" : ""),
                   entry.isFolder ? ProposalKind::Folder : ProposalKind::File, Nearness::Own});
  }
}

/// Those of the options, and those whose folders in the project bear their names.
void proposePackages(Proposals& proposals, const std::string& root) {
  const preprocess::IncludeOptions& options = proposals.subject.view.context().files.options();
  for (const auto& [name, folder] : options.layout.packages)
    proposals.add({name + "/", ProposalKind::Folder});
  for (const char* holder : {"Packages", "Library/PackageCache"}) {
    if (root.empty()) break;
    for (const os::FolderEntry& entry : proposals.session.files().list(os::joinPath(root, holder)).value) {
      if (entry.isFolder)
        proposals.add({entry.name.substr(0, entry.name.find('@')) + "/", ProposalKind::Folder});
    }
  }
}

/// `written` is the path so far, up to its last slash.
void proposePaths(Proposals& proposals, const std::string& written) {
  ShaderView& view = proposals.subject.view;
  const preprocess::IncludeOptions& options = view.context().files.options();
  const std::string root = options.layout.rootOf(view.path());
  const preprocess::IncludePath path(written + "*");
  if (written == "Packages/") return proposePackages(proposals, root);
  if (!path.package.empty()) {
    if (const project::Package* package = view.context().files.packageOf(path.package, view.file()))
      proposeFolder(proposals, os::absolutePath(path.inPackage + "/..", package->folder));
    return;
  }
  std::vector<std::string> folders{project::folderOf(pathOf(proposals.subject.file)),
                                   project::folderOf(view.path())};
  folders.insert(folders.end(), options.folders.begin(), options.folders.end());
  folders.push_back(path.inAssets ? root : options.unityIncludes);
  for (const std::string& folder : folders) {
    if (!folder.empty()) proposeFolder(proposals, os::absolutePath(written, os::absolutePath(folder)));
  }
  if (!written.empty()) return;
  if (!root.empty()) proposals.add({"Assets/", ProposalKind::Folder});
  if (!root.empty() || !options.layout.packages.empty()) proposals.add({"Packages/", ProposalKind::Folder});
  for (const EmbeddedFile& header : unitylib::headers()) {
    if (options.unityIncludes.empty() && header.name.find('/') == std::string_view::npos)
      proposals.add({std::string(header.name), ProposalKind::File, Nearness::Library});
  }
}

/// The user's own, without `prefix`.
void proposeFunctions(Proposals& proposals, const Site& site, std::string_view prefix = {}) {
  const Code& code = site.unit->code();
  for (const Declaration& declaration : code.declarations()) {
    const std::string_view name = declaration.name.text();
    if (declaration.kind != Declaration::Kind::Function || code.isMember(declaration) ||
        !name.starts_with(prefix))
      continue;
    if (prefix.empty()) {
      proposals.add(Declared{&code, &declaration});
    } else if (name.size() > prefix.size() && name.find('_') == std::string_view::npos) {
      proposals.add({.label = std::string(name.substr(prefix.size())),
                     .kind = ProposalKind::Function,
                     .declared = {&code, &declaration}});
    }
  }
}

/// `words` are those after `#pragma`, before the one that is typed.
void proposeInPragma(Proposals& proposals, const Site& site, std::span<const std::string_view> words) {
  if (words.empty()) {
    if (kindOfFile(proposals.subject.view.path()) == FileKind::Compute)
      proposals.add({"kernel", ProposalKind::Keyword, Nearness::Own});
    return proposals.addWords(lower::pragmaNames(), ProposalKind::Keyword);
  }
  const bool isEntry =
      words[0] == "kernel" || words[0] == "surface" || std::ranges::count(kStages, words[0], pragmaName) > 0;
  const std::string_view option = proposals.lineBefore().ends_with(':') ? words.back() : "";
  if (option == "alphatest:" || option == "tessphong:") {
    for (const Property& property : proposals.subject.view.properties())
      proposals.add({property.name, ProposalKind::Property});
  } else if (words[0] == "surface" && words.size() == 2) {
    proposeFunctions(proposals, site, "Lighting");
    proposals.addWords(std::array{"Standard", "StandardSpecular", "Lambert", "BlinnPhong"},
                       ProposalKind::Function);
  } else if (words[0] == "surface" && words.size() > 2) {
    const std::vector<std::string_view> options = lower::surface::optionSpellings();
    if (std::ranges::count(options, option) > 0) return proposeFunctions(proposals, site);
    proposals.startAt(proposals.typed.begin - static_cast<uint32_t>(option.size()));
    proposals.addWords(options, ProposalKind::Value);
  } else if ((isEntry && words.size() == 1) || option == "procedural:") {
    proposeFunctions(proposals, site);
  } else {
    if (proposals.lineBefore().ends_with('.'))
      proposals.startAt(proposals.typed.begin - static_cast<uint32_t>(words.back().size()));
    proposals.addWords(lower::pragmaArguments(words[0]), ProposalKind::Value);
  }
}

}  // namespace

bool proposeInDirective(Proposals& proposals, const Site& site) {
  const std::string_view before = proposals.lineBefore();
  if (!trim(before).starts_with('#')) return false;
  const std::vector<std::string_view> words = split(before, "# \t");
  if (words.empty()) {
    proposals.addWords(
        split("include define pragma if ifdef ifndef elif else endif undef error include_with_pragmas", " "),
        ProposalKind::Keyword);
  } else if (words[0].starts_with("include")) {
    const size_t quote = before.find_first_of("\"<");
    if (quote == std::string_view::npos || before.find_first_of("\">", quote + 1) != std::string_view::npos)
      return true;
    const size_t name = before.find_last_of("\"</\\") + 1;
    proposals.startAt(proposals.typed.begin - static_cast<uint32_t>(before.size() - name));
    proposePaths(proposals, std::string(before.substr(quote + 1, name - quote - 1)));
  } else if (words[0] == "pragma") {
    proposeInPragma(proposals, site, std::span(words).subspan(1));
  } else if (words[0].starts_with("if") || words[0].starts_with("elif") || words[0] == "undef") {
    proposeMacros(proposals, site, true);
    if (words[0] == "if" || words[0] == "elif") proposals.add({"defined", ProposalKind::Keyword});
  }
  return words.size() < 2 || words[0] != "define";
}

}  // namespace shaderlabc::lsp
