#include "os/dynamic_library.h"

#include <dlfcn.h>

namespace shaderlabc::os {

std::optional<DynamicLibrary> DynamicLibrary::load(const char* name) {
  void* handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  return handle != nullptr ? std::optional(DynamicLibrary(handle)) : std::nullopt;
}

void* DynamicLibrary::address(const char* name) const { return dlsym(handle_, name); }

}  // namespace shaderlabc::os
