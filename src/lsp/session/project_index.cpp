#include "lsp/session/project_index.h"

#include <algorithm>
#include <utility>

#include "base/characters.h"
#include "base/text.h"
#include "lsp/model/shader_view.h"
#include "lsp/protocol/ordered.h"
#include "os/paths.h"
#include "project/layout.h"

namespace shaderlabc::lsp {
namespace {

bool isShaderCode(std::string_view path) {
  return std::ranges::any_of(std::array{".shader", ".compute", ".cginc", ".hlsl", ".cg", ".inc"},
                             [path](const char* ending) { return os::hasEnding(path, ending); });
}

bool isPassedOver(std::string_view name) {
  return name.starts_with('.') || name.ends_with('~') || name == "node_modules";
}

}  // namespace

void ProjectIndex::addFolder(const std::string& folder) {
  folders_[folder] = true;
  forgetListing();
}

void ProjectIndex::removeFolder(const std::string& folder) {
  folders_.erase(folder);
  forgetListing();
}

void ProjectIndex::cover(const std::string& file) {
  if (std::ranges::any_of(
          folders_, [&](const auto& folder) { return folder.second && os::isBelow(file, folder.first); }))
    return;
  const std::string root = project::Layout{&files_}.rootOf(file);
  // A loose file may lie in a home folder, which is too large to search.
  const bool isProject = !root.empty() && files_.list(os::joinPath(root, "Assets"));
  folders_[isProject ? root : project::folderOf(file)] |= isProject;
  forgetListing();
}

const std::set<std::string>& ProjectIndex::files() {
  if (std::exchange(listed_, true)) return paths_;
  paths_.clear();
  const auto add = [this](const std::string& folder, const std::string& name) {
    if (isShaderCode(name)) paths_.insert(os::joinPath(folder, name));
  };
  for (const auto& [folder, isDeep] : folders_) {
    const std::vector<os::FolderEntry> entries = files_.list(folder).value;
    // The rest of a Unity project is what its editor makes, and is huge.
    const bool isProject = std::ranges::count(entries, "Assets", &os::FolderEntry::name) > 0;
    for (const os::FolderEntry& entry : entries) {
      const bool isMade =
          isProject && (entry.name == "Library" || entry.name == "Temp" || entry.name == "obj");
      if (isPassedOver(entry.name) || isMade) continue;
      if (!entry.isFolder) add(folder, entry.name);
      if (!entry.isFolder || !isDeep) continue;
      const std::string inner = os::joinPath(folder, entry.name);
      for (const std::string& name : os::findFiles(files_, inner, {.skips = isPassedOver}).files)
        add(inner, name);
    }
  }
  std::erase_if(facts_, [this](const auto& entry) { return !paths_.contains(entry.first); });
  return paths_;
}

ProjectIndex::Facts& ProjectIndex::factsOf(const std::string& file) {
  std::optional<Hash> stamp = files_.stamp(file);
  if (!stamp) stamp = hashOf(files_.read(file).value);
  Facts& facts = facts_[file];
  if (facts.stamp != stamp) facts = {stamp};
  return facts;
}

const std::set<std::string>& ProjectIndex::includesOf(const std::string& file) {
  Facts& facts = factsOf(file);
  if (facts.includes) return *facts.includes;
  facts.includes.emplace();
  const std::string text = files_.read(file).value;
  for (size_t at = 0; (at = text.find("include", at + 1)) != std::string::npos;) {
    const size_t open = text.find_first_of("\"<\n", at);
    if (open == std::string::npos) break;
    const std::string_view name =
        std::string_view(text).substr(open + 1, text.find_first_of("\">\n", open + 1) - open - 1);
    if (text[open] != '\n') facts.includes->insert(toLower(trim(name.substr(name.find_last_of("/\\") + 1))));
    at = open;
  }
  return *facts.includes;
}

std::vector<std::string> ProjectIndex::shadersIncluding(const std::string& file) {
  std::multimap<std::string, const std::string*> includers;
  for (const std::string& path : files()) {
    for (const std::string& name : includesOf(path)) includers.emplace(name, &path);
  }
  std::vector<std::string> reached{file};
  std::set<std::string_view> seen{file};
  for (size_t index = 0; index < reached.size(); ++index) {
    for (auto [next, end] = includers.equal_range(toLower(os::fileName(reached[index]))); next != end;
         ++next) {
      if (seen.insert(*next->second).second) reached.push_back(*next->second);
    }
  }
  std::erase_if(reached, [](const std::string& path) { return kindOfFile(path) == FileKind::Include; });
  orderBy(reached, [&file](const std::string& path) {
    return -std::count(file.begin(), std::ranges::mismatch(file, path).in1, '/');
  });
  return reached;
}

const std::vector<ProjectIndex::Entry>& ProjectIndex::entriesOf(const std::string& file, Encoding encoding) {
  Facts& facts = factsOf(file);
  if (facts.entries) return *facts.entries;
  const std::string text = files_.read(file).value;
  const Lines lines(text, encoding, text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  const FileOutline outline(text, kindOfFile(file) == FileKind::Shader);
  std::vector<Entry> entries;
  std::vector<const OutlineEntry*> around;
  for (const OutlineEntry& entry : outline.entries) {
    while (!around.empty() && around.back()->span.end < entry.span.end) around.pop_back();
    // A block without a name of its own is nothing to search for.
    if (entry.kind != SymbolKind::Module || equalsIgnoringCase(entry.detail, "Pass"))
      entries.push_back(
          {entry.name, entry.kind, lines.rangeOf(entry.nameSpan), around.empty() ? "" : around.back()->name});
    around.push_back(&entry);
  }
  return facts.entries.emplace(std::move(entries));
}

}  // namespace shaderlabc::lsp
