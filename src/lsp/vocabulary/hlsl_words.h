// What HLSL's own words mean, for hover, completion and signature help.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shaderlabc::lsp {

struct BuiltinWord {
  std::string_view name;
  /// One to a line. `T` is any scalar, vector or matrix, and `V` any vector.
  std::string signature;
  std::string_view meaning;
  /// Of a method: the start of the names of the types that have it, with spaces between.
  std::string_view owners;
};

std::span<const BuiltinWord> intrinsics();
std::span<const BuiltinWord> methods();
std::span<const BuiltinWord> semantics();
/// The members of a surface program's Input that Unity fills in, but for texture coordinates.
std::span<const BuiltinWord> surfaceInputs();

/// Each gives null for an unknown name.
const BuiltinWord* findIntrinsic(std::string_view name);
const BuiltinWord* findMethod(std::string_view name);
/// In any letter case, and with any number.
const BuiltinWord* findSemantic(std::string_view name);

/// Keywords and qualifiers, with spaces between.
inline constexpr std::string_view kLanguageWords =
    "break case cbuffer centroid column_major const continue default discard do else false for groupshared "
    "if in inline "
    "inout line linear namespace nointerpolation noperspective out packoffset point precise register return "
    "row_major "
    "static struct switch triangle true typedef uniform while";

}  // namespace shaderlabc::lsp
