// The shaders that a command line names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::driver {

struct Input {
  std::string path;
  /// Its path below the folder that was given, without ".shader": where its output goes.
  std::string name;
};

/// The kinds of file that a folder is searched for.
struct Kinds {
  bool shader = true;
  bool compute = false;
  bool graph = false;
};

bool isComputePath(std::string_view path);
bool isGraphPath(std::string_view path);

/// The files of those kinds at any depth, relative to `folder` and sorted. As in Unity, hidden files and
/// folders are passed over. Throws std::system_error if a folder cannot be listed.
std::vector<std::string> findShaders(const std::string& folder, Kinds kinds = {});

/// Each path is a file of any kind, or a folder to search. They keep their order. Throws if one cannot be
/// read, holds no shader, or is a sub-graph.
std::vector<Input> findInputs(const std::vector<std::string>& paths, Kinds kinds = {});

/// Counts the files of other kinds in the folders among `paths`, in words. Empty if there are none.
std::string describePassedOver(const std::vector<std::string>& paths, Kinds kinds);

std::vector<std::string> pathsOf(const std::vector<Input>& inputs);

}  // namespace shaderlabc::driver
