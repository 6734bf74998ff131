#include "engine/baking/faces.h"

#include <algorithm>
#include <bit>
#include <numeric>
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

// Finds the face that has an edge, from one corner to the next.
class Edges {
 public:
  explicit Edges(std::size_t faces) : edges_(std::bit_ceil(6 * faces + 1)) {}

  void add(const Face& face) {
    for_each_side(face.ring(), [&](const Vec3d& from, const Vec3d& to) {
      slot_of(from, to) = {&from, &to, &face};
    });
  }
  // Null if there is none.
  const Face* find(const Vec3d& from, const Vec3d& to) { return slot_of(from, to).face; }

 private:
  struct Edge {
    const Vec3d *from, *to;
    const Face* face;
  };

  Edge& slot_of(const Vec3d& from, const Vec3d& to) {
    const double mixed = from.x + 0.7 * from.y + 0.3 * from.z + 1.9 * to.x + 2.3 * to.y;
    for (std::uint64_t at = splitmix64(std::bit_cast<std::uint64_t>(mixed));; ++at) {
      Edge& edge = edges_[at & (edges_.size() - 1)];
      if (edge.face == nullptr || (*edge.from == from && *edge.to == to)) return edge;
    }
  }

  jobs::List<Edge> edges_;
};

// Floors all run anticlockwise, so two that lie side by side have their edge in opposite directions.
void mark_inland(std::span<Face> faces) {
  Edges edges(faces.size());
  for (const Face& face : faces) {
    if (face.is_floor) edges.add(face);
  }
  for (Face& face : faces) {
    face.is_inland = face.is_floor;
    for_each_side(face.ring(), [&](const Vec3d& from, const Vec3d& to) {
      face.is_inland = face.is_inland && edges.find(to, from) != nullptr;
    });
  }
}

Vec3d normal_of(const Face& face) {
  return unit(cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]));
}

// A narrow floor where the feet go when a bank and the face across one of its edges hold the capsule between
// them.
std::optional<Face> trough_along(const Face& bank, const Face& other, const Vec3d& from, const Vec3d& to,
                                 const NavSize& size) {
  constexpr double kWidth = 0.5;       // cm
  constexpr double kNarrowest = -0.9;  // the cosine between their normals
  const auto rise_from = [&](const Face& face, const Vec3d& normal) {
    return std::accumulate(face.ring().begin(), face.ring().end(), 0.0,
                           [&](double sum, const Vec3d& corner) { return sum + dot(corner - from, normal); });
  };
  const Vec3d one = normal_of(bank);
  Vec3d two = normal_of(other);
  if (other.is_upright && rise_from(bank, two) < 0) two = -two;
  const Vec3d along = unit(to - from);
  const Vec3d aside = from_above(unit(flat(along))).to_the_right().level();
  if (length(flat(along)) < size.walkable_z || rise_from(other, one) <= 0 ||
      dot(one, aside) * dot(two, aside) >= 0 || dot(one, two) < kNarrowest)
    return std::nullopt;
  const Vec3d lift = (one + two) * (size.radius / (1 + dot(one, two))) - Vec3d{0, 0, size.radius};
  const Vec3d a = from + lift;
  const Vec3d b = to + lift;
  const Vec3d c = (a + b) * 0.5 - aside * kWidth;
  return face_of({a, b, c}, size, bank.allows_step_up);
}

// A walker can go along a trough of faces that are each too steep.
void add_troughs(jobs::List<Face>& faces, const NavSize& size) {
  const auto is_bank = [](const Face& face) { return !face.is_floor && !face.is_upright; };
  if (std::ranges::none_of(faces, is_bank)) return;
  Edges edges(faces.size());
  for (const Face& face : faces) {
    if (is_bank(face)) edges.add(face);
  }
  // A wall may run either way, and replaces a bank's own edge.
  for (const Face& face : faces) {
    if (face.is_upright) edges.add(face);
  }
  jobs::List<Face> troughs;
  for (const Face& bank : faces) {
    if (!is_bank(bank)) continue;
    for_each_side(bank.ring(), [&](const Vec3d& from, const Vec3d& to) {
      const Face* other = edges.find(to, from);
      if (other == nullptr) other = edges.find(from, to);
      if (other == nullptr || (!other->is_upright && other <= &bank)) return;
      if (const std::optional<Face> trough = trough_along(bank, *other, from, to, size))
        troughs.push_back(*trough);
    });
  }
  faces.insert(faces.end(), troughs.begin(), troughs.end());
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
        body->local_box({max(column.low, bounds.low), min(column.high, bounds.high)}, pose), triangles);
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
  mark_inland(faces);
  add_troughs(faces, size);
  return faces;
}

}  // namespace baking
}  // namespace throng::engine
