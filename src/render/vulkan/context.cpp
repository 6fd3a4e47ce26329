#include "render/vulkan/context.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "os/entries.h"
#include "render/device/choice.h"

namespace shaderlabc::render::vulkan {
namespace {

/// What the rarer system values need, by its name in Vulkan and in SPIR-V.
constexpr std::pair<const char*, const char*> kProgramExtensions[] = {
    {VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME, "SPV_EXT_shader_stencil_export"},
    {VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME, "SPV_EXT_shader_viewport_index_layer"}};

[[noreturn]] void unavailable(std::string_view what, std::string_view packages) {
  throw DeviceError(DeviceError::Kind::Unavailable,
                    os::hasDrives() ? fmt::format("{}; it comes with the graphics card's driver", what)
                                    : fmt::format("{}; on Debian and Ubuntu, install {}", what, packages));
}

/// Asks a vkEnumerate function for the count, and then for the items.
template <typename Item, typename Function, typename Owner>
std::vector<Item> enumerate(Function function, Owner owner) {
  uint32_t count = 0;
  function(owner, &count, nullptr);
  std::vector<Item> items(count);
  function(owner, &count, items.data());
  items.resize(count);
  return items;
}

VkPhysicalDeviceProperties propertiesOf(VkPhysicalDevice device) {
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(device, &properties);
  return properties;
}

std::optional<uint32_t> graphicsFamily(VkPhysicalDevice device) {
  const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) return i;
  }
  return std::nullopt;
}

int preference(VkPhysicalDevice device) {
  const VkPhysicalDeviceType type = propertiesOf(device).deviceType;
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 0;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 2 : 1;
}

bool environmentAsksForValidation() {
  const char* value = std::getenv("SHADERLABC_VALIDATE_GPU");
  return value && std::string_view(value) == "1";
}

bool offersExtension(VkPhysicalDevice physical, std::string_view name) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, extensions.data());
  return std::ranges::any_of(extensions,
                             [&](const VkExtensionProperties& each) { return each.extensionName == name; });
}

}  // namespace

void check(VkResult result, std::string_view action) {
  if (result == VK_SUCCESS) return;
  throw DeviceError(DeviceError::Kind::Failed,
                    fmt::format("Vulkan could not {} (VkResult {})", action, static_cast<int>(result)));
}

Instance::Instance(bool validate) {
  static const VkResult loaded = volkInitialize();
  if (loaded != VK_SUCCESS) unavailable("the Vulkan loader is missing", "libvulkan1 and mesa-vulkan-drivers");
  create(validate);
  findDevices();
}

void Instance::create(bool validate) {
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                            const VkDebugUtilsMessengerCallbackDataEXT* data, void* user) -> VkBool32 {
        auto* self = static_cast<Instance*>(user);
        const std::lock_guard lock(self->mutex_);
        self->findings_ += fmt::format("\n{}", data->pMessage);
        // Stops the call, which might crash the driver.
        return VK_TRUE;
      },
      .pUserData = this};
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "shaderlabc",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate ? 1U : 0U,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = validate ? 1U : 0U,
                                  .ppEnabledExtensionNames = &extension};

  // The loader and the drivers keep unguarded state while they start.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    unavailable("the Vulkan validation layers are missing", "vulkan-validationlayers");
  }
  if (result != VK_SUCCESS) unavailable("no Vulkan driver was found", "mesa-vulkan-drivers");
  // The core functions dispatch on their first argument, so one set serves every instance.
  if (!vkDestroyInstance) volkLoadInstance(instance_);
  cleanup_.add([this] { vkDestroyInstance(instance_, nullptr); });

  if (!validate) return;
  make(cleanup_, instance_,
       reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
           vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT")),
       reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
           vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT")),
       messenger);
}

void Instance::findDevices() {
  devices_ = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_);
  std::erase_if(devices_, [](VkPhysicalDevice device) {
    return propertiesOf(device).apiVersion < VK_API_VERSION_1_3 || !graphicsFamily(device);
  });
  if (devices_.empty()) unavailable("no device offers Vulkan 1.3", "mesa-vulkan-drivers");
  const std::vector<VkPhysicalDevice> found = devices_;
  std::ranges::sort(devices_, {}, [&](VkPhysicalDevice device) {
    return std::pair(preference(device), std::ranges::find(found, device));
  });
}

std::vector<std::string> Instance::deviceNames() const {
  std::vector<std::string> names;
  names.reserve(devices_.size());
  for (VkPhysicalDevice device : devices_) names.emplace_back(propertiesOf(device).deviceName);
  return names;
}

void Instance::checkValidation(std::string_view subject) {
  const std::lock_guard lock(mutex_);
  if (findings_.empty()) return;
  throw DeviceError(DeviceError::Kind::Failed,
                    fmt::format("the Vulkan validation layers find fault with {}:{}", subject,
                                std::exchange(findings_, {})));
}

Context::Context(const DeviceOptions& options)
    : instance(options.validate || environmentAsksForValidation()) {
  physical = instance.devices()[chooseDevice(instance.deviceNames(), options.name, "Vulkan")];
  properties = propertiesOf(physical);
  VkPhysicalDeviceProperties2 more{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                   .pNext = &subgroups};
  vkGetPhysicalDeviceProperties2(physical, &more);
  queueFamily = *graphicsFamily(physical);

  const char* const lineExtension = VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME;
  const bool hasLineModes = offersExtension(physical, lineExtension);
  VkPhysicalDeviceLineRasterizationFeaturesEXT lines{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT};
  VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .pNext = hasLineModes ? &lines : nullptr};
  VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = &features13};
  VkPhysicalDeviceVulkan11Features features11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                              .pNext = &features12};
  VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features11};
  vkGetPhysicalDeviceFeatures2(physical, &all);
  features = all.features;
  bresenhamLines = lines.bresenhamLines != 0;

  std::vector<const char*> extensions;
  if (hasLineModes) extensions.push_back(lineExtension);
  for (const auto& [inVulkan, inSpirv] : kProgramExtensions) {
    if (offersExtension(physical, inVulkan)) {
      extensions.push_back(inVulkan);
    } else {
      missingExtensions.emplace_back(inSpirv);
    }
  }

  const float priority = 1;
  const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueFamilyIndex = queueFamily,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &all,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queueInfo,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateDevice(physical, &info, nullptr, &device), "open the device");
  cleanup.add([this] { vkDestroyDevice(device, nullptr); });
  vkGetDeviceQueue(device, queueFamily, 0, &queue);
}

VkDeviceMemory Context::allocate(Cleanup& owner, const VkMemoryRequirements& needs,
                                 VkMemoryPropertyFlags flags) const {
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
    if ((needs.memoryTypeBits >> i & 1) == 0 || (memory.memoryTypes[i].propertyFlags & flags) != flags)
      continue;
    return make(owner, device, vkAllocateMemory, vkFreeMemory,
                VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs.size,
                                     .memoryTypeIndex = i});
  }
  throw DeviceError(DeviceError::Kind::Failed, "the Vulkan device has no suitable memory");
}

}  // namespace shaderlabc::render::vulkan
