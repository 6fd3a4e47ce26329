shaderlabc_test(diff PORTABLE USES diff support)
add_dependencies(test_diff shaderlabc)
