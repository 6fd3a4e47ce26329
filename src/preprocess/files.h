// The files of one shader: its way to those that all shaders share, and the owner of the text made for it.
#pragma once

#include "base/symbol.h"
#include "preprocess/file_search.h"

namespace shaderlabc::preprocess {

class Passages;

/// Thread-safe. Everything that it returns lives as long as it does.
class Files {
 public:
  explicit Files(std::shared_ptr<FileSearch> search);
  /// Shares nothing with other shaders.
  Files(SourceManager& sources, IncludeOptions options);
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files();

  SourceManager& sources() const { return search_->store().sources(); }
  const IncludeOptions& options() const { return search_->options(); }
  project::Packages& packages() const { return search_->packages(); }
  /// Has all that was looked for on this shader's behalf.
  project::Recorder& recorder() { return recorder_; }

  /// Null if it cannot be read.
  const SourceFile* read(const std::string& path);

  /// Text that is in no file.
  const SourceFile& add(std::string path, std::string text, SourceTraits traits = {});
  /// Generated library text. Equal texts under one name share a range, and so are tokenised once.
  SourceRange intern(std::string_view name, std::string_view text);

  /// What `#include "name"` means in `includer`, as part of `shader`. Null if there is no such file.
  const SourceFile* resolve(Symbol name, const SourceFile& includer, const SourceFile& shader);
  const SourceFile* resolve(std::string_view name, const SourceFile& includer, const SourceFile& shader) {
    return resolve(Symbol(name), includer, shader);
  }

  /// `name` is in lower case. Null if there is no such package.
  const project::Package* packageOf(std::string_view name, const SourceFile& shader);

  const LexedText& lex(SourceRange range);

  /// Who shares the recordings of a text, and so how long they are kept. Only a whole file is for all
  /// shaders.
  enum class Sharing : uint8_t { ThisShader, AllShaders };
  const Passages& passagesOf(SourceRange range, Sharing sharing);

 private:
  struct State;

  std::shared_ptr<FileSearch> search_;
  project::Recorder recorder_;
  std::unique_ptr<State> state_;
};

}  // namespace shaderlabc::preprocess
