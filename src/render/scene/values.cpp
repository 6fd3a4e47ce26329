#include "render/scene/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"

namespace shaderlabc::render {
namespace {

constexpr std::array<std::string_view, 4> kCameraValueNames{
    "camera.toWorld", "camera.fromWorld", "camera.frustumCorners", "camera.inverseViewProjection"};

std::optional<Numbers> parseNumbers(std::string_view text) {
  constexpr std::string_view kSeparators = ",; \t()[]";
  Numbers numbers;
  for (size_t at = text.find_first_not_of(kSeparators); at < text.size();) {
    const size_t end = std::min(text.find_first_of(kSeparators, at), text.size());
    double number = 0;
    const auto [stop, error] = readNumber(text.substr(at, end - at), number);
    if (error != std::errc() || stop != text.data() + end || !std::isfinite(number)) return std::nullopt;
    numbers.push_back(number);
    at = text.find_first_not_of(kSeparators, end);
  }
  return numbers;
}

}  // namespace

std::optional<Float4> parseHexColor(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  Float4 color{0, 0, 0, 1};
  for (size_t channel = 0; channel < text.size() / 2; ++channel) {
    const char* digits = text.data() + 1 + 2 * channel;
    uint8_t value = 0;
    if (std::from_chars(digits, digits + 2, value, 16).ptr != digits + 2) return std::nullopt;
    color[channel] = static_cast<float>(value) / 255;
  }
  return color;
}

MaterialValue parseMaterialValue(std::string_view text) {
  if (text == "true" || text == "false") return Numbers{text == "true" ? 1.0 : 0.0};
  if (text.starts_with('#')) {
    const std::optional<Float4> color = parseHexColor(text);
    if (!color) throw SceneError(fmt::format("'{}' is not a colour of the form #RRGGBB or #RRGGBBAA", text));
    return Numbers(color->begin(), color->end());
  }
  const auto named = std::ranges::find(kCameraValueNames, text);
  if (named != kCameraValueNames.end()) return static_cast<CameraValue>(named - kCameraValueNames.begin());
  if (std::optional<Numbers> numbers = parseNumbers(text)) {
    if (numbers->empty()) throw SceneError("a value is empty");
    return *std::move(numbers);
  }
  return TextureSource{.name = std::string(text)};
}

void applyAssignment(MaterialSettings& material, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  const std::string_view name = trim(assignment.substr(0, equals));
  const std::string_view value = equals == std::string_view::npos ? "" : trim(assignment.substr(equals + 1));
  if (name.empty() || value.empty())
    throw SceneError(fmt::format("'{}' is not of the form NAME=VALUE", assignment));
  material.values[std::string(name)] = parseMaterialValue(value);
}

}  // namespace shaderlabc::render
