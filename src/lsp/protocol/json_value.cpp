#include "lsp/protocol/json_value.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/text.h"
#include "base/utf8.h"

namespace shaderlabc::lsp {
namespace {

using Json = nlohmann::json;

const Json& jsonOf(const std::shared_ptr<const void>& node) {
  static const Json kNull;
  return node ? *static_cast<const Json*>(node.get()) : kNull;
}

/// `digits` are those that may follow `\ud`.
bool startsWithSurrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && text.starts_with("\\u") && toLower(text[2]) == 'd' &&
         digits.find(toLower(text[3])) != std::string_view::npos;
}

/// To drop an edit for one such character would leave the two sides with different texts.
std::string withValidCharacters(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const Utf8Character next = decodeUtf8(text);
    size_t size = text.front() == '\\' ? std::min<size_t>(2, text.size()) : next.size;
    std::string_view replacement = next.code == kReplacementCharacter && next.size == 1 ? "?" : "";
    if (startsWithSurrogate(text, "89ab") && startsWithSurrogate(text.substr(6), "cdef")) {
      size = 12;
    } else if (startsWithSurrogate(text, "89abcdef")) {
      size = 6;
      replacement = "\\ufffd";
    }
    valid += replacement.empty() ? text.substr(0, size) : replacement;
    text.remove_prefix(size);
  }
  return valid;
}

}  // namespace

std::optional<JsonValue> JsonValue::parse(std::string_view text) {
  const auto read = [](std::string_view bytes) { return Json::parse(bytes, nullptr, false); };
  Json document = read(text);
  if (document.is_discarded()) document = read(withValidCharacters(text));
  if (document.is_discarded()) return std::nullopt;
  return JsonValue(std::make_shared<const Json>(std::move(document)));
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const Json& json = jsonOf(node_);
  const auto found = json.find(std::string(key));
  return found == json.end() ? JsonValue() : JsonValue({node_, &*found});
}

std::vector<JsonValue> JsonValue::elements() const {
  std::vector<JsonValue> values;
  if (!isArray()) return values;
  for (const Json& element : jsonOf(node_)) values.push_back(JsonValue({node_, &element}));
  return values;
}

bool JsonValue::isNull() const { return jsonOf(node_).is_null(); }
bool JsonValue::isObject() const { return jsonOf(node_).is_object(); }
bool JsonValue::isArray() const { return jsonOf(node_).is_array(); }
bool JsonValue::isString() const { return jsonOf(node_).is_string(); }
bool JsonValue::isNumber() const { return jsonOf(node_).is_number_integer(); }
bool JsonValue::isTrue() const { return jsonOf(node_).is_boolean() && jsonOf(node_).get<bool>(); }

std::string_view JsonValue::text() const {
  return isString() ? jsonOf(node_).get_ref<const std::string&>() : std::string_view();
}

std::string_view JsonValue::requireText(std::string_view what) const {
  if (!isString()) throw std::invalid_argument("'" + std::string(what) + "' must be a string");
  return text();
}

int64_t JsonValue::requireInteger(std::string_view what) const {
  if (!isNumber()) throw std::invalid_argument("'" + std::string(what) + "' must be an integer");
  return jsonOf(node_).get<int64_t>();
}

std::string JsonValue::dump() const { return jsonOf(node_).dump(); }

}  // namespace shaderlabc::lsp
