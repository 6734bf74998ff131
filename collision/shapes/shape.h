// Triangles in a frame of their own, which any number of bodies share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "collision/shapes/swath.h"
#include "jobs/list.h"

namespace throng::collision {

using Corners = std::array<Vec3d, 3>;

// Kernel error is about 1e-7 of a triangle's size, so longer edges (cm) than this are split.
inline constexpr double kLongestEdge = 12800;

// Far above the kernels' error, so that a triangle whose box is missed is certain to be missed.
inline float triangle_margin(double longest_edge) { return 0.02F + 1e-6F * static_cast<float>(longest_edge); }

// Rotated so that the longest edge runs from the first corner to the second.
Corners longest_edge_first(Corners corners);

// What lies behind it has dot(normal, point) <= offset. The normal has any length.
struct Plane {
  Vec3d normal;
  double offset;
};

// A capsule between the centres of its caps, or if they are one, a sphere.
struct Round {
  Vec3d from, to;
  double radius;
};

// Never changes once it is made, so any number of threads may use it at once.
class Shape {
 public:
  Shape() = default;
  Shape(const Shape&) = delete;
  Shape& operator=(const Shape&) = delete;
  virtual ~Shape() = default;

  [[nodiscard]] virtual std::uint32_t triangle_count() const = 0;
  [[nodiscard]] virtual Corners corners(std::uint32_t triangle) const = 0;
  [[nodiscard]] virtual bool is_hole(std::uint32_t /*triangle*/) const { return false; }
  // The host's number for it.
  [[nodiscard]] virtual std::uint32_t source_of(std::uint32_t triangle) const { return triangle; }

  // These append at least the triangles in that space, in no fixed order. The first may give up once `found`
  // has more than `most`.
  virtual void nominate(const Box& box, jobs::List<std::uint32_t>& found, std::size_t most) const = 0;
  virtual void nominate(Swath& swath, jobs::List<std::uint32_t>& found) const = 0;
  // True only if nothing overlaps `box`. Cheap, however large that is.
  [[nodiscard]] virtual bool is_surely_empty(const Box& box) const = 0;

  BoxOf<double> bounds{};
  double longest_edge = 0;
  std::uint64_t fingerprint = 0;         // of what the host gave, for its maker to fill in
  std::vector<std::uint32_t> materials;  // by the host's number; may be empty
  std::vector<Plane> planes;             // of a solid, which is what lies behind them all
  std::optional<Round> round;            // that the triangles stand for
};

}  // namespace throng::collision
