#include "engine/baking/faces.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "simd/splitmix.h"

namespace throng::engine {

collision::Box column_over(const NavSize& size, TileKey key) {
  constexpr double kEndless = 4 * THRONG_MAX_COORDINATE;
  const auto [low, high] =
      Rectangle<double>{size.origin_of(key), size.origin_of({key.x + 1, key.y + 1})}.padded(size.border());
  return collision::Box{narrow(at_height(low, -kEndless)), narrow(at_height(high, kEndless))}.padded(1);
}

namespace baking {
namespace {

Face face_of(collision::Corners corners, const NavSize& size, bool allows_step_up) {
  constexpr double kUprightZ = 1e-3;
  auto& [a, b, c] = corners;
  const Vec3d low = min(a, min(b, c));
  const Vec3d high = max(a, max(b, c));
  if (cross(b - a, c - a).z < 0) std::swap(b, c);
  const Vec3d normal = unit(cross(b - a, c - a));
  const bool is_floor = normal.z >= size.walkable_z;
  return {{a, b, c, c},
          {from_above(low), from_above(high)},
          low.z,
          high.z,
          is_floor ? from_above(normal) * (-1 / normal.z) : Vec2d{},
          is_floor,
          normal.z < kUprightZ,
          allows_step_up};
}

// Makes `first` a panel if the triangle completes one.
bool complete_panel(Face& first, const Face& second) {
  if (!first.is_upright || first.is_panel || first.allows_step_up != second.allows_step_up) return false;
  std::array<Vec3d, 6> all{first.corners[0],  first.corners[1],  first.corners[2],
                           second.corners[0], second.corners[1], second.corners[2]};
  std::ranges::sort(all, {}, [](const Vec3d& v) { return std::tie(v.x, v.y, v.z); });
  if (std::unique(all.begin(), all.end()) != all.begin() + 4 || flat(all[0]) != flat(all[1]) ||
      flat(all[2]) != flat(all[3]))
    return false;
  // They must lie on either side of a diagonal.
  const auto lacks = [](const Face& face, const Vec3d& corner) {
    return std::find(face.corners.begin(), face.corners.begin() + 3, corner) == face.corners.begin() + 3;
  };
  const auto lack = [&](const Vec3d& a, const Vec3d& b) {
    return (lacks(first, a) && lacks(second, b)) || (lacks(first, b) && lacks(second, a));
  };
  if (!lack(all[0], all[3]) && !lack(all[1], all[2])) return false;
  first.corners = {all[0], all[1], all[3], all[2]};
  first.bottom = min(first.bottom, second.bottom);
  first.top = max(first.top, second.top);
  return first.is_panel = true;
}

// Finds the face across an edge.
class Edges {
 public:
  explicit Edges(std::span<const Face> faces) : edges_(std::bit_ceil(6 * faces.size() + 1)) {
    for (const Face& face : faces) {
      for_each_side(face.ring(), [&](const Vec3d& from, const Vec3d& to) {
        std::size_t at = first_slot(from, to);
        while (edges_[at].face != nullptr) at = (at + 1) & (edges_.size() - 1);
        edges_[at] = {&from, &to, &face};
      });
    }
  }

  // Whether `holds(face, runs_back)` for any face with this edge.
  template <class Holds>
  bool any_along(const Vec3d& from, const Vec3d& to, Holds holds) const {
    for (std::size_t at = first_slot(from, to); edges_[at].face != nullptr;
         at = (at + 1) & (edges_.size() - 1)) {
      const Edge& edge = edges_[at];
      const bool runs_back = *edge.from == to && *edge.to == from;
      if ((runs_back || (*edge.from == from && *edge.to == to)) && holds(*edge.face, runs_back)) return true;
    }
    return false;
  }

 private:
  struct Edge {
    const Vec3d *from, *to;
    const Face* face;
  };

