# The flags that each system needs, for the libraries too.
if(EMSCRIPTEN)
  set(SHADERLABC_SYSTEM wasm)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-fwasm-exceptions)
  # There is no generated JavaScript: bindings/npm supplies what the modules import.
  set(CMAKE_EXECUTABLE_SUFFIX .wasm)
  add_link_options(-fwasm-exceptions -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB)
elseif(WIN32)
  set(SHADERLABC_SYSTEM windows)
else()
  set(SHADERLABC_SYSTEM posix)
  # No other library may replace one of our functions, so position-independent code can still inline them.
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
endif()

if(MSVC)
  add_compile_options(/bigobj /utf-8 /Zc:preprocessor)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  # GCC 12 puts one inline constant of names.h into .data in some objects and .rdata in others.
  add_link_options(LINKER:--allow-multiple-definition)
endif()

if(SHADERLABC_STATIC AND MINGW)
  add_link_options(-static)
elseif(SHADERLABC_STATIC AND LINUX)
  add_link_options(-static-libstdc++ -static-libgcc)
endif()
