# A project that uses an installed shaderlabc, both as a build step and as a library.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(shaderlabc 0.1 REQUIRED COMPONENTS compiler)

shaderlabc_add_shaders(assets
  SHADERS shaders/plain.shader shaders/fx/glow.shader
  BASE_DIRECTORY shaders
  TARGETS essl spirv
  OPTIONS --validate)

add_executable(in_memory in_memory.cpp)
target_link_libraries(in_memory PRIVATE shaderlabc::compiler)

add_library(plug_in MODULE plug_in.cpp)
target_link_libraries(plug_in PRIVATE shaderlabc::compiler)
