shaderlabc_embed(embedded unitylib headers=include builtinShaders=shaders surfaceFiles=surface)
shaderlabc_module(unitylib USES base SOURCES ${embedded})
