// The source files that all shaders share. Each is read once, and tokenised once.
#pragma once

#include "base/derived.h"
#include "base/memo.h"
#include "base/source.h"
#include "os/file_system.h"
#include "project/file_memo.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::preprocess {

struct LexedText;

/// A file and its tokens. It takes the file out of its SourceManager when it goes. Thread-safe.
class Source {
 public:
  Source(SourceManager& sources, const SourceFile& file);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source();

  const SourceFile& file() const { return file_; }
  /// Of its path, its traits and its bytes.
  Hash digest() const;
  const LexedText& lex(SourceRange range) const;

  /// Of the whole file.
  Derived passages;

 private:
  SourceManager& sources_;
  const SourceFile& file_;
  mutable std::once_flag digested_;
  mutable Hash digest_;
  mutable Memo<uint64_t, std::unique_ptr<LexedText>> lexed_;
};

/// Embedded and generated files have names in angle brackets.
inline bool isBuiltIn(std::string_view path) { return path.starts_with('<'); }
inline constexpr std::string_view kEmbeddedFolder = "<built-in>/";

/// Thread-safe. What it returns lives at least as long as it does.
class SourceStore {
 public:
  SourceStore(SourceManager& sources, const os::FileSystem& files) : sources_(sources), files_(files) {}

  void inherit(const SourceStore& earlier, const project::Changes& changes);

  SourceManager& sources() const { return sources_; }

  /// Null if it cannot be read.
  const Source* read(const std::string& path, bool library = false);
  const Source& embedded(const EmbeddedFile& file);
  /// Null unless `file` came from this store.
  const Source* sourceOf(const SourceFile& file) const;

 private:
  using Sources = project::FileMemo<std::unique_ptr<Source>>;

  const Source* handOut(const std::unique_ptr<Source>& source);

  SourceManager& sources_;
  const os::FileSystem& files_;
  Sources own_;
  Sources library_;
  Sources embedded_;
  mutable std::shared_mutex mutex_;
  std::unordered_map<const SourceFile*, const Source*> handedOut_;
};

inline uint64_t keyOf(SourceRange range) { return uint64_t{range.begin} << 32 | range.end; }

}  // namespace shaderlabc::preprocess
