#include "graph/target.h"

#include <algorithm>
#include <array>

#include "base/split.h"
#include "graph/diagnostics.h"
#include "graph/names.h"
#include "graph/table.h"

namespace shaderlabc::graph {
namespace {

struct Pipeline {
  std::string_view target;
  /// As Host::pipeline has it.
  std::string_view name;
  std::string_view title;
  std::string_view package;
};

constexpr Pipeline kUniversal{"UniversalTarget", "URP", "Universal", "com.unity.render-pipelines.universal"};
constexpr Pipeline kBuiltIn{"BuiltInTarget", "the built-in pipeline", "Built-in", "com.unity.shadergraph"};

/// The tables call the folders of packages by short names.
constexpr auto kFolderNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"core/", "Packages/com.unity.render-pipelines.core/"},
    {"universal/", "Packages/com.unity.render-pipelines.universal/"},
    {"shadergraph/", "Packages/com.unity.shadergraph/"},
    {"targets/", "Packages/com.unity.shadergraph/Editor/Generation/Targets/"},
});

std::string packagePath(std::string_view path) {
  for (const auto& [name, folder] : kFolderNames) {
    if (path.starts_with(name)) return fmt::format("{}{}", folder, path.substr(name.size()));
  }
  return std::string(path);
}

const Target* targetOfType(const Graph& graph, std::string_view type) {
  const auto found =
      std::ranges::find_if(graph.targets, [&](const Target& target) { return target.type == type; });
  return found != graph.targets.end() ? &*found : nullptr;
}

[[noreturn]] void refuseTargets(const Graph& graph) {
  if (const Target* hdrp = targetOfType(graph, "HDTarget"))
    throw Fault(kUnsupportedGraphTarget, hdrp->location,
                "the HDRP target is not supported; only Universal and Built-in are");
  if (graph.targets.empty())
    throw Fault(kUnsupportedGraphTarget, graph.data.location, "this graph has no active target");
  const Target& first = graph.targets.front();
  throw Fault(
      kUnsupportedGraphTarget, first.location,
      fmt::format("the target {} is not supported; only Universal and Built-in are", plainText(first.type)));
}

const Pipeline& choosePipeline(const Graph& graph, Host& host, Diagnostics& diagnostics) {
  const std::string_view wanted = host.pipeline();
  const bool hasUniversal = targetOfType(graph, kUniversal.target) != nullptr;
  const bool hasBuiltIn = targetOfType(graph, kBuiltIn.target) != nullptr;
  if ((!hasUniversal && !hasBuiltIn) || (wanted == "HDRP" && targetOfType(graph, "HDTarget") != nullptr))
    refuseTargets(graph);
  bool isUniversal = hasUniversal;
  if (hasUniversal && hasBuiltIn)
    isUniversal =
        wanted == kUniversal.name || (wanted != kBuiltIn.name && host.packageVersion(kUniversal.package));
  const Pipeline& chosen = isUniversal ? kUniversal : kBuiltIn;
  // A project that has never run does not say which pipeline its asset belongs to.
  if (!wanted.empty() && wanted != chosen.name && wanted != "a custom pipeline")
    diagnostics.report(kGraphPipeline, targetOfType(graph, chosen.target)->location, wanted, chosen.title);
  return chosen;
}

int packageVersionFor(const Pipeline& pipeline, Location location, Host& host, Diagnostics& diagnostics) {
  const std::optional<std::string> version = host.packageVersion(pipeline.package);
  if (!version) {
    Fault fault(kGraphPackage, location, pipeline.package,
                "which was not found; give its folder with --package");
    for (const std::string& advice : host.adviceOn(pipeline.package)) fault.note({}, advice);
    throw Fault(fault);
  }
  const int major = integerIn(std::string_view(*version).substr(0, version->find('.')));
  if (major < 12) {
    throw Fault(kGraphPackage, location, pipeline.package,
                major == 0 ? "whose package.json gives no version"
                           : fmt::format("in version 12 or later, not {}", *version));
  }
  const int known = major >= 17 ? 17 : major >= 14 ? 14 : 12;
  // From 17 on, each release of the editor has a minor version of its own.
  if (known != major || (known == 17 && !version->starts_with("17.0.")))
    diagnostics.report(kGraphPackageVersion, location, plainText(*version), pipeline.package,
                       known == 12 ? "12.1" : fmt::format("{}.0", known));
  return known;
}

class Planner {
 public:
  Planner(const Graph& graph, const Target& target, const Section& section, int package)
      : graph_(graph), target_(target) {
    plan_.location = target.location;
    plan_.package = package;
    own_.set("package", fmt::to_string(package));
    for (const Node& node : graph.nodes) {
      const std::string_view block = node.fields.text("m_SerializedDescriptor");
      if (!block.empty()) own_.set(fmt::format("has.{}", block.substr(block.find('.') + 1)), "1");
    }
    own_.set("version", fmt::to_string(target.subTarget.version));
    facts_ = {{&own_, &target.subTarget.fields, &target.fields}, "the target", target.location};
    for (const Object& data : target.data) facts_.layers.push_back(&data.fields);
    follow(section);
  }

