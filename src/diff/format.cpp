#include "diff/format.h"

#include <fmt/format.h>

#include <utility>

#include "base/json_writer.h"
#include "base/split.h"
#include "base/text.h"
#include "diff/review.h"
#include "driver/naming.h"
#include "driver/report/format_diagnostics.h"

namespace shaderlabc::diff {
namespace {

using driver::printable;

/// People see this many names of a list; JSON has them all.
constexpr size_t kNamesShown = 8;

std::string_view statusName(const ShaderDiff& diff) {
  return std::array{
      "changed", "added", "removed", "broken", "mended", "renamed"}[static_cast<size_t>(diff.status)];
}
std::string_view topicName(Topic topic) { return kTopicNames[static_cast<size_t>(topic)]; }

std::string statusText(const ShaderDiff& diff) {
  if (diff.oldName.empty()) return std::string(statusName(diff));
  const bool onlyRenamed = diff.status == ShaderDiff::Status::Renamed;
  return fmt::format("renamed from {}{}{}", printable(diff.oldName), onlyRenamed ? "" : ", and ",
                     onlyRenamed ? "" : statusName(diff));
}

std::string abridged(std::span<const std::string> names) {
  if (names.size() <= kNamesShown) return join(names, ", ");
  return fmt::format("{} and {} more", join(names.first(kNamesShown), ", "), names.size() - kNamesShown);
}

/// The body of a custom function shows as the lines that come and go.
std::string changedLines(const Change& change) {
  const std::string hunks =
      joined(diffLines(change.before ? *change.before + '\n' : "", change.after ? *change.after + '\n' : ""),
             &Hunk::text);
  std::string text;
  for (const std::string_view line : split(hunks, "\r\n")) text += "\n      " + printable(line);
  return text;
}

/// Starts with +, - or ~.
std::string changeLine(const Change& change) {
  const bool both = change.before && change.after;
  const bool isInGraph = change.topic == Topic::Graph;
  const bool hasLines =
      isInGraph && (change.before.value_or("") + change.after.value_or("")).find('\n') != std::string::npos;
  std::string text = fmt::format("{} {}", both ? '~' : change.after ? '+' : '-', change.subject);
  const std::string& value = change.before ? *change.before : *change.after;
  if (!hasLines && change.before != change.after && (both || !value.empty()))
    text += ": " + value + (both ? " -> " + *change.after : "");
  if (!change.places.empty())
    text += fmt::format("  ({})", isInGraph ? "feeds " + abridged(change.places)
                                            : driver::passTitle(abridged(change.places)));
  return printable(text) + (hasLines ? changedLines(change) : "");
}

/// Many graphs may use one sub-graph, whose changes are listed under the first.
class ChangeLister {
 public:
  std::string linesOf(const ShaderDiff& diff) {
    std::map<std::pair<Topic, std::string>, std::string> sections;
    for (const Change& change : diff.changes)
      sections[{change.topic, change.subGraph}] += fmt::format("  {}\n", changeLine(change));
    std::string text;
    for (const auto& [heading, lines] : sections) {
      const auto& [topic, subGraph] = heading;
      if (subGraph.empty()) {
        text += fmt::format("{}\n{}", topicName(topic), lines);
        continue;
      }
      const auto [first, isNew] = firstUsers_.try_emplace({subGraph, lines}, diff.name);
      text += fmt::format("sub-graph {}\n{}", printable(subGraph),
                          isNew ? lines : fmt::format("  as under {}\n", printable(first->second)));
    }
    return text;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::string> firstUsers_;
};

std::string causeTitle(const std::set<std::string>& files) {
  return files.empty() ? "code" : "code, because of " + printable(join(files, " or "));
}

std::string editTitle(const SharedEdit& edit) {
  size_t count = 0;
  for (const auto& [shader, passes] : edit.variants) {
    for (const auto& pass : passes) count += pass.second.size();
  }
  return fmt::format("{} {} code, in {} of {}", name(edit.first->target), pragmaName(edit.first->stage),
                     counted(count, "variant"), counted(edit.variants.size(), "shader"));
}

std::string editLines(const SharedEdit& edit) {
  std::vector<std::string> places;
  for (const auto& [shader, passes] : edit.variants) {
    for (const auto& [pass, names] : passes) {
      places.push_back(fmt::format("  {}, {}: {}\n", printable(shader), driver::passTitle(pass),
                                   printable(abridged(std::vector(names.begin(), names.end())))));
    }
  }
  std::string text = join(std::span(places).first(std::min(places.size(), kNamesShown)), "");
  if (places.size() > kNamesShown) text += fmt::format("  and {} more\n", places.size() - kNamesShown);
  const auto side = [&](std::string_view prefix, const std::string& file) {
    return file.empty() ? "/dev/null" : printable(fmt::format("{}/{}/{}", prefix, edit.firstShader, file));
  };
  return text + fmt::format("--- {}\n+++ {}\n{}", side("a", edit.first->oldFile),
                            side("b", edit.first->newFile), edit.hunks);
}

std::string otherTargetsLine(const Cause& cause) {
  std::vector<std::string_view> names;
  names.reserve(cause.otherTargets.size());
  for (const Target target : cause.otherTargets) names.push_back(name(target));
  return names.empty() ? ""
                       : fmt::format("changed with it: {} (--all-targets shows them)\n", join(names, ", "));
}

/// More backticks than any run of them in `text`, which therefore stays text.
std::string fenceFor(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

std::string fencedBlock(std::string_view language, std::string_view text) {
  return fmt::format("{0}{1}\n{2}{0}\n\n", fenceFor(text, 3), language, text);
}

std::string pictureTable(std::span<const Picture> pictures) {
  std::string head = "|", rule = "|", row = "|";
  for (const auto& [role, file] : pictures) {
    head += fmt::format(" {} |", role);
    rule += "---|";
    row += fmt::format(" ![{}]({}) |", role, driver::toUri(file));
  }
  return fmt::format("{}\n{}\n{}\n\n", head, rule, row);
}

void writeChanges(JsonWriter& json, const ShaderDiff& diff) {
  json.key("changes").beginArray();
  for (const Change& change : diff.changes) {
    json.beginObject(JsonWriter::Layout::OneLine)
        .member("topic", topicName(change.topic))
        .member("subject", change.subject);
    if (!change.subGraph.empty()) json.member("subGraph", change.subGraph);
    if (change.before) json.member("before", *change.before);
    if (change.after) json.member("after", *change.after);
    json.key("places").list(change.places).end();
  }
  json.end().key("code").beginArray();
  for (const CodeChange& change : diff.code) {
    json.beginObject().member("target", name(change.target)).member("stage", name(change.stage));
    json.member("oldFile", change.oldFile).member("newFile", change.newFile).key("variants").beginObject();
    for (const auto& [pass, variants] : change.variants) json.key(pass).list(variants);
    json.end().member("diff", joined(change.hunks, &Hunk::text)).end();
  }
  json.end();
}

void writeShader(JsonWriter& json, const ShaderDiff& diff, std::string_view linkKey = {},
                 std::string_view link = {}) {
  json.beginObject().member("name", diff.name).member("status", statusName(diff));
  if (!linkKey.empty()) json.member(linkKey, link);
  json.key("sources").list(std::vector(diff.sources.begin(), diff.sources.end()));
  writeChanges(json, diff);
  json.key("pictures").beginObject();
  for (const auto& [role, file] : diff.pictures) json.member(role, file);
  json.end().end();
}

}  // namespace

std::string formatText(std::span<const ShaderDiff> diffs, bool allTargets) {
  std::vector<std::string> sections;
  ChangeLister lister;
  for (const ShaderDiff& diff : diffs)
    sections.push_back(
        fmt::format("=== {}: {}\n{}", printable(diff.name), statusText(diff), lister.linesOf(diff)));
  for (const auto& [files, cause] : groupByCause(diffs, allTargets)) {
    std::string& text = sections.emplace_back(fmt::format("=== {}\n", causeTitle(files)));
    for (const SharedEdit& edit : cause.edits)
      text += fmt::format("{}\n{}", editTitle(edit), editLines(edit));
    text += otherTargetsLine(cause);
  }
  return join(sections, "\n");
}

std::string formatJson(std::span<const ShaderDiff> diffs) {
  using enum ShaderDiff::Status;
  JsonWriter json;
  json.beginObject().key("shaders").beginArray();
  for (const ShaderDiff& diff : diffs) {
    if (diff.oldName.empty()) {
      writeShader(json, diff);
      continue;
    }
    // A program that knows no renames still sees one output folder go and another come.
    writeShader(json, {diff.oldName, Removed}, "renamedTo", diff.name);
    ShaderDiff added = diff;
    if (added.status != Broken) added.status = Added;
    writeShader(json, added, "renamedFrom", diff.oldName);
  }
  return json.end().end().finish();
}

std::string formatMarkdown(std::span<const ShaderDiff> diffs, bool allTargets) {
  if (diffs.empty()) return "No shader changed.\n";
  const auto literal = [](const std::string& words) {
    return fmt::format("{0} {1} {0}", fenceFor(words, 1), words);
  };
  std::string text;
  ChangeLister lister;
  for (const ShaderDiff& diff : diffs) {
    text += fmt::format("### {} {}\n\n", literal(printable(diff.name)),
                        diff.oldName.empty() ? statusText(diff) : literal(statusText(diff)));
    if (!diff.pictures.empty()) text += pictureTable(diff.pictures);
    if (!diff.pictures.empty() && !diff.drawnWith.empty())
      text += fmt::format("Drawn with {}.\n\n", literal(printable(diff.drawnWith)));
    if (!diff.changes.empty()) text += fencedBlock("text", lister.linesOf(diff));
  }
  for (const auto& [files, cause] : groupByCause(diffs, allTargets)) {
    text += fmt::format("### {}\n\n", literal(causeTitle(files)));
    for (const SharedEdit& edit : cause.edits) {
      text += fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", editTitle(edit),
                          fencedBlock("diff", editLines(edit)));
    }
    if (!cause.otherTargets.empty()) text += otherTargetsLine(cause) + '\n';
  }
  return text;
}

}  // namespace shaderlabc::diff
