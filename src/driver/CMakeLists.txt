# Every module's diagnostics, for checking the names that -W takes.
file(GLOB_RECURSE kinds CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/diagnostics.def)
list(TRANSFORM kinds REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" kinds ${kinds})
file(CONFIGURE OUTPUT generated/all_diagnostics.inc CONTENT "${kinds}")

# A cache must not serve what another build of the compiler wrote.
file(GLOB_RECURSE compiler_source CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/grammar/* ${PROJECT_SOURCE_DIR}/include/* ${PROJECT_SOURCE_DIR}/src/*)
set(source_hash ${CMAKE_CURRENT_BINARY_DIR}/generated/source_hash.inc)
add_custom_command(OUTPUT ${source_hash}
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D OUTPUT=${source_hash}
    -P ${PROJECT_SOURCE_DIR}/tools/cmake/HashSources.cmake
  DEPENDS ${compiler_source} VERBATIM)

shaderlabc_module(driver USES backend base glslprogram graph hlsl ir lower manifest os preprocess project rules unitylib validate
  SOURCES ${source_hash})
set_source_files_properties(version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(shaderlabc_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(shaderlabc_driver PRIVATE SHADERLABC_VERSION="${PROJECT_VERSION}")
