// How the arguments of a call are passed.
#pragma once

#include "hlsl/emit/emitter.h"

namespace shaderlabc::hlsl {

/// Collects the operands of one call. An out argument that is no plain place of the right type goes through a
/// temporary.
class ArgumentList {
 public:
  ArgumentList(Emitter& emitter, ir::Function* function) : emitter_(emitter), function_(function) {
    operands_.reserve(function->parameters.size());
  }

  /// `type` is the parameter's, as the source has it.
  void add(const Value& argument, ir::Variable* parameter, Type type);
  /// The object may be of a derived struct, and a method may change one that is only a temporary value.
  void addObject(Value object, ir::Variable* self);
  /// Gives the result, once the out arguments are copied back.
  const ir::Expr* call();

 private:
  Emitter& emitter_;
  ir::Function* function_;
  std::vector<const ir::Expr*> operands_;
  std::vector<std::pair<Value, Value>> copiesBack_;
};

}  // namespace shaderlabc::hlsl
