#include <utility>

#include "backend/spirv/function_writer.h"
#include "ir/precision.h"

namespace shaderlabc::spirv {
namespace {

Word selectionControl(ir::Hint hint) {
  if (hint == ir::Hint::Flatten) return spv::SelectionControlFlattenMask;
  return hint == ir::Hint::None ? spv::SelectionControlMaskNone : spv::SelectionControlDontFlattenMask;
}

Word loopControl(const ir::Loop& loop) {
  if (loop.hint == ir::Hint::Unroll) return spv::LoopControlUnrollMask;
  return loop.hint == ir::Hint::Loop || loop.fastOpt ? spv::LoopControlDontUnrollMask
                                                     : spv::LoopControlMaskNone;
}

}  // namespace

void FunctionWriter::write(const ir::Function& function) {
  std::vector<Id> signature;
  signature.reserve(1 + function.parameters.size());
  signature.push_back(types_.of(function.returnType));
  for (const ir::Variable* parameter : function.parameters) {
    const Id type = types_.of(parameter->type);
    const bool byValue = parameter->direction == ir::Direction::In;
    signature.push_back(byValue ? type : assembler_.pointerType(spv::StorageClassFunction, type));
  }
  const Id id = context_.functionIds[function.id];
  assembler_.name(id, function.name.text());
  assembler_.relax(id, function.returnsHalf);
  Section& out = assembler_.functions;
  out.add(spv::OpFunction,
          {signature[0], id, spv::FunctionControlMaskNone, assembler_.type(spv::OpTypeFunction, signature)});

  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const ir::Variable& parameter = *function.parameters[i];
    const Id received = assembler_.newId();
    out.add(spv::OpFunctionParameter, {signature[i + 1], received});
    assembler_.relax(received, parameter.half);
    const bool byValue = parameter.direction == ir::Direction::In;
    if (byValue && (parameter.written || !canBeValue(parameter.type))) {
      allocate(parameter, received);
    } else {
      assembler_.name(received, parameter.name.text());
      context_.homes[parameter.id] = {byValue ? Home::Kind::Value : Home::Kind::Pointer, received};
    }
  }

  currentBlock_ = assembler_.newId();
  out.add(spv::OpLabel, {currentBlock_});
  writeBlock(function.body);
  endBlock(function.returnType->isVoid() ? spv::OpReturn : spv::OpUnreachable);
  out.take(variables_);
  out.take(code_);
  out.add(spv::OpFunctionEnd);
}

void FunctionWriter::beginBlock(Id label) {
  code_.add(spv::OpLabel, {label});
  currentBlock_ = label;
}

void FunctionWriter::endBlock(spv::Op terminator, Words operands) {
  if (std::exchange(currentBlock_, 0) != 0) code_.add(terminator, operands);
}

void FunctionWriter::writeBlock(ir::Block block) {
  for (const ir::Stmt* stmt : block) {
    if (currentBlock_ != 0) writeStatement(*stmt);
  }
}

void FunctionWriter::writeStatement(const ir::Stmt& stmt) {
  switch (stmt.kind) {
    case ir::StmtKind::Declare: return writeDeclare(*stmt.as<ir::Declare>());
    case ir::StmtKind::Assign: return writeAssign(*stmt.as<ir::Assign>());
    case ir::StmtKind::Eval: evaluate(stmt.as<ir::Eval>()->value); return;
    case ir::StmtKind::If: return writeIf(*stmt.as<ir::If>());
    case ir::StmtKind::Loop: return writeLoop(*stmt.as<ir::Loop>());
    case ir::StmtKind::Switch: return writeSwitch(*stmt.as<ir::Switch>());
    case ir::StmtKind::Scope: return writeBlock(stmt.as<ir::Scope>()->body);
    case ir::StmtKind::Break: return endBlock(spv::OpBranch, {breakTarget_});
    case ir::StmtKind::Continue: return endBlock(spv::OpBranch, {continueTarget_});
    case ir::StmtKind::Discard: return endBlock(spv::OpKill);
    case ir::StmtKind::Return: {
      const Expr* value = stmt.as<ir::Return>()->value;
      return value != nullptr ? endBlock(spv::OpReturnValue, {evaluate(value)}) : endBlock(spv::OpReturn);
    }
  }
}

