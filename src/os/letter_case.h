#pragma once

namespace shaderlabc::os {

/// Whether a file may open under a name in another letter case. WebAssembly cannot know its host.
#ifdef __linux__
inline constexpr bool kDiskMayIgnoreCase = false;
#else
inline constexpr bool kDiskMayIgnoreCase = true;
#endif

}  // namespace shaderlabc::os
