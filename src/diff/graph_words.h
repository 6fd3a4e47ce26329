// The fields of a graph file, in the words of Unity's editor.
#pragma once

#include <map>
#include <string>

#include "graph/graph.h"

namespace shaderlabc::diff {

struct Setting {
  std::string text;
  /// It is what Unity takes a missing field for, so saving in a later version may add it.
  bool isZero = true;
};

/// By names such as "blend mode" or "conversion from". It leaves out what only ties the file together.
std::map<std::string, Setting> settingsOf(const graph::Object& object);

/// What an unconnected input holds, such as "(1, 0.5)" or "UV0". A dynamic one shows `width` numbers.
std::string heldValueOf(const graph::Slot& slot, int width);

/// The class without its `ending`, such as "Universal Lit" for UniversalLitSubTarget.
std::string classTitleOf(const graph::Object& object, std::string_view ending);

/// The GUID in a string of JSON that refers to an asset. Empty if there is none.
std::string_view guidIn(std::string_view link);

}  // namespace shaderlabc::diff
