#include "diff/facts.h"

#include <fmt/format.h>

#include <set>

#include "base/text.h"
#include "driver/naming.h"
#include "manifest/fields.h"
#include "shaderlabc/names.h"

namespace shaderlabc::diff {
namespace {

template <typename T>
std::string describeValue(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return std::string(nameOf(value));
  } else if constexpr (requires { value.property; }) {
    return value.property.empty() ? describeValue(value.value) : fmt::format("[{}]", value.property);
  } else {
    return fmt::format("{}", value);
  }
}

/// Gives each setting of a RenderState a dotted name.
struct StateFlattener {
  std::map<std::string, std::string>& settings;
  std::string prefix;

  template <typename T>
  void required(std::string_view key, const Setting<T>& setting) {
    settings[prefix + std::string(key)] = describeValue(setting);
  }

  void required(std::string_view key, const auto& group) {
    StateFlattener inner{settings, fmt::format("{}{}.", prefix, key)};
    manifest::fields(inner, group);
  }

  void optional(std::string_view key, const std::map<int, BlendState>& blends) {
    for (const auto& [target, blend] : blends) required(fmt::format("{}.{}", key, target), blend);
  }
};

std::string describeType(const Uniform& uniform) {
  std::string text = fmt::format("{}{}", uniform.rowMajor ? "row_major " : "", nameOf(uniform.scalar));
  if (uniform.rows > 1) text += fmt::format("{}x", uniform.rows);
  if (uniform.rows > 1 || uniform.columns > 1) text += std::to_string(uniform.columns);
  return uniform.arraySize > 0 ? fmt::format("{}[{}]", text, uniform.arraySize) : text;
}

/// Calls `add(subject, description)` for all that an engine must bind.
void describeBindings(const Reflection& reflection, const auto& add) {
  const auto slot = [](Binding binding) {
    return fmt::format("set {}, binding {}", binding.set, binding.index);
  };
  const auto variable = [](const StageVariable& value) {
    return fmt::format("{}{} at location {}", nameOf(value.scalar), value.components, value.location);
  };
  if (const auto& size = reflection.groupSize)
    add("group size", fmt::format("{} x {} x {}", (*size)[0], (*size)[1], (*size)[2]));
  for (const StageVariable& input : reflection.inputs) add("input " + input.semantic, variable(input));
  for (const StageVariable& output : reflection.outputs) add("output " + output.semantic, variable(output));
  for (const Uniform& uniform : reflection.uniforms) add("uniform " + uniform.name, describeType(uniform));
  for (const UniformBlock& block : reflection.blocks) {
    add("block " + block.name, fmt::format("{} bytes at {}", block.size, slot(block.binding)));
    for (const Uniform& uniform : block.uniforms) {
      add("uniform " + uniform.name,
          fmt::format("{} at {}+{}", describeType(uniform), block.name, uniform.offset));
    }
  }
  for (const TextureBinding& texture : reflection.textures) {
    add("texture " + texture.name,
        fmt::format("{}{}{} at {}", nameOf(texture.dimension), texture.format.empty() ? "" : " ",
                    texture.format, slot(texture.binding)));
  }
  for (const SamplerBinding& sampler : reflection.samplers)
    add("sampler " + sampler.name, slot(sampler.binding));
  for (const AttachmentBinding& attachment : reflection.attachments)
    add("attachment " + attachment.name,
        fmt::format("index {} at {}", attachment.index, slot(attachment.binding)));
  for (const BufferBinding& buffer : reflection.buffers) {
    const std::string count = buffer.arraySize > 0 ? fmt::format("{} of ", buffer.arraySize) : "";
    add("buffer " + buffer.name,
        fmt::format("{}stride {} at {}", count, buffer.stride, slot(buffer.binding)));
  }
}

/// Where variants disagree on a fact, its value lists every form.
void addProgramFacts(Facts& facts, const Manifest& manifest, const Pass& pass, const std::string& number) {
  std::map<FactKey, std::set<std::string>> forms;
  std::set<uint32_t> programs;
  for (const Variant& variant : pass.variants) {
    for (const auto& [target, pipeline] : variant.targets) {
      if (!pipeline.skipped.empty())
        forms[{Topic::Variants, "skipped", number, std::string(name(target))}].insert(pipeline.skipped);
      for (const auto& stage : pipeline.stages) programs.insert(stage.second);
    }
  }
  for (const uint32_t index : programs) {
    const Program& program = manifest.programs[index];
    const std::string place = fmt::format("{} {}", name(program.target), name(program.stage));
    describeBindings(program.reflection, [&](std::string subject, std::string description) {
      forms[{Topic::Bindings, std::move(subject), number, place}].insert(std::move(description));
    });
  }
  for (const auto& [key, values] : forms) facts[key] = join(values, " or ");
  facts[{Topic::Variants, "variant count", number}] = std::to_string(pass.variants.size());
  facts[{Topic::Variants, "distinct programs", number}] = std::to_string(programs.size());
}

void addPassFacts(Facts& facts, const Pass& pass, const std::string& number) {
  facts[{Topic::Passes, driver::passTitle(number)}] =
      fmt::format("{} \"{}\"", nameOf(pass.kind), pass.name + pass.grabTexture);
  for (const auto& [tag, value] : pass.tags) facts[{Topic::State, "tag " + tag, number}] = value;
  for (const auto& [setting, value] : describeState(pass.state))
    facts[{Topic::State, setting, number}] = value;
  for (const KeywordSet& set : pass.keywordSets) facts[{Topic::Keywords, describeSet(set), number}];
  for (const Variant& variant : pass.variants) facts[{Topic::Variants, "variant " + variant.name, number}];
  if (!pass.variants.empty())
    facts[{Topic::Variants, "a new material's variant", number}] = pass.variants.front().name;
}

}  // namespace

