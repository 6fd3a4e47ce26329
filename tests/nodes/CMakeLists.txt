shaderlabc_test(nodes USES driver graph render_backends render_pipeline support)
add_dependencies(test_nodes shaderlabc)
# Optimising the one large program would take llvmpipe longer than all the rest.
set_property(TEST nodes APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)
