// The expressions of the IR.
//
// An expression is immutable, and may be shared: each use evaluates it anew. Every conversion is explicit.
//
// Only the root of a statement's expression may have side effects (`hasEffects`), and only in Eval, Declare,
// Return and a plain Assign. So operands may be evaluated in any order or not at all, and nothing depends on
// whether `&&`, `||` and `?:` short-circuit, except that derivatives want every pixel to evaluate them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/enums.h"
#include "ir/intrinsics.h"
#include "ir/type.h"

namespace shaderlabc::ir {

struct Function;
struct Variable;

enum class ExprKind : uint8_t {
  /// A scalar: `value`.
  Constant,
  /// All zeros, of any type. Resources within it are left unset.
  Zero,
  /// `variable`.
  Variable,
  /// Field number `field` of operand 0.
  Member,
  /// Operand 0, an array, buffer, matrix or vector, at operand 1, an int or uint.
  Index,
  /// `swizzle` of operand 0, a vector.
  Swizzle,
  /// `unary` of operand 0, component by component.
  Unary,
  /// `binary` of two operands of one numeric type, component by component, for matrices too.
  Binary,
  /// Operand 0 ? operand 1 : operand 2. The condition is one bool, for values of any type, or bools in their
  /// shape.
  Select,
  /// Operand 0 with another kind of component, in the same shape.
  Convert,
  /// A vector or matrix with operand 0, a scalar, in every component. If it is `implicit`, the
  /// language widens the scalar by itself there.
  Splat,
  /// A vector from scalars and vectors; a matrix from its rows; an array or struct from all of its parts.
  Construct,
  /// `callee`. An out or inout argument is a place of exactly the parameter's type, copied back after the
  /// call.
  Call,
  /// `intrinsic`.
  Intrinsic,
  /// `texture`.
  Texture,
  /// `native`. Only a back end's own rewrites make these.
  Native,
};

/// An operation that only one language has, such as `texelFetch` or `Texture2D::Sample`. A back end keeps a
/// table of them, and each is known by its address.
struct Native {
  enum class Form : uint8_t {
    /// name(a, b)
    Function,
    /// a.name(b)
    Method,
    /// a.name. It is a place if `a` is one.
    Field,
    /// a[b]. It is a place if `a` is one.
    Subscript,
    /// a * b, as linear algebra means it.
    Product,
    /// `a`, as a value of the expression's type.
    Cast,
  };
  /// What the first operand is.
  enum class Subject : uint8_t { None, Number, Texture, Buffer, Stream };

  std::string_view name;
  Form form;
  Subject subject;
  uint8_t fewestOperands;
  uint8_t mostOperands;
  /// It writes to a resource or a stream.
  bool hasEffects = false;
};

/// Not takes bools, Complement integers, and Negate anything but bools.
enum class UnaryOp : uint8_t { Negate, Not, Complement };

enum class BinaryOp : uint8_t {
  // Never on bools. Integer division truncates, and a remainder has the dividend's sign, for floats too.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  // On integers. HLSL uses only the low five bits of a shift count.
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  // On bools.
  And,
  Or,
  // These give bools. Only Equal and NotEqual take bools.
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
};

constexpr bool isComparison(BinaryOp op) { return op >= BinaryOp::Equal; }
/// As C spells it.
std::string_view spelling(UnaryOp op);
std::string_view spelling(BinaryOp op);

struct Swizzle {
  uint8_t size;
  std::array<uint8_t, 4> components;
  /// The author wrote it with `rgba`.
  bool color;

  std::span<const uint8_t> picked() const { return {components.data(), size}; }
  bool repeats() const;
  /// `count` neighbouring components.
  static Swizzle range(uint32_t first, uint32_t count);
};

enum class TextureOp : uint8_t {
  /// Gives the texel type, or a float with a Reference. Outside a fragment program it has a Level or
  /// gradients.
  Sample,
  /// Gives four values of `component`, or four floats with a Reference.
  Gather,
  /// Gives the texel type. Has a Level, but for multisampled and writable textures and buffers.
  Load,
  /// Writes Value. Void.
  Store,
  /// Uints: width, height (not for a buffer), then depth or layers. Has a Level whenever Load would.
  Size,
  /// A uint.
  LevelCount,
  SampleCount,
  /// The float level that Sample would use.
  Lod,
  UnclampedLod,
};

/// The operands that a texture access may have, in order.
enum class TextureSlot : uint8_t {
  Texture,
  /// Absent for a combined texture.
  Sampler,
  /// Floats, or ints for Load and Store. An array layer is its last component.
  Coordinate,
  /// The float depth to compare with.
  Reference,
  Bias,
  /// A float for Sample, and otherwise an int.
  Level,
  GradientX,
  GradientY,
  /// Ints; a constant, except for Gather.
  Offset,
  /// An int.
  SampleIndex,
  Value,
};
inline constexpr size_t kTextureSlotCount = kCountOf<TextureSlot>;

struct TextureAccess {
  TextureOp op;
  uint8_t component;
  /// Bit n says that TextureSlot n is among the operands.
  uint16_t slots;
};
static_assert(kTextureSlotCount <= 16);

/// Stands for a Variable that is global.
struct Global {};

/// A set of ExprKinds, TypeKinds and Scalars, and Global.
class Contents {
 public:
  constexpr Contents() = default;
  constexpr explicit Contents(auto first, auto... rest) : bits_((bit(first) | ... | bit(rest))) {}
  static constexpr Contents anything() { return Contents(kAnyBits); }

