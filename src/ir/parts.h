// Sets of the parts of a value, down to the components of its vectors.
#pragma once

#include <bitset>

#include "ir/expr.h"

namespace shaderlabc::ir {

/// One bit for each part, in order. A matrix, a resource, and an array or struct with too many parts have one
/// bit for all of them.
using Parts = std::bitset<128>;

uint32_t bitCount(const Type* type);
inline Parts firstParts(uint32_t count) { return ~Parts() >> (Parts().size() - count); }
inline Parts allParts(const Type* type) { return firstParts(bitCount(type)); }

/// Whether its fields, elements or components have bits of their own.
bool isDivided(const Type* type);
/// Of a field, element or component of a divided type.
uint32_t firstPartOf(const Type* type, uint32_t index);

/// Calls `visit(own, outer)` for each pair of bits by which a part of a path may be a part of its operand.
template <typename Visit>
void forEachSharedPart(const Expr* path, Visit visit) {
  const Type* outer = path->operand(0)->type;
  const uint32_t count = bitCount(path->type);
  const auto visitFrom = [&](uint32_t first) {
    for (uint32_t part = 0; part < count; ++part) visit(part, first + part);
  };
  if (!isDivided(outer)) {
    for (uint32_t part = 0; part < count; ++part) visit(part, 0);
  } else if (path->is(ExprKind::Swizzle)) {
    for (uint32_t part = 0; part < count; ++part) visit(part, path->swizzle.components[part]);
  } else if (path->is(ExprKind::Member)) {
    visitFrom(firstPartOf(outer, path->field));
  } else {
    const uint32_t length = outer->isArray() ? outer->length : outer->columns;
    const Expr* index = path->operand(1);
    const bool isKnown = index->is(ExprKind::Constant) && index->value >= 0 && index->value < length;
    for (uint32_t element = 0; element < length; ++element) {
      if (!isKnown || element == index->value) visitFrom(element * count);
    }
  }
}

}  // namespace shaderlabc::ir
