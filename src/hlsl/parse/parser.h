// A recursive-descent parser for HLSL. It recovers at operands, statements and declarations.
#pragma once

#include <vector>

#include "hlsl/parse/ast.h"
#include "hlsl/parse/type_names.h"
#include "hlsl/reporter.h"
#include "hlsl/words.h"

namespace shaderlabc::hlsl {

class Parser {
 public:
  Parser(std::span<const preprocess::Token> tokens, Arena& arena, Reporter& reporter, TypeNames& typeNames)
      : tokens_(tokens), arena_(arena), reporter_(reporter), typeNames_(typeNames) {}

  /// Appends the item's declarations, without the bodies of functions.
  void parseItem(ast::TokenRange item, std::vector<const ast::Declaration*>& declarations);
  const ast::Stmt* parseBody(const ast::Declaration& function);

  /// Those outside the library so far.
  const std::vector<const ast::Expr*>& userExpressions() const { return userExpressions_; }

 private:
  using Token = preprocess::Token;
  using TokenKind = preprocess::TokenKind;

  /// Collects a list on a stack that nested lists share, so that building one allocates nothing.
  template <typename T>
  class ListBuilder {
   public:
    explicit ListBuilder(std::vector<T>& stack) : stack_(stack), begin_(stack.size()) {}
    ListBuilder(const ListBuilder&) = delete;
    ListBuilder& operator=(const ListBuilder&) = delete;
    ~ListBuilder() { stack_.resize(begin_); }

    void add(const T& element) { stack_.push_back(element); }
    std::span<const T> view() const { return std::span(stack_).subspan(begin_); }

   private:
    std::vector<T>& stack_;
    size_t begin_;
  };

  // parser.cpp
  const Token& peek(uint32_t ahead = 0) const {
    return tokens_[std::min<size_t>(position_ + ahead, tokens_.size() - 1)];
  }
  const Token& take() { return tokens_[at(TokenKind::End) ? position_ : position_++]; }
  uint32_t indexOf(const Token* token) const { return static_cast<uint32_t>(token - tokens_.data()); }
  ast::TokenRange tokensFrom(uint32_t begin) const { return tokens_.subspan(begin, position_ - begin); }
  bool at(TokenKind kind) const { return tokens_[position_].is(kind); }
  Keyword keyword() const { return at(TokenKind::Identifier) ? wordFor(peek().text).keyword : Keyword::None; }
  bool accept(TokenKind kind);
  bool accept(Keyword word);
  void expect(TokenKind kind);
  [[noreturn]] void expected(std::string_view what);
  void reportExpected(std::string_view what);
  void expectEndOfStatement();
  void stopAtHtmlEntity();
  [[noreturn]] void missingBrace(std::string_view found, Location location);
  Symbol parseName(std::string_view what);
  Symbol parseQualifiedName(std::string_view what);
  [[nodiscard]] Override<int> nest(std::string_view what);
  void skipBraces();
  const ast::Stmt* recover(uint32_t statementBegin);
  const ast::Stmt* errorStatement(uint32_t begin);

  // declarations.cpp
  const ast::Declaration* parseTopLevel();
  const ast::Declaration* parseConstantBuffer();
  const ast::Declaration* parseDeclaration(ast::Attributes attributes, bool allowFunction);
  const ast::Declaration* parseParameter();
  void parseFunction(ast::Declaration& function, ast::Declarator declarator);
  ast::Declarations parseMembers();
  ast::Attributes parseAttributes();
  uint32_t parseQualifiers();
  const ast::TypeName* parseType();
  void parseStruct(ast::TypeName& type);
  void parseTypeArguments(ast::TypeName& type);
  ast::Declarator beginDeclarator(std::string_view what);
  void finishDeclarator(ast::Declarator& declarator);
  void parseAnnotations(ast::Declarator& declarator);
  ir::Register parseRegister();
  uint32_t parsePackOffset();
  const ast::Expr* parseInitializer();
  bool isTypeName(Symbol name) const { return wordFor(name).type != nullptr || typeNames_.contains(name); }
  uint32_t lastOfQualifiedName(uint32_t ahead) const;
  bool atDeclaration() const;
  const Token* functionDefinedHere() const;

  // statements.cpp
  const ast::Stmt* parseStatement();
  void parseSimpleStatement(ast::Stmt& stmt);
  void parseFor(ast::Stmt& stmt);
  std::span<const ast::Stmt* const> parseBlock();
  const ast::Expr* parseCondition();

  // expressions.cpp
  const ast::Expr* parseExpression();
  const ast::Expr* parseAssignment();
  const ast::Expr* parseBinary(int lowestPrecedence);
  const ast::Expr* parseTypeArgument();
  const ast::Expr* parseUnary();
  bool atCast() const;
  const ast::Expr* parseCast();
  const ast::Expr* parsePostfix();
  const ast::Expr* parsePrimary();
  const ast::Expr* parseParenthesized();
  const ast::Expr* parseNamed(const Token& start, Symbol name);
  void parseArguments(ListBuilder<const ast::Expr*>& arguments);
  ast::Expr* node(ast::ExprKind kind, const Token& token, ast::Exprs operands);
  ast::Expr* node(ast::ExprKind kind, const Token& token,
                  std::initializer_list<const ast::Expr*> operands = {}) {
    return node(kind, token, ast::Exprs(operands.begin(), operands.size()));
  }

  std::span<const Token> tokens_;
  Arena& arena_;
  Reporter& reporter_;
  TypeNames& typeNames_;
  uint32_t position_ = 0;
  int depth_ = 0;
  /// How many of those levels are an `else`.
  int elseBranches_ = 0;
  /// Where the last error was found. A second one there would only repeat it.
  uint32_t errorPosition_ = UINT32_MAX;
  /// The last stray character that was reported.
  Symbol stray_;
  std::vector<const ast::Expr*> userExpressions_;
  std::vector<const ast::Expr*> exprStack_;
  std::vector<const ast::Stmt*> stmtStack_;
  std::vector<const ast::Declaration*> declarationStack_;
  std::vector<ast::Declarator> declaratorStack_;
};

}  // namespace shaderlabc::hlsl
