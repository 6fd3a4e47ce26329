// The JSON form of the manifest's and the diagnostics' types, stated once for the writer and the reader.
//
// `fields(visit, object)` calls, for each member, one of
//
//   visit.required(key, member)
//   visit.optional(key, member)   absent from the JSON if it is zero, false or empty
//
// docs/manifest.schema.json must say the same.
#pragma once

#include <concepts>
#include <type_traits>

#include "shaderlabc/diagnostic.h"
#include "shaderlabc/manifest.h"

namespace shaderlabc::manifest {

/// `Type`, const or not.
template <typename Given, typename Type>
concept Is = std::same_as<std::remove_const_t<Given>, Type>;

/// Small records stand on one line each, which keeps both the file and its diffs short.
template <typename T>
inline constexpr bool kOneLine =
    Is<T, Property> || Is<T, BlendState> || Is<T, StencilFace> || Is<T, StageVariable> || Is<T, Uniform> ||
    Is<T, TextureBinding> || Is<T, SamplerBinding> || Is<T, BufferBinding> || Is<T, KeywordSet> ||
    Is<T, AttachmentBinding> || Is<T, Needs> || Is<T, Parameter> || Is<T, SourcePosition>;

void fields(auto& visit, Is<PropertyAttribute> auto& attribute) {
  visit.required("name", attribute.name);
  visit.optional("arguments", attribute.arguments);
}

void fields(auto& visit, Is<Property> auto& property) {
  using enum Property::Type;
  visit.required("name", property.name);
  visit.required("label", property.label);
  visit.required("type", property.type);
  if (property.type == Texture) {
    visit.required("dimension", property.dimension);
    visit.required("default", property.defaultTexture);
  } else if (property.type == Color || property.type == Vector) {
    visit.required("default", property.value);
  } else {
    visit.required("default", property.value[0]);
  }
  if (property.type == Range) visit.required("range", property.range);
  visit.optional("attributes", property.attributes);
}

void fields(auto& visit, Is<BlendState> auto& blend) {
  visit.required("sourceColor", blend.sourceColor);
  visit.required("destinationColor", blend.destinationColor);
  visit.required("sourceAlpha", blend.sourceAlpha);
  visit.required("destinationAlpha", blend.destinationAlpha);
  visit.required("colorOperation", blend.colorOperation);
  visit.required("alphaOperation", blend.alphaOperation);
  visit.required("colorMask", blend.colorMask);
}

void fields(auto& visit, Is<StencilFace> auto& face) {
  visit.required("comparison", face.comparison);
  visit.required("pass", face.pass);
  visit.required("fail", face.fail);
  visit.required("depthFail", face.depthFail);
}

void fields(auto& visit, Is<StencilState> auto& stencil) {
  visit.required("reference", stencil.reference);
  visit.required("readMask", stencil.readMask);
  visit.required("writeMask", stencil.writeMask);
  visit.required("front", stencil.front);
  visit.required("back", stencil.back);
}

void fields(auto& visit, Is<RenderState> auto& state) {
  visit.required("cull", state.cull);
  visit.required("zWrite", state.zWrite);
  visit.required("zTest", state.zTest);
  visit.required("zClip", state.zClip);
  visit.required("offsetFactor", state.offsetFactor);
  visit.required("offsetUnits", state.offsetUnits);
  visit.required("alphaToMask", state.alphaToMask);
  visit.required("conservative", state.conservative);
  visit.required("blend", state.blend);
  visit.optional("targetBlend", state.targetBlend);
  visit.required("stencil", state.stencil);
}

void fields(auto& visit, Is<StageVariable> auto& variable) {
  visit.required("semantic", variable.semantic);
  visit.required("symbol", variable.symbol);
  visit.required("scalar", variable.scalar);
  visit.required("components", variable.components);
  visit.required("location", variable.location);
}

void fields(auto& visit, Is<Uniform> auto& uniform) {
  visit.required("name", uniform.name);
  visit.required("symbol", uniform.symbol);
  visit.required("scalar", uniform.scalar);
  visit.required("rows", uniform.rows);
  visit.required("columns", uniform.columns);
  visit.required("offset", uniform.offset);
  visit.optional("arraySize", uniform.arraySize);
  visit.optional("arrayStride", uniform.arrayStride);
  visit.optional("matrixStride", uniform.matrixStride);
  visit.optional("rowMajor", uniform.rowMajor);
}

void resourceFields(auto& visit, auto& resource) {
  visit.required("name", resource.name);
  visit.required("symbol", resource.symbol);
  visit.required("set", resource.binding.set);
  visit.required("binding", resource.binding.index);
}

void fields(auto& visit, Is<UniformBlock> auto& block) {
  resourceFields(visit, block);
  visit.required("size", block.size);
  visit.required("uniforms", block.uniforms);
}

void fields(auto& visit, Is<TextureBinding> auto& texture) {
  resourceFields(visit, texture);
  visit.required("dimension", texture.dimension);
  visit.required("scalar", texture.scalar);
  visit.optional("arraySize", texture.arraySize);
  visit.optional("multisampled", texture.multisampled);
  visit.optional("shadow", texture.shadow);
  visit.optional("writable", texture.writable);
  visit.optional("texelBuffer", texture.texelBuffer);
  visit.optional("combined", texture.combined);
  visit.optional("sampler", texture.sampler);
  visit.optional("unorm", texture.unorm);
  visit.optional("snorm", texture.snorm);
  visit.optional("channels", texture.channels);
  visit.optional("format", texture.format);
}

void fields(auto& visit, Is<SamplerBinding> auto& sampler) {
  resourceFields(visit, sampler);
  visit.optional("arraySize", sampler.arraySize);
  visit.optional("comparison", sampler.comparison);
}

void fields(auto& visit, Is<BufferBinding> auto& buffer) {
  resourceFields(visit, buffer);
  visit.required("stride", buffer.stride);
  visit.optional("arraySize", buffer.arraySize);
  visit.optional("writable", buffer.writable);
}

void fields(auto& visit, Is<AttachmentBinding> auto& attachment) {
  resourceFields(visit, attachment);
  visit.required("index", attachment.index);
  visit.required("scalar", attachment.scalar);
  visit.optional("multisampled", attachment.multisampled);
  visit.optional("colorTarget", attachment.colorTarget);
}

void fields(auto& visit, Is<Needs> auto& needs) {
  visit.required("version", needs.version);
  visit.optional("extensions", needs.extensions);
  visit.optional("capabilities", needs.capabilities);
  visit.optional("features", needs.features);
}

void fields(auto& visit, Is<Reflection> auto& reflection) {
  visit.optional("needs", reflection.needs);
  visit.optional("inputVertices", reflection.inputVertices);
  visit.optional("views", reflection.views);
  visit.optional("groupSize", reflection.groupSize);
  visit.optional("inputs", reflection.inputs);
  visit.optional("outputs", reflection.outputs);
  visit.optional("uniforms", reflection.uniforms);
  visit.optional("blocks", reflection.blocks);
  visit.optional("textures", reflection.textures);
  visit.optional("samplers", reflection.samplers);
  visit.optional("buffers", reflection.buffers);
  visit.optional("attachments", reflection.attachments);
}

void fields(auto& visit, Is<Program> auto& program) {
  visit.required("file", program.file);
  visit.required("target", program.target);
  visit.required("stage", program.stage);
  fields(visit, program.reflection);
}

void fields(auto& visit, Is<Variant> auto& variant) {
  visit.required("name", variant.name);
  visit.required("keywords", variant.keywords);
  visit.required("targets", variant.targets);
}

void fields(auto& visit, Is<KeywordSet> auto& set) {
  visit.required("kind", set.kind);
  visit.optional("shortcut", set.shortcut);
  visit.optional("local", set.local);
  visit.optional("stages", set.stages);
  visit.required("options", set.options);
}

void fields(auto& visit, Is<Pass> auto& pass) {
  visit.required("kind", pass.kind);
  visit.required("name", pass.name);
  if (pass.kind != Pass::Kind::Kernel) {
    visit.required("tags", pass.tags);
    visit.optional("grabTexture", pass.grabTexture);
    visit.required("state", pass.state);
  }
  visit.required("keywordSets", pass.keywordSets);
  visit.required("variants", pass.variants);
}

void fields(auto& visit, Is<SubShader> auto& subShader) {
  visit.required("tags", subShader.tags);
  visit.required("queue", subShader.queue);
  visit.required("lod", subShader.lod);
  visit.optional("fallbackFrom", subShader.fallbackFrom);
  visit.required("passes", subShader.passes);
}

void fields(auto& visit, Is<Parameter> auto& parameter) {
  visit.required("name", parameter.name);
  visit.required("owner", parameter.owner);
  visit.optional("value", parameter.value);
  visit.optional("texture", parameter.texture);
}

void fields(auto& visit, Is<Manifest> auto& manifest) {
  visit.required("name", manifest.name);
  visit.required("linearColorSpace", manifest.linearColorSpace);
  visit.optional("platform", manifest.platform);
  visit.optional("tier", manifest.tier);
  visit.optional("stereo", manifest.stereo);
  visit.required("targets", manifest.targets);
  visit.required("properties", manifest.properties);
  visit.optional("parameters", manifest.parameters);
  visit.optional("fallback", manifest.fallback);
  visit.required("subShaders", manifest.subShaders);
  visit.optional("kernels", manifest.kernels);
  visit.required("programs", manifest.programs);
}

void fields(auto& visit, Is<SourcePosition> auto& position) {
  visit.optional("path", position.path);
  visit.optional("line", position.line);
  visit.optional("column", position.column);
  visit.optional("beginColumn", position.beginColumn);
  visit.optional("endColumn", position.endColumn);
  visit.optional("lineText", position.lineText);
}

void fields(auto& visit, Is<DiagnosticNote> auto& note) {
  visit.required("message", note.message);
  visit.required("position", note.position);
}

void fields(auto& visit, Is<Diagnostic> auto& diagnostic) {
  visit.required("severity", diagnostic.severity);
  visit.required("name", diagnostic.name);
  visit.required("message", diagnostic.message);
  visit.required("position", diagnostic.position);
  visit.optional("pass", diagnostic.pass);
  visit.optional("keywords", diagnostic.keywords);
  visit.optional("targets", diagnostic.targets);
  visit.optional("platforms", diagnostic.platforms);
  visit.optional("notes", diagnostic.notes);
}

}  // namespace shaderlabc::manifest
