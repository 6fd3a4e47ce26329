// The tokens of ShaderLab. The input has one code unit for each byte.
//
// The actions are in src/shaderlab/lexer_base.cpp. They do what rules would do slowly: ANTLR builds its
// automaton while it reads, so every process would pay for a rule for each keyword, and it takes a lock
// for each character.
lexer grammar ShaderLabLexer;

options { superClass = LexerBase; }

@header {
#include "shaderlab/lexer_base.h"
}

// A WORD becomes the keyword whose name it is, in any letter case and without the underscores. Inside
// Properties, every word stays a WORD.
tokens {
  SHADER, PROPERTIES, CATEGORY, SUB_SHADER, PASS, GRAB_PASS, USE_PASS, PACKAGE_REQUIREMENTS,
  FALLBACK, CUSTOM_EDITOR, CUSTOM_EDITOR_FOR_RENDER_PIPELINE, DEPENDENCY,
  NAME, TAGS, LOD,
  CULL, Z_WRITE, Z_TEST, Z_CLIP, OFFSET, ALPHA_TO_MASK, CONSERVATIVE, BLEND, BLEND_OP, COLOR_MASK, STENCIL,
  LIGHTING, SEPARATE_SPECULAR, COLOR_MATERIAL, COLOR, MATERIAL, ALPHA_TEST, FOG, BIND_CHANNELS, BIND,
  SET_TEXTURE, COMBINE, CONSTANT_COLOR, MATRIX, ONE, ALPHA, LERP, DOT3, DOT3_RGBA, DOUBLE, QUAD
}

// An include block reaches the whole file wherever it stands, so the parser does not see it.
channels { INCLUDES }

// Each of these runs to its end keyword.
CG_PROGRAM   : 'CGPROGRAM'   { readCode("ENDCG"); } ;
HLSL_PROGRAM : 'HLSLPROGRAM' { readCode("ENDHLSL"); } ;
GLSL_PROGRAM : 'GLSLPROGRAM' { readCode("ENDGLSL"); } ;
CG_INCLUDE   : 'CGINCLUDE'   { readCode("ENDCG"); }   -> channel(INCLUDES) ;
HLSL_INCLUDE : 'HLSLINCLUDE' { readCode("ENDHLSL"); } -> channel(INCLUDES) ;
GLSL_INCLUDE : 'GLSLINCLUDE' { readCode("ENDGLSL"); } -> channel(INCLUDES) ;

NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+\-]? [0-9]+)? [fF]? ;

// A word may start with a digit, as 2D does.
WORD : [a-zA-Z0-9_]+ { classifyWord(); } ;

// It runs to the next quote, and may span lines.
STRING : '"' { readThrough('"'); } ;

// An attribute, or the name of a property. The text is free, up to the closing bracket.
BRACKETED : '[' { readThrough(']'); } ;

LEFT_BRACE  : '{' { openBrace(); } ;
RIGHT_BRACE : '}' { closeBrace(); } ;
LEFT_PAREN  : '(' ;
RIGHT_PAREN : ')' ;
COMMA       : ',' ;
COLON       : ':' ;
EQUALS      : '=' ;
PLUS_MINUS  : '+-' ;
PLUS        : '+' ;
MINUS       : '-' ;
STAR        : '*' ;

// Block comments nest.
BLOCK_COMMENT : '/*' { readComment(); } -> skip ;
LINE_COMMENT  : ('//' | '#') ~[\r\n]* -> skip ;
SPACE         : [ \t\r\n\f]+ -> skip ;

// No rule of the parser takes it, so the parser reports it in its context and recovers.
STRAY : . { readStray(); } ;
