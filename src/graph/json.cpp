#include "graph/json.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/characters.h"
#include "base/text.h"
#include "graph/diagnostics.h"
#include "graph/limits.h"

namespace shaderlabc::graph {
namespace {

/// They cannot change the shader, and are most of a file.
constexpr auto kEditorKeys =
    std::to_array<std::string_view>({"m_CustomColors", "m_DefaultValue", "m_DismissedVersion", "m_DrawState",
                                     "m_Group", "m_GroupDatas", "m_Labels", "m_Position", "m_PreviewData",
                                     "m_PreviewExpanded", "m_PreviewMode", "m_StickyNoteDatas", "synonyms"});

class Flattener final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit Flattener(Location location) : location_(location) {}

  bool null() override { return add(""); }
  bool boolean(bool value) override { return add(value ? "1" : "0"); }
  bool number_integer(number_integer_t value) override { return add(fmt::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(fmt::to_string(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return add(skipping() ? std::string() : fmt::to_string(value));
  }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return enter(false); }
  bool start_array(size_t /*size*/) override { return enter(true); }

  bool key(string_t& name) override {
    constexpr size_t kLongestKey = 256;
    if (skippedFrom_ == levels_.size()) skippedFrom_ = 0;
    if (skipping()) return true;
    if (name.size() > kLongestKey || std::ranges::binary_search(kEditorKeys, std::string_view(name)))
      skippedFrom_ = levels_.size();
    extendPath(name);
    return true;
  }

  bool end_object() override {
    if (skippedFrom_ == levels_.size()) skippedFrom_ = 0;
    levels_.pop_back();
    return true;
  }

  bool end_array() override {
    if (!skipping()) {
      extendPath("#");
      entries_.emplace_back(path_, fmt::to_string(levels_.back().elements));
    }
    levels_.pop_back();
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    errorIndex = position > 0 ? position - 1 : 0;
    return false;
  }

  Fields take() { return Fields(std::move(entries_)); }

  size_t errorIndex = 0;

 private:
  struct Level {
    size_t pathSize;
    bool isArray;
    size_t elements = 0;
  };

  bool skipping() const { return skippedFrom_ != 0; }

  void extendPath(std::string_view part) {
    path_.resize(levels_.back().pathSize);
    path_.append(path_.empty() ? "" : ".").append(part);
  }

  void beginValue() {
    if (!skipping() && !levels_.empty() && levels_.back().isArray)
      extendPath(fmt::to_string(levels_.back().elements++));
  }

  bool add(std::string value) {
    beginValue();
    if (!skipping()) entries_.emplace_back(path_, std::move(value));
    return true;
  }

  bool enter(bool isArray) {
    if (levels_.size() == kJsonDepth) throw Fault(kGraphLimit, location_, kJsonDepth, "levels of JSON");
    beginValue();
    levels_.push_back({path_.size(), isArray});
    return true;
  }

  Location location_;
  std::string path_;
  std::vector<Level> levels_;
  /// The depth of the object whose current member is left out, or 0.
  size_t skippedFrom_ = 0;
  std::vector<Fields::Entry> entries_;
};

struct ObjectExtent {
  /// npos if the text ends first.
  size_t end = std::string_view::npos;
  /// Where Unity wrote Infinity or NaN, which JSON lacks.
  std::vector<size_t> bareWords;
};

ObjectExtent measureObject(std::string_view text) {
  ObjectExtent extent;
  size_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      extent.end = at + 1;
      break;
    } else if ((c == 'I' && text.substr(at).starts_with("Infinity")) ||
               (c == 'N' && text.substr(at).starts_with("NaN"))) {
      extent.bareWords.push_back(at);
    }
  }
  return extent;
}

/// With numbers of the same length, so that errors keep their place. Infinity overflows a float, and NaN is
/// 0.
std::string withoutBareWords(std::string_view text, std::span<const size_t> words) {
  std::string patched(text);
  for (const size_t at : words) {
    const std::string_view number = text[at] == 'I' ? "1.0e+300" : "0.0";
    patched.replace(at, number.size(), number);
  }
  return patched;
}

void refuseOtherContent(const SourceFile& file) {
  const std::string_view text = file.text();
  if (isLfsPointer(text))
    throw Fault(kUnreadableGraph, file.locationAt(0), fmt::format("is {}", kLfsPointer));
  if (isUtf16(text))
    throw Fault(kUnreadableGraph, file.locationAt(0), "is saved as UTF-16; save it as UTF-8");
  // JSON has no line break inside a string, so such a line is never the graph's own.
  const size_t marker = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
  if (marker != std::string_view::npos) {
    throw Fault(kUnreadableGraph, file.locationAt(text.find('<', marker)),
                "holds the conflict markers of a merge; resolve the conflict");
  }
}

}  // namespace

std::vector<JsonObject> readJsonObjects(const SourceFile& file) {
  refuseOtherContent(file);
  const std::string_view text = file.text();
  std::vector<JsonObject> objects;
  size_t at = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  while ((at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos) {
    if (text[at] != '{') throw Fault(kUnreadableGraph, file.locationAt(at), "is not valid JSON here");
    const ObjectExtent extent = measureObject(text.substr(at));
    if (extent.end == std::string_view::npos)
      throw Fault(kUnreadableGraph, file.locationAt(at), "is cut short: the file ends inside this object");
    std::string_view object = text.substr(at, extent.end);
    const std::string patched = extent.bareWords.empty() ? "" : withoutBareWords(object, extent.bareWords);
    if (!patched.empty()) object = patched;
    Flattener flattener(file.locationAt(at));
    if (!nlohmann::json::sax_parse(object, &flattener)) {
      throw Fault(kUnreadableGraph, file.locationAt(at + std::min(flattener.errorIndex, object.size() - 1)),
                  "is not valid JSON here");
    }
    size_t name = object.find("\"m_Name\"");
    if (name == std::string_view::npos) name = object.find("\"m_Type\"");
    objects.push_back({flattener.take(), file.locationAt(at + (name == std::string_view::npos ? 0 : name))});
    at += extent.end;
  }
  if (objects.empty()) throw Fault(kUnreadableGraph, file.locationAt(0), "is empty");
  return objects;
}

Fields readNestedJson(std::string_view text, Location location) {
  if (trim(text).empty()) return {};
  Flattener flattener(location);
  const std::string patched = withoutBareWords(text, measureObject(text).bareWords);
  if (!nlohmann::json::sax_parse(patched, &flattener))
    throw Fault(kUnreadableGraph, location, "has a string here that should hold JSON, and does not");
  return flattener.take();
}

}  // namespace shaderlabc::graph
