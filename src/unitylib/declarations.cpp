#include <algorithm>
#include <array>
#include <map>

#include "base/split.h"
#include "base/text.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::unitylib {
namespace {

/// The headers that are meant for any shader. The others are parts of one built-in shader, and declare
/// names like `_MainTex` and `v2f`, which a user who lacks them should declare and not include.
constexpr auto kGeneralHeaders = std::to_array<std::string_view>({
    "HLSLSupport.cginc",
    "UnityShaderVariables.cginc",
    "UnityShaderUtilities.cginc",
    "UnityCG.cginc",
    "UnityInstancing.cginc",
    "UnityLightingCommon.cginc",
    "AutoLight.cginc",
    "Lighting.cginc",
    "UnityPBSLighting.cginc",
    "UnityStandardBRDF.cginc",
    "UnityStandardUtils.cginc",
    "UnityStandardConfig.cginc",
    "UnityGlobalIllumination.cginc",
    "UnityImageBasedLighting.cginc",
    "UnityShadowLibrary.cginc",
    "UnityGBuffer.cginc",
    "UnityMetaPass.cginc",
    "Tessellation.cginc",
    "UnityUI.cginc",
    "UnityIndirect.cginc",
    "UnityCustomRenderTexture.cginc",
    "UnityStandardParticleInstancing.cginc",
    "TerrainEngine.cginc",
});

/// Reads a header line by line, which is enough for the way that ours are written.
class DeclarationSearch {
 public:
  explicit DeclarationSearch(std::string_view name) : name_(name) {}

  /// With the parts of it in detail/.
  bool foundIn(std::string_view headerName) {
    const EmbeddedFile* header = findHeader(headerName);
    if (header == nullptr) return false;
    bool continued = false;
    for (std::string_view line : split(header->text, "\n")) {
      line = trim(line.substr(0, line.find("//")));
      if (!continued && (line.starts_with('#') ? inDirective(line) : inCode(line))) return true;
      continued = line.ends_with('\\');
    }
    return false;
  }

 private:
  bool inDirective(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " (\"");
    if (words.size() < 2) return false;
    if (words[0] == "#include") return words[1].starts_with("detail/") && foundIn(words[1]);
    return words[0] == "#define" && words[1] == name_;
  }

  /// A declared name stands outside all brackets, after its type or a comma.
  bool inCode(std::string_view line) {
    if (line.starts_with("SLC_DEFINE_") || line.starts_with("UNITY_DECLARE_")) {
      return std::ranges::count(split(line, " (),;"), name_) > 0 && toLower(name_) != name_;
    }
    for (size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '{' || line[at] == '(') ++depth_;
      if (line[at] == '}' || line[at] == ')') --depth_;
      const size_t end = at + name_.size();
      if (depth_ == 0 && at > 0 && line[at - 1] == ' ' && line.substr(at).starts_with(name_) &&
          (end == line.size() || !isNameCharacter(line[end]))) {
        return true;
      }
    }
    return false;
  }

  std::string_view name_;
  int depth_ = 0;
};

}  // namespace

std::string_view headerDeclaring(std::string_view name) {
  // Each pass and variant reports the same few names, and a search takes a millisecond.
  constexpr size_t kRemembered = 64;
  thread_local std::map<std::string, std::string_view, std::less<>> answers;
  if (const auto known = answers.find(name); known != answers.end()) return known->second;
  if (answers.size() == kRemembered) answers.clear();
  const auto declaresIt = [name](std::string_view header) { return DeclarationSearch(name).foundIn(header); };
  const auto header = std::ranges::find_if(kGeneralHeaders, declaresIt);
  return answers[std::string(name)] = header != kGeneralHeaders.end() ? std::string_view(*header) : "";
}

}  // namespace shaderlabc::unitylib
