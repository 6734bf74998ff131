#include "tools/navigation/island_obj.h"

#include <map>

#include "tools/messages.h"

namespace throng::tools {
namespace {

std::string obj_vertex(const Vec3d& point, const Axes& axes) {
  const Vec3d turned_back = axes.y_is_up() ? Vec3d{point.x, point.z, 0 - point.y} : point;
  std::string line = "v";
  for (const double part : {turned_back.x, turned_back.y, turned_back.z})
    line += " " + number_text(part / axes.centimetres());
  return line + '\n';
}

// Polygons that meet share their vertices, so that an editor shows a group as one surface.
void write_obj_group(const std::string& name, const IslandMesh& mesh,
                     const std::vector<std::size_t>& polygons, const Axes& axes,
                     std::size_t& vertices_written, OutputFile& file) {
  if (polygons.empty()) return;
  file.write("g " + name + '\n');
  std::map<std::array<double, 3>, std::size_t> numbers;
  std::string faces;
  for (const std::size_t polygon : polygons) {
    faces += 'f';
    for (const Vec3d& corner : mesh.corners(polygon)) {
      const auto [entry, is_new] = numbers.try_emplace({corner.x, corner.y, corner.z});
      if (is_new) {
        entry->second = ++vertices_written;
        file.write(obj_vertex(corner, axes));
      }
      faces += " " + std::to_string(entry->second);
    }
    faces += '\n';
  }
  file.write(faces);
}

}  // namespace

void write_island_obj(const IslandMesh& mesh, const Axes& axes, OutputFile& file) {
  file.write("# A navigation mesh in " + std::string(axes.units()) + ", with " +
             (axes.y_is_up() ? "y" : "z") + " up\n");
  std::size_t vertices_written = 0;
  for (std::size_t island = 0; island < mesh.islands.size(); ++island) {
    std::vector<std::size_t> inner;
    std::vector<std::size_t> rim;
    for (const std::size_t polygon : mesh.islands[island].polygons)
      (mesh.polygons[polygon].is_rim ? rim : inner).push_back(polygon);
    write_obj_group(island_name(island), mesh, inner, axes, vertices_written, file);
    write_obj_group(island_name(island) + "_rim", mesh, rim, axes, vertices_written, file);
  }
}

}  // namespace throng::tools
