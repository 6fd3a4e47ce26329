#include "validate/glslang.h"

#include "base/enums.h"

#include <glslang/Public/ResourceLimits.h>

namespace shaderlabc::validate {

void startGlslang() { [[maybe_unused]] static const bool kStarted = glslang::InitializeProcess(); }

EShLanguage languageOf(Stage stage) {
  return choose(stage, EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry,
                EShLangFragment, EShLangCompute);
}

bool parse(glslang::TShader& shader, std::string_view code, EShMessages messages) {
  constexpr int kVersionIfUnstated = 100;
  const char* text = code.data();
  const int length = static_cast<int>(code.size());
  shader.setStringsWithLengths(&text, &length, 1);
  return shader.parse(GetDefaultResources(), kVersionIfUnstated, false, messages);
}

}  // namespace shaderlabc::validate
