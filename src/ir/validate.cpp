#include "ir/validate.h"

#include <algorithm>

#include "base/diagnostics.h"
#include "ir/print.h"
#include "ir/type_rules.h"
#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

class IrValidator {
 public:
  IrValidator(const Module& module, std::string_view after)
      : module_(module),
        after_(after),
        inScope_(module.variableCount()),
        everDeclared_(module.variableCount()),
        defined_(module.functionCount()) {}

  void run() {
    for (const Variable* global : module_.globals) {
      require(global->isGlobal(), "a local is among the globals");
      const bool isInterface = global->storage == Storage::Input || global->storage == Storage::Output;
      require(isInterface == (global->slot != nullptr), "only inputs and outputs have slots");
      if (global->initializer != nullptr) checkValue(global->initializer, global->type, false);
      declare(*global);
    }
    for (const Function* function : module_.functions) check(*function);
    function_ = nullptr;
    require(module_.entry != nullptr, "there is no entry point");
    for (const Function* root : {module_.entry, module_.patchFunction, module_.initializer})
      require(root == nullptr || defined_[root->id], "a root is not among the functions");
  }

 private:
  void require(bool holds, std::string_view fault, const Expr* where = nullptr) const {
    if (holds) return;
    std::string message = fmt::format("invalid IR after {}: {}", after_, fault);
    if (where != nullptr) message += fmt::format(": {}", print(where));
    if (function_ != nullptr) message += fmt::format(" (in '{}')", function_->name.text());
    throw InternalError(message);
  }

  void declare(const Variable& variable) {
    require(!everDeclared_[variable.id], "a variable is declared twice");
    require(!variable.type->isVoid(), "a variable is void");
    everDeclared_[variable.id] = inScope_[variable.id] = true;
    scope_.push_back(variable.id);
  }

  void closeScope(size_t outerSize) {
    for (; scope_.size() > outerSize; scope_.pop_back()) inScope_[scope_.back()] = false;
  }

  void check(const Function& function) {
    function_ = &function;
    const size_t globals = scope_.size();
    require(!defined_[function.id], "a function is listed twice");
    for (const Variable* parameter : function.parameters) {
      require(parameter->storage == Storage::Parameter, "a parameter has another storage");
      declare(*parameter);
    }
    check(function.body);
    require(function.returnType->isVoid() || !fallsThrough(function.body), "a path returns no value");
    closeScope(globals);
    defined_[function.id] = true;
  }

  void check(Block block) {
    const size_t outer = scope_.size();
    for (Stmt* stmt : block) {
      check(*stmt);
      const bool jumps =
          stmt->kind == StmtKind::Break || stmt->kind == StmtKind::Continue || stmt->kind == StmtKind::Return;
      require(!jumps || stmt == block.back(), "a statement follows a jump");
    }
    closeScope(outer);
  }

