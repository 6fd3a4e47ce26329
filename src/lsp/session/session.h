// What the editor has open, and the views of the shaders that belong to that.
#pragma once

#include "lsp/model/shader_view.h"
#include "lsp/session/library_copies.h"
#include "lsp/session/project_index.h"
#include "os/unsaved_buffers.h"

namespace shaderlabc::lsp {

struct Document {
  /// As the client spells it.
  std::string uri;
  int64_t version = 0;
  std::string text;
  /// The highest was touched last.
  uint64_t turn = 0;
  /// For an include file: the shader as part of which it is read, or its own path if none includes it.
  std::string context;
  bool isContextKnown = false;
};

/// A file, as part of a shader.
struct Subject {
  ShaderView& view;
  const SourceFile& file;
};

/// Paths are absolute, or those of built-in files.
class Session {
 public:
  /// Throws std::invalid_argument for an option that makes no sense.
  Session(const Options& options, const std::string& libraryFolder);

  Encoding encoding = Encoding::Utf16;
  /// Throws if the request that is being served is no longer wanted. Long work calls it now and then.
  std::function<void()> checkWanted = [] {};

  void setOptions(const Options& options);
  const Options& options() const { return options_; }
  const os::FileSystem& files() const { return buffers_; }
  ProjectIndex& index() { return index_; }
  /// For the default variant on one target, as the files stand.
  driver::Workspace& workspace();
  /// The shaders that UsePass may name from a shader that is in no project.
  std::vector<driver::Input> neighboursOf(const std::string& shader);

  /// A document that is no file gets a path where no file is.
  std::string pathOf(std::string_view uri) const;
  /// A built-in file is written out for it.
  std::string uriOf(const std::string& path);
  /// Empty if there is no such file to open.
  std::string tryUriOf(const std::string& path);
  const std::map<std::string, Document>& documents() const { return documents_; }
  void open(std::string_view uri, std::string_view language, int64_t version, std::string text);
  void change(const std::string& path, int64_t version, std::string text);
  void close(const std::string& path);
  /// Files may have changed on disk, or come or gone.
  void lookAgain();
  /// An edit may have added or removed an include.
  void forgetContexts();
  /// Throws RequestError if it cannot be read.
  std::string textOf(const std::string& path) const;
  bool isLibraryCopy(const std::string& path) const {
    return preprocess::isBuiltIn(path) || copies_.holds(path);
  }

  /// A shader is its own.
  std::string contextOf(const std::string& path);
  ShaderView& viewOf(const std::string& shader);
  /// The caller's own, for a shader that need not be kept.
  std::unique_ptr<ShaderView> makeView(const std::string& shader);
  Subject subjectOf(const std::string& path);
  void select(const std::string& shader, std::span<const std::string> labels);
  bool hasDefaultVariant(const std::string& shader) const;
  /// Frees what is kept for shaders that are neither open nor the context of an open file.
  void trim();

  Lines linesOf(const std::string& path, std::string_view text) const;
  const Lines& linesOf(const SourceFile& file);
  Range rangeOf(const SourceFile& file, SourceRange range);
  Place placeOf(const SourceManager& sources, SourceRange range);
  std::string uriOf(const SourceFile& file);

 private:
  std::string findContext(const std::string& path);
  void forgetViews();

  Options options_;
  os::UnsavedBuffers buffers_{os::disk()};
  ProjectIndex index_{buffers_};
  LibraryCopies copies_;
  std::unique_ptr<driver::Workspace> workspace_;
  bool stale_ = false;
  std::map<std::string, Document> documents_;
  uint64_t turn_ = 0;
  std::map<std::string, std::shared_ptr<ShaderMemory>> memories_;
  std::map<std::string, std::unique_ptr<ShaderView>> views_;
  /// By the offset of their file.
  std::map<uint32_t, Lines> lines_;
};

}  // namespace shaderlabc::lsp
