#include "lsp/features/completion/proposals.h"

#include <algorithm>

#include "lsp/features/describe.h"
#include "lsp/features/features.h"
#include "lsp/protocol/ordered.h"

namespace shaderlabc::lsp {
namespace {

/// The client asks again as more is typed.
constexpr size_t kMostProposals = 200;

bool isInComment(const Site& site, uint32_t cursor) {
  const SourceFile& file = site.file();
  const std::vector<Token>& tokens = site.text->lexed.tokens;
  const auto next = std::ranges::lower_bound(tokens, file.locationAt(cursor).offset, {},
                                             [](const Token& token) { return token.location.offset; });
  const Token* last = next == tokens.begin() ? nullptr : &*std::prev(next);
  const size_t start = last == nullptr ? file.indexOf(site.text->range.begin)
                                       : file.indexOf(last->location.offset) + spelling(*last).size();
  for (std::string_view gap = Span::of(std::min<size_t>(start, cursor), cursor).in(file.text());;) {
    const size_t open = std::min(gap.find("//"), gap.find("/*"));
    if (open == std::string_view::npos) return false;
    const size_t close = gap[open + 1] == '/' ? gap.find_first_of("\r\n", open) : gap.find("*/", open + 2);
    if (close == std::string_view::npos) return true;
    gap.remove_prefix(close + (gap[close] == '*' ? 2 : 1));
  }
}

void writeProposal(JsonWriter& json, Proposal& proposal, size_t order, Range range,
                   const SourceManager& sources) {
  if (proposal.declared.code != nullptr) {
    proposal.detail = proposal.declared.code->describe(*proposal.declared.declaration);
    proposal.documentation = documentationOf(sources, proposal.declared);
  } else if (proposal.macro != nullptr) {
    proposal.detail = "#define " + headOf(sources, *proposal.macro);
    proposal.documentation = commentAt(sources, proposal.macro->location.offset);
  }
  json.beginObject().member("label", proposal.label).member("kind", static_cast<int>(proposal.kind));
  json.member("sortText", fmt::format("{:03}", order));
  if (!proposal.detail.empty()) json.member("detail", proposal.detail);
  if (!proposal.documentation.empty()) writeMarkdown(json.key("documentation"), proposal.documentation);
  write(json.key("textEdit").beginObject().key("range"), range);
  json.member("newText", proposal.insertion.empty() ? proposal.label : proposal.insertion).end().end();
}

}  // namespace

std::string_view Proposals::lineBefore() const {
  const Lines& lines = session.linesOf(subject.file);
  return Span{std::min(lines.spanOf(lines.lineOf(cursor)).begin, typed.begin), typed.begin}.in(
      subject.file.text());
}

Nearness Proposals::nearnessOf(Location location) const {
  const SourceFile* file = subject.view.sources().fileAt(location.offset);
  return file != nullptr && !file->traits().library ? Nearness::Own : Nearness::Library;
}

void Proposals::add(Proposal proposal) {
  proposal.match = matchOf(typedText(), proposal.label);
  if (proposal.match != Match::None && labels_.insert(proposal.label).second)
    all.push_back(std::move(proposal));
}

void Proposals::add(Declared declared) {
  if (declared->name.empty() || !fits(declared->name.text())) return;
  const bool isMember = declared.code->isMember(*declared.declaration);
  ProposalKind kind = isMember ? ProposalKind::Field : ProposalKind::Variable;
  if (declared->kind == Declaration::Kind::Function)
    kind = isMember ? ProposalKind::Method : ProposalKind::Function;
  if (declared->kind == Declaration::Kind::Namespace) kind = ProposalKind::Namespace;
  if (declared->isType()) kind = ProposalKind::Type;
  const Nearness nearness =
      declared->isLocal() || isMember ? Nearness::Local : nearnessOf(declared.token().location);
  add({.label = std::string(declared->name.text()),
       .kind = kind,
       .nearness = nearness,
       .declared = declared});
}

void Proposals::add(const Macro& macro) {
  if (fits(macro.name.text()))
    add({.label = std::string(macro.name.text()),
         .kind = ProposalKind::Macro,
         .nearness = nearnessOf(macro.location),
         .macro = &macro});
}

void Proposals::add(const BuiltinWord& word, ProposalKind kind) {
  add({std::string(word.name), kind, Nearness::Language, word.signature.substr(0, word.signature.find('\n')),
       std::string(word.meaning)});
}

void answerCompletion(const Request& request, JsonWriter& json) {
  const Subject subject = request.subject();
  Proposals proposals(request.session, subject, request.indexIn(subject.file));
  if (const Site site = subject.view.siteAt(subject.file, proposals.typed.begin); !site) {
    if (&subject.file == &subject.view.file()) proposeShaderLab(proposals);
  } else if (!isInComment(site, proposals.cursor) && !proposeInDirective(proposals, site)) {
    // A character that starts a list in one place is an operator in another.
    const std::string_view trigger = request.params["context"]["triggerCharacter"].text();
    if (trigger.empty() || trigger == "." || trigger == ":") proposeInCode(proposals, site);
    if (trigger == ":")
      std::erase_if(proposals.all, [&](const Proposal& each) {
        return each.kind != ProposalKind::Value && !proposals.lineBefore().ends_with("::");
      });
  }

  std::vector<Proposal>& all = proposals.all;
  orderBy(all, [](const Proposal& each) {
    return std::tuple(each.match, each.nearness, each.nearness == Nearness::Library ? each.label.size() : 0);
  });
  // What does not fit the typed text was left out, and would fit again if some were deleted.
  json.beginObject()
      .member("isIncomplete", all.size() > kMostProposals || !proposals.typedText().empty())
      .key("items")
      .beginArray();
  const Range range = request.session.linesOf(subject.file).rangeOf(proposals.typed);
  for (size_t index = 0; index < std::min(all.size(), kMostProposals); ++index)
    writeProposal(json, all[index], index, range, subject.view.sources());
  json.end().end();
}

}  // namespace shaderlabc::lsp
