find_package(nlohmann_json REQUIRED)

shaderlabc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
if(EMSCRIPTEN)
  # It is the compiler of browsers, where size counts, so it has no validators whatever the program has.
  get_property(stand_ins GLOBAL PROPERTY SHADERLABC_WITHOUT_VALIDATORS)
  add_executable(shaderlabc_shared ${sources} ${stand_ins})
  target_link_options(shaderlabc_shared PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free)
  set_target_properties(shaderlabc_shared PROPERTIES OUTPUT_NAME compiler)
else()
  add_library(shaderlabc_shared SHARED ${sources})
  set_target_properties(shaderlabc_shared PROPERTIES OUTPUT_NAME shaderlabc SOVERSION 0 PDB_NAME libshaderlabc)
endif()
shaderlabc_configure(shaderlabc_shared)
target_link_libraries(shaderlabc_shared PRIVATE shaderlabc_driver nlohmann_json::nlohmann_json)
set_target_properties(shaderlabc_shared PROPERTIES EXPORT_NAME shared
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Only the C API is seen, so a host's own copies of the libraries never meet ours.
if(LINUX)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: shaderlabc_*; local: *; };\n")
  target_link_options(shaderlabc_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
elseif(APPLE)
  target_link_options(shaderlabc_shared PRIVATE "LINKER:-exported_symbol,_shaderlabc_*")
elseif(WIN32)
  set_target_properties(shaderlabc_shared PROPERTIES PREFIX "")
endif()
