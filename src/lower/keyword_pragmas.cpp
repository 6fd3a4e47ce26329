#include "lower/keyword_pragmas.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "lower/diagnostics.h"
#include "lower/keywords.h"
#include "lower/shortcuts.h"
#include "shaderlabc/names.h"

namespace shaderlabc::lower {
namespace {

constexpr std::string_view kShortcutPrefix = "multi_compile_";

bool removePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// For a name such as shader_feature_local_fragment, a set with no options yet.
std::optional<KeywordSet> setNamed(std::string_view name) {
  const auto& kinds = kNames<KeywordSet::Kind>;
  const auto kind =
      std::ranges::find_if(kinds, [&name](const char* text) { return removePrefix(name, text); });
  if (kind == kinds.end()) return std::nullopt;
  KeywordSet set{.kind = static_cast<KeywordSet::Kind>(kind - kinds.begin())};
  set.local = removePrefix(name, "_local");
  if (name.empty()) return set;
  for (const Stage stage : kStages) {
    if (name[0] == '_' && name.substr(1) == pragmaName(stage)) set.stages = {stage};
  }
  return set.stages.empty() ? std::nullopt : std::optional(set);
}

void removeRepeats(KeywordOptions& options) {
  std::set<std::vector<std::string>> seen;
  std::erase_if(options, [&seen](const auto& option) { return !seen.insert(option).second; });
}

/// Adds `set`, or widens an equal one to cover it.
void addDistinct(std::vector<KeywordSet>& sets, KeywordSet set) {
  for (KeywordSet& earlier : sets) {
    if (earlier.options != set.options) continue;
    if (set.kind == KeywordSet::Kind::MultiCompile) earlier.kind = set.kind;
    if (set.stages.empty() || earlier.stages.empty()) return earlier.stages.clear();
    if (std::ranges::count(earlier.stages, set.stages[0]) == 0) earlier.stages.push_back(set.stages[0]);
    return;
  }
  sets.push_back(std::move(set));
}

}  // namespace

std::string_view bareWord(const preprocess::PragmaLine::Word& word) {
  return std::string_view(word.text).substr(0, word.text.find_last_not_of(",;") + 1);
}

bool KeywordPragmas::read(const preprocess::PragmaLine& line) {
  std::string_view name = bareWord(line.words[0]);
  if (name == "skip_variants") {
    for (const auto& word : std::span(line.words).subspan(1)) skipped_.emplace(bareWord(word));
    return true;
  }
  if (std::optional<KeywordSet> set = setNamed(name)) {
    readKeywords(line, std::move(*set));
    return true;
  }
  // Ray tracing stages are not compiled, so their keywords reach nothing.
  return name.ends_with("_raytracing") || (removePrefix(name, kShortcutPrefix) && readShortcut(line, name));
}

void KeywordPragmas::readKeywords(const preprocess::PragmaLine& line, KeywordSet set) {
  if (declared_ > limits::kKeywords) return;
  bool hasEmpty = set.kind == KeywordSet::Kind::DynamicBranch;
  for (const auto& word : std::span(line.words).subspan(1)) {
    const std::string keyword(bareWord(word));
    if (keyword.find_first_not_of('_') == std::string::npos) {
      hasEmpty |= !keyword.empty();
    } else if (!std::ranges::all_of(keyword, isNameCharacter)) {
      diagnostics_.report(kBadPragmaArgument, word.location, line.words[0].text, keyword, "a name");
    } else if (++declared_ > limits::kKeywords) {
      diagnostics_.report(kTooManyKeywords, word.location, limits::kKeywords);
      return;
    } else if (set.kind != KeywordSet::Kind::DynamicBranch || dynamic_.insert(keyword).second) {
      set.options.push_back({keyword});
    }
  }
  if (set.kind == KeywordSet::Kind::ShaderFeature && set.options.size() == 1) hasEmpty = true;
  if (hasEmpty) set.options.emplace(set.options.begin());
  sets_.push_back(std::move(set));
}

bool KeywordPragmas::readShortcut(const preprocess::PragmaLine& line, std::string_view name) {
  std::optional<KeywordOptions> options = shortcutOptions(name);
  if (!options) return false;
  for (const auto& word : std::span(line.words).subspan(1)) {
    for (const std::string_view keyword : keywordsRemovedBy(bareWord(word))) {
      std::erase_if(*options,
                    [keyword](const auto& option) { return std::ranges::count(option, keyword) > 0; });
    }
  }
  const auto same = [&](const KeywordSet& set) { return set.shortcut == name && set.options == *options; };
  if (std::ranges::none_of(sets_, same))
    sets_.push_back({.shortcut = std::string(name), .options = std::move(*options)});
  return true;
}

void KeywordPragmas::addImplicit(std::span<const std::string_view> keywords) {
  KeywordSet implicit;
  implicit.options.emplace_back();
  for (const std::string_view keyword : keywords) {
    const auto declares = [&](const KeywordSet& set) {
      return std::ranges::count(keywordsOf(set), keyword) > 0;
    };
    if (std::ranges::none_of(sets_, declares)) implicit.options.push_back({std::string(keyword)});
  }
  sets_.push_back(std::move(implicit));
}

std::vector<KeywordSet> KeywordPragmas::finish() {
  std::vector<KeywordSet> result;
  for (KeywordSet& set : sets_) {
    if (procedural_ && set.shortcut == "instancing") set.options.push_back({"PROCEDURAL_INSTANCING_ON"});
    if (set.kind != KeywordSet::Kind::DynamicBranch) {
      std::erase_if(set.options, [this](const auto& option) {
        return std::ranges::any_of(option,
                                   [this](const std::string& keyword) { return skipped_.contains(keyword); });
      });
      for (auto& option : set.options) {
        std::erase_if(option, [this](const std::string& keyword) { return dynamic_.contains(keyword); });
      }
    }
    if (set.shortcut.empty() || !dynamic_.empty()) removeRepeats(set.options);
    const bool hasKeywords =
        std::ranges::any_of(set.options, [](const auto& option) { return !option.empty(); });
    if (hasKeywords) addDistinct(result, std::move(set));
  }
  return result;
}

std::vector<std::string> KeywordPragmas::names() {
  std::vector<std::string> names{"skip_variants"};
  for (const std::string_view shortcut : shortcutNames())
    names.push_back(fmt::format("{}{}", kShortcutPrefix, shortcut));
  for (const char* kind : kNames<KeywordSet::Kind>) {
    for (const char* suffix : {"", "_local", "_vertex", "_fragment", "_local_vertex", "_local_fragment"}) {
      names.push_back(fmt::format("{}{}", kind, suffix));
    }
  }
  return names;
}

}  // namespace shaderlabc::lower
