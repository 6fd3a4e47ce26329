// The static library can be linked into a module that another program loads.
#include <shaderlabc/compiler.h>

extern "C" bool compiles(const char* path) { return shaderlabc::Compiler({}).compileFile(path).succeeded; }
