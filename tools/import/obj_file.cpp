#include "tools/import/obj_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>
#include <utility>

#include "tools/import/polygon.h"
#include "tools/import/text_file.h"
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

void check_vertex(const WordLines& lines) {
  const std::size_t numbers = lines.words().size() - 1;
  for (std::size_t i = 1; i <= numbers; ++i) static_cast<void>(lines.number(i));
  // After x, y and z may come a weight, a colour, or both.
  if (numbers < 3 || numbers == 5 || numbers > 7)
    throw BadInput(lines.place(), "a vertex needs three numbers, but has " + std::to_string(numbers));
}

// Checks a face that follows `earlier` of the file's `all` vertices.
void check_face(const WordLines& lines, std::int64_t earlier, std::int64_t all) {
  const std::size_t corners = lines.words().size() - 1;
  if (corners < 3 || corners > kMostCorners) throw BadInput(lines.place(), wrong_corner_count(corners));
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
  }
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

// tinyobjloader reads a bad number as 0 and skips what it does not know, so it is given only records that
// have passed.
std::string checked_geometry(const std::string& text, const std::string& file, Dropped& dropped) {
  const std::int64_t all = count_vertices(text, file);
  std::int64_t earlier = 0;
  std::string geometry;
  for (WordLines lines(text, file); lines.next();) {
    const std::string_view record = lines.words()[0];
    if (record == "v") {
      check_vertex(lines);
      ++earlier;
    } else if (record == "f") {
      check_face(lines, earlier, all);
    } else if (record == "surf") {
      throw BadInput(lines.place(), "curved surfaces are not supported; export the model as polygons");
    } else if (is_keyword(record)) {
      count_skipped(record, dropped);
      continue;
    } else {
      throw BadInput(lines.place(), in_quotes(record) + " does not start an OBJ record");
    }
    // What follows a slash names a texture coordinate or a normal, and has not been checked.
    for (const std::string_view word : lines.words())
      geometry.append(word.substr(0, word.find('/'))).push_back(' ');
    geometry.back() = '\n';
  }
  return geometry;
}

Polygons parse(std::string geometry) {
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = [](void* polygons, double x, double y, double z, double /*w*/) {
    static_cast<Polygons*>(polygons)->vertices.push_back({x, y, z});
  };
  callbacks.index_cb = [](void* context, tinyobj::index_t* corners, int count) {
    Polygons& polygons = *static_cast<Polygons*>(context);
    for (const tinyobj::index_t& corner : std::span(corners, static_cast<std::size_t>(count))) {
      const int index = corner.vertex_index;
      polygons.corners.push_back(
          static_cast<std::uint32_t>(index > 0 ? index - 1 : std::ssize(polygons.vertices) + index));
    }
    polygons.end_face();
  };
  Polygons polygons;
  std::istringstream stream(std::move(geometry));
  if (!tinyobj::LoadObjWithCallback(stream, callbacks, &polygons))
    throw std::runtime_error("tinyobjloader failed");
  return polygons;
}

}  // namespace

ImportedMesh read_obj_file(const std::filesystem::path& path) {
  std::string text = read_text_file(path, kLevelFileLimit);
  if (text.find("\\\n") != std::string::npos) text = join_continued_lines(text);
  Dropped dropped;
  text = checked_geometry(text, path.string(), dropped);
  Polygons polygons = parse(std::move(text));
  if (polygons.ends.empty())
    throw BadInput(path.string(), "has no faces, so there are no triangles to walk on");
  return triangulate(std::move(polygons), std::move(dropped));
}

}  // namespace throng::tools
