#include "tests/soak/solid.h"

#include <algorithm>

namespace throng::soak {
namespace {

double distance_squared(const Vec3d& point, const Segment& segment) {
  const Vec3d way = segment.to - segment.from;
  const double share = clamp(dot(point - segment.from, way) / max(length_squared(way), 1e-300), 0.0, 1.0);
  return length_squared(segment.from + way * share - point);
}

// The nearest points are an end of one, or else those of the two endless lines.
double distance_squared(const Segment& a, const Segment& b) {
  const double ends = std::min({distance_squared(a.from, b), distance_squared(a.to, b),
                                distance_squared(b.from, a), distance_squared(b.to, a)});
  const Vec3d across = cross(a.to - a.from, b.to - b.from);
  if (length_squared(across) == 0) return ends;
  const double share = dot(cross(b.from - a.from, b.to - b.from), across) / length_squared(across);
  return min(ends, distance_squared(a.from + (a.to - a.from) * clamp(share, 0.0, 1.0), b));
}

Vec3d area_of(const Triangle& triangle) {
  return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

bool is_over(const Vec3d& point, const Triangle& triangle, const Vec3d& area) {
  const auto is_inside = [&](const Vec3d& a, const Vec3d& b) {
    return dot(cross(b - a, point - a), area) >= 0;
  };
  return is_inside(triangle[0], triangle[1]) && is_inside(triangle[1], triangle[2]) &&
         is_inside(triangle[2], triangle[0]);
}

}  // namespace

bool pierces(const Segment& segment, const Triangle& triangle) {
  const Vec3d area = area_of(triangle);
  const double before = dot(segment.from - triangle[0], area);
  const double after = dot(segment.to - triangle[0], area);
  return before * after < 0 &&
         is_over(segment.from + (segment.to - segment.from) * (before / (before - after)), triangle, area);
}

double distance(const Segment& segment, const Triangle& triangle) {
  if (pierces(segment, triangle)) return 0;
  const auto& [a, b, c] = triangle;
  double least = std::min({distance_squared(segment, {a, b}), distance_squared(segment, {b, c}),
                           distance_squared(segment, {c, a})});
  const Vec3d area = area_of(triangle);
  for (const Vec3d& end : {segment.from, segment.to}) {
    if (length_squared(area) > 0 && is_over(end, triangle, area))
      least = min(least, square(dot(end - a, area)) / length_squared(area));
  }
  return sqrt(least);
}

Vec3d to_local(const throng_pose& pose, const Vec3d& point) {
  const Vec3d offset = point - vector_of(pose.position);
  const Vec3d axis{pose.rotation[0], pose.rotation[1], pose.rotation[2]};
  const double w = pose.rotation[3];
  return offset * (w * w - length_squared(axis)) + axis * (2 * dot(axis, offset)) -
         cross(axis, offset) * (2 * w);
}

Solid::Solid(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)),
      side_(1 + static_cast<std::size_t>(sqrt(static_cast<double>(triangles_.size()) / 4))),
      squares_(side_ * side_) {
  for (const auto& [a, b, c] : triangles_) {
    const Box& box = boxes_.emplace_back(Box{min(a, min(b, c)), max(a, max(b, c))});
    bounds_ = boxes_.size() == 1 ? box : Box{min(bounds_.low, box.low), max(bounds_.high, box.high)};
  }
  reach_ = length(max(magnitudes(bounds_.low), magnitudes(bounds_.high)));
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    const Square first = square_of(boxes_[i].low);
    const Square last = square_of(boxes_[i].high);
    for (std::size_t row = first.row; row <= last.row; ++row) {
      for (std::size_t column = first.column; column <= last.column; ++column)
        squares_[row * side_ + column].push_back(i);
    }
  }
}

Solid::Square Solid::square_of(const Vec3d& point) const {
  const auto along = [&](double offset, double size) {
    const auto side = static_cast<double>(side_);
    return static_cast<std::size_t>(clamp(offset / (size + 1) * side, 0.0, side - 1));
  };
  const Vec3d size = bounds_.high - bounds_.low;
  return {along(point.x - bounds_.low.x, size.x), along(point.y - bounds_.low.y, size.y)};
}

// Each triangle is visited once: in the first square that it shares with the segment's box.
template <class Visit>
void Solid::for_each_near(const Segment& segment, double margin, Visit visit) const {
  const Vec3d pad{margin, margin, margin};
  const Box box{min(segment.from, segment.to) - pad, max(segment.from, segment.to) + pad};
  if (!box.meets(bounds_)) return;
  const Square first = square_of(box.low);
  const Square last = square_of(box.high);
  for (std::size_t row = first.row; row <= last.row; ++row) {
    for (std::size_t column = first.column; column <= last.column; ++column) {
      for (const std::size_t i : squares_[row * side_ + column]) {
        if (!box.meets(boxes_[i])) continue;
        const Square home = square_of(max(box.low, boxes_[i].low));
        if (home.row == row && home.column == column) visit(triangles_[i]);
      }
    }
  }
}

double Solid::distance_to(const Segment& segment, double enough) const {
  double least = enough;
  for_each_near(segment, enough, [&](const Triangle& triangle) {
    const Vec3d area = area_of(triangle);
    const double from = dot(segment.from - triangle[0], area);
    const double to = dot(segment.to - triangle[0], area);
    const bool plane_is_far =
        from * to > 0 && min(from * from, to * to) > least * least * length_squared(area);
    if (!plane_is_far) least = min(least, distance(segment, triangle));
  });
  return least;
}

std::size_t Solid::count_crossings(const Segment& segment) const {
  std::size_t count = 0;
  for_each_near(segment, 0, [&](const Triangle& triangle) { count += pierces(segment, triangle) ? 1U : 0U; });
  return count;
}

}  // namespace throng::soak
