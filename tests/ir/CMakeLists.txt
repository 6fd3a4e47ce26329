shaderlabc_test(ir PORTABLE USES ir backend_glsl hlsl preprocess)
