#include "render/listing/listing.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "base/text.h"

namespace shaderlabc::render::listing {
namespace {

/// The text in the first pair of quotes from `from` on.
std::string_view quotedAfter(std::string_view line, size_t from) {
  const size_t open = line.find('"', from);
  if (open == std::string_view::npos) return {};
  return line.substr(open + 1, line.find('"', open + 1) - open - 1);
}

std::optional<Stage> stageOpenedBy(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  for (const Stage stage : kStages) {
    if (line.starts_with("#ifdef ") && line.substr(7) == toUpper(pragmaName(stage))) return stage;
  }
  return std::nullopt;
}

/// Unity 5 nests `SubProgram "platform" { Keywords { ... } "code" }`. Later versions give the keywords, and
/// then `-- Vertex shader for "platform":` and the code. Either way one text holds all stages of a GLSL
/// program, each under an `#ifdef`.
class ListingReader {
 public:
  std::vector<ListedPass> read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = takeLine(text);
      ++lineNumber_;
      if (code_) {
        readCode(line);
      } else if (!readStructure(trim(line)) && !passes_.empty()) {
        readVariant(trim(line));
      }
    }
    return std::move(passes_);
  }

 private:
  void readCode(std::string_view line) {
    if (trim(line).starts_with("#if")) ++depth_;
    if (trim(line).starts_with("#endif") && --depth_ == 0) {
      code_ = nullptr;
      return;
    }
    code_->append(line).push_back('\n');
  }

  bool readStructure(std::string_view line) {
    if (line.starts_with("SubShader {")) {
      ++subShaderCount_;
      inHeading_ = false;
    } else if (line.starts_with("Pass {") && subShaderCount_ > 0) {
      passes_.push_back({.subShader = subShaderCount_ - 1});
      inHeading_ = true;
      next_ = {.labelled = false};
    } else if (line.starts_with("GrabPass") || line == "}") {
      inHeading_ = false;
    } else if (inHeading_ && line.starts_with("Name \"")) {
      passes_.back().name = quotedAfter(line, 0);
    } else if (inHeading_ && line.starts_with("Tags {")) {
      const std::string_view key = "\"lightmode\"=";
      const size_t at = toLower(line).find(key);
      if (at != std::string::npos) passes_.back().lightMode = quotedAfter(line, at + key.size());
    } else {
      return false;
    }
    return true;
  }

  void readVariant(std::string_view line) {
    if (line.starts_with("Keywords") || line.starts_with("Global Keywords") ||
        line.starts_with("No keywords")) {
      next_.keywords.clear();
      next_.labelled = true;
      headings_.clear();
      addKeywords(line);
    } else if (line.starts_with("Local Keywords")) {
      addKeywords(line);
    } else if (line.starts_with("-- Hardware tier variant: Tier ")) {
      next_.tier = line.back() - '0';
    } else if (line.starts_with("-- ")) {
      // A variant has one vertex stage for each platform and tier. What comes again is another variant's.
      if (line.starts_with("-- Vertex") && !headings_.emplace(line, next_.tier).second)
        next_ = {.labelled = false, .tier = next_.tier};
      startPlatform(quotedAfter(line, 0));
    } else if (line.starts_with("SubProgram \"")) {
      next_ = {};
      startPlatform(quotedAfter(line, 0));
    } else if (const std::optional<Stage> stage = stageOpenedBy(line); stage && wanted_) {
      std::vector<ListedProgram>& programs = passes_.back().programs;
      if (programs.empty() || programs.back().line != next_.line) programs.push_back(next_);
      code_ = &programs.back().code[*stage];
      depth_ = 1;
    }
  }

  void startPlatform(std::string_view platform) {
    wanted_ = platform.starts_with("glcore") || platform.starts_with("gles3");
    next_.target = platform.starts_with("glcore") ? Target::Glsl : Target::Essl;
    next_.line = lineNumber_;
  }

  void addKeywords(std::string_view line) {
    std::string word;
    for (size_t i = line.find_first_of(":{");
         i < line.size() + 1 && line.find("<none>") == std::string_view::npos; ++i) {
      if (i < line.size() && isNameCharacter(line[i])) {
        word += line[i];
      } else if (!word.empty()) {
        next_.keywords.push_back(std::exchange(word, {}));
      }
    }
    std::ranges::sort(next_.keywords);
  }

  std::vector<ListedPass> passes_;
  size_t lineNumber_ = 0;
  size_t subShaderCount_ = 0;
  /// Names and tags belong to the last pass.
  bool inHeading_ = false;
  /// What is known of the program whose code comes next, and whether its platform is one of ours.
  ListedProgram next_;
  bool wanted_ = false;
  /// Those since the last line of keywords, each with its tier.
  std::set<std::pair<std::string_view, int>> headings_;
  /// The stage that is being read, and how many `#if`s are open.
  std::string* code_ = nullptr;
  int depth_ = 0;
};

}  // namespace

std::optional<BuildPlatform> listedPlatform(std::string_view text, Target target) {
  if (target != Target::Essl) return std::nullopt;
  const std::string_view heading = text.substr(0, text.find('\n'));
  const auto names = [&](std::string_view word) { return heading.find(word) != std::string_view::npos; };
  if (names("WebGL")) return BuildPlatform::WebGl;
  if (names("iOS") || names("iPhone") || names("tvOS")) return BuildPlatform::Ios;
  if (names("Linux")) return std::nullopt;
  return BuildPlatform::Android;
}

bool looksLikeListing(std::string_view text) {
  if (text.substr(0, text.find('\n')).find("// Compiled shader for ") != std::string_view::npos) return true;
  while (!text.empty()) {
    const std::string_view line = trim(takeLine(text));
    if (line.starts_with("SubProgram \"") || line.starts_with("-- Vertex shader for \"")) return true;
  }
  return false;
}

std::vector<ListedPass> parseListing(std::string_view text) { return ListingReader().read(text); }

}  // namespace shaderlabc::render::listing
