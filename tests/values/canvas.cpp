#include "values/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "hlsl/outline.h"
#include "preprocess/lexer.h"
#include "shaderlabc/compiler.h"
#include "support/catch.h"
#include "support/record/record.h"

namespace shaderlabc::test {
namespace {

/// Devices are never closed, for drivers may unload first.
render::Device* deviceFor(Backend backend) {
  static auto& devices = *new std::map<Backend, std::unique_ptr<render::Device>>;
  auto& device = devices[backend];
  if (!device) device = render::openDevice(backend, {.validate = true});
  return device.get();
}

std::shared_ptr<const render::ProgramSet> compileFor(Target target, std::vector<BuildPlatform> platforms,
                                                     bool optimize, const std::string& code) {
  const Compiler compiler({.targets = {target},
                           .optimize = optimize,
                           .validate = true,
                           .threads = 1,
                           .platforms = std::move(platforms)});
  const Result result = compiler.compileSource(
      "test.shader",
      "Shader \"Test\" { SubShader { Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" + code +
          "\nENDCG } } }");
  if (!result.succeeded) throw std::runtime_error(formatDiagnostics(result.diagnostics));
  const Pipeline& pipeline = result.manifest.subShaders.at(0).passes.at(0).variants.at(0).targets.at(target);
  if (!pipeline.skipped.empty()) throw std::runtime_error(pipeline.skipped);

  auto programs = std::make_shared<render::ProgramSet>(render::ProgramSet{.label = "test.shader"});
  for (const auto& [stage, index] : pipeline.stages) {
    const Program& program = result.manifest.programs[index];
    programs->stages[stage] = {result.files.at(program.file), program.reflection};
  }
  return programs;
}

/// Records what is called in the declarations that `vert`, `frag` and the pragmas reach.
void recordCalls(const std::string& code) {
  std::vector<preprocess::Token> all;
  preprocess::tokenize(code, 1, 0, all);
  std::vector<preprocess::Token> tokens;
  std::vector roots{Symbol("vert"), Symbol("frag")};
  bool inDirective = false;
  for (const preprocess::Token& token : all) {
    if (token.has(preprocess::Token::kStartsLine)) inDirective = token.is(preprocess::TokenKind::Hash);
    inDirective ? roots.push_back(token.text) : tokens.push_back(token);
  }
  tokens.emplace_back();
  const hlsl::Outline outline(tokens);
  for (const hlsl::Item* item : outline.reach(roots, false)) {
    for (size_t k = 1; k < item->tokens.size(); ++k) {
      if (item->tokens[k].is(preprocess::TokenKind::LeftParen))
        record("drawn", spelling(item->tokens[k - 1]));
    }
  }
}

}  // namespace

const std::string kPlainVertex = R"(
struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; };
Varyings vert(float4 position : POSITION, float2 uv : TEXCOORD0) {
  Varyings result = {position, uv};
  return result;
}
)";

void onEveryBackend(const std::function<void(Backend)>& test) {
  for (const Backend backend : render::builtBackends()) {
    DYNAMIC_SECTION("on " << name(backend)) { test(backend); }
  }
}

Canvas::Canvas(Backend backend, uint32_t width, uint32_t height, render::Format format)
    : conventions(render::conventionsOf(targetOf(backend))), backend_(backend) {
  pass.colors = {{frame.add({.format = format, .width = width, .height = height})}};
  pass.depth = {frame.add({.format = render::Format::DepthStencil, .width = width, .height = height})};
  pass.clearColor = kBlank;
}

render::Draw& Canvas::draw(const std::string& code) {
  const render::Mesh square{
      {{"POSITION0", {{-1, -1, 0.5, 1}, {-1, 1, 0.5, 1}, {1, 1, 0.5, 1}, {1, -1, 0.5, 1}}},
       {"TEXCOORD0", {{0, 0}, {0, 1}, {1, 1}, {1, 0}}}},
      {0, 1, 2, 3, 0, 2}};
  sources_.push_back(code);
  return pass.draws.emplace_back(
      render::Draw{.programs = compileFor(targetOf(backend_), platforms, optimizes, code),
                   .mesh = std::make_shared<render::Mesh>(square),
                   .parameters = {parameters}});
}

std::vector<render::Pixels> Canvas::finish() {
  frame.steps.emplace_back(pass);
  for (const render::Attachment& color : pass.colors) frame.readBack.push_back(color.texture);
  std::vector<render::Pixels> pictures = deviceFor(backend_)->execute(frame);
  for (const std::string& code : sources_) recordCalls(code);
  if (!conventions.uvStartsAtTop) return pictures;
  for (render::Pixels& picture : pictures) {
    const auto row = [&](uint32_t y) { return picture.texels.begin() + std::ptrdiff_t{y} * picture.width; };
    for (uint32_t y = 0; y < picture.height / 2; ++y)
      std::swap_ranges(row(y), row(y + 1), row(picture.height - 1 - y));
  }
  return pictures;
}

void checkPixel(const Float4& actual, const Float4& expected, double tolerance) {
  const auto text = [](const Float4& v) { return fmt::format("({}, {}, {}, {})", v[0], v[1], v[2], v[3]); };
  const bool close = std::ranges::equal(actual, expected, [=](double a, double e) {
    return a == e || std::abs(a - e) <= tolerance * std::max(1.0, std::abs(e));
  });
  INFO("drew " << text(actual) << ", expected " << text(expected));
  CHECK(close);
}

}  // namespace shaderlabc::test
