shaderlabc_test(hlsl PORTABLE USES hlsl preprocess)
