#include "tools/simulation/ground.h"

#include <algorithm>

#include "simd/clip.h"
#include "tools/simulation/engine_calls.h"

namespace throng::tools {
namespace {

// How far (cm) to look for the walls and the roof of something that encloses a place.
constexpr double kEnclosureReach = 20000;
constexpr double kFirstLeg = 1000;

// The least and the most X of a triangle between two values of Y.
std::pair<double, double> span_between(const std::array<Vec3d, 3>& triangle, double low_y, double high_y) {
  std::vector<Vec3d> polygon(triangle.begin(), triangle.end());
  constexpr double kFar = 1e30;
  clip_to_box(polygon, Vec3d{-kFar, low_y, -kFar}, Vec3d{kFar, high_y, kFar});
  if (polygon.empty()) return {triangle[0].x, triangle[0].x};
  const auto [left, right] = std::ranges::minmax(polygon, {}, &Vec3d::x);
  return {left.x, right.x};
}

}  // namespace

Ground::Ground(World& world, const LiveLevel& level, const Scenario& scenario, const Group& crowd)
    : world_(world), level_(level), profile_(scenario.profiles[crowd.profile]), box_(crowd.spawn_box) {
  double area = 0;
  for (const Body& body : scenario.level) {
    if (!body.is_there_at(0) || (profile_.ignored_layers >> body.layer & 1U) != 0) continue;
    for (std::size_t i = 0; i < body.shape->mesh.triangle_count(); ++i) {
      const std::array<Vec3d, 3> triangle = body.triangle(i);
      for (const Vec3d& corner : triangle) top_ = max(top_, corner.z);
      const double normal_z = unit(area_normal_of(triangle)).z;
      if (!is_walkable(normal_z) || (body.shape->is_solid && normal_z < 0)) continue;
      std::vector<Vec3d> polygon(triangle.begin(), triangle.end());
      if (crowd.spawn_box) clip_to_box(polygon, crowd.spawn_box->low, crowd.spawn_box->high);
      const double lift = lift_over(normal_z);
      for (std::size_t k = 2; k < polygon.size(); ++k) {
        const double more = abs(cross(polygon[k - 1] - polygon[0], polygon[k] - polygon[0]).z);
        if (more > 0) patches_.push_back({{polygon[0], polygon[k - 1], polygon[k]}, lift, area += more});
      }
    }
  }
}

bool Ground::is_walkable(double normal_z) const {
  constexpr double kSteepest = 0.05;
  return abs(normal_z) >= max(double{profile_.walkable_z}, kSteepest);
}

double Ground::lift_over(double normal_z) const {
  return profile_.radius * (1 / abs(normal_z) - 1) + profile_.floor_gap;
}

throng_hit Ground::cast_ray(const Vec3d& from, const Vec3d& to) const {
  const throng_query ray = query_between(from, to, 0, 0, profile_.ignored_layers);
  throng_hit hit{};
  must(world_.sweep({&ray, 1}, {&hit, 1}));
  return hit;
}

std::vector<Vec3d> Ground::random_places(std::size_t count, Random& random) const {
  std::vector<Vec3d> places(count);
  for (Vec3d& feet : places) {
    const Patch& patch = *std::ranges::lower_bound(patches_, random.between(0, patches_.back().area_up_to),
                                                   {}, &Patch::area_up_to);
    const auto& [a, b, c] = patch.corners;
    const double from_a = sqrt(random.between(0, 1));
    feet = a + (b - a + (c - b) * random.between(0, 1)) * from_a + Vec3d{0, 0, patch.lift};
  }
  return places;
}

std::vector<Vec3d> Ground::lattice_places(double spacing, const Vec3d& origin) const {
  const double row_spacing = spacing * sqrt(0.75);
  std::vector<Vec3d> places;
  for (const Patch& patch : patches_) {
    const auto& [a, b, c] = patch.corners;
    const Vec3d low = min(a, min(b, c)) - origin;
    const Vec3d high = max(a, max(b, c)) - origin;
    const Vec3d normal = area_normal_of(patch.corners);
    for (auto row = static_cast<std::int64_t>(std::ceil(low.y / row_spacing));
         static_cast<double>(row) * row_spacing <= high.y; ++row) {
      const double shift = row % 2 == 0 ? 0 : 0.5;
      // A long, slanting sliver fills almost none of its box. The centimetre to spare covers rounding.
      const double y = origin.y + static_cast<double>(row) * row_spacing;
      const auto [left, right] = span_between(patch.corners, y - 1, y + 1);
      const double last_x = min(right + 1 - origin.x, high.x);
      for (auto column =
               static_cast<std::int64_t>(std::ceil(max(left - 1 - origin.x, low.x) / spacing - shift));
           (static_cast<double>(column) + shift) * spacing <= last_x; ++column) {
        const Vec3d point = origin + Vec3d{(static_cast<double>(column) + shift) * spacing,
                                           static_cast<double>(row) * row_spacing, 0};
        const auto is_inside = [&](const Vec3d& from, const Vec3d& to) {
          return cross(to - from, point - from).z * normal.z >= 0;
        };
        if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
          places.push_back(point + Vec3d{0, 0, dot(a - point, normal) / normal.z + patch.lift});
      }
    }
  }
  return places;
}

std::optional<Vec3d> Ground::place_beside(const Vec3d& feet, const Vec3d& offset) const {
  constexpr double kRounding = 0.01;  // cm; of the height at which a ray meets a face
  const Vec3d reach{0, 0, profile_.half_height};
  const throng_hit floor = cast_ray(feet + offset + reach, feet + offset - reach);
  if (!floor.blocking || !is_walkable(floor.impact_normal[2])) return std::nullopt;
  const Vec3d ground{feet.x + offset.x, feet.y + offset.y, floor.impact_point[2]};
  if (box_ && length(min(max(ground, box_->low), box_->high) - ground) > kRounding) return std::nullopt;

  std::vector<Vec3d> place{ground + Vec3d{0, 0, lift_over(floor.impact_normal[2])}};
  const Vec3d step{0, 0, profile_.step_height};
  if (cast_ray(feet + step, place[0] + step).blocking) return std::nullopt;
  keep_clear(place);
  return place.empty() ? std::nullopt : std::optional(place[0]);
}

void Ground::keep_clear(std::vector<Vec3d>& places) const {
  constexpr std::size_t kRun = 4096;
  std::vector<throng_query> queries;
  std::vector<throng_hit> hits(kRun);
  std::size_t kept = 0;
  for (std::size_t first = 0; first < places.size(); first += kRun) {
    queries.clear();
    for (const Vec3d& feet : std::span(places).subspan(first, std::min(kRun, places.size() - first))) {
      queries.push_back(query_between(centre_of(feet), centre_of(feet), profile_.radius, profile_.half_height,
                                      profile_.ignored_layers));
    }
    must(world_.sweep(queries, hits));
    for (std::size_t i = 0; i < queries.size(); ++i) {
      if (!hits[i].blocking) places[kept++] = places[first + i];
    }
  }
  places.resize(kept);
}

bool Ground::meets_back_of_face(const Vec3d& feet, const Vec3d& direction) const {
  const double reach = direction.z > 0 ? clamp(top_ - feet.z, 0.0, kEnclosureReach) : kEnclosureReach;
  throng_hit hit{};
  // A ray pays for its whole length, and walls are usually near.
  for (double from = 0, to = 0; !hit.blocking && to < reach; from = to) {
    to = min(2 * from + kFirstLeg, reach);
    hit = cast_ray(centre_of(feet) + direction * from, centre_of(feet) + direction * to);
  }
  return hit.blocking && dot(area_normal_of(level_.body(hit.body).triangle(hit.triangle)), direction) > 0;
}

bool Ground::is_enclosed(const Vec3d& feet) const {
  if (!meets_back_of_face(feet, {0, 0, 1})) return false;
  constexpr std::array<Vec3d, 4> kAround{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};
  return std::ranges::count_if(kAround, [&](const Vec3d& way) { return meets_back_of_face(feet, way); }) >= 3;
}

}  // namespace throng::tools
