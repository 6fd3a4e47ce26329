#include "base/json_writer.h"
#include "manifest/diagnostics_json.h"
#include "manifest/fields.h"
#include "manifest/streaming.h"
#include "shaderlabc/names.h"

namespace shaderlabc::manifest {
namespace {

class FieldWriter {
 public:
  using Layout = JsonWriter::Layout;
  /// Called just before the entry of a variant (with null) or of a program closes.
  using OnEntry = std::function<void(const Program*)>;

  FieldWriter(
      JsonWriter& json, std::span<const Program> programs, OnEntry onEntry = [](const Program*) {})
      : json_(json), programs_(programs), onEntry_(std::move(onEntry)) {}

  void writeManifest(const Manifest& manifest) {
    json_.beginObject();
    required("formatVersion", kManifestFormatVersion);
    fields(*this, manifest);
    json_.end();
  }

  void required(std::string_view key, const auto& member) {
    json_.key(key);
    write(member);
  }

  template <typename T>
  void optional(std::string_view key, const T& member) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (member != T{}) required(key, member);
    } else if (!member.empty()) {
      required(key, member);
    }
  }

  template <typename T>
  void optional(std::string_view key, const std::optional<T>& member) {
    if (member) required(key, *member);
  }

 private:
  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      json_.value(nameOf(value));
    } else if constexpr (std::is_arithmetic_v<T> || Is<T, std::string>) {
      json_.value(value);
    } else if constexpr (requires { value.begin(); }) {
      using Element = typename T::value_type;
      json_.beginArray(std::is_class_v<Element> && !Is<Element, std::string> ? Layout::Indented
                                                                             : Layout::OneLine);
      for (const auto& element : value) write(element);
      json_.end();
    } else {
      json_.beginObject(kOneLine<T> ? Layout::OneLine : Layout::Indented);
      fields(*this, value);
      if constexpr (Is<T, Variant>) onEntry_(nullptr);
      if constexpr (Is<T, Program>) onEntry_(&value);
      json_.end();
    }
  }

  template <typename Key, typename Value>
  void write(const std::map<Key, Value>& map) {
    json_.beginObject(Is<Value, std::string> ? Layout::OneLine : Layout::Indented);
    for (const auto& [key, value] : map) {
      if constexpr (std::is_enum_v<Key>) {
        required(nameOf(key), value);
      } else if constexpr (Is<Key, int>) {
        required(std::to_string(key), value);
      } else {
        required(key, value);
      }
    }
    json_.end();
  }

  template <typename T>
  void write(const Setting<T>& setting) {
    if (setting.property.empty()) return write(setting.value);
    json_.beginObject(Layout::OneLine);
    required("property", setting.property);
    required("default", setting.value);
    json_.end();
  }

  /// Names files, not indices, so that a new program does not change the lines of other variants.
  void write(const Pipeline& pipeline) {
    json_.beginObject(Layout::OneLine);
    for (const auto& [stage, program] : pipeline.stages) required(name(stage), programs_[program].file);
    optional("skipped", pipeline.skipped);
    json_.end();
  }

  JsonWriter& json_;
  std::span<const Program> programs_;
  OnEntry onEntry_;
};

}  // namespace

std::string diagnosticsToJson(std::span<const Diagnostic> diagnostics) {
  JsonWriter json;
  FieldWriter(json.beginObject(), {}).required("diagnostics", diagnostics);
  return json.end().finish();
}

std::string diagnosticsToJson(std::span<const ShaderDiagnostics> shaders) {
  JsonWriter json;
  FieldWriter writer(json.beginObject().key("diagnostics").beginArray(), {});
  for (const auto& [shader, diagnostics] : shaders) {
    for (const Diagnostic& diagnostic : diagnostics) {
      json.beginObject().member("shader", shader);
      fields(writer, diagnostic);
      json.end();
    }
  }
  return json.end().end().finish();
}

std::string reflectionText(const Reflection& reflection) {
  JsonWriter json;
  // Commas and indentation are those of a program's entry, after its first members.
  json.beginObject().key("programs").beginArray().beginObject().member("file", "").take();
  FieldWriter writer(json, {});
  fields(writer, reflection);
  return json.take();
}

void streamJson(const Manifest& manifest, const std::function<void(size_t)>& writeReflection,
                const std::function<void(std::string_view)>& write) {
  JsonWriter json;
  FieldWriter(json, manifest.programs, [&](const Program* program) {
    write(json.take());
    if (program != nullptr) writeReflection(program - manifest.programs.data());
  }).writeManifest(manifest);
  write(json.finish());
}

}  // namespace shaderlabc::manifest

std::string shaderlabc::toJson(const Manifest& manifest) {
  JsonWriter json;
  manifest::FieldWriter(json, manifest.programs).writeManifest(manifest);
  return json.finish();
}
