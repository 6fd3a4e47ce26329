shaderlabc_test(shaderlab PORTABLE USES shaderlab)
