#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "cli/input_kinds.h"
#include "cli/scene_options.h"
#include "cli/shared_options.h"
#include "driver/files.h"
#include "driver/workspace/settings.h"
#include "os/paths.h"
#include "project/layout.h"
#include "render/listing/against.h"
#include "render/listing/listing.h"
#include "render/reference/reference.h"
#include "render/scene/files.h"
#include "render/verify/batch.h"
#include "render/verify/report.h"
#include "target/platforms.h"

namespace shaderlabc::cli {
namespace {

using render::Verdict;

class VerifyCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional(
        "INPUT", inputs_,
        "A .shader, .compute or .shadergraph file, a folder of them, or a manifest.json that compile wrote");
    arguments.option(
        "--against", "LISTING|SHADER", against_,
        "Compare with another shader, or with the programs that Unity's \"Compile and show code\" lists");
    arguments
        .repeated("--ignore", "ASPECT", ignored_,
                  "Against a shader: leave out an aspect, such as lod or state.offset*")
        .commaSeparated = true;
    arguments.repeated(
        "--rename", "OLD=NEW", [this](const std::string& text) { addRename(text); },
        "Against a shader: the reference's property or uniform OLD is called NEW");
    arguments.option("--report", "DIR", reportFolder_,
                     "Write an HTML page with the pictures and their differences");
    declareKinds(arguments, kinds_);
    declareBackends(arguments);
    arguments.option("--seed", "N", seed_, "Choose other values for blank textures and uniforms");
    arguments.flag("--compare-libraries", settings_.compareLibraries,
                   "Compare the embedded library with --unity-includes, on one back end");
    arguments.flag(
        "--compare-precisions", settings_.comparePrecisions,
        "Compare half at 16 bits with half at 32, on one back end; the platform defaults to android");
    arguments.flag(
        "--same-platform", samePlatform_,
        "Give every back end Vulkan's macros and conventions, so that only the compiler can differ");
    arguments.flag("-O,--optimize", settings_.options.optimize, "Draw the programs that compile -O gives");
    sceneOptions_.declare(arguments);
    declareSharedOptions(arguments, settings_.options);
  }

  ExitStatus run() override {
    finishSettings();
    std::vector<std::string> paths;
    for (const driver::Input& input : driver::findInputs(inputs_, kinds_)) paths.push_back(input.path);
    reportPassedOver(inputs_, kinds_);
    // The harness's own shaders must agree with all of them.
    settings_.options = driver::withSettingsOf(paths.front(), settings_.options);
    if (!reportFolder_.empty()) report_.emplace(reportFolder_);

    std::vector<std::string> headLines;
    const auto noteLine = [&](const std::string& line) {
      print(line + "\n");
      headLines.push_back(line);
    };
    const auto showResult = [this](const render::Verification& result) { show(result); };
    if (!against_.empty() && paths.size() != 1)
      throw std::invalid_argument("--against needs exactly one shader");
    if (against_.empty()) {
      render::verifyShaders(paths, settings_, noteLine, showResult);
    } else if (listing_.empty()) {
      lendProject(paths[0]);
      render::verifyAgainstReference(paths[0], reference_, settings_, noteLine, showResult);
    } else {
      render::listing::verifyAgainst(paths[0], render::readSceneInput(listing_, "listing"), settings_.options,
                                     settings_.device, settings_.verify.seed, showResult);
    }
    if (declarations_ > 0) {
      noteLine(fmt::format("{} of {} uniforms, attributes and outputs have Unity's precision",
                           equallyPrecise_, declarations_));
    }
    noteLine(summary());
    if (report_) print(fmt::format("wrote {}\n", report_->finish(headLines)));

    if (counts_[Verdict::Fault] > 0) return ExitStatus::Fault;
    if (counts_[Verdict::Differ] + counts_[Verdict::Error] > 0) return ExitStatus::Failure;
    if (!reference_.path.empty() && !reference_.omissions.covers("picture") && !comparedPrograms_) {
      printError(fmt::format("{}: error: no program was compared\n", against_));
      return ExitStatus::Failure;
    }
    if (listing_.empty() || matched_ > 0) return ExitStatus::Success;
    printError(fmt::format(
        "{}: error: no program was compared; the listing must have some for OpenGL Core or GLES 3\n",
        listing_));
    return ExitStatus::Failure;
  }

 private:
  void declareBackends(Arguments& arguments) {
    const auto add = [this](const std::string& text) {
      for (const auto& [word, backend] : backendChoices()) {
        if (word == text && std::ranges::count(backends_, backend) == 0) backends_.push_back(backend);
      }
    };
    Argument& argument =
        arguments.repeated("--backend", "", add, "Compare just these, with the first as the reference");
    argument.commaSeparated = true;
    for (const auto& choice : backendChoices()) argument.choices.push_back(choice.first);
  }

