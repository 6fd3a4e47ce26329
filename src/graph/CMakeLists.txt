find_package(nlohmann_json REQUIRED)
file(GLOB tables CONFIGURE_DEPENDS nodes/*.txt targets/*.txt)
add_custom_command(
  OUTPUT table_text.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=table_text.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${tables} embed.cmake
  COMMENT "Embedding the tables of nodes and targets"
  VERBATIM)
shaderlabc_module(graph USES base os LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/table_text.cpp)
