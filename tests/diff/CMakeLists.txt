shaderlabc_test(diff USES diff support)
add_dependencies(test_diff shaderlabc)
