shaderlabc_test(target PORTABLE USES target)
