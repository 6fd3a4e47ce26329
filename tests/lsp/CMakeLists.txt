find_package(nlohmann_json REQUIRED)

shaderlabc_test(lsp USES lsp support LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(test_lsp shaderlabc)

find_program(NEOVIM nvim)
if(NEOVIM)
  add_test(NAME neovim COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/neovim/run $<TARGET_FILE:shaderlabc> ${NEOVIM})
else()
  message(STATUS "No Neovim: the language server is not tested with a real client")
endif()
