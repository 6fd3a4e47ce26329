// The manifest must say what SPIRV-Cross finds in the SPIR-V.
#include <algorithm>
#include <map>
#include <set>
#include <spirv_cross/spirv_cross.hpp>

#include "spirv/inspect.h"
#include "support/catch.h"

namespace shaderlabc::test {
namespace {

using spirv_cross::SPIRType;

/// Checks that reflection lists exactly what one program holds.
class Comparison {
 public:
  explicit Comparison(std::string_view code) : spirv_(validate::toWords(code)) {}

  void check(const Reflection& ours, Stage stage) const {
    if (stage == Stage::Vertex) checkStageVariables(ours.inputs, found_.stage_inputs);
    if (stage == Stage::Fragment) checkStageVariables(ours.outputs, found_.stage_outputs);
    REQUIRE(ours.blocks.size() == found_.uniform_buffers.size());
    for (const UniformBlock& block : ours.blocks) checkBlock(block);
    REQUIRE(ours.textures.size() ==
            found_.sampled_images.size() + found_.separate_images.size() + found_.storage_images.size());
    for (const TextureBinding& texture : ours.textures) checkTexture(texture);
    REQUIRE(ours.samplers.size() == found_.separate_samplers.size());
    for (const SamplerBinding& sampler : ours.samplers) bound(sampler, found_.separate_samplers);
    REQUIRE(ours.buffers.size() == found_.storage_buffers.size());
    for (const BufferBinding& buffer : ours.buffers) {
      const spirv_cross::Resource& resource = bound(buffer, found_.storage_buffers);
      CHECK(buffer.stride %
                spirv_.type_struct_member_array_stride(spirv_.get_type(resource.base_type_id), 0) ==
            0);
      CHECK(buffer.writable != spirv_.get_buffer_block_flags(resource.id).get(spv::DecorationNonWritable));
    }
  }

 private:
  using Resources = spirv_cross::SmallVector<spirv_cross::Resource>;

  const spirv_cross::Resource& named(const std::string& symbol, const Resources& resources) const {
    const auto found =
        std::ranges::find(resources, symbol, [&](const auto& each) { return spirv_.get_name(each.id); });
    INFO(symbol);
    REQUIRE(found != resources.end());
    return *found;
  }

  const spirv_cross::Resource& bound(const auto& ours, const Resources& resources) const {
    const spirv_cross::Resource& resource = named(ours.symbol, resources);
    CHECK(ours.binding.set == spirv_.get_decoration(resource.id, spv::DecorationDescriptorSet));
    CHECK(ours.binding.index == spirv_.get_decoration(resource.id, spv::DecorationBinding));
    return resource;
  }

  void checkStageVariables(const std::vector<StageVariable>& ours, const Resources& resources) const {
    REQUIRE(ours.size() == resources.size());
    for (const StageVariable& variable : ours) {
      const spirv_cross::Resource& resource = named(variable.symbol, resources);
      CHECK(variable.location == spirv_.get_decoration(resource.id, spv::DecorationLocation));
      CHECK(variable.components == spirv_.get_type(resource.type_id).vecsize);
    }
  }

  void checkTexture(const TextureBinding& ours) const {
    const Resources& kind = ours.writable   ? found_.storage_images
                            : ours.combined ? found_.sampled_images
                                            : found_.separate_images;
    const SPIRType& type = spirv_.get_type(bound(ours, kind).type_id);
    CHECK(ours.arraySize == (type.array.empty() ? 0 : type.array[0]));
    CHECK(ours.multisampled == type.image.ms);
    CHECK(ours.texelBuffer == (type.image.dim == spv::DimBuffer));
    CHECK((ours.dimension == TextureDimension::Tex3D) == (type.image.dim == spv::Dim3D));
    CHECK((ours.dimension >= TextureDimension::Tex2DArray) == type.image.arrayed);
  }

