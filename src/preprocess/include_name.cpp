#include "preprocess/include_name.h"

#include <vector>

#include "base/advice.h"
#include "preprocess/diagnostics.h"
#include "unitylib/unitylib.h"

namespace shaderlabc::preprocess {

std::string includeName(std::span<const Token> operands) {
  if (operands.empty()) return {};
  if (operands[0].is(TokenKind::String)) {
    const std::string_view quoted = operands[0].text.text();
    return std::string(quoted.substr(1, quoted.size() - 2));
  }
  if (!operands[0].is(TokenKind::Less)) return {};
  std::string name;
  for (const Token& token : operands.subspan(1)) {
    if (token.is(TokenKind::Greater)) return name;
    if (token.has(Token::kFollowsSpace) && !name.empty()) name += ' ';
    name += spelling(token);
  }
  return {};
}

void reportMissingInclude(Files& files, const SourceFile& shader, std::string_view name, Location location,
                          Diagnostics& diagnostics) {
  const IncludePath path(name);
  if (!path.package.empty() && files.packageOf(path.package, shader) == nullptr) {
    Report& report = diagnostics.report(kMissingPackage, location, path.package);
    for (std::string& advice : files.packages().adviceOn(path.package, shader.path()))
      report.note({}, std::move(advice));
    return;
  }
  Report& report = diagnostics.report(kMissingInclude, location, name);
  if (path.inAssets && files.options().layout.rootOf(shader.path()).empty()) {
    report.note({}, "no Assets folder is above the shader; pass --project DIR");
  }
  if (path.text.find('/') != std::string::npos) return;
  std::vector<std::string_view> headers;
  for (const EmbeddedFile& header : unitylib::headers()) headers.push_back(header.name);
  suggestSpelling(report, name, headers);
  if (files.options().unityIncludes.empty()) {
    report.note({},
                "if it is one of Unity's headers, pass --unity-includes with the editor's CGIncludes folder");
  }
}

}  // namespace shaderlabc::preprocess