  void check(Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::Declare: {
        const Declare& declaration = *stmt.as<Declare>();
        require(declaration.variable->storage == Storage::Local, "a declared variable is not a local");
        if (declaration.value != nullptr) checkValue(declaration.value, declaration.variable->type, true);
        return declare(*declaration.variable);
      }
      case StmtKind::Assign: return checkAssign(*stmt.as<Assign>());
      case StmtKind::Eval: return checkExpr(stmt.as<Eval>()->value, true);
      case StmtKind::Loop: return checkLoop(*stmt.as<Loop>());
      case StmtKind::Switch: return checkSwitch(*stmt.as<Switch>());
      case StmtKind::Break: return require(loops_ + switches_ > 0, "a break has nothing to leave");
      case StmtKind::Continue: return require(loops_ > 0, "a continue is in no loop");
      case StmtKind::Discard: return require(function_->writesOrDiscards, "a discard is not recorded");
      case StmtKind::Return: {
        const Expr* value = stmt.as<Return>()->value;
        require((value == nullptr) == function_->returnType->isVoid(), "a return does not fit its function");
        if (value != nullptr) checkValue(value, function_->returnType, true);
        return;
      }
      case StmtKind::If:
        checkValue(stmt.as<If>()->condition, scalarType(Scalar::Bool), false);
        [[fallthrough]];
      case StmtKind::Scope: return forEachBlock(stmt, [&](Block inner) { check(inner); });
    }
  }

  void checkAssign(const Assign& assign) {
    checkExpr(assign.target, false);
    checkPlace(assign.target);
    checkValue(assign.value, assign.target->type, !assign.op);
    require(!assign.op || (!isComparison(*assign.op) && acceptsOperands(*assign.op, assign.target->type)),
            "an assignment's operator does not fit its type", assign.target);
  }

  void checkLoop(const Loop& loop) {
    const size_t outer = scope_.size();
    require(loop.init.size() <= 1, "a loop starts with several statements");
    require(loop.testFirst || (loop.init.empty() && loop.step.empty() && loop.condition != nullptr),
            "a do loop has the parts of a for loop");
    for (Stmt* init : loop.init) {
      require(init->kind == StmtKind::Declare || init->kind == StmtKind::Assign, "a loop starts wrongly");
      check(*init);
    }
    if (loop.condition != nullptr) checkValue(loop.condition, scalarType(Scalar::Bool), false);
    for (const Stmt* step : loop.step)
      require(step->kind == StmtKind::Assign || step->kind == StmtKind::Eval, "a loop steps wrongly");
    check(loop.step);
    ++loops_;
    check(loop.body);
    --loops_;
    closeScope(outer);
  }

  void checkSwitch(const Switch& choice) {
    const Type* type = choice.selector->type;
    checkExpr(choice.selector, false);
    require(type->isScalar() && type->isInteger(), "a selector is no integer", choice.selector);
    require(std::ranges::count_if(choice.cases, &Case::isDefault) <= 1, "a switch has two defaults");
    ++switches_;
    for (const Case& each : choice.cases) {
      for (const Expr* label : each.labels)
        require(label->is(ExprKind::Constant) && label->type == type, "a label is no constant", label);
      require(!fallsThrough(each.body), "a case runs on");
      check(each.body);
    }
    --switches_;
  }

  void checkValue(const Expr* value, const Type* type, bool mayHaveEffects) {
    checkExpr(value, mayHaveEffects);
    require(value->type == type, "a value has the wrong type", value);
  }

  void checkExpr(const Expr* expr, bool mayHaveEffects) {
    for (const Expr* operand : expr->operands) checkExpr(operand, false);
    require(isWellTyped(expr), "the types do not fit", expr);
    require(mayHaveEffects || !hasEffects(expr), "an operand has effects", expr);
    if (expr->is(ExprKind::Variable))
      require(inScope_[expr->variable->id], "a variable is out of scope", expr);
    if (expr->is(ExprKind::Variable) && expr->variable->isGlobal())
      require(expr->contents.overlaps(kBeyondFunction), "a variable became global after its use", expr);
    if (!expr->is(ExprKind::Call)) return;
    require(defined_[expr->callee->id], "a function comes after its caller", expr);
    for (size_t i = 0; i < expr->operands.size(); ++i) {
      if (expr->callee->parameters[i]->direction != Direction::In) checkPlace(expr->operand(i));
    }
  }

  void checkPlace(const Expr* place) {
    const Variable* root = rootVariable(place);
    require(root != nullptr && root->storage != Storage::Input, "this cannot be written", place);
    for (const Expr* step = place; !step->is(ExprKind::Variable); step = step->operand(0))
      require(!step->is(ExprKind::Swizzle) || !step->swizzle.repeats(), "a component is written twice",
              place);
    require(root->written || containsResource(root->type), "a write is not recorded", place);
  }

  const Module& module_;
  std::string_view after_;
  const Function* function_ = nullptr;
  std::vector<bool> inScope_;
  std::vector<bool> everDeclared_;
  std::vector<bool> defined_;
  std::vector<uint32_t> scope_;
  int loops_ = 0;
  int switches_ = 0;
};

}  // namespace

void validate(const Module& module, std::string_view after) { IrValidator(module, after).run(); }

}  // namespace shaderlabc::ir
