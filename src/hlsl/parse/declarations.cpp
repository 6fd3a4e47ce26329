// The grammar of declarations and types.
#include <charconv>

#include "base/text.h"
#include "hlsl/parse/parser.h"

namespace shaderlabc::hlsl {
namespace {

/// The 3 of "t3" or "space3".
uint32_t trailingNumber(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_of("0123456789"), word.size()));
  uint16_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

}  // namespace

// top-level: 'namespace' name '{' | '}' | constant-buffer | attributes declaration
const ast::Declaration* Parser::parseTopLevel() {
  const ast::Attributes attributes = parseAttributes();
  if (keyword() == Keyword::ConstantBuffer) return parseConstantBuffer();
  if (keyword() != Keyword::Namespace && !at(TokenKind::RightBrace))
    return parseDeclaration(attributes, true);

  const bool begins = accept(Keyword::Namespace);
  auto* marker = arena_.make<ast::Declaration>(begins ? ast::DeclarationKind::NamespaceBegin
                                                      : ast::DeclarationKind::NamespaceEnd);
  marker->declarators =
      arena_.copy(std::array{begins ? beginDeclarator("a name") : ast::Declarator{peek().location}});
  expect(begins ? TokenKind::LeftBrace : TokenKind::RightBrace);
  return marker;
}

// constant-buffer: 'cbuffer' name annotations members
const ast::Declaration* Parser::parseConstantBuffer() {
  take();
  auto* buffer = arena_.make<ast::Declaration>(ast::DeclarationKind::ConstantBuffer);
  ast::Declarator declarator = beginDeclarator("the buffer's name");
  parseAnnotations(declarator);
  buffer->declarators = arena_.copy(std::array{declarator});
  buffer->children = parseMembers();
  return buffer;
}

// members: '{' (attributes declaration | ';')* '}'
ast::Declarations Parser::parseMembers() {
  const auto nested = nest("structs are");
  expect(TokenKind::LeftBrace);
  ListBuilder members(declarationStack_);
  while (!accept(TokenKind::RightBrace)) {
    if (at(TokenKind::End)) expected("'}'");
    if (!accept(TokenKind::Semicolon)) members.add(parseDeclaration(parseAttributes(), true));
  }
  return arena_.copy(members.view());
}

// declaration: 'typedef'? qualifiers type (function | (declarator (',' declarator)*)? ';')
const ast::Declaration* Parser::parseDeclaration(ast::Attributes attributes, bool allowFunction) {
  auto* declaration = arena_.make<ast::Declaration>();
  declaration->attributes = attributes;
  const bool isTypedef = accept(Keyword::Typedef);
  if (isTypedef) declaration->kind = ast::DeclarationKind::Typedef;
  declaration->qualifiers = parseQualifiers();
  declaration->type = parseType();
  if (declaration->type->definesStruct) {
    if (accept(TokenKind::Semicolon)) return declaration;
    if (!at(TokenKind::Identifier) || peek(1).is(TokenKind::Identifier)) expected("';'");
  }
  declaration->qualifiers |= parseQualifiers() & kConst;

  ListBuilder declarators(declaratorStack_);
  do {
    ast::Declarator declarator = beginDeclarator("a name");
    if (at(TokenKind::LeftParen) && allowFunction && !isTypedef && declarators.view().empty()) {
      parseFunction(*declaration, declarator);
      return declaration;
    }
    finishDeclarator(declarator);
    if (isTypedef) typeNames_.declare(declarator.name);
    declarators.add(declarator);
  } while (accept(TokenKind::Comma));
  expectEndOfStatement();
  declaration->declarators = arena_.copy(declarators.view());
  return declaration;
}

// function: name '(' ('void' | parameter (',' parameter)*)? ')' annotations (';' | block)
void Parser::parseFunction(ast::Declaration& function, ast::Declarator declarator) {
  function.kind = ast::DeclarationKind::Function;
  expect(TokenKind::LeftParen);
  if (peek(1).is(TokenKind::RightParen) && peek().text.text() == "void") take();
  ListBuilder parameters(declarationStack_);
  if (!at(TokenKind::RightParen)) {
    do {
      parameters.add(parseParameter());
    } while (accept(TokenKind::Comma));
  }
  expect(TokenKind::RightParen);
  parseAnnotations(declarator);
  function.children = arena_.copy(parameters.view());
  function.declarators = arena_.copy(std::array{declarator});
  if (accept(TokenKind::Semicolon)) return;
  if (!at(TokenKind::LeftBrace)) expected("'{'");
  function.body = &peek();
  skipBraces();
}

