// What one shader's result depends on: each thing that was looked for, and what was found, if anything.
//
// The cache, the depfile and --watch all work from it. A result holds for as long as each question, asked
// anew, gets the same answer. So a file that was missed counts as much as one that was read, a new file that
// hides an old one is noticed, and an edit to another shader's material is not.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/hash.h"

namespace shaderlabc::project {

struct Question {
  enum class Kind : uint8_t {
    /// The bytes of the file `subject`.
    File,
    /// The file that `#include "subject"` means in `includer`.
    Include,
    /// The package called `subject`.
    Package,
    /// The file of the shader called `subject`.
    Shader,
    /// The keywords that materials enable.
    Materials,
    /// The Unity version, colour space and macros of the project.
    Settings,
    /// The variants that its builds leave out.
    Stripping,
    /// The file whose GUID is `subject`, among those with the endings `includer`.
    Guid,
  };

  Kind kind;
  std::string subject;
  /// The path of the shader from whose project it is asked. Empty for a File.
  std::string shader;
  std::string includer;

  friend auto operator<=>(const Question&, const Question&) = default;
};

struct Answer {
  /// Of all in the answer that can shape a result.
  Hash digest;
  /// Those that were read for it. Empty if nothing was found.
  std::vector<std::string> files;
};

using Record = std::map<Question, Answer>;

/// Sorted, and each once.
std::vector<std::string> filesIn(const Record& record);

/// Thread-safe.
class Recorder {
 public:
  void add(Question question, Answer answer);
  Record record() const;

 private:
  mutable std::mutex mutex_;
  Record record_;
};

}  // namespace shaderlabc::project
