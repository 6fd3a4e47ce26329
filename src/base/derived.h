// What a later stage makes of an object, kept with it.
#pragma once

#include <memory>
#include <mutex>

namespace shaderlabc {

/// Its owner need not know the type. All callers must ask for the same one. Thread-safe.
class Derived {
 public:
  /// The first call makes it from `args`.
  template <typename T, typename... Args>
  T& get(const Args&... args) const {
    std::call_once(made_, [&] { value_ = std::make_shared<T>(args...); });
    return *static_cast<T*>(value_.get());
  }

 private:
  mutable std::once_flag made_;
  mutable std::shared_ptr<void> value_;
};

}  // namespace shaderlabc
