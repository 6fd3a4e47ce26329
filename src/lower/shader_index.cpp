#include "lower/shader_index.h"

namespace shaderlabc::lower {

ShaderIndex::ShaderIndex(preprocess::FileSearch& search, std::vector<std::string> inputs)
    : store_(search.store()), names_(search.options().layout, std::move(inputs), shaderlab::peekName) {}

const shaderlab::Shader* ShaderIndex::findBuiltIn(std::string_view name) {
  const EmbeddedFile* file = unitylib::findBuiltinShader(name);
  return file != nullptr ? parse(store_.embedded(*file).file()) : nullptr;
}

const shaderlab::Shader* ShaderIndex::findInProject(std::string_view name, const SourceFile& user,
                                                    preprocess::Files& files) {
  const std::string path = names_.find(name, user.path(), files.recorder());
  const SourceFile* file = path.empty() ? nullptr : files.read(path);
  return file != nullptr ? parse(*file) : nullptr;
}

const shaderlab::Shader* ShaderIndex::parse(const SourceFile& file) {
  const auto& shader = parsed_.get(&file, [&file] {
    Diagnostics reportedWhenCompiled;
    return shaderlab::parse(file, reportedWhenCompiled);
  });
  return shader ? &*shader : nullptr;
}

}  // namespace shaderlabc::lower
