shaderlabc_test(diff PORTABLE USES diff support)
