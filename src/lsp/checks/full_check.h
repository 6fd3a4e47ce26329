// What `shaderlabc check` does, for one shader at a time, while the server goes on answering.
#pragma once

#include <atomic>

#include "driver/build.h"
#include "os/thread.h"

namespace shaderlabc::lsp {

class FullCheck {
 public:
  /// `files` must outlive it.
  FullCheck(const Options& options, const os::FileSystem& files) : workspace_(options, {}, files) {}
  FullCheck(const FullCheck&) = delete;
  FullCheck& operator=(const FullCheck&) = delete;
  ~FullCheck() { cancel(); }

  /// These two need it to be idle. The first returns at once, and the second when it is done or `yields`.
  void start(std::string shader, std::vector<driver::Input> neighbours);
  void runHere(std::string shader, const std::vector<driver::Input>& neighbours,
               const std::function<bool()>& yields);
  void cancel() { cancelled_ = true; }

  /// Empty while it is idle.
  const std::string& shader() const { return shader_; }
  bool isDone() const { return done_; }
  /// Makes it idle, once it is done. Nothing if it was cut short.
  std::optional<driver::Build> finish();

  /// While it is idle: whether any file that it has read has changed since the last call.
  bool noticeChanges();
  bool holds(const project::Record& record) const { return workspace_.holds(record); }

 private:
  void build(const std::vector<driver::Input>& neighbours, const std::function<bool()>& yields);

  driver::Workspace workspace_;
  std::string shader_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> done_ = false;
  bool changed_ = false;
  std::optional<driver::Build> result_;
  /// Last, so that it ends before what it uses.
  std::optional<os::Thread> thread_;
};

}  // namespace shaderlabc::lsp
