// The variant that the user looks at.
#pragma once

#include <map>
#include <string>

#include "lower/keywords.h"

namespace shaderlabc::lsp {

/// An option's keywords with spaces between, or "_" for none.
std::string labelOf(std::span<const std::string> option);

/// One option of each keyword set. A set that came after the last choice has its default.
class Selection {
 public:
  bool isDefault() const { return chosen_.empty(); }
  const std::vector<std::string>& optionOf(const KeywordSet& set,
                                           const lower::VariantRequest& defaults) const;
  lower::Keywords keywordsOf(std::span<const KeywordSet> sets, const lower::VariantRequest& defaults) const;

  /// `labels` are those of the chosen options, in any order. A set with none of them takes its empty option,
  /// or else its default.
  void replace(std::span<const KeywordSet> sets, std::span<const std::string> labels);

 private:
  using Options = std::vector<std::vector<std::string>>;
  std::map<Options, size_t> chosen_;
};

}  // namespace shaderlabc::lsp
