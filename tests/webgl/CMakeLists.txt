find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
if(CHROMIUM AND EXISTS ${PROJECT_SOURCE_DIR}/bindings/node_modules)
  add_test(NAME three COMMAND ${PROJECT_SOURCE_DIR}/bindings/run tests/loader_test.ts)
  set_tests_properties(three PROPERTIES ENVIRONMENT "SHADERLABC=$<TARGET_FILE:shaderlabc>;CHROMIUM=${CHROMIUM}")
  add_test(NAME webgl_links
    COMMAND ${PROJECT_SOURCE_DIR}/tools/webgl_links.py --program $<TARGET_FILE:shaderlabc> --browser ${CHROMIUM}
      ${CMAKE_CURRENT_SOURCE_DIR}/links/reworded.shader)
  set_tests_properties(webgl_links PROPERTIES PASS_REGULAR_EXPRESSION "1 of 1 link in every pass")
else()
  message(STATUS "No Chromium, or no bindings/node_modules: nothing is tested in a browser")
endif()