  [[nodiscard]] std::size_t first_slot(const Vec3d& from, const Vec3d& to) const {
    return splitmix64(std::bit_cast<std::uint64_t>(dot(from + to, Vec3d{1, 0.7310585, 0.3183099}))) &
           (edges_.size() - 1);
  }

  jobs::List<Edge> edges_;
};

// Floors all run anticlockwise, so two that lie side by side have their edge in opposite directions.
// Nothing is known of what lies across an edge outside the square, and it does not matter.
void mark_rims(std::span<Face> faces, const Edges& edges, const Rectangle<double>& square) {
  const auto goes_on = [](const Face& other, bool runs_back) { return other.is_floor && runs_back; };
  for (Face& face : faces) {
    for (std::size_t side = 0; side < 3 && face.is_floor; ++side) {
      const Vec3d& from = face.corners[side];
      const Vec3d& to = face.corners[(side + 1) % 3];
      face.is_rim[side] =
          square.overlaps(Rectangle<double>::around(std::array{from_above(from), from_above(to)})) &&
          !edges.any_along(from, to, goes_on);
    }
  }
}

// It is level from side to side.
Face floor_along(const Vec3d& from, const Vec3d& to, const NavSize& size, bool allows_step_up) {
  constexpr double kWidth = 0.1;  // cm
  Face floor =
      face_of({from, to, (from + to) * 0.5 + unit(from_above(to - from)).to_the_right().level() * kWidth},
              size, allows_step_up);
  floor.is_rim.fill(floor.is_floor);
  return floor;
}

// A walker can stand on the top of a thin wall, and on a ridge between steep faces.
void add_crests(std::span<const Face> faces, const Edges& edges, const NavSize& size,
                jobs::List<Face>& floors) {
  for (const Face& face : faces) {
    if (face.is_floor) continue;
    for_each_side(face.ring(), [&](const Vec3d& from, const Vec3d& to) {
      const Vec3d along = to - from;
      if (length_squared(flat(along)) <= max(square(double{size.walkable_z}) * length_squared(along), 1.0))
        return;
      const Vec3d aside = from_above(along).to_the_right().level();
      const Vec3d up = unit(cross(aside, along));
      const auto rises_above = [&](const Face& one) {
        return std::ranges::any_of(one.ring(),
                                   [&](const Vec3d& corner) { return dot(corner - from, up) > 0.01; });
      };
      const auto has_it = [&](const Face& other, bool /*runs_back*/) {
        return other.is_floor || &other < &face || rises_above(other);
      };
      if (rises_above(face) || edges.any_along(from, to, has_it)) return;
      floors.emplace_back(floor_along(from, to, size, face.allows_step_up)).is_crest = true;
    });
  }
}

Vec3d normal_of(const Face& face) {
  return unit(cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]));
}

// Narrows `along` to where `point + direction * t`, which is in the face's plane, is inside it.
void keep_inside(const Face& face, const Vec3d& point, const Vec3d& direction,
                 std::pair<double, double>& along) {
  const Vec3d normal = normal_of(face);
  for_each_side(face.ring(), [&](const Vec3d& from, const Vec3d& to) {
    const Vec3d inward = cross(normal, to - from);
    const double depth = dot(point - from, inward);
    const double rate = dot(direction, inward);
    if (rate > 0) along.first = max(along.first, -depth / rate);
    if (rate < 0) along.second = min(along.second, -depth / rate);
    if (rate == 0 && depth < 0) along.second = -HUGE_VAL;
  });
}

// A narrow floor where the feet go while two faces, with these normals, hold the capsule between them.
std::optional<Face> trough_between(const Face& bank, const Face& other, const Vec3d& two,
                                   const NavSize& size) {
  constexpr double kNarrowest = -0.95;  // the cosine between their normals
  const Vec3d one = normal_of(bank);
  const Vec3d along = unit(cross(one, two));
  const Vec3d aside = from_above(unit(flat(along))).to_the_right().level();
  const double cosine = dot(one, two);
  if (length(flat(along)) < size.walkable_z || dot(one, aside) * dot(two, aside) >= 0 || cosine < kNarrowest)
    return std::nullopt;
  // The sphere's centre is a radius from each plane.
  const double first = size.radius;
  const double second = size.radius + dot(other.corners[0] - bank.corners[0], two);
  const Vec3d centre = bank.corners[0] + (one * (first - second * cosine) + two * (second - first * cosine)) *
                                             (1 / (1 - square(cosine)));
  std::pair stretch{-HUGE_VAL, HUGE_VAL};
  keep_inside(bank, centre - one * first, along, stretch);
  keep_inside(other, centre - two * first, along, stretch);
  if (!(stretch.second - stretch.first > 1)) return std::nullopt;
  const Vec3d a = centre + along * stretch.first - Vec3d{0, 0, size.radius};
  const Vec3d b = centre + along * stretch.second - Vec3d{0, 0, size.radius};
  return floor_along(a, b, size, true);
}

// A walker can go along a trough of faces that are each too steep. Those of a fine mesh are left out, since
// they would take long, and such a trough has some floor anyway.
void add_troughs(std::span<const Face> faces, const NavSize& size, jobs::List<Face>& floors) {
  jobs::List<const Face*> steep;
  for (const Face& face : faces) {
    if (!face.is_floor && length(face.bounds.high - face.bounds.low) > size.radius) steep.push_back(&face);
  }

  for (const Face* bank : steep) {
    if (bank->is_upright) continue;
    for (const Face* other : steep) {
      if ((!other->is_upright && other <= bank) ||
          !bank->bounds.padded(size.radius).overlaps(other->bounds) || other->top < bank->bottom ||
          other->bottom > bank->top + size.radius)
        continue;
      const Vec3d normal = normal_of(*other);
      std::optional<Face> trough = trough_between(*bank, *other, normal, size);
      if (!trough && other->is_upright) trough = trough_between(*bank, *other, -normal, size);
      if (trough) floors.push_back(*trough);
    }
  }
}

jobs::List<Face> highest_first(std::span<const Face> faces) {
  jobs::List<std::pair<double, std::size_t>> order;
  order.reserve(faces.size());
  for (const Face& face : faces) order.emplace_back(-face.top, order.size());
  std::ranges::sort(order);
  jobs::List<Face> sorted;
  sorted.reserve(faces.size());
  for (const auto& [depth, index] : order) sorted.push_back(faces[index]);
  return sorted;
}

}  // namespace