  void listLeaves(const SPIRType& parent, const std::string& prefix, uint32_t base,
                  std::vector<Uniform>& leaves) const {
    for (uint32_t i = 0; i < parent.member_types.size(); ++i) {
      const SPIRType& type = spirv_.get_type(parent.member_types[i]);
      const std::string name = prefix + spirv_.get_member_name(parent.self, i);
      const uint32_t offset = base + spirv_.type_struct_member_offset(parent, i);
      const uint32_t length = type.array.empty() ? 0 : type.array[0];
      const uint32_t stride = length == 0 ? 0 : spirv_.type_struct_member_array_stride(parent, i);
      if (type.basetype == SPIRType::Struct) {
        if (length == 0) listLeaves(type, name + '.', offset, leaves);
        for (uint32_t k = 0; k < length; ++k)
          listLeaves(type, name + '[' + std::to_string(k) + "].", offset + k * stride, leaves);
        continue;
      }
      // SPIR-V's columns are HLSL's rows.
      leaves.push_back({name, name, ScalarType::Float, type.columns, type.vecsize, length, offset, stride,
                        type.columns > 1 ? spirv_.type_struct_member_matrix_stride(parent, i) : 0,
                        spirv_.has_member_decoration(parent.self, i, spv::DecorationColMajor)});
    }
  }

  void checkBlock(UniformBlock ours) const {
    const SPIRType& type = spirv_.get_type(bound(ours, found_.uniform_buffers).base_type_id);
    CHECK(ours.size >= spirv_.get_declared_struct_size(type));
    std::vector<Uniform> leaves;
    listLeaves(type, "", 0, leaves);
    for (Uniform& uniform : ours.uniforms) uniform.scalar = ScalarType::Float;
    CHECK(ours.uniforms == leaves);
  }

  spirv_cross::Compiler spirv_;
  spirv_cross::ShaderResources found_ = spirv_.get_shader_resources();
};

void compareAll(const Result& result) {
  INFO(formatDiagnostics(result.diagnostics));
  REQUIRE(!result.manifest.programs.empty());
  for (const Program& program : result.manifest.programs) {
    INFO(program.file);
    Comparison(result.files.at(program.file)).check(program.reflection, program.stage);
  }
}

TEST_CASE("reflection agrees with SPIRV-Cross on every kind of uniform and resource") {
  const std::string source = fragmentShader(R"(
    struct Light { float3 color; bool on; row_major float2x3 turn; float weights[2]; };
    cbuffer Lights { float4 skipped; Light lights[2]; int3 cell; float4x4 bones[3]; }
    float3x2 skew; bool2 flags; Light sun;
    sampler2D plain, layers[2]; sampler3D volume; Texture2DArray stack; Texture2DMS<float4> samples;
    Texture2D<float> depth; SamplerState point_clamp; SamplerComparisonState compare;
    Buffer<uint4> texels; RWTexture2D<float2> written; StructuredBuffer<float4x4> poses; RWByteAddressBuffer bytes;
    float4 frag(float3 p : TEXCOORD0, int i : I, out uint2 extra : SV_Target2) : SV_Target {
      Light light = lights[i];
      if (flags.y) light = sun;
      extra = texels[i].xy + cell.xy;
      written[cell.xy] = mul(p, skew);
      bytes.Store(4, i);
      return light.on * light.turn._12 * light.weights[i] + bones[i][1] + tex2D(plain, p.xy) + tex2D(layers[1], p.xy) +
             tex3D(volume, p) + stack.Sample(point_clamp, p) + samples.Load(cell.xy, 1) + poses[i][2] +
             depth.SampleCmp(compare, p.xy, p.z);
    })");
  compareAll(compileFor(Target::Spirv, source));
}

TEST_CASE("reflection agrees with SPIRV-Cross on whole shaders, whose stages share no binding") {
  const Compiler compiler({.targets = {Target::Spirv}, .variants = VariantMode::Default, .validate = true});
  for (const char* path : {"testdata/shaders/surface.shader", "testdata/shaders/geometry.shader",
                           "testdata/gallery/tessellation.shader"}) {
    const Result result = compiler.compileFile(path);
    compareAll(result);
    std::map<std::pair<uint32_t, uint32_t>, std::set<Stage>> users;
    for (const Program& program : result.manifest.programs) {
      const auto use = [&](Binding binding) { users[{binding.set, binding.index}].insert(program.stage); };
      for (const UniformBlock& block : program.reflection.blocks) use(block.binding);
      for (const TextureBinding& texture : program.reflection.textures) use(texture.binding);
    }
    for (const auto& [binding, stages] : users) CHECK((binding.first < 4 && stages.size() == 1));
  }
}

}  // namespace
}  // namespace shaderlabc::test
