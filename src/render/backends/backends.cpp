#include "render/backends/backends.h"

#include "os/entries.h"
#include "render/backends/isolated_device.h"
#include "render/readback/readback.h"
#include "render/vulkan/vulkan_device.h"

namespace shaderlabc::render {

std::vector<Backend> builtBackends() {
  std::vector<Backend> backends(kBackends.begin(), kBackends.end());
  if (!readback::isBuilt()) std::erase(backends, Backend::Hlsl);
  // Windows has no EGL of its own.
  if (os::hasDrives())
    std::erase_if(backends, [](Backend each) { return each == Backend::Gl || each == Backend::Gles; });
  return backends;
}

std::unique_ptr<Device> openDevice(Backend backend, const DeviceOptions& options) {
  if (!options.host.empty()) return openIsolatedDevice(backend, options);
  if (backend == Backend::Vulkan) return vulkan::openDevice(options);
  if (backend == Backend::Hlsl) return readback::hlslDevice(vulkan::openDevice(options));
  return gl::openDevice(targetOf(backend), options);
}

std::unique_ptr<gl::OpenGlDevice> openGlDevice(Target target, const DeviceOptions& options) {
  if (options.host.empty()) return gl::openDevice(target, options);
  return openIsolatedDevice(target == Target::Essl ? Backend::Gles : Backend::Gl, options);
}

std::vector<std::string> listDevices(Backend backend) {
  if (backend == Backend::Vulkan || backend == Backend::Hlsl) return vulkan::listDevices();
  return gl::listDevices(targetOf(backend));
}

}  // namespace shaderlabc::render
