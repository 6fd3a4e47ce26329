#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <unordered_map>

#include "manifest/diagnostics_json.h"
#include "manifest/fields.h"
#include "manifest/streaming.h"
#include "os/file_stream.h"
#include "shaderlabc/names.h"

namespace shaderlabc::manifest {
namespace {

using Json = nlohmann::json;
using ProgramIndices = std::unordered_map<std::string, uint32_t>;

template <typename Enum>
Enum enumNamed(const std::string& text) {
  if (const std::optional<Enum> value = fromName<Enum>(text)) return *value;
  throw std::runtime_error(fmt::format("unknown value '{}'", text));
}

/// Reads the members of one JSON object.
class FieldReader {
 public:
  FieldReader(const Json& object, const ProgramIndices& programs) : object_(object), programs_(programs) {}

  void required(const char* key, auto& member) { read(object_.at(key), member); }

  void optional(const char* key, auto& member) {
    if (const auto found = object_.find(key); found != object_.end()) read(*found, member);
  }

 private:
  template <typename T>
  void read(const Json& json, T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = enumNamed<T>(json.get_ref<const std::string&>());
    } else if constexpr (std::is_arithmetic_v<T> || Is<T, std::string>) {
      json.get_to(value);
    } else if constexpr (requires { value.begin(); }) {
      if constexpr (requires { value.resize(0); }) value.resize(json.size());
      for (size_t index = 0; index < value.size(); ++index) read(json.at(index), value[index]);
    } else {
      FieldReader reader(json, programs_);
      fields(reader, value);
    }
  }

  template <typename Key, typename Value>
  void read(const Json& json, std::map<Key, Value>& map) {
    for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
      if constexpr (std::is_enum_v<Key>) {
        read(value, map[enumNamed<Key>(key)]);
      } else if constexpr (Is<Key, int>) {
        read(value, map[std::stoi(key)]);
      } else {
        read(value, map[key]);
      }
    }
  }

  template <typename T>
  void read(const Json& json, std::optional<T>& value) {
    read(json, value.emplace());
  }

  template <typename T>
  void read(const Json& json, Setting<T>& setting) {
    if (json.is_object()) read(json.at("property"), setting.property);
    read(json.is_object() ? json.at("default") : json, setting.value);
  }

  void read(const Json& json, Pipeline& pipeline) {
    FieldReader(json, programs_).optional("skipped", pipeline.skipped);
    for (const Stage stage : kAllStages) {
      const auto file = json.find(name(stage));
      if (file == json.end()) continue;
      const auto program = programs_.find(file->get_ref<const std::string&>());
      if (program == programs_.end()) throw std::runtime_error("no program has the file " + file->dump());
      pipeline.stages[stage] = program->second;
    }
  }

  const Json& object_;
  const ProgramIndices& programs_;
};

Manifest readManifest(const Json& json) {
  if (const int version = json.at("formatVersion"); version != kManifestFormatVersion) {
    throw std::runtime_error(
        fmt::format("its format version is {}, not {}", version, kManifestFormatVersion));
  }
  ProgramIndices programs;
  for (const Json& program : json.at("programs")) programs.emplace(program.at("file"), programs.size());
  Manifest manifest;
  FieldReader reader(json, programs);
  fields(reader, manifest);
  return manifest;
}

/// Picks the programs' files out of a manifest as the parser passes them.
class ProgramFileFinder final : public Json::json_sax_t {
 public:
  std::optional<std::vector<std::string>> result() && {
    if (version_ != kManifestFormatVersion || !hasSubShaders_) return std::nullopt;
    return std::move(files_);
  }

  bool start_object(size_t /*size*/) override {
    keys_.emplace_back();
    return true;
  }
  bool end_object() override {
    keys_.pop_back();
    return true;
  }
  bool key(std::string& name) override {
    keys_.back() = name;
    hasSubShaders_ = hasSubShaders_ || keys_.front() == "subShaders";
    return true;
  }
  bool string(std::string& text) override {
    if (keys_.size() == 2 && keys_[0] == "programs" && keys_[1] == "file") files_.push_back(text);
    return true;
  }
  bool number_unsigned(uint64_t number) override {
    if (keys_.size() == 1 && keys_[0] == "formatVersion") version_ = number;
    return true;
  }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(int64_t) override { return true; }
  bool number_float(double, const std::string&) override { return true; }
  bool binary(Json::binary_t&) override { return true; }
  bool start_array(size_t) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(size_t, const std::string&, const Json::exception&) override { return false; }

 private:
  /// The latest of each open object.
  std::vector<std::string> keys_;
  std::vector<std::string> files_;
  uint64_t version_ = 0;
  bool hasSubShaders_ = false;
};

}  // namespace

std::optional<std::vector<std::string>> readProgramFiles(const std::string& path) {
  os::FileStream file(path);
  ProgramFileFinder finder;
  return Json::sax_parse(file, &finder) ? std::move(finder).result() : std::nullopt;
}

std::vector<Diagnostic> parseDiagnostics(std::string_view json) {
  std::vector<Diagnostic> diagnostics;
  FieldReader(Json::parse(json), {}).required("diagnostics", diagnostics);
  return diagnostics;
}

}  // namespace shaderlabc::manifest

shaderlabc::Manifest shaderlabc::parseManifest(std::string_view json) {
  try {
    return manifest::readManifest(manifest::Json::parse(json));
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("not a manifest: {}", error.what()));
  }
}
