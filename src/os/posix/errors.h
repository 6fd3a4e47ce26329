#pragma once

#include <cerrno>
#include <system_error>

namespace shaderlabc::os {

inline std::error_code lastError() { return {errno, std::generic_category()}; }

/// For a call that returns 0 if it succeeds.
inline std::error_code errorOf(int result) { return result == 0 ? std::error_code() : lastError(); }

}  // namespace shaderlabc::os
