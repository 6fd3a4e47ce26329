#include "preprocess/source_store.h"

#include "preprocess/lexed_text.h"

namespace shaderlabc::preprocess {

Source::Source(SourceManager& sources, const SourceFile& file) : sources_(sources), file_(file) {}

Source::~Source() { sources_.remove(file_); }

Hash Source::digest() const {
  std::call_once(digested_, [this] {
    digest_ =
        hashOf(fmt::format("{} {} {}", hashOf(file_.text()).hex(), file_.traits().library, file_.path()));
  });
  return digest_;
}

const LexedText& Source::lex(SourceRange range) const {
  return *lexed_.get(keyOf(range), [&] { return std::make_unique<LexedText>(file_, range); });
}

void SourceStore::inherit(const SourceStore& earlier, const project::Changes& changes) {
  own_.inherit(earlier.own_, changes);
  library_.inherit(earlier.library_, changes);
  embedded_.inherit(earlier.embedded_, {});
}

const Source* SourceStore::read(const std::string& path, bool library) {
  return handOut((library ? library_ : own_).get(path, [&]() -> std::unique_ptr<Source> {
    os::Contents contents = files_.read(path);
    if (!contents) return nullptr;
    return std::make_unique<Source>(sources_,
                                    sources_.add(path, std::move(contents.value), {.library = library}));
  }));
}

const Source& SourceStore::embedded(const EmbeddedFile& file) {
  const std::string path = std::string(kEmbeddedFolder).append(file.name);
  return *handOut(embedded_.get(path, [&] {
    return std::make_unique<Source>(sources_, sources_.addStatic(path, file.text, {.library = true}));
  }));
}

const Source* SourceStore::sourceOf(const SourceFile& file) const {
  const std::shared_lock lock(mutex_);
  const auto found = handedOut_.find(&file);
  return found == handedOut_.end() ? nullptr : found->second;
}

const Source* SourceStore::handOut(const std::unique_ptr<Source>& source) {
  const std::unique_lock lock(mutex_);
  if (source) handedOut_.try_emplace(&source->file(), source.get());
  return source.get();
}

}  // namespace shaderlabc::preprocess
