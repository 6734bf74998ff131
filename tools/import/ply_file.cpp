#include "tools/import/ply_file.h"

#include <cmath>
#include <optional>

#include "tools/import/bytes.h"
#include "tools/import/polygon.h"
#include "tools/import/text_file.h"
#include "tools/import/word_lines.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

struct Type {
  std::string_view name, sized_name;
  std::size_t bytes;
  double (*read)(const void*, std::endian);
};

template <class Number>
constexpr Type type(std::string_view name, std::string_view sized_name) {
  return {name, sized_name, sizeof(Number),
          [](const void* at, std::endian order) -> double { return number_at<Number>(at, order); }};
}

constexpr std::array kTypes{type<std::int8_t>("char", "int8"),    type<std::uint8_t>("uchar", "uint8"),
                            type<std::int16_t>("short", "int16"), type<std::uint16_t>("ushort", "uint16"),
                            type<std::int32_t>("int", "int32"),   type<std::uint32_t>("uint", "uint32"),
                            type<float>("float", "float32"),      type<double>("double", "float64")};

struct Property {
  std::string name;
  const Type* type;
  const Type* length_type;  // of a list; otherwise null
};

struct Element {
  std::string name;
  std::size_t count;
  std::vector<Property> properties;
};

struct Header {
  std::optional<std::endian> order;  // none for text
  std::vector<Element> elements;
};

const Type* type_named(const WordLines& lines, std::size_t word) {
  for (const Type& known : kTypes) {
    if (lines.words()[word] == known.name || lines.words()[word] == known.sized_name) return &known;
  }
  throw BadInput(lines.place(), in_quotes(lines.words()[word]) + " is not a PLY type");
}

bool is_count(double value, double most) { return value >= 0 && value <= most && value == std::floor(value); }

Element element_at(const WordLines& lines) {
  constexpr double kLargestExact = 0x1p53;
  if (!is_count(lines.number(2), kLargestExact))
    throw BadInput(lines.place(), in_quotes(lines.words()[2]) + " is not a count");
  Element element{std::string(lines.words()[1]), static_cast<std::size_t>(lines.number(2)), {}};
  if (element.name == "vertex")
    require_within(kVertexLimit, element.count, lines.place() + ": element vertex");
  if (element.name == "face") require_within(kTriangleLimit, element.count, lines.place() + ": element face");
  return element;
}

// Exporters sign the header with no "comment" before it. But to skip a damaged declaration would shift the
// columns.
bool is_remark(const std::vector<std::string_view>& words) {
  const std::string first = lower_case(words[0]);
  if (first == "comment" || first == "obj_info") return true;
  if (first == "format" || first == "element" || first == "property") return false;
  const auto names_type = [&](const Type& known) {
    return words[1] == known.name || words[1] == known.sized_name;
  };
  return words.size() < 2 || (words[1] != "list" && std::ranges::none_of(kTypes, names_type));
}

// Leaves `lines` at its last line.
Header read_header(WordLines& lines) {
  if (!lines.next() || lines.words()[0] != "ply")
    throw BadInput(lines.place(), R"(a PLY file starts with "ply")");
  Header header;
  while (lines.next()) {
    const auto& words = lines.words();
    const auto is = [&](std::string_view record, std::size_t size) {
      return words[0] == record && words.size() == size;
    };
    if (words[0] == "end_header") return header;
    if (is("format", 3) && words[1] == "binary_little_endian") {
      header.order = std::endian::little;
    } else if (is("format", 3) && words[1] == "binary_big_endian") {
      header.order = std::endian::big;
    } else if (is("element", 3)) {
      header.elements.push_back(element_at(lines));
    } else if (!header.elements.empty() && (is("property", 3) || (is("property", 5) && words[1] == "list"))) {
      header.elements.back().properties.push_back({std::string(words.back()),
                                                   type_named(lines, words.size() - 2),
                                                   words.size() == 5 ? type_named(lines, 2) : nullptr});
    } else if (!is_remark(words) && !(is("format", 3) && words[1] == "ascii")) {
      throw BadInput(lines.place(), "this " + in_quotes(words[0]) + " line does not belong in a PLY header");
    }
  }
  throw BadInput(lines.place(), R"(the header has no "end_header")");
}

// The numbers after the header. In text, each record is a line.
class Records {
 public:
  Records(WordLines& lines, std::optional<std::endian> order, std::string file)
      : lines_(lines), bytes_(lines.rest()), order_(order), file_(std::move(file)) {}

  void begin(const Element& element, std::size_t index) {
    element_ = &element;
    index_ = index;
    word_ = 0;
    if (!order_ && !lines_.next()) refuse("the file is cut short");
  }

