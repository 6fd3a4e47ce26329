// One graph that holds every case: a node, its inputs, and the numbers that C++ works out for its outputs.
//
// The expected values follow the mathematics in Unity's manual. None may be taken from src/graph/nodes.
#pragma once

#include <glm/glm.hpp>
#include <map>
#include <source_location>
#include <string>
#include <variant>
#include <vector>

#include "support/graphs.h"

namespace shaderlabc::test {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

/// One to four numbers.
struct Vector : std::vector<double> {
  // NOLINTBEGIN(google-explicit-constructor)
  Vector(double x) : vector{x} {}
  Vector(const dvec2& v) : vector{v.x, v.y} {}
  Vector(const dvec3& v) : vector{v.x, v.y, v.z} {}
  Vector(const dvec4& v) : vector{v.x, v.y, v.z, v.w} {}
  // NOLINTEND(google-explicit-constructor)
};

/// An input without an edge: the class of its slot, and its fields.
struct Held {
  std::string type;
  std::string fields;
};

struct Feed {
  /// Its name. Its number follows that of the one before, unless it is given in front: "3 Opacity".
  std::string port;
  /// Numbers come along an edge, and so give a dynamic port its width.
  std::variant<Vector, Wire, Held> value;
};

struct Expectation {
  /// Such as "AddNode.Out at math_cases.cpp:12".
  std::string label;
  Wire wire;
  /// Widened as an edge does it, so a wrong width shows too.
  dvec4 value;
  double tolerance;
};

class Bench;

class Subject {
 public:
  Subject(Bench& bench, GraphNode& node, int firstOutput)
      : bench_(bench), node_(node), nextOutput_(firstOutput) {}

  /// `port` is as in Feed. The first output's number follows the inputs'.
  Wire out(const std::string& port = "Out", const std::string& slotType = "DynamicVector");
  Subject& gives(const std::string& port, const Vector& value,
                 std::source_location = std::source_location::current());
  Subject& gives(const Vector& value, std::source_location at = std::source_location::current()) {
    return gives("Out", value, at);
  }
  /// Row by row.
  Subject& givesMatrix(const std::string& port, const std::vector<Vector>& rows,
                       std::source_location = std::source_location::current());
  Subject& within(double tolerance);

 private:
  Bench& bench_;
  GraphNode& node_;
  int nextOutput_;
  double tolerance_ = 2e-5;
};

/// What the graph is compiled for.
struct Setup {
  int package = 17;
  bool isLinear = true;
  /// The other side of each switch: the right eye of an orthographic camera sees the back of an instance that
  /// Entities Graphics deforms. It needs the stand-in packages, of a version before 17.
  bool isUnusual = false;
};

class Bench {
 public:
  explicit Bench(Setup forSetup);

  /// `type` is the class without "Node".
  Subject node(const std::string& type, const std::vector<Feed>& feeds = {}, const std::string& fields = "");
  Wire constant(const Vector& value);
  /// It is `value` at the pixel, and changes by `right` and `up` to the next ones.
  Wire ramp(dvec2 value, dvec2 right, dvec2 up);
  /// The matrix with those rows.
  Wire matrix(const std::vector<Vector>& rows);
  /// Adds a file to the project, and returns its GUID.
  std::string asset(const std::string& name, std::string text);

  /// The project's files. Assets/Bench.shadergraph stores the value of expectation _Wanted in that texel of
  /// _Results.
  std::map<std::string, std::string> finish();

  const Setup setup;
  GraphFile graph;
  std::vector<Expectation> expectations;

 private:
  std::map<std::string, std::string> files_;
  Wire uv_;
};

/// Such as "'m_Space': 2".
std::string field(const std::string& name, int value);

// Inputs without a pattern, so that no mix-up of components goes unseen.
inline const dvec4 kMixed{-2.75, 0.375, 1.625, -0.5625};
inline const dvec4 kOther{1.25, -0.875, 2.5, -3.5};
inline const dvec4 kPositive{0.3, 1.75, 3.1, 0.8125};
inline const dvec4 kFraction{0.2, 0.85, 0.6, 0.35};

dvec3 toLinear(const dvec3& srgb);
dvec3 toSrgb(const dvec3& linear);

void addMathCases(Bench& bench);
void addColorCases(Bench& bench);
void addPatternCases(Bench& bench);
void addTextureCases(Bench& bench);
void addSceneCases(Bench& bench);
void addStructureCases(Bench& bench);

}  // namespace shaderlabc::test