jobs::List<Face> gather_faces(std::span<const PosedBody> bodies, const NavSize& size, TileKey key) {
  const collision::Box column = column_over(size, key);
  const Vec3d origin = size.origin_of(key).level();
  const auto square = Rectangle<double>{{0, 0}, {size.tile_width(), size.tile_width()}}.padded(size.border());
  jobs::List<Face> faces;
  jobs::List<std::uint32_t> triangles;
  for (const auto& [body, pose] : bodies) {
    const collision::Box bounds = body->bounds_at(pose);
    triangles.clear();
    body->shape().nominate(
        body->local_box({max(column.low, bounds.low), min(column.high, bounds.high)}, pose), triangles,
        SIZE_MAX);
    std::ranges::sort(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    for (const std::uint32_t triangle : triangles) {
      collision::Corners corners = body->shape().corners(triangle);
      for (Vec3d& corner : corners) corner = pose.to_world(times(corner, body->scale())) - origin;
      const Face face = face_of(corners, size, body->traits().allows_step_up);
      if (!square.overlaps(face.bounds)) continue;
      if (faces.empty() || !face.is_upright || !complete_panel(faces.back(), face)) faces.push_back(face);
    }
  }
  const Edges edges(faces);
  mark_rims(faces, edges, square);
  jobs::List<Face> lines;
  add_crests(faces, edges, size, lines);
  add_troughs(faces, size, lines);
  faces.insert(faces.end(), lines.begin(), lines.end());
  return highest_first(faces);
}

}  // namespace baking
}  // namespace throng::engine
