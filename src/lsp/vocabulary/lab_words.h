// ShaderLab's own words: where each may stand, and what may follow it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shaderlabc::lsp {

struct LabCommand {
  std::string_view name;
  /// The keywords of the blocks that may hold it, with spaces between. "." is the file itself.
  std::string_view blocks;
  /// With spaces between.
  std::string values;
  /// How many words may follow it.
  int arguments = 0;
  std::string_view meaning;
};

std::span<const LabCommand> labCommands();
/// In any letter case. Null for an unknown word. With `block`, only one that may stand there.
const LabCommand* findCommand(std::string_view word, std::string_view block = {});
bool mayStandIn(const LabCommand& command, std::string_view block);

struct LabTag {
  std::string_view name;
  /// With spaces between.
  std::string_view values;
};
std::span<const LabTag> labTags();

// Each has spaces between its words.
inline constexpr std::string_view kPropertyTypes =
    "Float Range Integer Color Vector 2D 2DArray 3D Cube CubeArray";
inline constexpr std::string_view kDefaultTextures = "white black gray bump red";
inline constexpr std::string_view kPropertyAttributes =
    "Enum Gamma HDR Header HideInInspector IntRange KeywordEnum MainColor MainTexture NoScaleOffset Normal "
    "PerRendererData "
    "PowerSlider Space Toggle ToggleOff ToggleUI";

}  // namespace shaderlabc::lsp