std::string describeAttribute(const PropertyAttribute& attribute) {
  return attribute.arguments.empty()
             ? fmt::format("[{}]", attribute.name)
             : fmt::format("[{}({})]", attribute.name, join(attribute.arguments, ", "));
}

std::string describeDefault(const Property& property) {
  using enum Property::Type;
  const auto [x, y, z, w] = property.value;
  if (property.type == Texture) return fmt::format("\"{}\"", property.defaultTexture);
  if (property.type == Color || property.type == Vector) return fmt::format("({}, {}, {}, {})", x, y, z, w);
  return fmt::format("{}", x);
}

std::string describeProperty(const Property& property) {
  using enum Property::Type;
  std::string text;
  for (const PropertyAttribute& attribute : property.attributes) text += describeAttribute(attribute) + ' ';
  text += fmt::format("(\"{}\", {}", property.label,
                      property.type == Texture ? nameOf(property.dimension) : nameOf(property.type));
  if (property.type == Range) text += fmt::format("({}, {})", property.range[0], property.range[1]);
  return fmt::format("{}) = {}", text, describeDefault(property));
}

std::string describeSet(const KeywordSet& set) {
  std::string text(nameOf(set.kind));
  if (!set.shortcut.empty()) text += '_' + set.shortcut;
  if (set.local) text += "_local";
  for (const Stage stage : set.stages) text += fmt::format("_{}", pragmaName(stage));
  if (!set.shortcut.empty()) return fmt::format("{} ({})", text, counted(set.options.size(), "option"));
  for (const auto& option : set.options) text += ' ' + (option.empty() ? "_" : join(option, "+"));
  return text;
}

std::map<std::string, std::string> describeState(const RenderState& state) {
  std::map<std::string, std::string> settings;
  StateFlattener flattener{settings};
  manifest::fields(flattener, state);
  return settings;
}

Facts factsOf(const Manifest& manifest) {
  Facts facts;
  facts[{Topic::Shader, "name"}] = manifest.name;
  facts[{Topic::Shader, "colour space"}] = manifest.linearColorSpace ? "linear" : "gamma";
  if (manifest.platform)
    facts[{Topic::Shader, "platform"}] = fmt::format("{}, tier {}", name(*manifest.platform), manifest.tier);
  if (!manifest.fallback.empty()) facts[{Topic::Shader, "fallback"}] = manifest.fallback;
  for (const Target target : manifest.targets) facts[{Topic::Shader, fmt::format("target {}", name(target))}];
  for (const Property& property : manifest.properties)
    facts[{Topic::Properties, property.name}] = describeProperty(property);
  for (size_t index = 0; const SubShader& subShader : manifest.subShaders) {
    facts[{Topic::Passes, fmt::format("SubShader {}", index++)}] =
        fmt::format("queue {}, LOD {}", subShader.queue, subShader.lod);
  }
  for (const auto& [number, pass] : passesOf(manifest)) {
    addPassFacts(facts, *pass, number);
    addProgramFacts(facts, manifest, *pass, number);
  }
  return facts;
}

std::map<std::string, const Pass*> passesOf(const Manifest& manifest) {
  std::map<std::string, const Pass*> passes;
  for (size_t outer = 0; outer < manifest.subShaders.size(); ++outer) {
    for (size_t inner = 0; const Pass& pass : manifest.subShaders[outer].passes)
      passes[driver::passNumber(outer, inner++)] = &pass;
  }
  for (size_t index = 0; index < manifest.kernels.size(); ++index)
    passes["kernel " + driver::kernelFolder(manifest.kernels, index)] = &manifest.kernels[index];
  return passes;
}

}  // namespace shaderlabc::diff
