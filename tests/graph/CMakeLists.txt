shaderlabc_test(graph USES graph support)
add_dependencies(test_graph shaderlabc)
