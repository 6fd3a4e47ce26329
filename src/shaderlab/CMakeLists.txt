set(ANTLR_JAR "" CACHE FILEPATH "ANTLR's complete jar, on a system that has no antlr4 command")
if(ANTLR_JAR)
  find_package(Java REQUIRED COMPONENTS Runtime)
  set(ANTLR_TOOL ${Java_JAVA_EXECUTABLE} -jar ${ANTLR_JAR})
else()
  find_program(ANTLR_TOOL NAMES antlr4 antlr REQUIRED)
endif()

if(TARGET antlr4_static)
  set(ANTLR_LIBRARY antlr4_static)
else()
  find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
  # Loading the shared library takes longer than parsing a shader does.
  find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime-static antlr4-runtime NAMES_PER_DIR REQUIRED)
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(grammars ${PROJECT_SOURCE_DIR}/grammar/ShaderLabLexer.g4 ${PROJECT_SOURCE_DIR}/grammar/ShaderLabParser.g4)
add_custom_command(
  OUTPUT ${generated}/ShaderLabLexer.cpp ${generated}/ShaderLabLexer.h
         ${generated}/ShaderLabParser.cpp ${generated}/ShaderLabParser.h
  COMMAND ${CMAKE_COMMAND} -E copy ${grammars} .
  COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -no-listener -package shaderlabc::shaderlab -o generated -lib generated
          ShaderLabLexer.g4 ShaderLabParser.g4
  DEPENDS ${grammars}
  COMMENT "Generating the ShaderLab parser"
  VERBATIM)
file(MAKE_DIRECTORY ${generated})

add_library(shaderlabc_grammar OBJECT ${generated}/ShaderLabLexer.cpp ${generated}/ShaderLabParser.cpp)
target_include_directories(shaderlabc_grammar SYSTEM PUBLIC ${ANTLR_INCLUDE_DIR} ${generated})
target_compile_definitions(shaderlabc_grammar PUBLIC $<$<BOOL:${SHADERLABC_STATIC}>:ANTLR4CPP_STATIC>)
target_link_libraries(shaderlabc_grammar PRIVATE shaderlabc_base $<TARGET_NAME_IF_EXISTS:antlr4_static>)
# ANTLR 4.7 writes u8"" literals where it means char.
target_compile_options(shaderlabc_grammar PRIVATE -w $<IF:$<CXX_COMPILER_ID:MSVC>,/Zc:char8_t-,-fno-char8_t>)

shaderlabc_module(shaderlab USES base LIBRARIES $<BUILD_INTERFACE:shaderlabc_grammar> ${ANTLR_LIBRARY})
