find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

shaderlabc_module(base LIBRARIES Threads::Threads)
target_link_libraries(shaderlabc_base PUBLIC fmt::fmt)
target_include_directories(shaderlabc_base SYSTEM PUBLIC
  $<BUILD_INTERFACE:${FAST_FLOAT_INCLUDE_DIR}> $<BUILD_INTERFACE:${XXHASH_INCLUDE_DIR}>)
