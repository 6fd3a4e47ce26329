#include "backend/glslprogram/modernize.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.h"

namespace shaderlabc::glslprogram {
namespace {

using preprocess::Token;
using preprocess::TokenKind;
using Renaming = std::pair<std::string_view, std::string_view>;

constexpr Renaming kOldFunctions[] = {
    {"texture2D", "texture"},
    {"texture3D", "texture"},
    {"textureCube", "texture"},
    {"texture2DRect", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DProjLod", "textureProjLod"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture3DLod", "textureLod"},
    {"textureCubeLod", "textureLod"},
    {"textureCubeLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DGradARB", "textureGrad"},
    {"shadow2DEXT", "texture"},
};

/// Older GLSL lets a variable or function have these names.
constexpr std::string_view kLaterKeywords[] = {"buffer",  "patch",  "precise", "sample",
                                               "sampler", "shared", "texture"};

/// GLSL 4.50 has all that these offer, and does not know their names.
constexpr std::string_view kAbsorbedExtensions[] = {
    "GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_shadow_samplers",
    "GL_EXT_frag_depth",           "GL_EXT_draw_buffers",       "GL_EXT_geometry_shader",
    "GL_EXT_gpu_shader4",          "GL_EXT_tessellation_shader"};

/// Unity's names for attributes, before it named them after their semantics.
constexpr Renaming kOldAttributes[] = {
    {"_glesVertex", "POSITION"}, {"_glesNormal", "NORMAL"},          {"_glesColor", "COLOR"},
    {"_glesTANGENT", "TANGENT"}, {"_glesMultiTexCoord", "TEXCOORD"}, {"in_", ""}};

struct OldVariable {
  std::string_view oldName;
  Stage stage;
  /// Empty for a built-in.
  std::string_view qualifiedType;
  std::string_view name;
};

constexpr OldVariable kOldVariables[] = {
    {"gl_Vertex", Stage::Vertex, "in vec4", "in_POSITION0"},
    {"gl_Normal", Stage::Vertex, "in vec3", "in_NORMAL0"},
    {"gl_Color", Stage::Vertex, "in vec4", "in_COLOR0"},
    {"gl_MultiTexCoord0", Stage::Vertex, "in vec4", "in_TEXCOORD0"},
    {"gl_MultiTexCoord1", Stage::Vertex, "in vec4", "in_TEXCOORD1"},
    {"gl_MultiTexCoord2", Stage::Vertex, "in vec4", "in_TEXCOORD2"},
    {"gl_MultiTexCoord3", Stage::Vertex, "in vec4", "in_TEXCOORD3"},
    {"gl_MultiTexCoord4", Stage::Vertex, "in vec4", "in_TEXCOORD4"},
    {"gl_MultiTexCoord5", Stage::Vertex, "in vec4", "in_TEXCOORD5"},
    {"gl_MultiTexCoord6", Stage::Vertex, "in vec4", "in_TEXCOORD6"},
    {"gl_MultiTexCoord7", Stage::Vertex, "in vec4", "in_TEXCOORD7"},
    {"gl_FrontColor", Stage::Vertex, "out vec4", "vs_COLOR0"},
    {"gl_TexCoord", Stage::Vertex, "out vec4[8]", "vs_TEXCOORD"},
    {"gl_Color", Stage::Fragment, "in vec4", "vs_COLOR0"},
    {"gl_TexCoord", Stage::Fragment, "in vec4[8]", "vs_TEXCOORD"},
    {"gl_FragColor", Stage::Fragment, "layout(location = 0) out vec4", "SV_Target0"},
    {"gl_FragData", Stage::Fragment, "layout(location = 0) out vec4[]", "SV_Target"},
    {"gl_FragDepthEXT", Stage::Fragment, "", "gl_FragDepth"},
};

class Modernizer {
 public:
  explicit Modernizer(const StageSource& source) : source_(source), tokens_(source.code->pieces.joined()) {}

