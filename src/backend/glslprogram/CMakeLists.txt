foreach(part core glsl hlsl)
  find_package(spirv_cross_${part} REQUIRED GLOBAL)
endforeach()

shaderlabc_module(glslprogram USES backend_glsl backend_msl preprocess WITH_VALIDATORS)
target_link_libraries(shaderlabc_glslprogram PUBLIC spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)
