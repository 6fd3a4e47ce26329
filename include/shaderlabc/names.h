// How the manifest spells each enumeration. Render state is spelt as in ShaderLab.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "shaderlabc/diagnostic.h"
#include "shaderlabc/manifest.h"

namespace shaderlabc {

/// The names of all values of `Enum`, in order.
template <typename Enum>
inline constexpr std::array<const char*, 0> kNames{};

template <>
inline constexpr std::array kNames<TextureDimension>{"Any", "2D", "3D", "Cube", "2DArray", "CubeArray"};
template <>
inline constexpr std::array kNames<Property::Type>{"Float", "Range", "Integer", "Color", "Vector", "Texture"};
template <>
inline constexpr std::array kNames<CullMode>{"Off", "Front", "Back"};
template <>
inline constexpr std::array kNames<Comparison>{"Disabled", "Never",    "Less",   "Equal", "LEqual",
                                               "Greater",  "NotEqual", "GEqual", "Always"};
template <>
inline constexpr std::array kNames<StencilOperation>{"Keep",    "Zero",   "Replace",  "IncrSat",
                                                     "DecrSat", "Invert", "IncrWrap", "DecrWrap"};
template <>
inline constexpr std::array kNames<BlendFactor>{"Zero",
                                                "One",
                                                "DstColor",
                                                "SrcColor",
                                                "OneMinusDstColor",
                                                "SrcAlpha",
                                                "OneMinusSrcColor",
                                                "DstAlpha",
                                                "OneMinusDstAlpha",
                                                "SrcAlphaSaturate",
                                                "OneMinusSrcAlpha"};
// clang-format off
template <>
inline constexpr std::array kNames<BlendOperation>{
    "Add", "Sub", "RevSub", "Min", "Max",
    "LogicalClear", "LogicalSet", "LogicalCopy", "LogicalCopyInverted", "LogicalNoop", "LogicalInvert",
    "LogicalAnd", "LogicalNand", "LogicalOr", "LogicalNor", "LogicalXor", "LogicalEquiv",
    "LogicalAndReverse", "LogicalAndInverted", "LogicalOrReverse", "LogicalOrInverted",
    "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn", "HardLight", "SoftLight",
    "Difference", "Exclusion", "HSLHue", "HSLSaturation", "HSLColor", "HSLLuminosity"};
// clang-format on
template <>
inline constexpr std::array kNames<ScalarType>{"bool", "int", "uint", "float", "double"};
template <>
inline constexpr std::array kNames<KeywordSet::Kind>{"multi_compile", "shader_feature", "dynamic_branch"};
template <>
inline constexpr std::array kNames<Pass::Kind>{"draw", "grab", "kernel"};
template <>
inline constexpr std::array kNames<Parameter::Owner>{"material", "engine"};
template <>
inline constexpr std::array kNames<Severity>{"error", "warning"};
template <>
inline constexpr auto kNames<Target> = kTargetNames;
template <>
inline constexpr auto kNames<Stage> = kAllStageNames;
template <>
inline constexpr auto kNames<BuildPlatform> = kPlatformNames;

template <typename Enum>
constexpr std::string_view nameOf(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

/// Letter case counts.
template <typename Enum>
constexpr std::optional<Enum> fromName(std::string_view text) {
  for (size_t index = 0; index < kNames<Enum>.size(); ++index) {
    if (text == kNames<Enum>[index]) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace shaderlabc
