#include "hlsl/analyze/names.h"

#include "hlsl/words.h"

namespace shaderlabc::hlsl {

Entity* Names::lookup(Symbol name, EntityKind kind) const {
  Entity* local = frame != nullptr ? frame->locals.find(name, kind) : nullptr;
  if (local != nullptr && !local->initializing) return local;
  Entity* global = globals.find(name, kind, context);
  return global != nullptr ? global : local;
}

const Entity* Names::overloads(Symbol name) const {
  const Entity* found = globals.find(name, EntityKind::Function, context);
  const Record* owner = frame != nullptr ? frame->callable->owner : nullptr;
  for (; found == nullptr && owner != nullptr; owner = owner->base)
    found = globals.findExactly(qualify(owner->scope, name), EntityKind::Function);
  return found;
}

Entity* Names::bind(EntityKind kind, Symbol name, Location location, uint32_t position) {
  auto* entity = arena_.make<Entity>(kind, name, location, position);
  if (frame != nullptr) {
    const Entity* earlier = frame->locals.find(name, kind);
    if (earlier != nullptr && frame->locals.isInnermost(earlier) && !earlier->isLoopVariable)
      reportRedefinition(name, location, earlier->location);
    frame->locals.add(entity);
  } else {
    entity->name = qualify(context.scope, name);
    if (const Entity* earlier = globals.findExactly(entity->name, kind))
      reportRedefinition(name, location, earlier->location);
    globals.add(entity);
  }
  return entity;
}

LocalScopes& Names::localsAt(size_t depth) {
  while (locals_.size() <= depth) locals_.push_back(std::make_unique<LocalScopes>());
  locals_[depth]->closeAll();
  return *locals_[depth];
}

void Names::reportRedefinition(Symbol name, Location location, Location earlier) {
  reporter_.report(kRedefinition, location, name.text()).note(earlier, "it is first defined here");
}

void Names::excuse(std::span<const preprocess::Token> tokens) {
  using enum preprocess::TokenKind;
  std::vector<Symbol>& excused = frame != nullptr ? frame->excused : excused_;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is(Identifier)) continue;
    excused.push_back(tokens[i].text);
    if (frame == nullptr && i > 0 && i + 1 < tokens.size() && tokens[i - 1].is(Identifier) &&
        wordFor(tokens[i - 1].text).keyword == Keyword::None && tokens[i + 1].is(LeftParen))
      unreadFunctions_.push_back(tokens[i].text);
  }
}

bool Names::isExcused(Symbol name) const {
  if (const size_t separator = name.text().rfind("::"); separator != std::string_view::npos) {
    if (isExcused(Symbol(name.text().substr(separator + 2)))) return true;
  }
  return std::ranges::count(excused_, name) != 0 ||
         (frame != nullptr && std::ranges::count(frame->excused, name) != 0);
}

Symbol plainName(Symbol name) {
  if (name.text().find(':') == std::string_view::npos) return name;
  std::string text(name.text());
  for (size_t separator = 0; (separator = text.find("::")) != std::string::npos;)
    text.replace(separator, 2, "_");
  return Symbol(text);
}

}  // namespace shaderlabc::hlsl
