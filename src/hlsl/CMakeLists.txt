shaderlabc_module(hlsl USES base ir preprocess)
