shaderlabc_test(project PORTABLE USES project support)