void FunctionWriter::writeDeclare(const ir::Declare& declare) {
  const ir::Variable& variable = *declare.variable;
  const Id firstNewId = assembler_.bound();
  precise_ = variable.precise;
  const Id value = declare.value != nullptr ? evaluate(declare.value) : 0;
  precise_ = false;
  if (value == 0 || variable.written || !canBeValue(variable.type)) return allocate(variable, value);

  context_.homes[variable.id] = {Home::Kind::Value, value};
  // A constant or an earlier value is shared, and so keeps its own name.
  if (value >= firstNewId && !ir::isLiteral(declare.value)) assembler_.name(value, variable.name.text());
}

void FunctionWriter::writeAssign(const ir::Assign& assign) {
  precise_ = ir::rootVariable(assign.target)->precise;
  if (assign.op) {
    const Place place = placeOf(assign.target);
    const Id value = binary(*assign.op, assign.target->type, load(place), assign.value);
    assembler_.relax(value,
                     context_.module.halfPrecision &&
                         ir::precisionOf(std::array{assign.target, assign.value}) == ir::Precision::Half);
    store(place, value);
  } else {
    const Id value = evaluate(assign.value);
    store(placeOf(assign.target), value);
  }
  precise_ = false;
}

void FunctionWriter::writeIf(const ir::If& branch) {
  const Id condition = evaluate(branch.condition);
  const Id then = assembler_.newId();
  const Id merge = assembler_.newId();
  const Id otherwise = branch.otherwise.empty() ? merge : assembler_.newId();
  code_.add(spv::OpSelectionMerge, {merge, selectionControl(branch.hint)});
  endBlock(spv::OpBranchConditional, {condition, then, otherwise});

  bool reachesMerge = otherwise == merge;
  for (const auto& [label, body] : {std::pair(then, branch.then), std::pair(otherwise, branch.otherwise)}) {
    if (label == merge) continue;
    beginBlock(label);
    writeBlock(body);
    reachesMerge |= currentBlock_ != 0;
    endBlock(spv::OpBranch, {merge});
  }
  beginBlock(merge);
  if (!reachesMerge) endBlock(spv::OpUnreachable);
}

void FunctionWriter::writeLoop(const ir::Loop& loop) {
  writeBlock(loop.init);
  const Id header = assembler_.newId();
  const Id first = assembler_.newId();
  const Id outerContinue = std::exchange(continueTarget_, assembler_.newId());
  const Id outerBreak = std::exchange(breakTarget_, assembler_.newId());
  endBlock(spv::OpBranch, {header});
  beginBlock(header);
  code_.add(spv::OpLoopMerge, {breakTarget_, continueTarget_, loopControl(loop)});
  endBlock(spv::OpBranch, {first});

  beginBlock(first);
  if (loop.testFirst && loop.condition != nullptr) {
    const Id body = assembler_.newId();
    endBlock(spv::OpBranchConditional, {evaluate(loop.condition), body, breakTarget_});
    beginBlock(body);
  }
  writeBlock(loop.body);
  endBlock(spv::OpBranch, {continueTarget_});

  beginBlock(continueTarget_);
  writeBlock(loop.step);
  if (!loop.testFirst) endBlock(spv::OpBranchConditional, {evaluate(loop.condition), header, breakTarget_});
  endBlock(spv::OpBranch, {header});

  continueTarget_ = outerContinue;
  beginBlock(std::exchange(breakTarget_, outerBreak));
}

void FunctionWriter::writeSwitch(const ir::Switch& choice) {
  const Id outerBreak = std::exchange(breakTarget_, assembler_.newId());
  std::vector<Word> operands{evaluate(choice.selector), breakTarget_};
  std::vector<Id> labels;
  for (const ir::Case& each : choice.cases) {
    labels.push_back(assembler_.newId());
    if (each.isDefault) operands[1] = labels.back();
    for (const Expr* label : each.labels) {
      operands.insert(operands.end(), {static_cast<Word>(static_cast<int64_t>(label->value)), labels.back()});
    }
  }
  code_.add(spv::OpSelectionMerge, {breakTarget_, selectionControl(choice.hint)});
  endBlock(spv::OpSwitch, operands);

  for (size_t i = 0; i < labels.size(); ++i) {
    beginBlock(labels[i]);
    writeBlock(choice.cases[i].body);
    endBlock(spv::OpBranch, {breakTarget_});
  }
  beginBlock(std::exchange(breakTarget_, outerBreak));
}

}  // namespace shaderlabc::spirv
