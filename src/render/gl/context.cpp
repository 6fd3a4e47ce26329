#include "render/gl/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>
#include <mutex>

#include "os/dynamic_library.h"
#include "os/entries.h"

namespace shaderlabc::render::gl {
namespace {

[[noreturn]] void unavailable(std::string_view what) {
  throw DeviceError(
      DeviceError::Kind::Unavailable,
      fmt::format("{}; {}", what,
                  os::hasDrives()
                      ? "on Windows, draw with the back end vulkan or hlsl"
                      : "on Debian and Ubuntu, install libegl1, libegl-mesa0 and libgl1-mesa-dri"));
}

struct Egl {
  Egl() {
    const auto library = os::DynamicLibrary::load(os::hasDrives() ? "libEGL.dll" : "libEGL.so.1");
    if (!library) unavailable("the EGL library is missing");
    const auto address = library->function<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
    const auto load = [&]<typename Function>(Function& function, const char* name) {
      function = address ? reinterpret_cast<Function>(address(name)) : nullptr;
      if (!function) unavailable("no OpenGL driver was found");
    };
    load(queryDevices, "eglQueryDevicesEXT");
    load(queryDeviceString, "eglQueryDeviceStringEXT");
    load(getPlatformDisplay, "eglGetPlatformDisplay");
    load(initialize, "eglInitialize");
    load(bindApi, "eglBindAPI");
    load(createContext, "eglCreateContext");
    load(destroyContext, "eglDestroyContext");
    load(makeCurrent, "eglMakeCurrent");
#define SHADERLABC_GL(name) load(name, "gl" #name);
#include "render/gl/functions.def"
#undef SHADERLABC_GL
  }

  PFNEGLQUERYDEVICESEXTPROC queryDevices{};
  PFNEGLQUERYDEVICESTRINGEXTPROC queryDeviceString{};
  PFNEGLGETPLATFORMDISPLAYPROC getPlatformDisplay{};
  PFNEGLINITIALIZEPROC initialize{};
  PFNEGLBINDAPIPROC bindApi{};
  PFNEGLCREATECONTEXTPROC createContext{};
  PFNEGLDESTROYCONTEXTPROC destroyContext{};
  PFNEGLMAKECURRENTPROC makeCurrent{};
};

const Egl& egl() {
  static const Egl functions;
  return functions;
}

void bindApiOf(Target target) {
  egl().bindApi(target::info(target).embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

bool isSoftware(EGLDeviceEXT device) {
  const char* extensions = egl().queryDeviceString(device, EGL_EXTENSIONS);
  return extensions && std::strstr(extensions, "EGL_MESA_device_software");
}

std::vector<EGLDeviceEXT> eglDevices() {
  EGLint count = 0;
  egl().queryDevices(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) egl().queryDevices(count, devices.data(), &count);
  std::vector<EGLDeviceEXT> ordered;
  for (const bool software : {false, true}) {
    std::ranges::copy_if(devices, std::back_inserter(ordered),
                         [=](EGLDeviceEXT device) { return isSoftware(device) == software; });
  }
  return ordered;
}

/// Drivers give their newest version, of which this asks only the least that the device needs.
EGLContext createContext(EGLDisplay display, Target target) {
  const bool embedded = target::info(target).embedded;
  const std::array<EGLint, 5> attributes{EGL_CONTEXT_MAJOR_VERSION, embedded ? 3 : 4,
                                         EGL_CONTEXT_MINOR_VERSION, embedded ? 2 : 3, EGL_NONE};
  bindApiOf(target);
  return egl().createContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

bool hasExtension(std::string_view name) {
  GLint count = 0;
  GetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint i = 0; i < count; ++i) {
    if (name == reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, i))) return true;
  }
  return false;
}

}  // namespace

std::vector<std::unique_ptr<Context>> Context::open(Target target, bool onlyTheFirst) {
  static std::mutex starting;
  const std::lock_guard lock(starting);
  std::vector<std::unique_ptr<Context>> contexts;
  for (EGLDeviceEXT device : eglDevices()) {
    // A display is shared by the whole process, so it is never terminated.
    EGLDisplay display = egl().getPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!display || !egl().initialize(display, nullptr, nullptr)) continue;
    EGLContext handle = createContext(display, target);
    if (!handle) continue;
    contexts.push_back(std::make_unique<Context>(display, handle, target));
    if (onlyTheFirst) break;
  }
  if (contexts.empty()) {
    unavailable(target::info(target).embedded ? "no device offers OpenGL ES 3.2"
                                              : "no device offers OpenGL 4.3");
  }
  return contexts;
}

Context::Context(void* display, void* handle, Target target)
    : display_(display), handle_(handle), target_(target) {
  const Use use(*this);
  name_ = reinterpret_cast<const char*>(GetString(GL_RENDERER));
  canClampDepth_ = !embedded() || hasExtension("GL_EXT_depth_clamp");
  canControlClipSpace_ = hasExtension(embedded() ? "GL_EXT_clip_control" : "GL_ARB_clip_control");
  if (!embedded() || hasExtension("GL_EXT_clip_cull_distance"))
    GetIntegerv(GL_MAX_CLIP_DISTANCES, &clipDistanceCount_);
  Disable(GL_DITHER);
  if (embedded()) return;
  // As on OpenGL ES, or failing that as on Direct3D.
  Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  Enable(GL_FRAMEBUFFER_SRGB);
  ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
}

Context::~Context() { egl().destroyContext(display_, handle_); }

Context::Use::Use(const Context& context) : context_(context) {
  bindApiOf(context.target_);
  if (!egl().makeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.handle_)) {
    throw DeviceError(DeviceError::Kind::Failed, "EGL could not make the context current");
  }
}

Context::Use::~Use() { egl().makeCurrent(context_.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

void requireSupport(const Needs& needs, std::string_view subject) {
  const auto refuse = [&](std::string_view what) {
    throw DeviceError(DeviceError::Kind::Unsupported,
                      fmt::format("{}: {} has no {}", subject,
                                  reinterpret_cast<const char*>(GetString(GL_RENDERER)), what));
  };
  GLint major = 0;
  GLint minor = 0;
  GetIntegerv(GL_MAJOR_VERSION, &major);
  GetIntegerv(GL_MINOR_VERSION, &minor);
  if (!needs.version.empty() && std::stoi(needs.version) > major * 100 + minor * 10)
    refuse("GLSL " + needs.version);
  for (const std::string& extension : needs.extensions) {
    if (!hasExtension(extension)) refuse(extension);
  }
}

void checkErrors(std::string_view subject) {
  if (const GLenum error = GetError(); error != GL_NO_ERROR) {
    throw DeviceError(DeviceError::Kind::Failed,
                      fmt::format("OpenGL reports error {:#x} for {}", error, subject));
  }
}

}  // namespace shaderlabc::render::gl
