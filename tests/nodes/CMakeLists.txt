shaderlabc_test(nodes USES driver graph render_backends render_pipeline support)
add_dependencies(test_nodes shaderlabc)
