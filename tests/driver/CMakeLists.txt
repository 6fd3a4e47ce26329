shaderlabc_test(driver PORTABLE USES support)