  ShaderPlan take() { return std::move(plan_); }

 private:
  void follow(const Section& section) {
    if (!section.defaults.entries().empty()) facts_.layers.push_back(&section.defaults);
    for (const Line& line : section.lines) {
      if (line.holds(facts_)) obey(line.verb(), substitute(line.rest(), facts_));
    }
  }

  void followPart(std::string_view name) {
    const Section* part = findSection("part", name);
    if (part == nullptr) throw InternalError(fmt::format("the tables lack the part '{}'", name));
    follow(*part);
  }

  void obey(std::string_view verb, const std::string& text) {
    if (verb == "use") {
      for (const std::string_view name : split(text, " ")) followPart(name);
    } else if (verb == "set" || verb == "tag") {
      for (const std::string_view pair : split(text, " ")) {
        const std::vector<std::string_view> sides = split(pair, "=");
        if (verb == "set") own_.set(sides.at(0), sides.at(1));
        if (verb == "tag")
          plan_.subShaders.back().tags += fmt::format("\"{}\" = \"{}\"\n", sides.at(0), sides.at(1));
      }
    } else if (verb == "refuse") {
      throw Fault(kUnsupportedGraphTarget, target_.subTarget.location, text);
    } else if (verb == "template") {
      plan_.templateFile = packagePath(text);
    } else if (verb == "templates") {
      plan_.templateFolders.push_back(packagePath(text));
    } else if (verb == "property") {
      addProperty(text);
    } else if (verb == "editor") {
      plan_.editor = text;
    } else if (verb == "subshader") {
      plan_.subShaders.emplace_back();
    } else if (verb == "pass") {
      const Fields before = own_;
      plan_.subShaders.back().passes.emplace_back();
      followPart(text);
      own_ = before;
    } else {
      addToPass(plan_.subShaders.back().passes.back(), verb, text);
    }
  }

  /// A property of the graph's own takes the place of the target's.
  void addProperty(std::string_view line) {
    const std::string_view head = line.substr(0, line.find('('));
    const auto isNamesake = [&](const Input& own) {
      return own.reference == head.substr(head.rfind(' ') + 1) &&
             own.fields.flag("m_GeneratePropertyBlock", true);
    };
    if (std::ranges::none_of(graph_.properties, isNamesake)) plan_.properties.append(line) += '\n';
  }

  static void addToPass(PassPlan& pass, std::string_view verb, const std::string& text) {
    const auto addWords = [&](std::vector<std::string>& list) {
      for (const std::string_view word : split(text, " ")) list.emplace_back(word);
    };
    if (verb == "name") {
      pass.name = text;
    } else if (verb == "lightmode") {
      pass.lightMode = text;
    } else if (verb == "state" || verb == "global") {
      (verb == "state" ? pass.state : pass.globals) += text + "\n";
    } else if (verb == "pragma" || verb == "define") {
      (verb == "pragma" ? pass.pragmas : pass.defines) += fmt::format("#{} {}\n", verb, text);
    } else if (verb == "before" || verb == "before+" || verb == "after") {
      (verb == "after" ? pass.includesAfter : pass.includesBefore) +=
          fmt::format("#include{} \"{}\"\n", verb == "before+" ? "_with_pragmas" : "", packagePath(text));
    } else if (verb == "vertex" || verb == "fragment") {
      addWords(verb == "vertex" ? pass.vertexBlocks : pass.fragmentBlocks);
    } else if (verb == "field" || verb == "only") {
      addWords(verb == "field" ? pass.fields : pass.onlyMembers);
    } else {
      throw InternalError(fmt::format("the tables have the line '{} {}'", verb, text));
    }
  }

  const Graph& graph_;
  const Target& target_;
  Fields own_;
  Facts facts_;
  ShaderPlan plan_;
};

}  // namespace

ShaderPlan planShader(const Graph& graph, Host& host, Diagnostics& diagnostics) {
  const Pipeline& pipeline = choosePipeline(graph, host, diagnostics);
  const Target& target = *targetOfType(graph, pipeline.target);
  const Object& subTarget = target.subTarget;
  if (subTarget.type.empty())
    throw Fault(kUnsupportedGraphTarget, target.location, "this target has no sub-target");
  const Section* section = findSection("subtarget", subTarget.type);
  if (section == nullptr) {
    throw Fault(
        kUnsupportedGraphTarget, subTarget.location,
        fmt::format("the sub-target {} is not supported: a third party's editor code makes its passes",
                    plainText(subTarget.fullType)));
  }
  // What is refused in any version needs no package to say so.
  if (const Line& first = section->lines.front(); first.verb() == "refuse" && first.conditions.empty())
    throw Fault(kUnsupportedGraphTarget, subTarget.location, first.rest());

  ShaderPlan plan =
      Planner(graph, target, *section, packageVersionFor(pipeline, target.location, host, diagnostics))
          .take();
  if (const std::string_view editor = trim(target.fields.text("m_CustomEditorGUI")); !editor.empty())
    plan.editor = plainText(editor);
  plan.isBuiltIn = &pipeline == &kBuiltIn;
  return plan;
}

}  // namespace shaderlabc::graph
