shaderlabc_test(rules PORTABLE USES support)
