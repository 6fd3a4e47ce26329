shaderlabc_test(capi PORTABLE USES shared support)
# Windows finds a library beside the program, or on the PATH.
set_property(TEST capi PROPERTY ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
