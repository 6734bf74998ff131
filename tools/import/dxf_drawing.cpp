#include "tools/import/dxf_drawing.h"

#include <charconv>
#include <cmath>

#include "tools/import/dxf_entities.h"
#include "tools/import/text_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// By the value of $INSUNITS. The others are not lengths that a building is drawn in.
std::optional<double> centimetres_in(double unit) {
  static const std::map<double, double> known{{1, 2.54}, {2, 30.48}, {3, 160'934.4},        {4, 0.1},
                                              {5, 1},    {6, 100},   {7, 100'000},          {10, 91.44},
                                              {14, 10},  {15, 1000}, {21, 120'000.0 / 3937}};
  const auto found = std::isnan(unit) ? known.end() : known.find(unit);
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

// Of a group that is a set of bits.
bool has_flag(const DxfRecord& record, int flag) {
  const double flags = record.number(70);
  return flags > 0 && flags <= UINT16_MAX && (static_cast<int>(flags) & flag) != 0;
}

// A letter that its code page lacks is written as \U+ and four digits.
std::string without_escapes(std::string name, const std::string& place) {
  constexpr std::size_t kEscapeLength = 7;
  for (std::size_t at = 0;
       (at = name.find("\\U+", at)) != std::string::npos && at + kEscapeLength <= name.size(); ++at) {
    std::uint16_t code = 0;
    const char* end = name.data() + at + kEscapeLength;
    if (std::from_chars(end - 4, end, code, 16).ptr != end) continue;
    name.replace(at, kEscapeLength,
                 to_utf8({static_cast<char>(code >> 8), static_cast<char>(code)}, "UTF-16BE", place));
  }
  return name;
}

class DrawingReader {
 public:
  DrawingReader(std::string_view text, const std::string& file) : records_(text, file), drawing_{file} {}

  Drawing read() && {
    while (records_.next()) {
      const DxfRecord& record = records_.record();
      if (record.kind != "VERTEX") polyline_ = nullptr;
      if (record.kind == "SECTION" || record.kind == "ENDSEC" || record.kind == "ENDBLK") {
        into_ = record.text(2) == "ENTITIES" ? &drawing_.entities : nullptr;
      } else if (record.kind.starts_with('$')) {
        read_variable(record);
      } else if (record.kind == "LAYER") {
        constexpr int kFrozenFlag = 1;
        const std::size_t layer = layer_named(record.text(2));
        drawing_.layers[layer].is_hidden = has_flag(record, kFrozenFlag) || record.number(62) < 0;
      } else if (record.kind == "BLOCK") {
        begin_block(record);
      } else if (record.kind == "VERTEX") {
        add_corner(record);
      } else if (into_ != nullptr && record.kind != "SEQEND") {
        add_entity(record);
      }
    }
    return std::move(drawing_);
  }

 private:
  void read_variable(const DxfRecord& record) {
    if (record.kind == "$INSUNITS") drawing_.centimetres = centimetres_in(record.number(70));
    // From AutoCAD 2007 on, names are in UTF-8 whatever the code page.
    if (record.kind == "$ACADVER") has_utf8_ = record.text(1) >= "AC1021";
    const std::string page = lower_case(record.text(3));
    if (record.kind == "$DWGCODEPAGE" && page.starts_with("ansi_"))
      code_page_ = "CP" + printable(page.substr(5));
  }

  std::size_t layer_named(std::string_view written) {
    const auto [known, is_new] = layers_.emplace(lower_case(written), drawing_.layers.size());
    if (!is_new) return known->second;
    const std::string place =
        drawing_.file + ": the name of the layer at line " + std::to_string(records_.record().line);
    std::string name(written);
    if (!has_utf8_ && !code_page_.empty()) name = to_utf8(std::move(name), code_page_, place);
    drawing_.layers.push_back({without_escapes(std::move(name), place)});
    return known->second;
  }

  void begin_block(const DxfRecord& record) {
    constexpr int kExternalFlag = 4;
    DxfBlock& block = drawing_.blocks[lower_case(record.text(2))];
    block = {{record.number(10), record.number(20), record.number(30)}, {}};
    if (has_flag(record, kExternalFlag))
      block.entities.push_back({DxfOther{"external reference", false}, {}, 0, record.line});
    into_ = &block.entities;
  }

  void add_entity(const DxfRecord& record) {
    const bool is_on_paper = record.number(67) == 1 && into_ == &drawing_.entities;
    const bool is_invisible = record.number(60) == 1;
    if (is_on_paper || is_invisible) return;
    DxfEntity& entity = into_->emplace_back(read_dxf_entity(records_));
    entity.layer = layer_named(record.text(8));
    if (record.kind == "POLYLINE") polyline_ = std::get_if<BulgedLine>(&entity.form);
  }

  void add_corner(const DxfRecord& record) {
    constexpr int kControlPointFlag = 16;  // of a smoothed polyline, which does not pass through it
    if (polyline_ == nullptr || has_flag(record, kControlPointFlag)) return;
    const DxfEntity vertex = read_dxf_entity(records_);
    for (const BulgedLine::Corner& corner : std::get<BulgedLine>(vertex.form).corners)
      polyline_->corners.push_back(corner);
  }

  DxfRecords records_;
  Drawing drawing_;
  std::map<std::string, std::size_t> layers_{{"0", 0}, {"", 0}};  // by name as written, in lower case
  std::vector<DxfEntity>* into_ = nullptr;
  BulgedLine* polyline_ = nullptr;  // that vertices are added to
  std::string code_page_;
  bool has_utf8_ = false;
};

}  // namespace

Drawing read_drawing(const std::filesystem::path& path) {
  std::string bytes = read_bytes(path, kLevelFileLimit);
  if (bytes.starts_with("AutoCAD Binary DXF") || bytes.starts_with("AC10"))
    throw BadInput(path.string(), "is binary DXF or DWG; save it as ASCII DXF");
  const std::string text = as_text(std::move(bytes), path.string());
  return DrawingReader(text, path.string()).read();
}

}  // namespace throng::tools