// parameter: attributes qualifiers type declarator?
const ast::Declaration* Parser::parseParameter() {
  auto* parameter = arena_.make<ast::Declaration>();
  parameter->attributes = parseAttributes();
  parameter->qualifiers = parseQualifiers();
  parameter->type = parseType();
  parameter->qualifiers |= parseQualifiers() & kConst;
  ast::Declarator declarator = at(TokenKind::Identifier)
                                   ? beginDeclarator("a name")
                                   : ast::Declarator{.location = peek().location, .token = &peek()};
  finishDeclarator(declarator);
  parameter->declarators = arena_.copy(std::array{declarator});
  return parameter;
}

// attributes: ('[' attribute ']' | '[[' attribute ']]')*
// attribute: qualified-name arguments?
ast::Attributes Parser::parseAttributes() {
  std::vector<ast::Attribute> attributes;
  while (accept(TokenKind::LeftBracket)) {
    const bool doubled = accept(TokenKind::LeftBracket);
    ast::Attribute attribute{peek().location, parseQualifiedName("an attribute")};
    ListBuilder arguments(exprStack_);
    if (at(TokenKind::LeftParen)) parseArguments(arguments);
    attribute.arguments = arena_.copy(arguments.view());
    attributes.push_back(attribute);
    if (doubled) expect(TokenKind::RightBracket);
    expect(TokenKind::RightBracket);
  }
  return arena_.copy(attributes);
}

uint32_t Parser::parseQualifiers() {
  uint32_t qualifiers = 0;
  while (at(TokenKind::Identifier) && peek(1).is(TokenKind::Identifier) &&
         wordFor(peek().text).qualifiers != 0) {
    const uint32_t given = wordFor(take().text).qualifiers;
    if ((given & qualifiers & (kConst | kStatic | kRowMajor | kColumnMajor)) != 0) qualifiers |= kRepeated;
    qualifiers |= given;
  }
  if ((qualifiers & (kRowMajor | kColumnMajor)) != 0) qualifiers |= kWrittenOrder;
  const bool packedByRows = peek().has(Token::kRowMajor) && (qualifiers & kColumnMajor) == 0;
  return packedByRows ? qualifiers | kRowMajor : qualifiers;
}

// type: struct | 'unsigned'? qualified-name type-arguments?
const ast::TypeName* Parser::parseType() {
  auto* type = arena_.make<ast::TypeName>(peek().location);
  if (accept(Keyword::Struct)) {
    parseStruct(*type);
    return type;
  }
  type->isUnsigned = accept(Keyword::Unsigned);
  type->name = type->isUnsigned && !isTypeName(peek().text) ? Symbol("int") : parseQualifiedName("a type");
  if (at(TokenKind::Less) && wordFor(type->name).type != nullptr) parseTypeArguments(*type);
  return type;
}

// struct: 'struct' name | 'struct' name? (':' qualified-name)? members
void Parser::parseStruct(ast::TypeName& type) {
  if (!at(TokenKind::LeftBrace)) {
    type.location = peek().location;
    type.name = parseName("the struct's name");
    typeNames_.declare(type.name);
  }
  if (!at(TokenKind::Colon) && !at(TokenKind::LeftBrace)) return;
  if (accept(TokenKind::Colon)) type.base = parseQualifiedName("a struct");
  type.definesStruct = true;
  const uint32_t begin = position_;
  type.members = parseMembers();
  type.definition = tokensFrom(begin);
}

// type-arguments: '<' qualifiers type (',' expression)* '>'
void Parser::parseTypeArguments(ast::TypeName& type) {
  const auto nested = nest("types are");
  take();
  type.argumentQualifiers = parseQualifiers();
  type.argument = parseType();
  ListBuilder sizes(exprStack_);
  while (accept(TokenKind::Comma)) sizes.add(parseTypeArgument());
  type.sizes = arena_.copy(sizes.view());
  expect(TokenKind::Greater);
}

ast::Declarator Parser::beginDeclarator(std::string_view what) {
  ast::Declarator declarator{.location = peek().location, .token = &peek()};
  declarator.name = parseQualifiedName(what);
  return declarator;
}

