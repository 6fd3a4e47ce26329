#include "lsp/model/parse_cache.h"

#include <algorithm>

namespace shaderlabc::lsp {

std::optional<shaderlab::Shader> ParseCache::parse(const SourceFile& file, const LabScan& scan,
                                                   Diagnostics& diagnostics) {
  update(file, scan);
  for (const Report& report : reports_) diagnostics.add(report);
  return parsed_ ? std::optional(shader_) : std::nullopt;
}

const std::vector<Property>& ParseCache::properties(const SourceFile& file, const LabScan& scan) {
  update(file, scan);
  return shader_.properties;
}

void ParseCache::update(const SourceFile& file, const LabScan& scan) {
  std::string frame;
  std::vector<SourceRange> code;
  uint32_t copied = 0;
  for (const LabScan::Code& block : scan.code) {
    frame += Span{copied, block.text.begin}.in(scan.text);
    copied = block.text.end;
    code.push_back({file.locationAt(block.text.begin).offset, file.locationAt(block.text.end).offset});
    // The parser takes a comment that is still open for the end of the file.
    const std::string_view text = block.text.in(scan.text);
    const size_t comment = text.rfind("/*");
    frame +=
        comment != std::string_view::npos && text.find("*/", comment) == std::string_view::npos ? "?" : " ";
  }
  frame += scan.text.substr(copied);

  if (parsed_ && frame == frame_ && code.size() == code_.size()) {
    moveTo(file, code);
  } else {
    Diagnostics found;
    std::optional<shaderlab::Shader> shader = shaderlab::parseRecovering(file, found);
    reports_ = found.takeReports();
    parsed_ = shader.has_value();
    if (shader) shader_ = *std::move(shader);
  }
  frame_ = std::move(frame);
  start_ = file.range().begin;
  code_ = std::move(code);
}

void ParseCache::moveTo(const SourceFile& file, const std::vector<SourceRange>& code) {
  // Each place keeps its distance from the end of the last block before it.
  const auto move = [&](uint32_t& offset) {
    if (offset == 0) return;
    const size_t passed = std::ranges::upper_bound(code_, offset, {}, &SourceRange::end) - code_.begin();
    offset += passed == 0 ? file.range().begin - start_ : code[passed - 1].end - code_[passed - 1].end;
  };
  const auto moveBlock = [&](shaderlab::CodeBlock& block) {
    // An empty block begins where it ends, so its beginning goes by its keyword.
    const uint32_t keywordSize = block.text.begin - block.extent.begin;
    for (uint32_t* offset : {&block.extent.begin, &block.text.end, &block.extent.end}) move(*offset);
    block.text.begin = block.extent.begin + keywordSize;
  };
  const auto moveRequirements = [&](std::vector<shaderlab::PackageRequirement>& requirements) {
    for (shaderlab::PackageRequirement& requirement : requirements) move(requirement.location.offset);
  };

  shader_.file = &file;
  move(shader_.location.offset);
  move(shader_.fallbackLocation.offset);
  for (Location& location : shader_.propertyLocations) move(location.offset);
  std::ranges::for_each(shader_.includes, moveBlock);
  for (shaderlab::SubShader& subShader : shader_.subShaders) {
    move(subShader.location.offset);
    moveRequirements(subShader.requirements);
    for (shaderlab::Pass& pass : subShader.passes) {
      move(pass.location.offset);
      moveRequirements(pass.requirements);
      if (pass.program) moveBlock(*pass.program);
    }
  }
  for (Report& report : reports_) {
    for (uint32_t* offset : {&report.location.offset, &report.extent.first, &report.extent.last})
      move(*offset);
    for (Report::Note& note : report.notes) move(note.location.offset);
  }
}

}  // namespace shaderlabc::lsp
