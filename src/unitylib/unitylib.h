// The embedded library: our own implementation of Unity's headers and of its common built-in shaders.
// The texts are constants of the program, so they cost nothing until they are read.
#pragma once

#include <span>
#include <string_view>

#include "base/embedded_file.h"

namespace shaderlabc::unitylib {

/// Every header, sorted by name. A header names another by its whole `name`, never relative to itself.
std::span<const EmbeddedFile> headers();

/// The header called `name` in any letter case, or null.
const EmbeddedFile* findHeader(std::string_view name);

/// The header to include for one of Unity's functions, macros, uniforms or types, or empty. It searches the
/// texts, so it is for error messages only.
std::string_view headerDeclaring(std::string_view name);

/// The .shader files that `Fallback` and `UsePass` can name, sorted by name.
/// A file's name is the shader's name with ".shader" added, such as "Legacy Shaders/Diffuse.shader".
std::span<const EmbeddedFile> builtinShaders();

/// The built-in shader that calls itself `shaderName`, or null. Names from before Unity 5, such as
/// "Diffuse" for "Legacy Shaders/Diffuse", are found too.
const EmbeddedFile* findBuiltinShader(std::string_view shaderName);

/// The fixed parts of surface programs. They are pasted and not included, so that what `expand` prints needs
/// only Unity's headers. A line `//: name` starts a part, and `$name` stands for what the generator supplies.
std::span<const EmbeddedFile> surfaceFiles();

}  // namespace shaderlabc::unitylib
