#if defined(_WIN32)
#define SHADERLABC_API __declspec(dllexport)
#else
#define SHADERLABC_API __attribute__((used, visibility("default")))
#endif

#include "shaderlabc/c_api.h"

#include <stdexcept>

#include "base/json_writer.h"
#include "capi/arguments.h"
#include "manifest/diagnostics_json.h"

// NOLINTBEGIN(readability-identifier-naming)
struct shaderlabc_compiler {
  shaderlabc::Compiler compiler;
};

struct shaderlabc_result {
  shaderlabc::Result result;
  std::string messages = shaderlabc::formatDiagnostics(result.diagnostics);
  std::string diagnostics = shaderlabc::manifest::diagnosticsToJson(result.diagnostics);
  std::string dependencies = shaderlabc::JsonWriter().list(result.dependencies).finish();
  std::string manifest = result.succeeded ? toJson(result.manifest) : "";
};

namespace {

std::string& lastError() {
  thread_local std::string text;
  return text;
}

/// No exception may reach C.
template <typename Make>
auto orNull(Make make) noexcept -> decltype(make()) {
  try {
    return make();
  } catch (const std::exception& error) {
    lastError() = error.what();
    return {};
  }
}

}  // namespace

const char* shaderlabc_version() {
  static const std::string text(shaderlabc::version());
  return text.c_str();
}

const char* shaderlabc_last_error() { return lastError().c_str(); }

shaderlabc_compiler* shaderlabc_create(const char* options) {
  return orNull([&] {
    return new shaderlabc_compiler{
        shaderlabc::Compiler(shaderlabc::capi::readOptions(options ? options : "{}"))};
  });
}

void shaderlabc_destroy(shaderlabc_compiler* compiler) { delete compiler; }

int shaderlabc_refresh(shaderlabc_compiler* compiler) {
  return orNull([&] { return compiler->compiler.refresh() ? 1 : 0; });
}

shaderlabc_result* shaderlabc_compile(const shaderlabc_compiler* compiler, const char* path,
                                      const char* source, const char* variants) {
  return orNull([&] {
    if (compiler == nullptr || path == nullptr)
      throw std::invalid_argument("the compiler or the path is NULL");
    shaderlabc::VariantChoices only;
    if (variants != nullptr) only = shaderlabc::capi::readVariants(variants);
    return new shaderlabc_result{source != nullptr ? compiler->compiler.compileSource(path, source, only)
                                                   : compiler->compiler.compileFile(path, only)};
  });
}

void shaderlabc_free(shaderlabc_result* result) { delete result; }

int shaderlabc_succeeded(const shaderlabc_result* result) { return result->result.succeeded ? 1 : 0; }

const char* shaderlabc_messages(const shaderlabc_result* result) { return result->messages.c_str(); }

const char* shaderlabc_diagnostics(const shaderlabc_result* result) { return result->diagnostics.c_str(); }

const char* shaderlabc_dependencies(const shaderlabc_result* result) { return result->dependencies.c_str(); }

const char* shaderlabc_manifest(const shaderlabc_result* result) {
  return result->result.succeeded ? result->manifest.c_str() : nullptr;
}

const char* shaderlabc_file_name(const shaderlabc_result* result, size_t index) {
  const std::vector<shaderlabc::Program>& programs = result->result.manifest.programs;
  return index < programs.size() ? programs[index].file.c_str() : nullptr;
}

const void* shaderlabc_file(const shaderlabc_result* result, const char* name, size_t* size) {
  const auto found = result->result.files.find(name);
  const bool exists = found != result->result.files.end();
  if (size != nullptr) *size = exists ? found->second.size() : 0;
  return exists ? found->second.c_str() : nullptr;
}
// NOLINTEND(readability-identifier-naming)