  void addRename(const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == text.size())
      throw std::invalid_argument(fmt::format("'{}' is not of the form OLD=NEW", text));
    reference_.renames[text.substr(0, equals)] = text.substr(equals + 1);
  }

  /// Decides whether --against names a listing or a shader.
  void classifyReference() {
    const bool isShader = os::hasEnding(against_, ".shadergraph") || render::isManifestPath(against_) ||
                          (os::hasEnding(against_, ".shader") &&
                           !render::listing::looksLikeListing(render::readSceneInput(against_, "reference")));
    (isShader ? reference_.path : listing_) = against_;
    if (!isShader && !(ignored_.empty() && reference_.renames.empty()))
      throw std::invalid_argument("--ignore and --rename need --against with a shader");
    if (!isShader) return;
    if (settings_.compareLibraries)
      throw std::invalid_argument("--compare-libraries cannot go with --against");
    reference_.omissions = diff::Omissions(ignored_);
    // A software device compiles OpenGL's programs several times faster.
    settings_.backends = {render::Backend::Gl, render::Backend::Vulkan};
    std::erase_if(settings_.backends, [](render::Backend each) {
      return std::ranges::count(render::builtBackends(), each) == 0;
    });
  }

  /// An old copy of a shader often lies outside its project, and still needs that project's files.
  void lendProject(const std::string& path) {
    const project::Layout layout{.folder = settings_.options.project};
    const std::string own = layout.rootOf(path);
    if (layout.folder.empty() && layout.rootOf(against_) != own) settings_.options.project = own;
  }

  void finishSettings() {
    classifyReference();
    if (settings_.compareLibraries && settings_.options.unityIncludes.empty()) {
      throw std::invalid_argument("--compare-libraries needs --unity-includes");
    }
    if (backends_.size() == 1 && reference_.path.empty() && !settings_.compareLibraries &&
        !settings_.comparePrecisions)
      throw std::invalid_argument("--backend needs two or more to compare");
    if (samePlatform_ && (!listing_.empty() || std::ranges::any_of(inputs_, render::isManifestPath)))
      throw std::invalid_argument("--same-platform cannot change the platform of a listing or a manifest");
    if (samePlatform_) settings_.options.platform = Target::Spirv;
    if (!backends_.empty()) settings_.backends = backends_;
    if (settings_.comparePrecisions) preparePrecisions();
    settings_.device = sceneOptions_.device();
    settings_.verify = {.scene = sceneOptions_.scene(render::verificationScene(), settings_.options),
                        .seed = static_cast<uint32_t>(seed_),
                        .selectedVariants = settings_.options.variants != VariantMode::Default};
  }

  void preparePrecisions() {
    if (!against_.empty() || settings_.compareLibraries ||
        std::ranges::any_of(inputs_, render::isManifestPath))
      throw std::invalid_argument(
          "--compare-precisions cannot go with --against, --compare-libraries or a manifest");
    std::vector<BuildPlatform>& platforms = settings_.options.platforms;
    if (platforms.empty()) platforms = {BuildPlatform::Android};
    const render::Backend backend = backends_.empty() ? render::Backend::Gles : backends_[0];
    if (!target::Destination(targetOf(backend), &target::info(platforms[0])).hasHalfPrecision()) {
      throw std::invalid_argument(
          fmt::format("for {} on {}, half has 32 bits", name(platforms[0]), name(backend)));
    }
    settings_.backends = {backend};
  }

  void show(const render::Verification& result) {
    ++counts_[result.verdict];
    declarations_ += result.declarations;
    equallyPrecise_ += result.equallyPrecise;
    if (result.verdict <= Verdict::Agree && result.wasCompared() && result.trials[0].onlyShows != "nothing")
      ++matched_;
    comparedPrograms_ |= result.wasCompared() || result.detail == render::kSameCode;
    printDiagnostics(result.errors);
    if (result.verdict == Verdict::Fault)
      printError(fmt::format("{}: error: {}\n", result.path, result.detail));
    print(fmt::format("{:<12} {}{}\n", name(result.verdict), result.path,
                      result.detail.empty() ? "" : ": " + result.detail));
    if (report_) report_->add(result);
  }

  std::string summary() {
    std::string line = fmt::format("{} agree, {} differ, {} inconclusive", counts_[Verdict::Agree],
                                   counts_[Verdict::Differ], counts_[Verdict::Inconclusive]);
    if (!listing_.empty()) {
      line = fmt::format("compared {} of Unity's programs: {}", matched_ + counts_[Verdict::Differ], line);
    }
    const size_t failed = counts_[Verdict::Error] + counts_[Verdict::Fault];
    return failed > 0 ? fmt::format("{}, {} failed", line, failed) : line;
  }

  std::vector<std::string> inputs_;
  driver::Kinds kinds_;
  std::string against_;
  /// `against_` is this or the path of `reference_`.
  std::string listing_;
  render::Reference reference_;
  std::vector<std::string> ignored_;
  std::string reportFolder_;
  std::vector<render::Backend> backends_;
  int seed_ = 1;
  bool samePlatform_ = false;
  SceneOptions sceneOptions_;
  render::BatchSettings settings_{.options = {.variants = VariantMode::Default}};
  std::optional<render::VerifyReport> report_;
  std::map<Verdict, size_t> counts_;
  /// The listed programs that drew what ours drew. A shader may truly draw one colour, so that is no failure.
  size_t matched_ = 0;
  bool comparedPrograms_ = false;
  size_t declarations_ = 0;
  size_t equallyPrecise_ = 0;
};

}  // namespace

std::unique_ptr<Command> makeVerifyCommand() { return std::make_unique<VerifyCommand>(); }

}  // namespace shaderlabc::cli
