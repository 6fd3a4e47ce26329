// How the C library's allocator is set for a compiler.
#pragma once

namespace shaderlabc::os {

/// For a program: a library must leave its host's allocator alone.
void tuneHeap();

/// For a new thread. It does nothing unless the heap was tuned.
void prepareHeapOfThread();

}  // namespace shaderlabc::os
