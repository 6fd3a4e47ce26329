find_package(SPIRV-Headers REQUIRED GLOBAL)
shaderlabc_module(validate USES base target WITH_VALIDATORS LIBRARIES $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)

if(SHADERLABC_VALIDATORS)
  # Debian's glslang package names these libraries without finding them.
  find_package(SPIRV-Tools REQUIRED GLOBAL)
  find_package(SPIRV-Tools-opt REQUIRED GLOBAL)
  find_package(SPIRV-Tools-link QUIET GLOBAL)
  find_package(glslang REQUIRED GLOBAL)
  target_link_libraries(shaderlabc_validate PUBLIC
    glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt)
endif()
