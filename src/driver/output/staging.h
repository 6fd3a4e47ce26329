// Puts a shader's new files in place, so that a fault or a kill leaves either all of the old or all of the
// new.
#pragma once

#include <mutex>
#include <set>
#include <string>

#include "os/files.h"
#include "os/lock.h"

namespace shaderlabc::driver {

/// How the name of every staging folder and lock starts.
inline constexpr std::string_view kStagingPrefix = ".shaderlabc-staging-";

/// A folder beside the shader's own. Only one thread or process has it at a time, and others wait. What a
/// killed run left in it is dropped.
class Staging {
 public:
  using Names = std::set<std::string>;

  explicit Staging(const std::string& folder);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() { discard(); }

  /// Whether another run is at work on `folder`, or was killed there.
  static bool isInUse(const std::string& folder);

  /// Several threads may call it at once.
  void write(const std::string& file, const os::ByteSource& bytes);

  /// Of the files that the shader's folder has now, `kept` stay as they are. The caller removes those of
  /// `stale` that are left afterwards.
  void commit(const Names& kept, const Names& stale);

 private:
  std::string prepare(const std::string& file);
  bool exchange(const Names& folders, const Names& kept, const Names& stale);
  void discard();

  std::string folder_;
  std::string path_;
  os::FileLock lock_;
  std::mutex mutex_;
  Names written_;
  Names made_;
};

}  // namespace shaderlabc::driver
