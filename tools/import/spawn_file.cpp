#include "tools/import/spawn_file.h"

#include "tools/import/text_file.h"
#include "tools/messages.h"

namespace throng::tools {

std::vector<Vec3d> read_spawn_file(const std::filesystem::path& path, const Axes& axes) {
  const std::string text = read_text_file(path);
  std::vector<Vec3d> places;
  for (WordLines lines(text, path.string()); lines.next();) {
    std::vector<double> xyz;
    for (std::size_t i = 0; i < lines.words().size(); ++i) xyz.push_back(lines.number(i));
    if (xyz.size() != 3) {
      throw BadInput(lines.place(),
                     "a place is three numbers, \"x y z\", but this has " + std::to_string(xyz.size()));
    }
    places.push_back(axes.convert({xyz[0], xyz[1], xyz[2]}));
  }
  return places;
}

}  // namespace throng::tools
