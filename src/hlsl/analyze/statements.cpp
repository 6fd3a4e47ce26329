#include "hlsl/analyze/statements.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "hlsl/analyze/conversions.h"
#include "hlsl/analyze/expressions.h"
#include "hlsl/analyze/strict_syntax.h"
#include "hlsl/analyze/variables.h"
#include "hlsl/emit/control_flow.h"
#include "hlsl/emit/locals.h"
#include "ir/fold.h"

namespace shaderlabc::hlsl {
namespace {

ir::Hint hintOf(const ast::Stmt& stmt) {
  const bool isLoop = stmt.kind != ast::StmtKind::If && stmt.kind != ast::StmtKind::Switch;
  for (const ast::Attribute& attribute : stmt.attributes) {
    const std::string name = toLower(attribute.name.text());
    if (name == (isLoop ? "unroll" : "flatten")) return isLoop ? ir::Hint::Unroll : ir::Hint::Flatten;
    if (name == (isLoop ? "loop" : "branch")) return isLoop ? ir::Hint::Loop : ir::Hint::Branch;
    if (stmt.kind == ast::StmtKind::Switch && name == "forcecase") return ir::Hint::ForceCase;
    if (stmt.kind == ast::StmtKind::Switch && name == "call") return ir::Hint::Call;
  }
  return ir::Hint::None;
}

bool hasAttribute(const ast::Stmt& stmt, std::string_view name) {
  return std::ranges::any_of(stmt.attributes, [&](const ast::Attribute& attribute) {
    return equalsIgnoringCase(attribute.name.text(), name);
  });
}

bool isLabel(const ast::Stmt* stmt) {
  return stmt->kind == ast::StmtKind::Case || stmt->kind == ast::StmtKind::Default;
}

class StatementChecker {
 public:
  explicit StatementChecker(Analysis& analysis)
      : analysis_(analysis),
        emitter_(analysis.emitter),
        reporter_(analysis.reporter),
        locals_(analysis.names.frame->locals) {}

  CheckedBody run(const ast::Stmt& body) {
    const ir::Block block = checkScoped(body);
    return {block, hasReturn_};
  }

 private:
  void check(const ast::Stmt& stmt) {
    emitter_.location = stmt.location;
    checkStrictAttributes(reporter_, stmt.attributes);
    attempt([&] {
      switch (stmt.kind) {
        case ast::StmtKind::Block: return emitNested(emitter_, checkScoped(stmt));
        case ast::StmtKind::Declaration: return declareLocals(analysis_, *stmt.declaration);
        case ast::StmtKind::Expression: return evaluateForEffect(analysis_, *stmt.expr);
        case ast::StmtKind::If: return checkIf(stmt);
        case ast::StmtKind::For:
        case ast::StmtKind::While:
        case ast::StmtKind::Do: return checkLoop(stmt);
        case ast::StmtKind::Switch: return checkSwitch(stmt);
        case ast::StmtKind::Case: emitter_.fail(kMisplaced, "case", "a switch");
        case ast::StmtKind::Default: emitter_.fail(kMisplaced, "default", "a switch");
        case ast::StmtKind::Break:
          if (!inLoop_ && !inSwitch_) emitter_.fail(kMisplaced, "break", "a loop or switch");
          return emitJump(emitter_, ir::StmtKind::Break);
        case ast::StmtKind::Continue:
          if (!inLoop_) emitter_.fail(kMisplaced, "continue", "a loop");
          return emitJump(emitter_, ir::StmtKind::Continue);
        case ast::StmtKind::Discard: return emitJump(emitter_, ir::StmtKind::Discard);
        case ast::StmtKind::Return: return checkReturn(stmt);
        case ast::StmtKind::Error: return analysis_.names.excuse(stmt.tokens);
      }
    });
  }

  ir::Block checkScoped(const ast::Stmt& stmt) {
    const Emitter::Mark start = emitter_.mark();
    locals_.open();
    if (stmt.kind == ast::StmtKind::Block) {
      for (const ast::Stmt* child : stmt.children) check(*child);
    } else {
      check(stmt);
    }
    return closeScope(start);
  }

  ir::Block closeScope(Emitter::Mark start) {
    ir::Block block = emitter_.take(start);
    for (const Entity* local : locals_.innermost()) {
      if (local->usedEarlyOrLate && local->variable != nullptr && !local->variable->isGlobal())
        block = declaredFirst(emitter_, block, local->variable);
    }
    locals_.close();
    return block;
  }

  /// After an error it gives a stand-in, so that the statement's body is still checked.
  const ir::Expr* condition(const ast::Expr& expr) {
    const ir::Expr* result = nullptr;
    const bool checked = attempt([&] {
      const Value value = evaluate(analysis_, expr);
      if (value.type()->isNumeric() && !value.type()->isScalar())
        reporter_.fail(kVectorCondition, value.location, toString(value.type()));
      result = convertAsWritten(emitter_, value, {ir::scalarType(ir::Scalar::Bool)});
    });
    return checked ? result : emitter_.boolean(true);
  }

  void checkIf(const ast::Stmt& stmt) {
    const ir::Expr* test = condition(*stmt.expr);
    const ir::Block then = checkScoped(*stmt.body);
    const ir::Block otherwise = stmt.otherwise != nullptr ? checkScoped(*stmt.otherwise) : ir::Block();
    emitter_.location = stmt.location;
    emitIf(emitter_, test, then, otherwise, hintOf(stmt));
  }

  /// Classic HLSL declares a loop's variables in the enclosing scope.
  ir::Block checkLoopInit(const ast::Stmt& init) {
    if (init.declaration != nullptr) {
      for (const ast::Declarator& declarator : init.declaration->declarators) {
        if (Entity* hidden = locals_.find(declarator.name, EntityKind::Variable))
          hidden->isLoopVariable = true;
      }
    }
    const Emitter::Mark start = emitter_.mark();
    check(init);
    return takeLoopInit(emitter_, start);
  }