// declarator: name ('[' expression? ']')* annotations ('=' initializer | state-block)?
void Parser::finishDeclarator(ast::Declarator& declarator) {
  ListBuilder dimensions(exprStack_);
  while (accept(TokenKind::LeftBracket)) {
    dimensions.add(at(TokenKind::RightBracket) ? nullptr : parseExpression());
    expect(TokenKind::RightBracket);
  }
  declarator.dimensions = arena_.copy(dimensions.view());
  parseAnnotations(declarator);
  if (accept(TokenKind::Equal) && !accept(Keyword::SamplerStateBlock)) {
    declarator.initializer = parseInitializer();
  } else if (at(TokenKind::LeftBrace)) {
    // A sampler's state is for the effects framework. Unity ignores it.
    skipBraces();
  }
}

// annotations: (':' (semantic | register | packoffset))* ('<' ... '>')?
void Parser::parseAnnotations(ast::Declarator& declarator) {
  while (accept(TokenKind::Colon)) {
    if (accept(Keyword::Register)) {
      declarator.binding = parseRegister();
    } else if (accept(Keyword::PackOffset)) {
      declarator.packOffset = parsePackOffset();
    } else {
      declarator.semantic = parseName("a semantic");
    }
  }
  if (!accept(TokenKind::Less)) return;
  while (!at(TokenKind::Greater) && !at(TokenKind::End)) take();
  expect(TokenKind::Greater);
}

// register: '(' (profile ',')? name (',' space)? ')'
ir::Register Parser::parseRegister() {
  ir::Register result;
  expect(TokenKind::LeftParen);
  do {
    const std::string_view word = parseName("a register").text();
    if (word.starts_with("space")) {
      result.space = trailingNumber(word);
    } else {
      result.kind = toLower(word.front());
      result.index = trailingNumber(word);
    }
  } while (accept(TokenKind::Comma));
  expect(TokenKind::RightParen);
  return result;
}

// packoffset: '(' name ('.' component)? ')'
uint32_t Parser::parsePackOffset() {
  expect(TokenKind::LeftParen);
  uint32_t offset = trailingNumber(parseName("a register").text()) * 16;
  if (accept(TokenKind::Dot)) {
    const size_t component = std::string_view("xyzwrgba").find(spelling(peek()));
    if (spelling(peek()).size() != 1 || component == std::string_view::npos) expected("x, y, z or w");
    take();
    offset += static_cast<uint32_t>(component % 4 * 4);
  }
  expect(TokenKind::RightParen);
  return offset;
}

// initializer: assignment | '{' (initializer (',' initializer)* ','?)? '}'
const ast::Expr* Parser::parseInitializer() {
  if (!at(TokenKind::LeftBrace)) return parseAssignment();
  const auto nested = nest("braces are");
  const Token& open = take();
  ListBuilder elements(exprStack_);
  while (!at(TokenKind::RightBrace)) {
    elements.add(parseInitializer());
    if (!accept(TokenKind::Comma)) break;
  }
  expect(TokenKind::RightBrace);
  return node(ast::ExprKind::List, open, elements.view());
}

uint32_t Parser::lastOfQualifiedName(uint32_t ahead) const {
  while (peek(ahead + 1).is(TokenKind::ColonColon)) ahead += 2;
  return ahead;
}

// No expression has two words in a row, so this holds even where the type is misspelt.
bool Parser::atDeclaration() const {
  if (!at(TokenKind::Identifier)) return false;
  if (keyword() == Keyword::Struct || peek(lastOfQualifiedName(0) + 1).is(TokenKind::Identifier)) return true;
  return peek(1).is(TokenKind::Less) && wordFor(peek().text).type != nullptr;
}

/// The name in `type name(...) {` or `type name(...) :`, or null.
const preprocess::Token* Parser::functionDefinedHere() const {
  uint32_t ahead = 0;
  while (peek(ahead).is(TokenKind::Identifier)) ++ahead;
  if (ahead < 2 || !peek(ahead).is(TokenKind::LeftParen) || keyword() != Keyword::None) return nullptr;
  const Token& name = peek(ahead - 1);
  if (wordFor(name.text).keyword != Keyword::None) return nullptr;
  for (int open = 1; open > 0;) {
    const Token& token = peek(++ahead);
    if (token.is(TokenKind::End) || token.is(TokenKind::Semicolon)) return nullptr;
    open +=
        static_cast<int>(token.is(TokenKind::LeftParen)) - static_cast<int>(token.is(TokenKind::RightParen));
  }
  return peek(ahead + 1).is(TokenKind::LeftBrace) || peek(ahead + 1).is(TokenKind::Colon) ? &name : nullptr;
}

}  // namespace shaderlabc::hlsl