  ModernSource run() {
    addLine("#version 450");
    for (const std::string_view directive : source_.code->glslDirectives) readDirective(directive);
    for (const OldVariable& old : kOldVariables) {
      const auto isUse = [&](const Token& token) { return token.text.text() == old.oldName; };
      if (old.stage != source_.stage || old.qualifiedType.empty() || std::ranges::none_of(tokens_, isUse))
        continue;
      addLine(fmt::format("{} {};", old.qualifiedType, old.name));
    }
    for (size_t i = 0; !tokens_[i].is(TokenKind::End); ++i) {
      if (repeatsUniform(i)) {
        i += 3;
        continue;
      }
      if (tokens_[i].has(Token::kStartsLine)) addLine({}, tokens_[i].location);
      // HLSL has no ^^, so it comes as two tokens.
      if (i == 0 || spelling(tokens_[i]) != "^" || spelling(tokens_[i - 1]) != "^") result_.text += ' ';
      result_.text += wordAt(i);
      result_.statesLocations |= spelling(tokens_[i]) == "location" && spelling(tokens_[i + 1]) == "=";
    }
    result_.text += '\n';
    return std::move(result_);
  }

 private:
  void addLine(std::string_view text, Location from = {}) {
    result_.text.append(result_.text.empty() ? "" : "\n").append(text);
    result_.lines.push_back(from ? from : source_.location);
  }

  void readDirective(std::string_view directive) {
    const auto mentions = [&](std::string_view word) {
      return directive.find(word) != std::string_view::npos;
    };
    if (!mentions("extension")) {
      const auto digits = std::ranges::find_if(directive, isDigit);
      std::from_chars(std::to_address(digits), directive.data() + directive.size(), result_.statedVersion);
    } else if (mentions("GL_OES_EGL_image_external")) {
      throw UnsupportedByTarget("external textures exist only on Android", source_.location);
    } else if (std::ranges::none_of(kAbsorbedExtensions, mentions)) {
      addLine(trim(directive));
    }
  }

  /// Older shaders declare the matrices that the prelude now has, in the form `uniform mat4 name;`.
  bool repeatsUniform(size_t first) {
    if (tokens_[first].text.text() != "uniform") return false;
    size_t end = first + 1;
    bool repeats = false;
    for (; tokens_[end].is(TokenKind::Identifier) || tokens_[end].is(TokenKind::Comma); ++end) {
      const Token& name = tokens_[end];
      if (name.has(Token::kLibrary)) libraryUniforms_.insert(name.text.text());
      repeats = !name.has(Token::kLibrary) && libraryUniforms_.contains(name.text.text());
    }
    return repeats && end == first + 3 && tokens_[end].is(TokenKind::Semicolon);
  }

  std::string wordAt(size_t index) const {
    const std::string_view word = spelling(tokens_[index]);
    if (!tokens_[index].is(TokenKind::Identifier)) return std::string(word);
    if (word == "attribute") return "in";
    if (word == "varying") return source_.stage == Stage::Vertex ? "out" : "in";
    for (const OldVariable& old : kOldVariables) {
      if (old.oldName == word && old.stage == source_.stage) return std::string(old.name);
    }
    const Token& next = tokens_[index + 1];
    if (next.is(TokenKind::LeftParen)) {
      const auto old = std::ranges::find(kOldFunctions, word, &Renaming::first);
      if (old != std::end(kOldFunctions)) return std::string(old->second);
      if (word == "texture") return std::string(word);
    }
    const bool clashes = !next.is(TokenKind::Identifier) && std::ranges::count(kLaterKeywords, word) != 0;
    return std::string(word) + (clashes ? "_" : "");
  }

  const StageSource& source_;
  const std::vector<Token> tokens_;
  ModernSource result_;
  std::set<std::string_view> libraryUniforms_;
};

}  // namespace

ModernSource modernize(const StageSource& source) { return Modernizer(source).run(); }

std::string semanticOfAttribute(std::string_view name) {
  std::string semantic = toUpper(name);
  for (const auto& [prefix, replacement] : kOldAttributes) {
    if (name.starts_with(prefix)) semantic.replace(0, prefix.size(), replacement);
  }
  return semantic.empty() || !isDigit(semantic.back()) ? semantic + '0' : semantic;
}

}  // namespace shaderlabc::glslprogram