  double next(const Type& type, bool is_used = true) {
    if (!order_) {
      if (word_ == lines_.words().size()) refuse("has fewer numbers than the header gives it");
      ++word_;
      return is_used ? lines_.number(word_ - 1) : 0;
    }
    if (bytes_.size() < type.bytes) refuse("the file is cut short");
    const double value = type.read(bytes_.data(), *order_);
    bytes_.remove_prefix(type.bytes);
    return value;
  }

  [[nodiscard]] bool has_more_in_row() const { return !order_ && word_ != lines_.words().size(); }

  void finish() {
    if (order_ ? bytes_.find_first_not_of("\r\n") != std::string_view::npos : lines_.next())
      throw BadInput(order_ ? file_ : lines_.place(), "there are more records than the header counts");
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw BadInput((order_ ? file_ : lines_.place()) + ": " + in_quotes(element_->name) + " " +
                       std::to_string(index_ + 1) + " of " + std::to_string(element_->count),
                   cause);
  }

 private:
  WordLines& lines_;
  std::string_view bytes_;
  std::optional<std::endian> order_;
  std::string file_;
  const Element* element_ = nullptr;
  std::size_t index_ = 0, word_ = 0;
};

void read_list(Records& records, const Property& list, std::size_t vertex_count, Polygons* faces) {
  const double length = records.next(*list.length_type);
  if (!is_count(length, UINT32_MAX)) records.refuse(number_text(length) + " is not the length of a list");
  const auto count = static_cast<std::size_t>(length);
  if (faces != nullptr && count > kMostCorners) records.refuse(too_many_corners(count));
  for (std::size_t i = 0; i < count; ++i) {
    const double index = records.next(*list.type, faces != nullptr);
    if (faces == nullptr) continue;
    if (!is_count(index, static_cast<double>(vertex_count) - 1))
      records.refuse("there is no vertex " + number_text(index) + "; they count from 0");
    faces->corners.push_back(static_cast<std::uint32_t>(index));
  }
  if (faces == nullptr) return;
  faces->end_face();
  if (faces->triangle_count() > kTriangleLimit.most) records.refuse("goes " + past(kTriangleLimit));
}

void read_record(Records& records, const Element& element, std::size_t vertex_count, Polygons& polygons) {
  const bool is_vertex = element.name == "vertex";
  double xyz[3]{};
  for (const Property& property : element.properties) {
    const std::string_view name = property.name;
    if (property.length_type != nullptr) {
      const bool is_face = element.name == "face" && (name == "vertex_indices" || name == "vertex_index");
      read_list(records, property, vertex_count, is_face ? &polygons : nullptr);
    } else if (is_vertex && (name == "x" || name == "y" || name == "z")) {
      xyz[name[0] - 'x'] = records.next(*property.type);
    } else {
      records.next(*property.type, false);
    }
  }
  if (is_vertex) polygons.vertices.push_back(vector_of(xyz));
}

std::size_t count_vertices(const Header& header, const std::string& file) {
  const auto vertices = std::ranges::find(header.elements, "vertex", &Element::name);
  if (std::ranges::count(header.elements, "vertex", &Element::name) > 1)
    throw BadInput(file, R"(its header has two "vertex" elements)");
  for (const char* axis : {"x", "y", "z"}) {
    if (vertices == header.elements.end() ||
        std::ranges::count(vertices->properties, axis, &Property::name) != 1)
      throw BadInput(file, R"(its header needs a "vertex" element with x, y and z)");
  }
  return vertices->count;
}

bool is_binary(std::string_view bytes) {
  return bytes.substr(0, bytes.find("end_header")).find("\nformat binary_") != std::string_view::npos;
}

}  // namespace

ImportedMesh read_ply_file(const std::filesystem::path& path) {
  const std::string file = path.string();
  std::string bytes = read_bytes(path, kLevelFileLimit);
  if (!is_binary(bytes)) bytes = as_text(std::move(bytes), file);
  WordLines lines(bytes, file);
  const Header header = read_header(lines);
  const std::size_t vertex_count = count_vertices(header, file);
  Records records(lines, header.order, file);
  Polygons polygons;
  Dropped dropped;
  for (const Element& element : header.elements) {
    if (element.properties.empty() || element.count == 0) continue;
    if (element.name == "tristrips")
      throw BadInput(file, "holds triangle strips, which are not supported; save it with plain faces");
    if (element.name != "vertex" && element.name != "face")
      dropped[in_quotes(element.name) + " elements"] += element.count;
    for (std::size_t i = 0; i < element.count; ++i) {
      records.begin(element, i);
      read_record(records, element, vertex_count, polygons);
      if (records.has_more_in_row()) ++dropped["row ends that the header does not declare"];
    }
  }
  records.finish();
  if (polygons.ends.empty())
    throw BadInput(file, "has no faces; a point cloud must be meshed before it can be walked on");
  return triangulate(std::move(polygons), std::move(dropped));
}

}  // namespace throng::tools
