#include "hlsl/outline.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

namespace shaderlabc::hlsl {
namespace {

using preprocess::Token;
using preprocess::TokenKind;

Fingerprint combinedFingerprint(std::span<const Item* const> items, Symbol salt) {
  std::vector<Fingerprint> parts(items.size());
  std::ranges::transform(items, parts.begin(), &Item::fingerprint);
  const XXH128_hash_t hash = XXH3_128bits_withSeed(parts.data(), std::span(parts).size_bytes(), salt.id());
  return {hash.low64, hash.high64};
}

}  // namespace

Outline::Outline(std::span<const Token> tokens) : wholeText_(tokens) { takeWholeText(); }

Outline::Outline(const preprocess::Pieces& pieces) : pieces_(&pieces) {
  if (takePieces()) return;
  wholeText_ = joinedTokens_ = pieces.joined();
  takeWholeText();
}

bool Outline::takePieces() {
  std::vector<const Items*> parts;
  parts.reserve(pieces_->list.size());
  parts_.reserve(pieces_->list.size());
  uint32_t position = 0;
  for (const auto& piece : pieces_->list) {
    if (!parts.emplace_back(&piece->outline.get<Items>(piece->tokens))->finished) return false;
    parts_.push_back({piece->tokens.data(), position, piece.get()});
    position += piece->text().size();
  }
  // The tokens of a piece that stands twice would have two positions.
  std::ranges::sort(parts_, {}, &Part::first);
  if (std::ranges::adjacent_find(parts_, {}, &Part::first) != parts_.end()) return false;
  index(parts);
  return true;
}

void Outline::takeWholeText() {
  ownItems_ = std::make_unique<const Items>(wholeText_);
  parts_ = {{wholeText_.data()}};
  index(std::array{ownItems_.get()});
}

void Outline::index(std::span<const Items* const> parts) {
  size_t itemCount = 0;
  size_t nameCount = 0;
  for (const Items* part : parts) {
    itemCount += part->list.size();
    nameCount += part->declared.size();
  }
  items_.reserve(itemCount);
  declarers_.reserve(nameCount + 1);
  firstDeclarer_ = SymbolMap<uint32_t>(std::bit_ceil(2 * nameCount + 2));
  for (const Items* part : parts) {
    const auto first = static_cast<uint32_t>(items_.size());
    for (const Item& item : part->list) items_.push_back(&item);
    for (const uint32_t root : part->roots) roots_.push_back(first + root);
    for (const auto [name, item] : part->declared)
      declarers_.push_back({first + item, std::exchange(firstDeclarer_[name], declarers_.size())});
  }
}

const Outline& Outline::joined() const {
  if (ownItems_) return *this;
  if (!joined_) {
    std::vector<Token> tokens = pieces_->joined();
    auto whole = std::make_unique<Outline>(tokens);
    whole->joinedTokens_ = std::move(tokens);
    joined_ = std::move(whole);
  }
  return *joined_;
}

const Outline::Part& Outline::partOf(const Token* token) const {
  return *std::prev(std::ranges::upper_bound(parts_, token, {}, &Part::first));
}

uint32_t Outline::positionOf(const Token* token) const {
  const Part& part = partOf(token);
  return part.position + static_cast<uint32_t>(token - part.first);
}

const Outline::Reached& Outline::search(Symbol root) const {
  const auto [entry, isNew] = searched_.try_emplace(root, items_.size());
  Reached& isReached = entry->second;
  if (!isNew) return isReached;
  std::vector<uint8_t> linkFollowed(declarers_.size());
  std::vector<uint32_t> found;
  found.reserve(256);
  const auto reachItem = [&](uint32_t item) {
    if (std::exchange(isReached[item], 1) == 0) found.push_back(item);
  };
  const auto follow = [&](Symbol name) {
    for (uint32_t link = firstDeclarer_.get(name); link != 0 && std::exchange(linkFollowed[link], 1) == 0;
         link = declarers_[link].next)
      reachItem(declarers_[link].item);
  };

  follow(root);
  for (const uint32_t item : roots_) {
    if (root.empty() || items_[item]->alwaysKept) reachItem(item);
  }
  for (size_t next = 0; next < found.size();) {
    for (const Symbol name : items_[found[next++]]->mentions) follow(name);
  }
  return isReached;
}

std::vector<const Item*> Outline::reach(std::span<const Symbol> roots, bool withUserCode) const {
  Reached isReached = withUserCode ? search({}) : Reached(items_.size());
  for (const Symbol root : roots) {
    if (!root.empty())
      std::ranges::transform(isReached, search(root), isReached.begin(), std::bit_or<uint8_t>());
  }
  std::vector<const Item*> reached(items_.size());
  size_t count = 0;
  for (size_t item = 0; item < items_.size(); ++item) {
    reached[count] = items_[item];
    count += isReached[item];
  }
  reached.resize(count);
  return reached;
}

const Token* Outline::callOutsideFunctions(Symbol name) const {
  for (const Item* item : items_) {
    const std::span<const Token> tokens = item->tokens;
    if (tokens.size() > 2 && tokens[0].is(TokenKind::Identifier) && tokens[1].is(TokenKind::LeftParen) &&
        std::ranges::count(tokens.subspan(2), name, &Token::text) > 0)
      return tokens.data();
  }
  return nullptr;
}

Fingerprint Outline::reachedFrom(Symbol entry) const {
  return combinedFingerprint(reach({&entry, 1}, false), entry);
}

Fingerprint Outline::userCode() const { return combinedFingerprint(reach({}, true), {}); }

}  // namespace shaderlabc::hlsl
