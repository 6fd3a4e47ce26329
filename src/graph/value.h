// What travels along an edge.
#pragma once

#include <optional>
#include <string>

#include "graph/graph.h"

namespace shaderlabc::graph {

struct Type {
  /// A Boolean is a scalar that holds 0 or 1.
  enum class Kind : uint8_t {
    Vector,
    Boolean,
    Matrix,
    Texture2D,
    Texture2DArray,
    Texture3D,
    Cubemap,
    Sampler,
    Gradient
  };

  Kind kind = Kind::Vector;
  /// Of a vector, or of a square matrix. 0 if it is dynamic: the node's inputs decide it.
  int width = 1;

  bool isNumbers() const { return kind == Kind::Vector || kind == Kind::Boolean; }
  bool isTexture() const { return kind >= Kind::Texture2D && kind <= Kind::Cubemap; }

  friend bool operator==(Type, Type) = default;
};

struct Value {
  /// It binds as tightly as a name does, unless it is a scalar literal.
  std::string code;
  Type type;
  bool isHalf = false;
};

/// Whether the code of a Value is a scalar literal.
bool isLiteral(std::string_view code);

/// Of a slot, a property or an asset node, by its class. Nothing if the class is unknown.
std::optional<Type> typeOf(const Object& object);

/// By a word of the tables, such as "real3", "realN" or "texture2D".
std::optional<Type> typeNamed(std::string_view word);

/// In HLSL. Textures and samplers travel in the structs of the core package.
std::string spell(Type type, bool isHalf);

/// In words, for a message.
std::string describe(Type type);

/// As an edge does it: scalars repeat, wide vectors are cut, and narrow ones gain a z of 0 and a w of 1.
/// Nothing if no edge may join the two.
std::optional<Value> convert(Value value, Type type);

/// The numbers, matrix or gradient that `fields` hold in m_Value.
Value storedValue(const Fields& fields, Type type, bool isHalf);

/// That of a Gradient node.
Value gradientOfNode(const Fields& fields);

}  // namespace shaderlabc::graph