  constexpr void add(Contents other) { bits_ |= other.bits_; }
  constexpr bool overlaps(Contents other) const { return (bits_ & other.bits_) != 0; }

 private:
  static constexpr uint32_t kAnyBits = UINT32_MAX;
  static constexpr size_t kFirstTypeKind = kCountOf<ExprKind>;
  static constexpr size_t kFirstScalar = kFirstTypeKind + kCountOf<TypeKind>;
  static constexpr size_t kGlobalBit = kFirstScalar + kCountOf<Scalar>;
  static_assert(kGlobalBit < 32, "the mask needs more bits");

  static constexpr uint32_t bit(uint32_t bits) { return bits; }
  static constexpr uint32_t bit(Global /*unused*/) { return 1U << kGlobalBit; }
  static constexpr uint32_t bit(ExprKind kind) { return 1U << static_cast<unsigned>(kind); }
  static constexpr uint32_t bit(TypeKind kind) { return 1U << kFirstTypeKind << static_cast<unsigned>(kind); }
  static constexpr uint32_t bit(Scalar scalar) { return 1U << kFirstScalar << static_cast<unsigned>(scalar); }

  uint32_t bits_ = 0;
};

/// Textures, samplers and buffers, and arrays of them.
inline constexpr Contents kResources{TypeKind::Texture, TypeKind::Sampler, TypeKind::Buffer};

/// Calls and globals. A parameter that is a resource may become global after it has been used.
inline constexpr Contents kBeyondFunction{ExprKind::Call, Global{}, TypeKind::Texture, TypeKind::Sampler,
                                          TypeKind::Buffer};

struct Expr;
using Operands = std::span<const Expr* const>;

struct Expr {
  ExprKind kind = ExprKind::Zero;
  /// The longest way down to a leaf.
  uint16_t depth = 0;
  /// The kind of each node in the tree, and the kind and scalar of its type and of that type's elements, but
  /// not of a struct's fields. By this a walk passes over the trees that do not concern it.
  Contents contents;
  Location location;
  const Type* type = nullptr;
  Operands operands;
  union {
    /// Exact for every bool, int and uint. A float is the author's number, before rounding to 32 bits.
    double value = 0;
    Variable* variable;
    uint32_t field;
    Swizzle swizzle;
    UnaryOp unary;
    BinaryOp binary;
    Function* callee;
    Intrinsic intrinsic;
    TextureAccess texture;
    const Native* native;
    bool implicit;
  };

  bool is(ExprKind other) const { return kind == other; }
  bool is(Intrinsic other) const { return kind == ExprKind::Intrinsic && intrinsic == other; }
  bool is(const Native& other) const { return kind == ExprKind::Native && native == &other; }
  const Expr* operand(size_t index) const { return operands[index]; }

  /// An operand of a Texture expression, or null.
  const Expr* slot(TextureSlot which) const {
    const unsigned bit = 1U << static_cast<unsigned>(which);
    return (texture.slots & bit) != 0 ? operands[std::popcount(texture.slots & (bit - 1))] : nullptr;
  }
};

/// Whether evaluating it writes anything or discards.
bool hasEffects(const Expr* expr);
/// Whether the node itself compares neighbouring pixels, as `ddx` and a mipmapped sample do.
bool takesDerivative(const Expr* expr);
bool isAtomic(const Expr* expr);
/// The variable below a chain of Member, Index, Swizzle and native places, or null if something else is
/// there.
Variable* rootVariable(const Expr* expr);
/// Whether it is a Member, Index or Swizzle: a part of its first operand.
inline bool isPartOfOperand(const Expr* expr) {
  return expr->is(ExprKind::Member) || expr->is(ExprKind::Index) || expr->is(ExprKind::Swizzle);
}

/// Whether it is made of Constant, Zero, Splat and Construct alone.
bool isLiteral(const Expr* expr);
/// Whether evaluating it twice costs no more than naming it: a scalar literal, or a path into a variable.
bool isTrivial(const Expr* expr);
/// Whether both are the same tree.
bool sameExpr(const Expr* a, const Expr* b);

}  // namespace shaderlabc::ir
