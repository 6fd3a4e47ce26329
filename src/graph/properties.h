// A graph's properties and keywords, in ShaderLab and in HLSL. A fault throws Fault.
#pragma once

#include <string>
#include <vector>

#include "graph/contents.h"

namespace shaderlabc::graph {

/// The graph's lines of the Properties block.
std::string writePropertyBlock(const Graph& graph, const Contents& contents);

/// The buffer UnityPerMaterial, and the globals.
std::string writeDeclarations(const Graph& graph, const Contents& contents, int package);

std::string writeKeywordPragmas(const Contents& contents);

/// Throws unless its class is known.
Type typeOfProperty(const Input& property);

/// An expression for a property of the main graph.
Value readProperty(const Input& property, bool isHalf);

/// An expression for the texture that is declared as `name`.
Value readTexture(std::string_view name, Type type, bool hasTiling = false);

/// Whether a property is half, in a graph that is or is not.
bool isHalfProperty(const Input& property, bool inHalfGraph);
bool isHalfGraph(const Graph& graph);

/// The macros of an enum keyword's entries, or the one of a Boolean keyword.
std::vector<std::string> macrosOf(const Input& keyword);
bool isEnumKeyword(const Input& keyword);
bool isDynamicKeyword(const Input& keyword);

}  // namespace shaderlabc::graph
