#include "graph/template.h"

#include <algorithm>

#include "base/characters.h"
#include "base/split.h"
#include "base/text.h"
#include "graph/diagnostics.h"

namespace shaderlabc::graph {
namespace {

class Filler {
 public:
  Filler(const ShaderPlan& plan, Host& host, const FieldSet& fields, const Splices& splices)
      : plan_(plan), host_(host), fields_(fields), splices_(splices) {}

  std::string run() {
    addFile(plan_.templateFile, host_.packageFile(plan_.templateFile));
    return std::move(text_);
  }

 private:
  void addFile(std::string_view name, const SourceFile* file) {
    if (file == nullptr) {
      throw Fault(kGraphPackage, plan_.location, split(name, "/").at(1),
                  fmt::format("with its file '{}'; give its folder with --package", name));
    }
    // Each is taken once, as in Unity, so none can include itself.
    if (!seen_.insert(file).second) return;
    std::string_view text = file->text();
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    text_ += '\n';
    while (!text.empty()) addLine(trim(takeLine(text)));
  }

  void include(std::string_view name) {
    for (const std::string& folder : plan_.templateFolders) {
      const std::string path = fmt::format("{}/{}", folder, name);
      const SourceFile* file = host_.packageFile(path);
      if (file != nullptr || &folder == &plan_.templateFolders.back()) return addFile(path, file);
    }
  }

  void addLine(std::string_view line) {
    // Visual Effect Graph makes shaders of its own from the same templates.
    if (skippedDepth_ > 0 || line == "#ifdef HAVE_VFX_MODIFICATION") return skipLine(line);
    if (line.empty()) text_ += '\n';
    line = trim(line.substr(0, line.find("//")));
    if (line == "#endif" && dropEmptyConditional()) return;
    bool isOpen = false;
    while (!line.empty()) {
      const size_t sign = std::min(line.find('$'), line.size());
      // The templates align their columns, which means nothing once most lines are gone.
      for (const char c : line.substr(0, sign)) {
        if (c != ' ' || !text_.ends_with(' ')) text_ += c;
      }
      isOpen |= sign > 0;
      if (sign == line.size()) break;
      line.remove_prefix(sign + 1);
      const size_t end = std::min(line.find_first_of("(:"), line.size());
      const std::string_view word = line.substr(0, end);
      if (!line.substr(end).starts_with('(')) {
        line = end < line.size() && fields_.contains(word) ? trim(line.substr(end + 1)) : "";
        continue;
      }
      const size_t close = std::min(line.find(')'), line.size() - 1);
      const std::string_view argument = line.substr(end + 1, close - end - 1);
      line.remove_prefix(close + 1);
      if (word == "include" && argument.size() > 2) {
        include(argument.substr(1, argument.size() - 2));
      } else if (const auto splice = splices_.find(argument); word == "splice" && splice != splices_.end()) {
        text_ += splice->second;
      }
    }
    if (isOpen) text_ += '\n';
  }

  /// Takes back an `#if`, with its `#else`, that no line has followed.
  bool dropEmptyConditional() {
    std::string_view before = text_;
    while (true) {
      before = before.substr(0, before.find_last_not_of('\n') + 1);
      const std::string_view last = before.substr(before.rfind('\n') + 1);
      before.remove_suffix(last.size());
      if (last == "#else") continue;
      if (!last.starts_with("#if")) return false;
      text_.resize(before.size());
      return true;
    }
  }

  void skipLine(std::string_view line) {
    if (line.starts_with("#if")) ++skippedDepth_;
    if (line.starts_with("#endif")) --skippedDepth_;
    if (skippedDepth_ == 1 && line.starts_with("#el")) {
      text_.append("#if 0\n").append(line) += '\n';
      skippedDepth_ = 0;
    }
  }

  const ShaderPlan& plan_;
  Host& host_;
  const FieldSet& fields_;
  const Splices& splices_;
  std::set<const SourceFile*> seen_;
  int skippedDepth_ = 0;
  std::string text_;
};

}  // namespace

std::string fillTemplate(const ShaderPlan& plan, Host& host, const FieldSet& fields, const Splices& splices) {
  return Filler(plan, host, fields, splices).run();
}

}  // namespace shaderlabc::graph
