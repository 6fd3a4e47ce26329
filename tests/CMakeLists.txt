find_package(Catch2 REQUIRED)

add_custom_target(portable_tests DEPENDS shaderlabc)

# Tests run in the top folder of the project, so they name their inputs as testdata/...
shaderlabc_add_folders(${CMAKE_CURRENT_SOURCE_DIR})
