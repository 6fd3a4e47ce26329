#include "lsp/model/selection.h"

#include <algorithm>
#include <set>

#include "base/split.h"
#include "base/text.h"
#include "lsp/protocol/ordered.h"

namespace shaderlabc::lsp {

std::string labelOf(std::span<const std::string> option) { return option.empty() ? "_" : join(option, " "); }

const std::vector<std::string>& Selection::optionOf(const KeywordSet& set,
                                                    const lower::VariantRequest& defaults) const {
  static const std::vector<std::string> kNoOption;
  if (const auto found = chosen_.find(set.options); found != chosen_.end()) return set.options[found->second];
  const lower::Keywords usual = Selection().keywordsOf({&set, 1}, defaults);
  const auto found = std::ranges::find_if(set.options, [&usual](const std::vector<std::string>& option) {
    return option.size() == usual.size() && std::ranges::all_of(usual, [&](Symbol keyword) {
             return std::ranges::count(option, keyword.text()) > 0;
           });
  });
  return found != set.options.end() ? *found : kNoOption;
}

lower::Keywords Selection::keywordsOf(std::span<const KeywordSet> sets,
                                      const lower::VariantRequest& defaults) const {
  if (isDefault()) {
    Diagnostics ignored;
    return lower::selectVariants(sets, defaults, {}, ignored).front();
  }
  std::set<std::string_view> sorted;
  for (const KeywordSet& set : sets) {
    if (set.kind == KeywordSet::Kind::DynamicBranch) continue;
    const std::vector<std::string>& option = optionOf(set, defaults);
    sorted.insert(option.begin(), option.end());
  }
  return {sorted.begin(), sorted.end()};
}

void Selection::replace(std::span<const KeywordSet> sets, std::span<const std::string> labels) {
  std::set<std::string_view> listed;
  for (const std::string& label : labels) {
    for (const std::string_view keyword : split(label, " ")) listed.insert(keyword);
  }
  const auto isListed = [&listed](const std::vector<std::string>& option) {
    return std::ranges::all_of(option, [&](const std::string& keyword) { return listed.contains(keyword); });
  };

  // Sets may share an option, as those of a base and an additive pass do. Each label goes to one set, and the
  // sets with the least choice take theirs first.
  std::vector<const KeywordSet*> order;
  for (const KeywordSet& set : sets) order.push_back(&set);
  orderBy(order, [&](const KeywordSet* set) { return std::ranges::count_if(set->options, isListed); });
  std::multiset<std::string> unclaimed(labels.begin(), labels.end());
  const bool listsWholeOptions = std::ranges::any_of(
      labels, [](const std::string& label) { return label.find(' ') != std::string::npos; });

  chosen_.clear();
  for (const KeywordSet* set : order) {
    const auto rank = [&](const std::vector<std::string>& option) {
      const bool isFree = !option.empty() && unclaimed.contains(labelOf(option));
      return std::tuple(isListed(option), isFree && listsWholeOptions, option.size(), isFree);
    };
    const auto best = std::ranges::max_element(set->options, {}, rank);
    if (best == set->options.end() || !isListed(*best)) continue;
    chosen_[set->options] = best - set->options.begin();
    if (const auto label = unclaimed.find(labelOf(*best)); label != unclaimed.end()) unclaimed.erase(label);
  }
}

}  // namespace shaderlabc::lsp
