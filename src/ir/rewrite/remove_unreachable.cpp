#include "ir/rewrite/remove_unreachable.h"

#include <algorithm>

#include "ir/walk.h"

namespace shaderlabc::ir {
namespace {

class Reachability {
 public:
  explicit Reachability(const Module& module)
      : functions_(module.functionCount(), State::Unseen), globals_(module.variableCount()) {
    pending_.reserve(functions_.size());
    order_.reserve(functions_.size());
  }

  /// Works from a list, since a chain of calls may be longer than the stack is deep.
  void markFrom(Function* root) {
    if (root != nullptr) pending_.push_back(root);
    while (!pending_.empty()) {
      Function* function = pending_.back();
      State& state = functions_[function->id];
      if (state == State::Unseen) {
        state = State::Open;
        const size_t firstCallee = pending_.size();
        forEachExpr(function->body, kBeyondFunction, [&](const Expr* expr) { note(expr); });
        std::reverse(pending_.begin() + static_cast<ptrdiff_t>(firstCallee), pending_.end());
        continue;
      }
      pending_.pop_back();
      if (state == State::Open) order_.push_back(function);
      state = State::Done;
    }
  }

  /// An initializer names only earlier globals.
  void markInitializers(std::span<Variable* const> globals) {
    for (size_t i = globals.size(); i-- > 0;) {
      if (isUsed(*globals[i]) && globals[i]->initializer != nullptr)
        forEachExpr(globals[i]->initializer, [&](const Expr* expr) { note(expr); });
    }
  }

  bool isUsed(const Variable& global) const { return globals_[global.id] != 0; }
  std::vector<Function*> takeOrder() { return std::move(order_); }

 private:
  enum class State : uint8_t { Unseen, Open, Done };

  void note(const Expr* expr) {
    if (expr->is(ExprKind::Variable)) globals_[expr->variable->id] = 1;
    if (expr->is(ExprKind::Call) && functions_[expr->callee->id] == State::Unseen)
      pending_.push_back(expr->callee);
  }

  std::vector<State> functions_;
  std::vector<uint8_t> globals_;
  std::vector<Function*> pending_;
  std::vector<Function*> order_;
};

}  // namespace

void removeUnreachable(Module& module) {
  if (module.initializer != nullptr && module.initializer->body.empty()) module.initializer = nullptr;
  Reachability reachability(module);
  for (Function* root : {module.initializer, module.patchFunction, module.entry}) reachability.markFrom(root);
  reachability.markInitializers(module.globals);
  module.functions = reachability.takeOrder();
  std::erase_if(module.globals, [&](const Variable* global) {
    return global->slot == nullptr && !reachability.isUsed(*global);
  });
}

}  // namespace shaderlabc::ir
