// Ear clipping (Meisters, "Polygons Have Ears", 1975). A fan would fill the notch of a concave face.
#include "tools/import/polygon.h"

#include <algorithm>
#include <span>

namespace throng::tools {
namespace {

void clip_ears(std::span<const Vec3d> vertices, std::vector<std::uint32_t> corners,
               std::vector<std::uint32_t>& indices) {
  const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
  const auto at = [&](std::size_t i) { return vertices[corner(i)]; };
  Vec3d normal{};
  for (std::size_t i = 2; i < corners.size(); ++i) normal += cross(at(i - 1) - at(0), at(i) - at(0));
  const auto turn = [&](const Vec3d& a, const Vec3d& b, const Vec3d& c) {
    return dot(cross(b - a, c - a), normal);
  };

  const auto is_ear = [&](const Vec3d& a, const Vec3d& b, const Vec3d& c) {
    const auto intrudes = [&](std::uint32_t index) {
      const Vec3d& p = vertices[index];
      return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    };
    return turn(a, b, c) == 0 || (turn(a, b, c) > 0 && std::ranges::none_of(corners, intrudes));
  };
  // A corner that is no ear stays so until a neighbour is clipped. Each is noted at the corner before it.
  std::vector<std::uint8_t> is_ruled_out(corners.size());
  // A polygon that crosses itself may have no ear, and then gives up whichever corner the search ends at.
  for (std::size_t first = 0; corners.size() > 3;) {
    for (std::size_t tried = 0; tried < corners.size(); ++tried) {
      if (is_ruled_out[first] == 0 && is_ear(at(first), at(first + 1), at(first + 2))) break;
      is_ruled_out[first] = 1;
      first = (first + 1) % corners.size();
    }
    indices.insert(indices.end(), {corner(first), corner(first + 1), corner(first + 2)});
    is_ruled_out[first] = is_ruled_out[(first + corners.size() - 1) % corners.size()] = 0;
    const auto clipped = static_cast<std::ptrdiff_t>((first + 1) % corners.size());
    corners.erase(corners.begin() + clipped);
    is_ruled_out.erase(is_ruled_out.begin() + clipped);
    first = std::min(first, corners.size() - 1);
  }
  indices.insert(indices.end(), corners.begin(), corners.end());
}

}  // namespace

std::string too_many_corners(std::size_t corners) {
  return "a face needs from 3 to " + std::to_string(kMostCorners) + " corners, but has " +
         std::to_string(corners);
}

void Polygons::end_face() {
  const std::size_t start = ends.empty() ? 0 : ends.back();
  if (corners.size() - start >= 3) return ends.push_back(corners.size());
  corners.resize(start);
  ++short_faces;
}

ImportedMesh triangulate(Polygons polygons, Dropped dropped) {
  if (polygons.short_faces > 0) dropped["faces with under three corners"] = polygons.short_faces;
  ImportedMesh mesh{std::move(polygons.vertices), {}, std::move(dropped)};
  const std::uint32_t* first = polygons.corners.data();
  for (const std::size_t end : polygons.ends) {
    const std::uint32_t* last = polygons.corners.data() + end;
    if (last - first == 3) {
      mesh.indices.insert(mesh.indices.end(), first, last);
    } else {
      clip_ears(mesh.vertices, {first, last}, mesh.indices);
    }
    first = last;
  }
  return mesh;
}

}  // namespace throng::tools
