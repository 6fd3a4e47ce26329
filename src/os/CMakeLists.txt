find_package(ZLIB REQUIRED)

# Each system has a folder of its own.
set(other_systems posix wasm windows)
list(REMOVE_ITEM other_systems ${SHADERLABC_SYSTEM})
shaderlabc_module(os USES base WITHOUT ${other_systems} LIBRARIES Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
