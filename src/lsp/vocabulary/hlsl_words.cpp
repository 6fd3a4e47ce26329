#include "lsp/vocabulary/hlsl_words.h"

#include <algorithm>
#include <vector>

#include "base/split.h"
#include "base/text.h"

namespace shaderlabc::lsp {
namespace {

struct WordRow {
  /// With spaces between.
  std::string_view names;
  /// `$` stands for the name.
  std::string_view signature;
  std::string_view meaning;
  std::string_view owners;
};

constexpr WordRow kIntrinsicRows[] = {
#include "lsp/vocabulary/intrinsics.def"
};

// clang-format off
constexpr WordRow kMethodRows[] = {
    {"Sample", "T $(SamplerState s, V uv)\nT $(SamplerState s, V uv, int2 offset)", "The filtered texel, with the mip level that the derivatives of `uv` choose.", "Texture"},
    {"SampleBias", "T $(SamplerState s, V uv, float bias)", "As `Sample`, with `bias` added to the mip level.", "Texture"},
    {"SampleLevel", "T $(SamplerState s, V uv, float level)", "The filtered texel at a given mip level. It works in every stage.", "Texture"},
    {"SampleGrad", "T $(SamplerState s, V uv, V ddx, V ddy)", "As `Sample`, with given derivatives.", "Texture"},
    {"SampleCmp SampleCmpLevelZero", "float $(SamplerComparisonState s, V uv, float reference)", "The filtered result of comparing depths with `reference`.", "Texture"},
    {"Gather GatherRed GatherGreen GatherBlue GatherAlpha", "float4 $(SamplerState s, V uv)", "One channel of the four texels that bilinear filtering would blend.", "Texture"},
    {"GatherCmp", "float4 $(SamplerComparisonState s, V uv, float reference)", "The four comparisons that `SampleCmp` would blend.", "Texture"},
    {"CalculateLevelOfDetail CalculateLevelOfDetailUnclamped", "float $(SamplerState s, V uv)", "The mip level that `Sample` would use.", "Texture"},
    {"Load", "T $(V position)", "The unfiltered value at whole coordinates. For a texture with mip levels, the last is the level.", "Texture RW Buffer Structured Byte"},
    {"GetDimensions", "void $(out uint width, out uint height)\nvoid $(uint level, out uint width, out uint height, out uint levels)", "The size of a texture, or the length and stride of a buffer.", "Texture RW Buffer Structured Byte Append Consume"},
    {"Load2 Load3 Load4", "V $(uint address)", "Several words, from an address in bytes.", "Byte RWByte"},
    {"Store Store2 Store3 Store4", "void $(uint address, V value)", "Writes words at an address in bytes.", "RWByte"},
    {"IncrementCounter DecrementCounter", "uint $()", "Steps the buffer's hidden counter.", "RWStructured"},
    {"Append", "void $(T value)", "Adds a vertex to the stream, or an element to the buffer.", "Append Point Line Triangle"},
    {"Consume", "T $()", "Takes an element off the buffer.", "Consume"},
    {"RestartStrip", "void $()", "Ends the strip, so that the next vertex starts another.", "Point Line Triangle"},
};

constexpr WordRow kSemanticRows[] = {
    {"POSITION", "", "The vertex's position, in object space."},
    {"NORMAL", "", "The vertex's normal, in object space."},
    {"TANGENT", "", "The vertex's tangent. w is the sign of the bitangent."},
    {"COLOR", "", "The vertex's colour, or a value that is interpolated."},
    {"TEXCOORD0 TEXCOORD1 TEXCOORD2 TEXCOORD3 TEXCOORD4 TEXCOORD5 TEXCOORD6 TEXCOORD7", "", "One of the mesh's UV sets, or any value that is interpolated."},
    {"BLENDWEIGHTS BLENDINDICES", "", "The bones that move the vertex."},
    {"PSIZE", "", "The size of a point, in pixels."},
    {"SV_POSITION", "", "The position in clip space. A fragment program gets it in pixels."},
    {"VPOS", "", "The fragment's position, in pixels."},
    {"SV_Target SV_Target1 SV_Target2 SV_Target3", "", "The colour for a render target."},
    {"SV_Depth SV_DepthGreaterEqual SV_DepthLessEqual", "", "The depth to write in place of the triangle's."},
    {"VFACE", "", "Positive on a front face, and negative on a back face."},
    {"SV_IsFrontFace", "", "True on a front face."},
    {"SV_VertexID", "", "The index of the vertex."},
    {"SV_InstanceID", "", "The index of the instance."},
    {"SV_PrimitiveID", "", "The index of the triangle, line, point or patch."},
    {"SV_GSInstanceID", "", "Which run of the geometry program this is, for its primitive."},
    {"SV_ClipDistance SV_CullDistance", "", "The distance to a plane, beyond which nothing is drawn."},
    {"SV_RenderTargetArrayIndex", "", "The layer to draw to."},
    {"SV_ViewportArrayIndex", "", "The viewport to draw to."},
    {"SV_SampleIndex", "", "The sample, for which the fragment program then runs by itself."},
    {"SV_Coverage", "", "A bit for each sample that the fragment covers."},
    {"SV_StencilRef", "", "The stencil reference of the fragment."},
    {"SV_TessFactor SV_InsideTessFactor", "", "How finely the patch's edges, or its inside, are divided."},
    {"SV_DomainLocation", "", "Where the new vertex lies in its patch."},
    {"SV_OutputControlPointID", "", "The control point that the hull program is to make."},
    {"SV_DispatchThreadID", "", "The thread's coordinates in the whole dispatch."},
    {"SV_GroupID", "", "The coordinates of the thread's group."},
    {"SV_GroupThreadID", "", "The thread's coordinates in its group."},
    {"SV_GroupIndex", "", "The thread's number in its group."},
};

constexpr WordRow kSurfaceInputRows[] = {
    {"worldPos", "float3 $", "The position in world space."},
    {"viewDir", "float3 $", "The direction to the camera. It is in tangent space if the surface function writes Normal."},
    {"worldNormal", "float3 $", "The normal in world space. If Normal is written, add INTERNAL_DATA and use WorldNormalVector."},
    {"worldRefl", "float3 $", "The reflected view direction. If Normal is written, add INTERNAL_DATA and use WorldReflectionVector."},
    {"screenPos", "float4 $", "The position on the screen, before the division by w."},
};
// clang-format on

std::vector<BuiltinWord> wordsOf(std::span<const WordRow> rows) {
  std::vector<BuiltinWord> words;
  for (const WordRow& row : rows) {
    for (const std::string_view name : split(row.names, " ")) {
      std::string signature;
      for (const char& c : row.signature) signature += c == '$' ? name : std::string_view(&c, 1);
      words.push_back({name, std::move(signature), row.meaning, row.owners});
    }
  }
  std::ranges::sort(words, {}, &BuiltinWord::name);
  return words;
}

const BuiltinWord* findWord(std::span<const BuiltinWord> words, std::string_view name) {
  const auto found = std::ranges::lower_bound(words, name, {}, &BuiltinWord::name);
  return found != words.end() && found->name == name ? &*found : nullptr;
}

}  // namespace

std::span<const BuiltinWord> intrinsics() {
  static const std::vector<BuiltinWord> words = wordsOf(kIntrinsicRows);
  return words;
}

std::span<const BuiltinWord> methods() {
  static const std::vector<BuiltinWord> words = wordsOf(kMethodRows);
  return words;
}

std::span<const BuiltinWord> semantics() {
  static const std::vector<BuiltinWord> words = wordsOf(kSemanticRows);
  return words;
}

std::span<const BuiltinWord> surfaceInputs() {
  static const std::vector<BuiltinWord> words = wordsOf(kSurfaceInputRows);
  return words;
}

const BuiltinWord* findIntrinsic(std::string_view name) { return findWord(intrinsics(), name); }
const BuiltinWord* findMethod(std::string_view name) { return findWord(methods(), name); }

const BuiltinWord* findSemantic(std::string_view name) {
  const auto stem = [](std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
  };
  const std::span<const BuiltinWord> all = semantics();
  const auto found = std::ranges::find_if(
      all, [&](const BuiltinWord& word) { return equalsIgnoringCase(stem(word.name), stem(name)); });
  return found != all.end() ? &*found : nullptr;
}

}  // namespace shaderlabc::lsp
