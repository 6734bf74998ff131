#include "tools/scenario/level_survey.h"

#include <algorithm>

#include "tools/messages.h"

namespace throng::tools {
namespace {

constexpr double kNarrowestLevel = 300;    // cm; under four characters across
constexpr double kWidestLevel = 50'000;    // cm; beyond this, the triangles must show some detail
constexpr double kCoarsestDetail = 1'500;  // cm
constexpr double kWidestTerrain = 2e6;     // cm; beyond this, they need not

std::string metres(double centimetres) {
  constexpr double kDigits = 3;
  const double unit = std::pow(10, std::floor(std::log10(centimetres)) + 1 - kDigits);
  return number_text(std::round(centimetres / unit) * unit / 100) + " m";
}

std::optional<std::string> doubt_about_units(const Axes& axes, const LevelSurvey& measured) {
  const double width = largest_of(measured.bounds.high - measured.bounds.low);
  const bool is_huge =
      width > kWidestTerrain || (width > kWidestLevel && measured.typical_edge > kCoarsestDetail);
  if (!is_huge && width >= kNarrowestLevel) return std::nullopt;
  std::string flags;
  for (const char* units : {"m", "cm", "mm"}) {
    Axes other;
    other.set_units(units, "");
    const double then = width / axes.centimetres() * other.centimetres();
    if (then < kNarrowestLevel || then > (is_huge ? width / 2 : kWidestTerrain)) continue;
    flags +=
        (flags.empty() ? "; try --units " : " or --units ") + std::string(units) + " (" + metres(then) + ")";
  }
  return "read in " + axes.units() + ", the level is " + (is_huge ? "" : "only ") + metres(width) +
         " across" + (flags.empty() ? R"(; resize it with "scale" in a scenario)" : flags);
}

// The file's other candidate for up now lies along Y. It wins if more faces that way, and either the level
// is flattest that way or those faces have no opposite numbers, as floors do not and walls do.
std::optional<std::string> doubt_about_up(const Axes& axes, const LevelSurvey& measured) {
  constexpr double kClearlyFlatter = 0.6;
  const Vec3d size = measured.bounds.high - measured.bounds.low;
  const Vec3d facing = measured.facing_along + measured.facing_against;
  const Vec3d unopposed = magnitudes(measured.facing_along - measured.facing_against);
  const bool is_flat = size.y < kClearlyFlatter * min(size.x, size.z);
  const bool has_floors = unopposed.y > 2 * unopposed.z + facing.y / 4;
  if (facing.y <= facing.z || !(is_flat || has_floors)) return std::nullopt;
  return std::string("read with ") + (axes.y_is_up() ? "y" : "z") +
         " up, the level seems to stand on its side; try --up " + (axes.y_is_up() ? "z" : "y");
}

}  // namespace

LevelSurvey survey(const Mesh& mesh) {
  const double walkable_z = throng_default_profile_def().walkable_z;
  LevelSurvey measured;
  measured.triangles = mesh.triangle_count();
  measured.bounds = mesh.bounds();
  std::vector<double> edges;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const Vec3d normal = mesh.area_normal(i) * 0.5;
    const double area = length(normal);
    if (area == 0) {
      ++measured.without_area;
      continue;
    }
    const auto if_level = [&](double part) { return part >= walkable_z * area ? area : 0; };
    measured.facing_along += {if_level(normal.x), if_level(normal.y), if_level(normal.z)};
    measured.facing_against += {if_level(-normal.x), if_level(-normal.y), if_level(-normal.z)};
    const auto [a, b, c] = mesh.triangle(i);
    edges.push_back(std::min({length(b - a), length(c - b), length(a - c)}));
  }
  // Triangles block from both sides, so a level that is wound inside out can be walked on all the same.
  measured.walkable_area = measured.facing_along.z > 0 ? measured.facing_along.z : measured.facing_against.z;
  const auto middle = edges.begin() + std::ssize(edges) / 2;
  std::ranges::nth_element(edges, middle);
  measured.typical_edge = edges.empty() ? 0 : *middle;
  return measured;
}

std::vector<std::string> doubts_about(const LevelFile& level, const LevelSurvey& measured) {
  std::vector<std::string> doubts;
  if (level.kind == LevelKind::kImage) return doubts;
  if (auto doubt = doubt_about_units(level.axes, measured)) doubts.push_back(*std::move(doubt));
  if (level.drawing && level.drawing->doubt)
    doubts.push_back(*level.drawing->doubt + "; choose with --walls");
  if (level.kind == LevelKind::kFloorPlan) return doubts;
  if (auto doubt = doubt_about_up(level.axes, measured)) doubts.push_back(*std::move(doubt));
  return doubts;
}

}  // namespace throng::tools
