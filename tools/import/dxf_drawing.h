// What a DXF file draws, in its own numbers, with its blocks not yet placed.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <variant>

#include "tools/import/dxf_curves.h"
#include "tools/import/transform.h"

namespace throng::tools {

// A block, placed in a grid.
struct DxfInsert {
  std::string block;  // in lower case
  int columns, rows;
  Vec3d column_step, row_step;  // outside the entity's frame
};

// Anything else.
struct DxfOther {
  std::string kind;
  bool is_annotation;  // so that no wall is lost with it
};

struct DxfEntity {
  std::variant<DxfOther, BulgedLine, Spline, DxfInsert> form;
  Transform frame{};
  std::size_t layer = 0;
  std::size_t line = 0;  // of the file
  bool has_width = false;
};

struct DxfBlock {
  Vec3d base{};
  std::vector<DxfEntity> entities;
};

struct DxfLayer {
  std::string name;
  bool is_hidden = false;  // off or frozen
};

struct Drawing {
  std::string file;
  std::optional<double> centimetres{};  // in a unit, if the file says
  std::vector<DxfLayer> layers{{"0"}};  // in a block, the first stands for the layer that it is placed on
  std::map<std::string, DxfBlock> blocks{};  // by name, in lower case
  std::vector<DxfEntity> entities{};         // the visible ones of model space
};

Drawing read_drawing(const std::filesystem::path& path);

}  // namespace throng::tools
