// Read here, since tinyobjloader takes a bad number for 0, rounds good ones inexactly, and overflows on a
// long exponent.
#include "tools/import/obj_file.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "tools/import/polygon.h"
#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"
#include "tools/names.h"

namespace throng::tools {
namespace {

// A line that ends in a backslash goes on in the next. Its line feed moves to the end, so that line numbers
// hold.
std::string join_continued_lines(const std::string& text) {
  std::string joined;
  std::size_t owed = 0;
  bool is_geometry = false;  // a comment or a Windows path may end in a backslash too
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (joined.empty() || joined.back() == '\n') is_geometry = text[i] == 'v' || text[i] == 'f';
    if (text[i] == '#') is_geometry = false;
    if (is_geometry && text[i] == '\\' && text[i + 1] == '\n') {
      joined += ' ';
      ++owed;
      ++i;
      continue;
    }
    joined += text[i];
    if (text[i] == '\n') joined.append(std::exchange(owed, 0), '\n');
  }
  return joined;
}

Vec3d read_vertex(const WordLines& lines) {
  const std::size_t numbers = lines.words().size() - 1;
  std::array<double, 3> xyz{};
  for (std::size_t i = 0; i < numbers; ++i) {
    // After x, y and z may come a weight, a colour, or both. They are not used, so they need not be finite.
    if (i >= xyz.size() && parse_number(lines.words()[i + 1])) continue;
    const double number = lines.number(i + 1);
    if (i < xyz.size()) xyz[i] = number;
  }
  // Older Windows programs write NaN as 1.#QNAN, which starts a comment.
  const bool ends_early = lines.text().ends_with("1.");
  if (numbers < 3 || (numbers == 5 && !ends_early) || numbers > 7)
    throw BadInput(lines.place(), "a vertex needs three numbers, but has " + std::to_string(numbers));
  return {xyz[0], xyz[1], xyz[2]};
}

// The file has `all` vertices, of which later ones may be named too. What follows a slash is only for the
// eye.
void add_face(const WordLines& lines, std::int64_t all, Polygons& polygons) {
  const std::int64_t earlier = std::ssize(polygons.vertices);
  const std::size_t corners = lines.words().size() - 1;
  if (corners > kMostCorners) throw BadInput(lines.place(), too_many_corners(corners));
  for (const std::string_view word : std::span(lines.words()).subspan(1)) {
    std::int64_t index = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), index);
    if (error != std::errc{} || (end != word.end() && *end != '/') || std::ranges::count(word, '/') > 2) {
      throw BadInput(lines.place(), in_quotes(word) + " is not a vertex number");
    }
    if (index == 0 || index > all || index < -earlier) {
      throw BadInput(lines.place(), "there is no vertex " + std::to_string(index) +
                                        "; they count from 1 to " + std::to_string(all) +
                                        ", or back from -1");
    }
    polygons.corners.push_back(static_cast<std::uint32_t>(index > 0 ? index - 1 : earlier + index));
  }
  polygons.end_face();
}

// Exporters add records of their own, which can be skipped. But a damaged vertex would renumber the rest.
bool is_keyword(std::string_view word) {
  const auto in_keyword = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  const bool is_damaged = std::string_view("vVfF").find(word[0]) != std::string_view::npos &&
                          (word.size() == 1 || std::isdigit(static_cast<unsigned char>(word[1])) != 0);
  return std::isalpha(static_cast<unsigned char>(word[0])) != 0 && std::ranges::all_of(word, in_keyword) &&
         !is_damaged;
}

void count_skipped(std::string_view record, Dropped& dropped) {
  constexpr auto kLooksOnly = words("vt", "vn", "vp", "o", "g", "s", "mtllib", "usemtl");
  if (std::ranges::count(kLooksOnly, record) > 0) return;
  ++dropped[record == "l" ? "lines" : record == "p" ? "points" : in_quotes(record) + " records"];
}

// A quick pass, which also refuses a mesh that is too large before any of it is built.
std::int64_t count_vertices(const std::string& text, const std::string& file) {
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  for (WordLines lines(text, file); lines.next();) {
    if (lines.words()[0] == "v") ++vertices;
    if (lines.words()[0] == "f" && lines.words().size() > 3) triangles += lines.words().size() - 3;
    if (vertices > kVertexLimit.most) throw BadInput(lines.place(), "goes " + past(kVertexLimit));
    if (triangles > kTriangleLimit.most) throw BadInput(lines.place(), "goes " + past(kTriangleLimit));
  }
  return static_cast<std::int64_t>(vertices);
}

Polygons parse(const std::string& text, const std::string& file, Dropped& dropped) {
  const std::int64_t all = count_vertices(text, file);
  Polygons polygons;
  for (WordLines lines(text, file); lines.next();) {
    const std::string_view record = lines.words()[0];
    if (record == "v") {
      polygons.vertices.push_back(read_vertex(lines));
    } else if (record == "f") {
      add_face(lines, all, polygons);
    } else if (record == "surf") {
      throw BadInput(lines.place(), "curved surfaces are not supported; export the model as polygons");
    } else if (is_keyword(record)) {
      count_skipped(record, dropped);
    } else {
      throw BadInput(lines.place(), in_quotes(record) + " does not start an OBJ record");
    }
  }
  return polygons;
}

}  // namespace

ImportedMesh read_obj_file(const std::filesystem::path& path) {
  std::string text = read_text_file(path, kLevelFileLimit);
  if (text.find("\\\n") != std::string::npos) text = join_continued_lines(text);
  Dropped dropped;
  Polygons polygons = parse(text, path.string(), dropped);
  if (polygons.ends.empty())
    throw BadInput(path.string(), "has no faces, so there are no triangles to walk on");
  return triangulate(std::move(polygons), std::move(dropped));
}

}  // namespace throng::tools
