#include "hlsl/items.h"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <algorithm>
#include <utility>

#include "hlsl/symbol_map.h"
#include "hlsl/words.h"

namespace shaderlabc::hlsl {
namespace {

using preprocess::Token;
using preprocess::TokenKind;

bool mayBeDeclaredName(const Token& word, TokenKind next) {
  using enum TokenKind;
  if (next == Less) return wordFor(word.text).type == nullptr;
  return next == Semicolon || next == Comma || next == LeftBracket || next == Colon || next == Equal ||
         next == LeftParen || next == LeftBrace;
}

/// Finds where items end, and what they declare.
class ItemScanner {
 public:
  ItemScanner(std::span<const Token> tokens, Items& items) : tokens_(tokens), items_(items) {}

  void scan() {
    for (uint32_t position = 0; !tokens_[position].is(TokenKind::End);)
      position = tokens_[position].is(TokenKind::Semicolon) ? position + 1 : scanItem(position);
    items_.finished = items_.finished && items_.balanced && openNamespaces_ == 0;
  }

 private:
  uint32_t scanItem(uint32_t begin) {
    uint32_t end = begin + 1;
    const auto atAnyOf = [&](TokenKind kind) {
      return tokens_[end].is(kind) || tokens_[end].is(TokenKind::End);
    };
    const auto moveBeyond = [&](TokenKind kind) {
      while (!atAnyOf(kind)) ++end;
      if (tokens_[end].is(kind)) {
        ++end;
      } else {
        items_.finished = false;
      }
    };

    const Keyword keyword = wordFor(tokens_[begin].text).keyword;
    const bool closesNamespace = tokens_[begin].is(TokenKind::RightBrace);
    if (keyword == Keyword::Namespace) {
      ++openNamespaces_;
      moveBeyond(TokenKind::LeftBrace);
    } else if (keyword == Keyword::ConstantBuffer) {
      moveBeyond(TokenKind::LeftBrace);
      while (!atAnyOf(TokenKind::RightBrace)) end = scanDeclaration(end);
      moveBeyond(TokenKind::RightBrace);
    } else if (closesNamespace) {
      if (--openNamespaces_ < 0) items_.balanced = false;
    } else {
      end = scanDeclaration(begin);
    }
    items_.list.push_back(
        {.tokens = tokens_.subspan(begin, end - begin),
         .alwaysKept = keyword == Keyword::Namespace || closesNamespace || !items_.balanced,
         .library = tokens_[begin].has(Token::kLibrary) && tokens_[end - 1].has(Token::kLibrary)});
    return end;
  }

  uint32_t scanDeclaration(uint32_t position) {
    using enum TokenKind;
    const uint32_t begin = position;
    bool inInitializer = false;
    bool inSemantic = false;
    bool isFunction = false;
    for (;; ++position) {
      switch (tokens_[position].kind) {
        case End: items_.finished = false; return position;
        case RightBrace: return position;
        case Semicolon: return position + 1;
        case Equal: inInitializer = true; break;
        case Colon: inSemantic = true; break;
        case Comma: inInitializer = inSemantic = false; break;
        case LeftBracket: position = skipGroup(position, RightBracket); break;
        case LeftParen:
          isFunction = isFunction || !(inInitializer || inSemantic);
          position = skipGroup(position, RightParen);
          break;
        case LeftBrace:
          position = skipGroup(position, RightBrace);
          if (isFunction) return position + 1;
          inSemantic = false;
          break;
        case Less:
          // Template arguments, or an annotation, which has semicolons of its own.
          if (!inInitializer) position = skipGroup(position, Greater);
          break;
        case Identifier:
          if (position > begin && !inInitializer && !inSemantic &&
              mayBeDeclaredName(tokens_[position], tokens_[position + 1].kind)) {
            items_.declared.push_back({tokens_[position].text, static_cast<uint32_t>(items_.list.size())});
          }
          break;
        default: break;
      }
    }
  }

  /// The index of the closer, or of the last token if there is none.
  uint32_t skipGroup(uint32_t open, TokenKind closer) {
    const TokenKind opener = tokens_[open].kind;
    const auto last = static_cast<uint32_t>(tokens_.size() - 2);
    int depth = 1;
    for (uint32_t position = open + 1; position <= last; ++position) {
      const TokenKind kind = tokens_[position].kind;
      depth += static_cast<int>(kind == opener) - static_cast<int>(kind == closer);
      if (depth == 0) return position;
    }
    items_.balanced = false;
    return last;
  }

  std::span<const Token> tokens_;
  Items& items_;
  int openNamespaces_ = 0;
};

Fingerprint fingerprintOf(std::span<const Token> tokens, std::vector<uint32_t>& codes) {
  static_assert(Token::kRowMajor == 2 * Token::kLibrary);
  codes.resize(tokens.size());
  std::ranges::transform(tokens, codes.begin(), [](const Token& token) {
    const uint32_t spelt = token.text.empty() ? static_cast<uint32_t>(token.kind) : token.text.id() + 256;
    return spelt << 2 | (token.flags & (Token::kLibrary | Token::kRowMajor)) / Token::kLibrary;
  });
  const XXH128_hash_t hash = XXH3_128bits(codes.data(), codes.size() * sizeof(uint32_t));
  return {hash.low64, hash.high64};
}

}  // namespace

Items::Items(std::span<const Token> tokens) {
  ItemScanner(tokens, *this).scan();
  // So that it never moves.
  mentions_.reserve(std::ranges::count_if(tokens, [](const Token& token) { return !token.text.empty(); }));
  SymbolMap<const Item*> lastMention(256);
  std::vector<uint32_t> codes;
  for (uint32_t index = 0; index < list.size(); ++index) {
    Item& item = list[index];
    item.fingerprint = fingerprintOf(item.tokens, codes);
    if (item.alwaysKept || !item.library) roots.push_back(index);
    const size_t first = mentions_.size();
    for (const Token& token : item.tokens) {
      // A string may be a name, as in [patchconstantfunc("name")].
      const bool isQuotedName = token.is(TokenKind::String) && item.tokens.front().is(TokenKind::LeftBracket);
      if (!token.is(TokenKind::Identifier) && !isQuotedName) continue;
      const Symbol name = isQuotedName ? unquoted(token.text) : token.text;
      if (!name.empty() && std::exchange(lastMention[name], &item) != &item) mentions_.push_back(name);
    }
    item.mentions = std::span(mentions_).subspan(first);
  }
}

}  // namespace shaderlabc::hlsl
