shaderlabc_test(spirv PORTABLE USES support validate LIBRARIES spirv-cross-core)
