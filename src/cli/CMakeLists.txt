find_package(CLI11 REQUIRED)
# It is compiled from its headers, so the program does not need it at run time.
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

shaderlabc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT SHADERLABC_HARNESS)
  list(FILTER sources EXCLUDE REGEX "/(diff_pictures|render|scene_options|studio|verify)\\.cpp$")
endif()
add_executable(shaderlabc ${sources})
shaderlabc_configure(shaderlabc)
target_include_directories(shaderlabc SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
set_source_files_properties(config_file.cpp parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(shaderlabc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(shaderlabc PRIVATE CLI11::CLI11 shaderlabc_diff shaderlabc_driver shaderlabc_lsp)

if(SHADERLABC_HARNESS)
  target_compile_definitions(shaderlabc PRIVATE SHADERLABC_HARNESS)
  target_link_libraries(shaderlabc PRIVATE
    shaderlabc_render_listing
    shaderlabc_render_preview
    shaderlabc_render_reference
    shaderlabc_render_verify
  )
endif()
