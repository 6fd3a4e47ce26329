#include "os/dynamic_library.h"

#include "os/windows/system.h"

namespace shaderlabc::os {

std::optional<DynamicLibrary> DynamicLibrary::load(const char* name) {
  // Not from the working folder, which may hold anybody's files.
  HMODULE handle = LoadLibraryExW(widen(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return handle != nullptr ? std::optional(DynamicLibrary(handle)) : std::nullopt;
}

void* DynamicLibrary::address(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace shaderlabc::os
