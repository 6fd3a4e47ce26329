#include "validate/needs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <spirv/unified1/spirv.hpp>

#include "base/text.h"

namespace shaderlabc::validate {
namespace {

struct CapabilityFacts {
  spv::Capability capability;
  std::string_view name;
  /// The member of VkPhysicalDeviceFeatures, or of its kin for 1.1, that allows it. Empty if every device
  /// does, or an extension.
  std::string_view feature;
};

#define SHADERLABC_CAPABILITY(name, feature) {spv::Capability##name, #name, feature}
constexpr CapabilityFacts kCapabilities[] = {
    SHADERLABC_CAPABILITY(ClipDistance, "shaderClipDistance"),
    SHADERLABC_CAPABILITY(CullDistance, "shaderCullDistance"),
    SHADERLABC_CAPABILITY(DerivativeControl, ""),
    SHADERLABC_CAPABILITY(Float64, "shaderFloat64"),
    SHADERLABC_CAPABILITY(Geometry, "geometryShader"),
    SHADERLABC_CAPABILITY(GeometryPointSize, "shaderTessellationAndGeometryPointSize"),
    SHADERLABC_CAPABILITY(GroupNonUniform, ""),
    SHADERLABC_CAPABILITY(GroupNonUniformArithmetic, ""),
    SHADERLABC_CAPABILITY(GroupNonUniformBallot, ""),
    SHADERLABC_CAPABILITY(GroupNonUniformQuad, ""),
    SHADERLABC_CAPABILITY(GroupNonUniformShuffle, ""),
    SHADERLABC_CAPABILITY(GroupNonUniformVote, ""),
    SHADERLABC_CAPABILITY(ImageBuffer, ""),
    SHADERLABC_CAPABILITY(ImageCubeArray, "imageCubeArray"),
    SHADERLABC_CAPABILITY(ImageGatherExtended, "shaderImageGatherExtended"),
    SHADERLABC_CAPABILITY(ImageQuery, ""),
    SHADERLABC_CAPABILITY(InputAttachment, ""),
    SHADERLABC_CAPABILITY(Int64, "shaderInt64"),
    SHADERLABC_CAPABILITY(InterpolationFunction, "sampleRateShading"),
    SHADERLABC_CAPABILITY(MultiView, "multiview"),
    SHADERLABC_CAPABILITY(MultiViewport, "multiViewport"),
    SHADERLABC_CAPABILITY(SampleRateShading, "sampleRateShading"),
    SHADERLABC_CAPABILITY(SampledBuffer, ""),
    SHADERLABC_CAPABILITY(SampledCubeArray, "imageCubeArray"),
    SHADERLABC_CAPABILITY(SampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"),
    SHADERLABC_CAPABILITY(ShaderViewportIndexLayerEXT, ""),
    SHADERLABC_CAPABILITY(StencilExportEXT, ""),
    SHADERLABC_CAPABILITY(StorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"),
    SHADERLABC_CAPABILITY(StorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"),
    SHADERLABC_CAPABILITY(StorageImageExtendedFormats, ""),
    SHADERLABC_CAPABILITY(StorageImageMultisample, "shaderStorageImageMultisample"),
    SHADERLABC_CAPABILITY(StorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"),
    SHADERLABC_CAPABILITY(StorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"),
    SHADERLABC_CAPABILITY(Tessellation, "tessellationShader"),
    SHADERLABC_CAPABILITY(TessellationPointSize, "shaderTessellationAndGeometryPointSize"),
};
#undef SHADERLABC_CAPABILITY

void addOnce(std::vector<std::string>& names, std::string_view name) {
  const auto place = std::ranges::lower_bound(names, name);
  if (!name.empty() && (place == names.end() || *place != name)) names.emplace(place, name);
}

/// One instruction of a module, which it reads in place.
class InstructionCursor {
 public:
  explicit InstructionCursor(std::string_view module)
      : rest_(module.substr(kHeaderWords * sizeof(uint32_t))) {}

  explicit operator bool() const { return !rest_.empty(); }
  void advance() { rest_.remove_prefix((word(0) >> spv::WordCountShift) * sizeof(uint32_t)); }

  spv::Op op() const { return static_cast<spv::Op>(word(0) & spv::OpCodeMask); }
  uint32_t word(size_t index) const {
    uint32_t value = 0;
    std::memcpy(&value, &rest_[index * sizeof value], sizeof value);
    return value;
  }
  std::string_view text(size_t index) const { return &rest_[index * sizeof(uint32_t)]; }

 private:
  static constexpr size_t kHeaderWords = 5;

  std::string_view rest_;
};

void addCapability(uint32_t capability, Needs& needs) {
  const auto facts = std::ranges::find(kCapabilities, static_cast<spv::Capability>(capability),
                                       &CapabilityFacts::capability);
  if (facts == std::end(kCapabilities)) return addOnce(needs.capabilities, std::to_string(capability));
  addOnce(needs.capabilities, facts->name);
  addOnce(needs.features, facts->feature);
}

/// glslang indexes arrays of resources without declaring the capability, so this looks at the code.
void addIndexingFeatures(std::string_view code, const Reflection& reflection, Needs& needs) {
  // A stage has one descriptor set.
  std::map<uint32_t, std::string_view> byBinding;
  const auto note = [&](const auto& resource, std::string_view feature) {
    if (resource.arraySize != 0) byBinding[resource.binding.index] = feature;
  };
  for (const TextureBinding& each : reflection.textures)
    note(each,
         each.writable ? "shaderStorageImageArrayDynamicIndexing" : "shaderSampledImageArrayDynamicIndexing");
  for (const SamplerBinding& each : reflection.samplers) note(each, "shaderSampledImageArrayDynamicIndexing");
  for (const BufferBinding& each : reflection.buffers) note(each, "shaderStorageBufferArrayDynamicIndexing");
  if (byBinding.empty()) return;

  std::map<uint32_t, std::string_view> byVariable;
  std::set<uint32_t> constants;
  for (InstructionCursor at(code); at; at.advance()) {
    if (at.op() == spv::OpDecorate && at.word(2) == spv::DecorationBinding)
      byVariable[at.word(1)] = byBinding[at.word(3)];
    if (at.op() == spv::OpConstant) constants.insert(at.word(2));
    if (at.op() == spv::OpAccessChain && byVariable.contains(at.word(3)) && !constants.contains(at.word(4)))
      addOnce(needs.features, byVariable[at.word(3)]);
  }
}

}  // namespace

Needs glslNeeds(std::string_view code) {
  constexpr std::string_view kVersion = "#version ";
  constexpr std::string_view kExtension = "#extension ";
  Needs needs;
  int conditions = 0;
  while (code.starts_with('#')) {
    std::string_view line = takeLine(code);
    if (line.starts_with("#if")) ++conditions;
    if (line.starts_with("#endif")) --conditions;
    if (line.starts_with(kVersion)) {
      line.remove_prefix(kVersion.size());
      needs.version = line.ends_with(" es") ? line : line.substr(0, line.find(' '));
    } else if (line.starts_with(kExtension) && line.ends_with("require") && conditions == 0) {
      line.remove_prefix(kExtension.size());
      addOnce(needs.extensions, line.substr(0, line.find(' ')));
    }
  }
  return needs;
}

Needs spirvNeeds(std::string_view code, Stage stage, const Reflection& reflection) {
  // The second word of the header holds the version in its middle bytes.
  Needs needs{.version = fmt::format("{}.{}", int{code[6]}, int{code[5]})};
  for (InstructionCursor at(code); at && at.op() != spv::OpMemoryModel; at.advance()) {
    if (at.op() == spv::OpCapability && at.word(1) != spv::CapabilityShader) addCapability(at.word(1), needs);
    if (at.op() == spv::OpExtension) addOnce(needs.extensions, at.text(1));
  }
  const bool stores = std::ranges::any_of(reflection.textures, &TextureBinding::writable) ||
                      std::ranges::any_of(reflection.buffers, &BufferBinding::writable);
  if (stores && stage != Stage::Compute) {
    addOnce(needs.features,
            stage == Stage::Fragment ? "fragmentStoresAndAtomics" : "vertexPipelineStoresAndAtomics");
  }
  addIndexingFeatures(code, reflection, needs);
  return needs;
}

}  // namespace shaderlabc::validate
