shaderlabc_test(capi PORTABLE USES shared support)
# Windows finds a library beside the program, or on the PATH.
set_property(TEST capi PROPERTY ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
# The test has a compiler of its own to compare with, whose ANTLR the library's must not meet.
target_link_options(test_capi PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
