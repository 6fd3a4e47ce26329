// What a WebAssembly module asks of the JavaScript that runs it. bindings/npm/src/host.ts answers.
//
// A result below zero is an errno, negated. A function that gives text returns its size, and `takeText` then
// copies it.
#pragma once

#include <cstddef>

#include "os/file_system.h"

#define SHADERLABC_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name

namespace shaderlabc::os::host {

void SHADERLABC_IMPORT(takeText)(char* text);

/// Fills in the kind, the size, two times in milliseconds, and the identity.
int SHADERLABC_IMPORT(status)(const char* path, bool followsLinks, double* facts);
/// For each entry: its kind as a digit, its name and a slash.
int SHADERLABC_IMPORT(list)(const char* folder);
int SHADERLABC_IMPORT(followLinks)(const char* path);
int SHADERLABC_IMPORT(checkAccess)(const char* path, bool writes);
int SHADERLABC_IMPORT(makeFolder)(const char* path);
int SHADERLABC_IMPORT(removeFile)(const char* path);
int SHADERLABC_IMPORT(removeFolder)(const char* path);
int SHADERLABC_IMPORT(move)(const char* from, const char* to);
int SHADERLABC_IMPORT(touch)(const char* path);
int SHADERLABC_IMPORT(workingFolder)();
int SHADERLABC_IMPORT(temporaryFolder)();

int SHADERLABC_IMPORT(open)(const char* path, int mode);
double SHADERLABC_IMPORT(size)(int handle);
/// An offset of -1 goes on from the last such read.
int SHADERLABC_IMPORT(read)(int handle, char* bytes, size_t size, double offset);
int SHADERLABC_IMPORT(write)(int handle, const char* bytes, size_t size);
int SHADERLABC_IMPORT(close)(int handle);

/// EBUSY while a process that still runs holds it.
int SHADERLABC_IMPORT(lock)(const char* path);
/// EPIPE at the end of the input.
int SHADERLABC_IMPORT(readInput)(int milliseconds);
bool SHADERLABC_IMPORT(errorIsTerminal)();
void SHADERLABC_IMPORT(sleep)(int milliseconds);

inline std::error_code errorOf(int result) { return {result < 0 ? -result : 0, std::generic_category()}; }

inline Contents textOf(int result) {
  if (result < 0) return {{}, errorOf(result)};
  std::string text(result, '\0');
  takeText(text.data());
  return {std::move(text)};
}

}  // namespace shaderlabc::os::host
