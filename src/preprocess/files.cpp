#include "preprocess/files.h"

#include <deque>

#include "preprocess/lexed_text.h"
#include "preprocess/passages.h"

namespace shaderlabc::preprocess {
namespace {

const SourceFile* fileOf(const Source* source) { return source != nullptr ? &source->file() : nullptr; }

}  // namespace

struct Files::State {
  struct IncludeKey {
    Symbol name;
    const SourceFile* includer;
    const SourceFile* shader;

    friend bool operator==(const IncludeKey&, const IncludeKey&) = default;
  };

  struct IncludeKeyHash {
    size_t operator()(const IncludeKey& key) const {
      return (size_t{key.name.id()} * 31 + key.includer->range().begin) * 31 + key.shader->range().begin;
    }
  };

  template <typename T>
  struct SharedOrOwned {
    /// One of the two is null.
    const T* shared;
    std::unique_ptr<T> owned;

    const T& operator*() const { return owned ? *owned : *shared; }
  };

  std::mutex addedMutex;
  std::deque<Source> added;
  Memo<std::string, SourceRange> interned;
  Memo<IncludeKey, const SourceFile*, IncludeKeyHash> includes;
  Memo<uint64_t, SharedOrOwned<LexedText>> lexed;
  Memo<uint64_t, SharedOrOwned<Passages>> passages;
};

Files::Files(std::shared_ptr<FileSearch> search)
    : search_(std::move(search)), state_(std::make_unique<State>()) {}

Files::Files(SourceManager& sources, IncludeOptions options)
    : Files(std::make_shared<FileSearch>(sources, std::move(options))) {}

Files::~Files() = default;

const SourceFile* Files::read(const std::string& path) { return fileOf(search_->read(path, recorder_)); }

const SourceFile& Files::add(std::string path, std::string text, SourceTraits traits) {
  const std::scoped_lock lock(state_->addedMutex);
  return state_->added.emplace_back(sources(), sources().add(std::move(path), std::move(text), traits))
      .file();
}

SourceRange Files::intern(std::string_view name, std::string_view text) {
  return state_->interned.get(fmt::format("{}\n{}", name, text), [&] {
    std::string path = isBuiltIn(name) ? std::string(name) : fmt::format("<{}>", name);
    return add(std::move(path), std::string(text), {.library = true}).range();
  });
}

const SourceFile* Files::resolve(Symbol name, const SourceFile& includer, const SourceFile& shader) {
  return state_->includes.get({name, &includer, &shader}, [&] {
    return fileOf(search_->include(name.text(), includer.path(), shader.path(), recorder_));
  });
}

const project::Package* Files::packageOf(std::string_view name, const SourceFile& shader) {
  return packages().find(name, shader.path(), recorder_);
}

const LexedText& Files::lex(SourceRange range) {
  return *state_->lexed.get(keyOf(range), [&]() -> State::SharedOrOwned<LexedText> {
    const SourceFile& file = *sources().fileAt(range.begin);
    if (const Source* shared = search_->store().sourceOf(file)) return {&shared->lex(range)};
    return {nullptr, std::make_unique<LexedText>(file, range)};
  });
}

const Passages& Files::passagesOf(SourceRange range, Sharing sharing) {
  return *state_->passages.get(keyOf(range), [&]() -> State::SharedOrOwned<Passages> {
    const Source* shared = search_->store().sourceOf(*sources().fileAt(range.begin));
    if (shared != nullptr && sharing == Sharing::AllShaders)
      return {&shared->passages.get<Passages>(shared->lex(range))};
    return {nullptr, std::make_unique<Passages>(lex(range))};
  });
}

}  // namespace shaderlabc::preprocess
