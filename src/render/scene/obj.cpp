#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include "base/characters.h"
#include "base/numbers.h"
#include "base/split.h"
#include "base/text.h"
#include "render/scene/mesh_builder.h"
#include "render/scene/scene.h"

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace shaderlabc::render {
namespace {

[[noreturn]] void rejectObj(const std::string& path, std::string_view reason) {
  throw SceneError(fmt::format("cannot use '{}' as an OBJ mesh: {}", path, trim(reason)));
}

/// Empty if `word` is a number. tinyobjloader would read "0,5" and "nan" as 0, without a word.
std::string_view faultOfCoordinate(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const auto [end, error] = readNumber(word, value);
  const std::string_view rest = word.substr(end - word.data());
  if (rest.size() > 1 && rest.front() == ',') return "has a decimal comma; export it with points";
  // Microsoft's C library once printed infinity as 1.#INF.
  const bool finite = error != std::errc::invalid_argument && std::isfinite(value) &&
                      !word.starts_with("1.#") && !word.starts_with("-1.#");
  return finite ? "" : "is not a finite number";
}

void checkCoordinates(std::string_view text, const std::string& path) {
  for (const std::string_view line : split(text, "\r\n")) {
    const std::vector<std::string_view> words = split(line, " \t");
    if (words.empty() || (words[0] != "v" && words[0] != "vt" && words[0] != "vn")) continue;
    for (size_t index = 1; index < words.size() && !words[index].starts_with('#'); ++index) {
      const std::string_view fault = faultOfCoordinate(words[index]);
      if (fault.empty()) continue;
      const auto number = std::ranges::count(text.substr(0, &line.front() - &text.front()),
                                             text.find('\n') != std::string_view::npos ? '\n' : '\r') +
                          1;
      rejectObj(path, fmt::format("'{}' on line {} {}", words[index], number, fault));
    }
  }
}

class ObjConverter {
 public:
  ObjConverter(const tinyobj::attrib_t& data, const std::string& path)
      : data_(data), path_(path), smoothNormals_(data.vertices.size() / 3) {}

  /// Polygons become fans.
  void addFaces(const tinyobj::mesh_t& faces) {
    size_t first = 0;
    for (const size_t corners : faces.num_face_vertices) {
      for (size_t i = 1; i + 1 < corners; ++i) {
        // Mirroring x turned anticlockwise faces away from us.
        addTriangle({faces.indices[first], faces.indices[first + i + 1], faces.indices[first + i]});
      }
      first += corners;
    }
  }

  MeshBuilder finish() {
    if (mesh_.indices.empty()) fail("it has no faces");
    for (const auto& [corner, index] : known_) {
      glm::vec3& normal = mesh_.vertices[index].normal;
      if (normal == glm::vec3(0)) normal = smoothNormals_[static_cast<size_t>(corner[0])];
      normal = glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    }
    return std::move(mesh_);
  }

  [[noreturn]] void fail(std::string_view reason) const { rejectObj(path_, reason); }

 private:
  template <glm::length_t Size>
  glm::vec<Size, float> element(const std::vector<float>& numbers, int index, std::string_view what) const {
    if (index < 0 || static_cast<size_t>(index) >= numbers.size() / Size) {
      fail(fmt::format("a face names {} {}, and there are {}", what, index + 1, numbers.size() / Size));
    }
    glm::vec<Size, float> value{};
    for (glm::length_t i = 0; i < Size; ++i) {
      value[i] = numbers[static_cast<size_t>(index) * Size + static_cast<size_t>(i)];
      if (!std::isfinite(value[i])) fail(fmt::format("{} {} is not finite", what, index + 1));
    }
    return value;
  }

  uint32_t vertexFor(const tinyobj::index_t& corner) {
    const auto [found, added] =
        known_.try_emplace({corner.vertex_index, corner.normal_index, corner.texcoord_index},
                           static_cast<uint32_t>(mesh_.vertices.size()));
    if (!added) return found->second;
    constexpr glm::vec3 kMirror{-1, 1, 1};
    MeshVertex vertex{.position = element<3>(data_.vertices, corner.vertex_index, "vertex") * kMirror};
    if (corner.normal_index != -1)
      vertex.normal = element<3>(data_.normals, corner.normal_index, "normal") * kMirror;
    if (corner.texcoord_index != -1)
      vertex.uv = element<2>(data_.texcoords, corner.texcoord_index, "texture coordinate");
    if (!data_.colors.empty()) vertex.color = element<3>(data_.colors, corner.vertex_index, "colour");
    mesh_.vertices.push_back(vertex);
    return found->second;
  }

  void addTriangle(const std::array<tinyobj::index_t, 3>& corners) {
    std::array<glm::vec3, 3> positions{};
    for (size_t i = 0; i < 3; ++i) {
      mesh_.indices.push_back(vertexFor(corners[i]));
      positions[i] = mesh_.vertices[mesh_.indices.back()].position;
    }
    const glm::vec3 area = glm::cross(positions[1] - positions[0], positions[2] - positions[0]);
    for (const tinyobj::index_t& corner : corners)
      smoothNormals_[static_cast<size_t>(corner.vertex_index)] += area;
  }

  const tinyobj::attrib_t& data_;
  const std::string& path_;
  MeshBuilder mesh_;
  std::map<std::array<int, 3>, uint32_t> known_;
  /// By position, for corners that name no normal.
  std::vector<glm::vec3> smoothNormals_;
};

}  // namespace

MeshBuilder parseObj(const std::string& text, const std::string& path) {
  const std::string unmarked = text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  checkCoordinates(unmarked, path);
  tinyobj::ObjReaderConfig config;
  // Its own triangulation drops a face with a bad index without a word.
  config.triangulate = false;
  tinyobj::ObjReader reader;
  const bool parsed = reader.ParseFromString(unmarked, "", config);
  ObjConverter converter(reader.GetAttrib(), path);
  if (!parsed) converter.fail(reader.Error());
  for (const tinyobj::shape_t& shape : reader.GetShapes()) converter.addFaces(shape.mesh);
  return converter.finish();
}

}  // namespace shaderlabc::render