  uint32_t unrollLimit(const ast::Stmt& loop) {
    const ast::Exprs arguments = loop.attributes.front().arguments;
    if (arguments.empty()) return 0;
    const ir::Expr* limit =
        convertImplicitly(emitter_, evaluate(analysis_, *arguments[0]), {ir::scalarType(ir::Scalar::Uint)});
    return static_cast<uint32_t>(ir::foldScalar(limit).value_or(0));
  }

  void checkLoop(const ast::Stmt& stmt) {
    const size_t localsBefore = locals_.innermost().size();
    SourceLoop loop{.testFirst = stmt.kind != ast::StmtKind::Do,
                    .hint = hintOf(stmt),
                    .fastOpt = hasAttribute(stmt, "fastopt"),
                    .allowUavCondition = hasAttribute(stmt, "allow_uav_condition")};
    if (stmt.init != nullptr) loop.init = checkLoopInit(*stmt.init);
    if (loop.hint == ir::Hint::Unroll) attempt([&] { loop.unrollLimit = unrollLimit(stmt); });

    const Emitter::Mark start = emitter_.mark();
    if (stmt.expr != nullptr) loop.condition = condition(*stmt.expr);
    loop.beforeTest = emitter_.take(start);
    if (stmt.step != nullptr) attempt([&] { evaluateForEffect(analysis_, *stmt.step); });
    loop.step = emitter_.take(start);
    {
      const Override inLoop(inLoop_, true);
      loop.body = checkScoped(*stmt.body);
    }
    for (Entity* local : locals_.innermost().subspan(localsBefore)) {
      local->isLoopVariable = true;
      local->outOfReach = !loop.init.empty();
    }
    emitter_.location = stmt.location;
    emitLoop(emitter_, loop);
  }

  void checkSwitch(const ast::Stmt& stmt) {
    const Value value = evaluate(analysis_, *stmt.expr);
    const Type type{ir::scalarType(value.type()->is(ir::Scalar::Uint) ? ir::Scalar::Uint : ir::Scalar::Int)};
    const ir::Expr* selector = convertImplicitly(emitter_, value, type);
    checkStrictSwitch(reporter_, stmt);
    const Override inSwitch(inSwitch_, true);
    const Emitter::Mark start = emitter_.mark();
    locals_.open();
    const std::vector<ir::Case> cases = checkCases(stmt, type);
    emitter_.location = stmt.location;
    emitSwitch(emitter_, selector, cases, hintOf(stmt));
    emitNested(emitter_, closeScope(start));
  }

  /// Empty for `default`.
  std::optional<double> labelOf(const ast::Stmt& label, Type selector) {
    if (label.expr == nullptr) return std::nullopt;
    const std::optional<double> value =
        ir::foldScalar(convertImplicitly(emitter_, evaluate(analysis_, *label.expr), selector));
    if (!value) reporter_.fail(kNotConstant, label.expr->location, "a case's label");
    return value;
  }

  std::vector<ir::Case> checkCases(const ast::Stmt& stmt, Type selector) {
    const Emitter::Mark start = emitter_.mark();
    std::vector<ir::Case> cases;
    std::set<std::optional<double>> seen;
    for (auto next = stmt.children.begin(); next != stmt.children.end();) {
      std::vector<const ir::Expr*> labels;
      bool isDefault = false;
      for (; next != stmt.children.end() && isLabel(*next); ++next) {
        attempt([&] {
          const std::optional<double> label = labelOf(**next, selector);
          if (!seen.insert(label).second) reporter_.fail(kDuplicateCase, (*next)->location);
          if (label) labels.push_back(emitter_.constant(selector.ir, *label));
          isDefault = isDefault || !label;
        });
      }
      for (; next != stmt.children.end() && !isLabel(*next); ++next) check(**next);
      for (Entity* local : locals_.innermost()) local->outOfReach = true;

      const ir::Block body = emitter_.take(start);
      if (labels.empty() && !isDefault) continue;
      const bool runsOn =
          next != stmt.children.end() && ir::fallsThrough(body) && reporter_.errorCount() == 0;
      if (runsOn && (body.empty() || body.back()->kind != ir::StmtKind::Discard))
        reporter_.report(kFallthrough, (*next)->location);
      cases.push_back(makeCase(emitter_, labels, isDefault, body));
    }
    return cases;
  }

  void checkReturn(const ast::Stmt& stmt) {
    const Callable& callable = *analysis_.names.frame->callable;
    hasReturn_ = true;
    const Value value =
        stmt.expr != nullptr ? evaluate(analysis_, *stmt.expr) : valueOf(emitter_.zero(ir::voidType()));
    emitter_.location = stmt.location;
    const bool isVoid = callable.result->isVoid();
    if (isVoid != value.type()->isVoid())
      emitter_.fail(kBadReturn, callable.name.text(), isVoid ? "nothing" : "a value");
    if (isVoid && stmt.expr != nullptr)
      reporter_.refuse(kStrictStatement, stmt.location,
                       "a value after 'return' in a void function; make the call first",
                       "void functions cannot return a value");
    emitReturn(emitter_, isVoid ? nullptr : convertAsWritten(emitter_, value, callable.result));
  }

  Analysis& analysis_;
  Emitter& emitter_;
  Reporter& reporter_;
  LocalScopes& locals_;
  bool inLoop_ = false;
  bool inSwitch_ = false;
  bool hasReturn_ = false;
};

}  // namespace

CheckedBody checkBody(Analysis& analysis, const ast::Stmt& body) {
  return StatementChecker(analysis).run(body);
}

}  // namespace shaderlabc::hlsl
