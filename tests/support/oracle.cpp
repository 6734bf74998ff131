#include "tests/support/oracle.h"

#include <algorithm>

namespace throng::test::oracle {
namespace {

constexpr int kSearchRounds = 44;

// Where a convex function is least in [0, 1], by golden-section search.
template <class Function>
double lowest_point(Function height) {
  constexpr double kGolden = 0.6180339887498949;
  double low = 0;
  double high = 1;
  double left = height(1 - kGolden);
  double right = height(kGolden);
  for (int round = 0; round < kSearchRounds; ++round) {
    if (left < right) {
      high = low + (high - low) * kGolden;
      right = left;
      left = height(high - (high - low) * kGolden);
    } else {
      low = high - (high - low) * kGolden;
      left = right;
      right = height(low + (high - low) * kGolden);
    }
  }
  return (low + high) / 2;
}

double distance_to_segment(const Vec3d& point, const Vec3d& from, const Vec3d& to) {
  const double span = length_squared(to - from);
  const double share = span > 0 ? std::clamp(dot(point - from, to - from) / span, 0.0, 1.0) : 0;
  return length(from + (to - from) * share - point);
}

double volume(const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
  return dot(cross(b - a, c - a), d - a);
}

bool pierces(const Vec3d& from, const Vec3d& to, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const std::array sides{volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)};
  const bool through_inside = std::ranges::min(sides) >= 0 || std::ranges::max(sides) <= 0;
  return through_inside && volume(a, b, c, from) * volume(a, b, c, to) < 0;
}

Vec3d half_axis(const Capsule& capsule) { return {0, 0, max(capsule.half_height - capsule.radius, 0.0)}; }

}  // namespace

double distance(const Vec3d& point, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3d normal = unit(cross(b - a, c - a));
  const double height = dot(point - a, normal);
  const Vec3d foot = point - normal * height;
  if (pierces(foot + normal, foot - normal, triangle)) return abs(height);
  return std::min(
      {distance_to_segment(point, a, b), distance_to_segment(point, b, c), distance_to_segment(point, c, a)});
}

double distance_to_axis(const Vec3d& point, const Capsule& capsule) {
  return distance_to_segment(point, capsule.centre - half_axis(capsule), capsule.centre + half_axis(capsule));
}

double clearance(const Capsule& capsule, const Triangle& triangle) {
  const Vec3d half = half_axis(capsule);
  const auto from_axis = [&](double share) {
    return distance(capsule.centre + half * (2 * share - 1), triangle);
  };
  return from_axis(half.z > 0 ? lowest_point(from_axis) : 0) - capsule.radius;
}

double clearance(const Capsule& capsule, const tools::Mesh& mesh, double enough) {
  double least = enough;
  const Vec3d reach = half_axis(capsule) + Vec3d{1, 1, 1} * (capsule.radius + enough);
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    const auto [a, b, c] = mesh.triangle(i);
    const Vec3d apart = max(min(a, min(b, c)) - capsule.centre, capsule.centre - max(a, max(b, c))) - reach;
    if (std::max({apart.x, apart.y, apart.z}) <= 0) least = min(least, clearance(capsule, {a, b, c}));
  }
  return least;
}

// The distance between two convex shapes is convex along a line.
std::optional<double> time_of_contact(const Capsule& capsule, const Vec3d& delta, const Triangle& triangle,
                                      double gap) {
  const auto excess = [&](double t) {
    return clearance({capsule.centre + delta * t, capsule.radius, capsule.half_height}, triangle) - gap;
  };
  if (excess(0) <= 0) return 0;
  double after = lowest_point(excess);
  if (excess(after) > 0) return std::nullopt;
  double before = 0;
  for (int round = 0; round < kSearchRounds; ++round) {
    const double middle = (before + after) / 2;
    (excess(middle) > 0 ? before : after) = middle;
  }
  return after;
}

bool crosses(const Vec3d& from, const Vec3d& to, const tools::Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    if (pierces(from, to, mesh.triangle(i))) return true;
  }
  return false;
}

}  // namespace throng::test::oracle
