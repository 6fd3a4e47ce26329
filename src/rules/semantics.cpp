// Semantics that are unknown, repeated, out of order or left unwritten.
#include <algorithm>

#include "base/text.h"
#include "rules/diagnostics.h"
#include "rules/rules.h"

namespace shaderlabc::rules {
namespace {

using ir::StageValue;
using ir::SystemValue;

struct MeshAttribute {
  std::string_view name;
  uint32_t count;
};

constexpr MeshAttribute kMeshAttributes[] = {{"POSITION", 1},     {"NORMAL", 1},      {"TANGENT", 1},
                                             {"COLOR", 1},        {"TEXCOORD", 8},    {"BLENDWEIGHT", 1},
                                             {"BLENDWEIGHTS", 1}, {"BLENDINDICES", 1}};

bool isListed(std::span<const Usage::Field> fields, const StageValue& value) {
  return std::ranges::any_of(fields, [&](const Usage::Field& field) {
    return field.first == value.port && field.second == value.field;
  });
}

/// As the author wrote it, but in upper case and without a zero.
std::string written(const StageValue& value) {
  return value.written.index == 0 ? std::string(value.written.name.text()) : ir::toString(value.written);
}

void checkAttribute(const StageValue& value, Diagnostics& diagnostics) {
  const std::string_view name = value.semantic.name.text();
  const auto known = std::ranges::find(kMeshAttributes, name, &MeshAttribute::name);
  if (known != std::end(kMeshAttributes) && value.semantic.index < known->count) return;
  std::vector<std::string_view> names;
  for (const MeshAttribute& attribute : kMeshAttributes) names.push_back(attribute.name);
  const std::string_view meant = closestSpelling(name, names);
  const std::string advice = known != std::end(kMeshAttributes) || meant.empty()
                                 ? "it has POSITION, NORMAL, TANGENT, COLOR, and TEXCOORD0 to TEXCOORD7"
                                 : fmt::format("did you mean {}?", meant);
  quoteUnity(diagnostics.report(kUnknownAttribute, value.location, written(value), advice),
             fmt::format("unknown input semantics {}/{}", name, value.semantic.index));
}

/// Direct3D reserves the prefix SV_ for the system values that it knows.
void checkSystemValue(const Subject& subject, const StageValue& value, bool isInput,
                      Diagnostics& diagnostics) {
  if (!value.written.name.text().starts_with("SV_") || value.rate != ir::Rate::Invocation) return;
  const bool isUnknown = value.semantic.name != value.written.name && value.system == SystemValue::None;
  const bool isMisplaced = !isInput && value.ignored && value.written.name.text() == "SV_ISFRONTFACE";
  if (!isUnknown && !isMisplaced) return;
  const std::string_view role = isInput ? "input" : "output";
  const std::string_view advice = isMisplaced ? "make it a parameter of the fragment program"
                                  : value.written.index > 0
                                      ? "a semantic on a struct is numbered across its members"
                                      : "use a TEXCOORD";
  quoteUnity(diagnostics.report(kUnknownSystemValue, value.location, written(value), role,
                                subject.stageName(), advice),
             fmt::format("invalid {} semantic '{}'", role, written(value)));
}

bool isAlike(const ir::Type* a, const ir::Type* b) {
  return a->columns == b->columns && a->isFloating() == b->isFloating();
}

void checkRepeats(const Subject& subject, Diagnostics& diagnostics) {
  const std::vector<StageValue>& inputs = subject.signature.inputs;
  for (auto value = inputs.begin(); value != inputs.end(); ++value) {
    const auto first = std::find_if(inputs.begin(), value, [&](const StageValue& other) {
      return other.semantic == value->semantic && other.rate == value->rate &&
             other.port.ofPatchFunction == value->port.ofPatchFunction;
    });
    if (first == value || !value->semantic) continue;
    if (value->system == SystemValue::FragCoord && value->written != first->written) {
      quoteUnity(
          diagnostics
              .report(kRepeatedInput, value->location, subject.stageName(), "the pixel's position",
                      "keep just one")
              .note(first->location, "the other is here"),
          fmt::format(
              "Duplicate system value semantic definition: input semantic '{}' and input semantic '{}'",
              written(*first), written(*value)));
    } else if (!isAlike(value->type, first->type) && value->written == first->written) {
      quoteUnity(diagnostics
                     .report(kRepeatedInput, value->location, subject.stageName(), written(*value),
                             "give them one type, or two semantics")
                     .note(first->location, "the other is here"),
                 fmt::format("Duplicated input semantics can't change type, size, or layout ('{}')",
                             written(*value)));
    }
  }
}

void checkOrder(const Subject& subject, Diagnostics& diagnostics) {
  const StageValue* generated = nullptr;
  for (const StageValue& value : subject.signature.inputs) {
    if (value.system == SystemValue::FrontFacing || value.system == SystemValue::SampleIndex) {
      generated = &value;
    } else if (generated != nullptr && value.semantic &&
               (value.system == SystemValue::None || value.system == SystemValue::FragCoord)) {
      quoteUnity(
          diagnostics.report(kInputOrder, value.location, written(value), written(*generated))
              .note(generated->location, "it is here"),
          "Non system-generated input signature parameter cannot appear after a system generated value");
      return;
    }
  }
}

void checkWritten(const Subject& subject, const StageValue& value, Diagnostics& diagnostics) {
  const bool isEye = value.system == SystemValue::Layer;
  if (value.system == SystemValue::None || value.system == SystemValue::PointSize ||
      !isListed(subject.usage.unsetOutputs, value))
    return;
  quoteUnity(diagnostics.report(
                 kUnsetSystemValue, value.location, subject.stageName(), written(value),
                 isEye ? "for stereo, call UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO" : "write it on every path"),
             fmt::format("Not all elements of {} were written", written(value)));
}

}  // namespace

void checkSemantics(const Subject& subject, Diagnostics& diagnostics) {
  const Stage stage = subject.signature.stage;
  for (const StageValue& value : subject.signature.inputs) {
    // FXC passes over an input that is not read.
    if (!isListed(subject.usage.readInputs, value)) continue;
    if (stage != Stage::Vertex) {
      checkSystemValue(subject, value, true, diagnostics);
    } else if (value.system == SystemValue::None && !value.ignored) {
      checkAttribute(value, diagnostics);
    }
  }
  checkRepeats(subject, diagnostics);
  if (stage == Stage::Fragment) checkOrder(subject, diagnostics);
  for (const StageValue& value : subject.signature.outputs) {
    if (stage != Stage::Fragment) checkSystemValue(subject, value, false, diagnostics);
    checkWritten(subject, value, diagnostics);
  }
}

}  // namespace shaderlabc::rules
