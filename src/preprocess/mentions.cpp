#include <algorithm>
#include <unordered_set>

#include "preprocess/lexed_text.h"
#include "preprocess/preprocessor.h"

namespace shaderlabc::preprocess {
namespace {

bool isTest(const Directive& directive) {
  using enum Directive::Kind;
  return directive.kind == If || directive.kind == Ifdef || directive.kind == Ifndef ||
         directive.kind == Elif;
}

class MentionFinder {
 public:
  explicit MentionFinder(std::span<const Symbol> names) : mentions_(names.size()) {
    for (size_t index = 0; index < names.size(); ++index) {
      const uint32_t id = names[index].id();
      byId_.resize(std::max<size_t>(byId_.size(), id + 1));
      byId_[id] = &mentions_[index];
    }
  }

  void visit(const Directive& directive) {
    visit(directive.before, false);
    if (directive.kind != Directive::Kind::Pragma) visit(directive.line, isTest(directive));
    if (Mention* mention = directive.macro != nullptr ? find(directive.macro->name) : nullptr)
      mention->defined = true;
  }

  std::vector<Mention> finish() { return std::move(mentions_); }

 private:
  Mention* find(Symbol name) const { return name.id() < byId_.size() ? byId_[name.id()] : nullptr; }

  void visit(std::span<const Token> tokens, bool tests) {
    for (const Token& token : tokens) {
      Mention* mention = find(token.text);
      if (mention == nullptr) continue;
      mention->mentioned = true;
      if (tests && !mention->tested && !token.has(Token::kLibrary)) mention->tested = token.location;
    }
  }

  std::vector<Mention> mentions_;
  std::vector<Mention*> byId_;
};

/// Under any condition, and in every file that the text may include.
void forEachDirective(Files& files, const Input& input, const auto& visit) {
  using enum Directive::Kind;
  std::vector<SourceRange> texts(input.text.begin(), input.text.end());
  std::unordered_set<const SourceFile*> seen;
  for (size_t index = 0; index < texts.size(); ++index) {
    const LexedText& text = files.lex(texts[index]);
    for (const Directive& directive : text.directives) {
      visit(directive);
      if (directive.kind != Include && directive.kind != IncludeWithPragmas) continue;
      const SourceFile* file = files.resolve(directive.included, text.file, *input.shader);
      if (file != nullptr && seen.insert(file).second) texts.push_back(file->range());
    }
  }
}

}  // namespace

std::vector<Mention> findMentions(Files& files, const Input& input, std::span<const Symbol> names) {
  MentionFinder finder(names);
  forEachDirective(files, input, [&](const Directive& directive) { finder.visit(directive); });
  return finder.finish();
}

std::vector<std::pair<Symbol, Location>> findUndefinedTests(Files& files, const Input& input) {
  std::unordered_set<Symbol> tested;
  std::unordered_set<Symbol> defined;
  std::vector<std::pair<Symbol, Location>> tests;
  forEachDirective(files, input, [&](const Directive& directive) {
    if (directive.macro != nullptr) defined.insert(directive.macro->name);
    if (!isTest(directive)) return;
    for (const Token& token : directive.operands()) {
      if (token.is(TokenKind::Identifier) && !token.has(Token::kLibrary) && tested.insert(token.text).second)
        tests.emplace_back(token.text, token.location);
    }
  });
  std::erase_if(tests, [&](const auto& test) { return defined.contains(test.first); });
  return tests;
}

}  // namespace shaderlabc::preprocess
