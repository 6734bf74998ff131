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

// Along streets of 4 m, so that each query finds in the cache what the last brought there.
std::vector<std::uint32_t> in_order_of_place(std::span<const Vec3d> places) {
  constexpr double kStreet = 400, kStretch = 100;  // cm
  std::vector<std::uint64_t> keys;
  keys.reserve(places.size());
  const auto part = [](double steps) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(steps) + 0x8000) & 0xFFFFU;
  };
  for (const Vec3d& place : places)
    keys.push_back(part(place.y / kStreet) << 48 | part(place.x / kStretch) << 32 | keys.size());
  std::ranges::sort(keys);
  return {keys.begin(), keys.end()};
}

}  // namespace

Ground::Ground(World& world, const LiveLevel& level, const Scenario& scenario, const Group& crowd)
    : world_(world), level_(level), profile_(scenario.profiles[crowd.profile]), box_(crowd.spawn_box) {
  for (const Body& body : scenario.level) {
    if (!body.is_there_at(0) || (profile_.ignored_layers >> body.layer & 1U) != 0) continue;
    for (std::size_t i = 0; i < body.shape->mesh.triangle_count(); ++i)
      add_patches(body.triangle(i), body.shape->is_solid);
  }
  if (crowd.spawn_floor.indices.empty()) return;
  patches_.clear();
  areas_up_to_.clear();
  for (std::size_t i = 0; i < crowd.spawn_floor.triangle_count(); ++i)
    add_patches(crowd.spawn_floor.triangle(i), false);
}

void Ground::add_patches(const std::array<Vec3d, 3>& triangle, bool is_of_solid) {
  const auto& [a, b, c] = triangle;
  const Bounds bounds{min(a, min(b, c)), max(a, max(b, c))};
  top_ = max(top_, bounds.high.z);
  if (box_ && largest_of(max(bounds.low - box_->high, box_->low - bounds.high)) > 0) return;
  const double normal_z = unit(area_normal_of(triangle)).z;
  if (!is_walkable(normal_z) || (is_of_solid && normal_z < 0)) return;
  std::vector<Vec3d> polygon(triangle.begin(), triangle.end());
  if (box_ && largest_of(max(bounds.high - box_->high, box_->low - bounds.low)) >= 0)
    clip_to_box(polygon, box_->low, box_->high);
  for (std::size_t k = 2; k < polygon.size(); ++k) {
    const double more = abs(cross(polygon[k - 1] - polygon[0], polygon[k] - polygon[0]).z);
    if (more == 0) continue;
    areas_up_to_.push_back(2 * area() + more);
    patches_.push_back({{polygon[0], polygon[k - 1], polygon[k]}, lift_over(normal_z)});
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
    const auto chosen = std::ranges::lower_bound(areas_up_to_, random.between(0, areas_up_to_.back()));
    const Patch& patch = patches_[static_cast<std::size_t>(chosen - areas_up_to_.begin())];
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

  const Vec3d place = ground + Vec3d{0, 0, lift_over(floor.impact_normal[2])};
  const Vec3d step{0, 0, profile_.step_height};
  if (cast_ray(feet + step, place + step).blocking || room_at({&place, 1}, false)[0] == Room::kBlocked)
    return std::nullopt;
  return place;
}

template <class QueryOf, class Take>
void Ground::sweep_each(const Chosen& chosen, QueryOf query_of, Take take) const {
  constexpr std::size_t kRun = 4096;
  std::vector<throng_query> queries;
  std::vector<throng_hit> hits(std::min(kRun, chosen.size()));
  for (std::size_t first = 0; first < chosen.size(); first += kRun) {
    const auto some = std::span(chosen).subspan(first, std::min(kRun, chosen.size() - first));
    queries.clear();
    for (const std::uint32_t number : some) queries.push_back(query_of(number));
    must(world_.sweep(queries, hits));
    for (std::size_t i = 0; i < some.size(); ++i) take(some[i], hits[i]);
  }
}

// Those from which the first thing that way is the back of a face.
Ground::Chosen Ground::those_behind_faces(std::span<const Vec3d> places, Chosen chosen,
                                          const Vec3d& direction) const {
  const auto reach_of = [&](std::uint32_t number) {
    return direction.z > 0 ? clamp(top_ - places[number].z, 0.0, kEnclosureReach) : kEnclosureReach;
  };
  Chosen behind;
  // A ray pays for its whole length, and walls are usually near.
  for (double from = 0, to = kFirstLeg; !chosen.empty(); from = to, to = 2 * to + kFirstLeg) {
    Chosen unstopped;
    sweep_each(
        chosen,
        [&](std::uint32_t number) {
          const Vec3d centre = centre_of(places[number]);
          return query_between(centre + direction * from, centre + direction * min(to, reach_of(number)), 0,
                               0, profile_.ignored_layers);
        },
        [&](std::uint32_t number, const throng_hit& hit) {
          if (!hit.blocking && to < reach_of(number)) unstopped.push_back(number);
          if (hit.blocking &&
              dot(area_normal_of(level_.body(hit.body).triangle(hit.triangle)), direction) > 0)
            behind.push_back(number);
        });
    chosen = std::move(unstopped);
  }
  return behind;
}

std::vector<Ground::Room> Ground::room_at(std::span<const Vec3d> places, bool trusts_winding) const {
  std::vector<Room> rooms(places.size(), Room::kBlocked);
  Chosen clear;
  sweep_each(
      in_order_of_place(places),
      [&](std::uint32_t number) {
        const Vec3d centre = centre_of(places[number]);
        return query_between(centre, centre, profile_.radius, profile_.half_height, profile_.ignored_layers);
      },
      [&](std::uint32_t number, const throng_hit& hit) {
        if (!hit.blocking) rooms[clear.emplace_back(number)] = Room::kOpen;
      });
  if (!trusts_winding) return rooms;

  // It takes a roof, and three walls of four.
  constexpr std::array<Vec3d, 4> kAround{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};
  Chosen undecided = those_behind_faces(places, std::move(clear), {0, 0, 1});
  std::vector<std::uint8_t> walls(places.size());
  for (int tried = 0; const Vec3d& way : kAround) {
    for (const std::uint32_t number : those_behind_faces(places, undecided, way)) {
      if (++walls[number] == 3) rooms[number] = Room::kEnclosed;
    }
    ++tried;
    std::erase_if(undecided,
                  [&](std::uint32_t number) { return walls[number] == 3 || tried - walls[number] > 1; });
  }
  return rooms;
}

}  // namespace throng::tools
