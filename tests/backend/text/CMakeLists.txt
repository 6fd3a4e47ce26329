shaderlabc_test(text PORTABLE USES backend_text support)
