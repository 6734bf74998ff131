#include "tools/import/stl_file.h"

#include <numeric>

#include "tools/import/bytes.h"
#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// A binary file is a title, a count, then for each triangle a normal, three corners and two spare bytes.
constexpr std::size_t kTitleBytes = 80;
constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kVectorBytes = 12;
constexpr std::size_t kTriangleBytes = 50;

// Many binary files start with "solid" too. But text holds no zero byte, and the count nearly always does.
bool is_binary_stl(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes) return false;
  const std::size_t count = number_at<std::uint32_t>(&bytes[kTitleBytes]);
  if (bytes.size() == kHeaderBytes + count * kTriangleBytes) return true;
  return !has_utf16_mark(bytes) && bytes.substr(0, kHeaderBytes).find('\0') != std::string_view::npos;
}

std::vector<Vec3d> binary_corners(std::string_view bytes, const std::string& file) {
  const std::size_t count = number_at<std::uint32_t>(&bytes[kTitleBytes]);
  const std::size_t held = (bytes.size() - kHeaderBytes) / kTriangleBytes;
  if (held != count) {
    const std::string excess = count > kTriangleLimit.most ? ", " + past(kTriangleLimit) : " triangles";
    throw BadInput(
        file,
        "its header counts " + count_text(count) + excess + ", but it holds " + count_text(held) +
            "; it is cut short, or is not an STL file in binary, UTF-8, or UTF-16 with a byte-order mark");
  }
  std::vector<Vec3d> corners;
  corners.reserve(3 * count);
  for (std::size_t i = 0; i < 3 * count; ++i) {
    const char* at = &bytes[kHeaderBytes + i / 3 * kTriangleBytes + (1 + i % 3) * kVectorBytes];
    corners.push_back({number_at<float>(at), number_at<float>(at + 4), number_at<float>(at + 8)});
  }
  return corners;
}

std::vector<Vec3d> text_corners(const std::string& text, const std::string& file) {
  std::vector<Vec3d> corners;
  std::size_t in_facet = 0;
  std::string record;
  WordLines lines(text, file);
  while (lines.next()) {
    record = lower_case(lines.words()[0]);
    if (record == "vertex") {
      if (lines.words().size() != 4) throw BadInput(lines.place(), "a vertex needs three numbers");
      corners.push_back({lines.number(1), lines.number(2), lines.number(3)});
      ++in_facet;
    } else if (record == "endloop") {
      if (in_facet != 3)
        throw BadInput(lines.place(), "a facet needs three vertices, but has " + std::to_string(in_facet));
      in_facet = 0;
    } else if (record != "solid" && record != "facet" && record != "outer" && record != "endfacet" &&
               record != "endsolid" && record != "color") {
      throw BadInput(lines.place(), in_quotes(lines.words()[0]) + " does not start an STL record");
    }
  }
  if (record != "endsolid" || in_facet != 0)
    throw BadInput(lines.place(),
                   R"(the file is cut short: it should end with a whole facet and "endsolid")");
  return corners;
}

}  // namespace

ImportedMesh read_stl_file(const std::filesystem::path& path) {
  std::string bytes = read_bytes(path, kLevelFileLimit);
  const std::string file = path.string();
  ImportedMesh mesh;
  mesh.vertices = is_binary_stl(bytes) ? binary_corners(bytes, file)
                                       : text_corners(as_text(std::move(bytes), file), file);
  mesh.indices.resize(mesh.vertices.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return mesh;
}

}  // namespace throng::tools
