#include <algorithm>

#include "engine/baking/patches.h"

namespace throng::engine::baking {
namespace {

// A share of the radius by which an outline may pass the true one. Portals stay exact, and a walker slides.
constexpr double kMostBulge = 0.06;

bool is_patch(std::uint32_t number) { return number < Tile::Portal::kFirstSide; }

double perimeter_of(std::span<const Vec2d> outline) {
  double sum = 0;
  for_each_side(outline, [&](const Vec2d& from, const Vec2d& to) { sum += length(to - from); });
  return sum;
}

// Of the deepest of the points.
double depth_in(std::span<const Vec2d> outline, std::span<const Vec2d> points) {
  double deepest = 0;
  for (const Vec2d& point : points) {
    if (std::ranges::any_of(outline, [&](const Vec2d& v) { return length_squared(v - point) == 0; }))
      continue;
    double least = HUGE_VAL;
    for_each_side(outline, [&](const Vec2d& from, const Vec2d& to) {
      least = min(least, square(cross(to - from, point - from)) / length_squared(to - from));
    });
    deepest = max(deepest, least);
  }
  return sqrt(deepest);
}

// Whether the outline turns sharply outward at an end of the seam, which is the usual reason not to merge.
bool has_notch(std::span<const Vec2d> a, std::span<const Vec2d> b, const Seam& seam, double bulge) {
  const auto encloses = [&](const Vec2d& end, const Vec2d& outward) {
    const auto reaches_past = [&](std::span<const Vec2d> outline) {
      return std::ranges::any_of(outline, [&](const Vec2d& vertex) {
        return dot(vertex - end, outward) > 8 * bulge && abs(cross(outward, vertex - end)) < bulge / 8;
      });
    };
    const auto is_thick = [&](std::span<const Vec2d> outline) {
      return std::ranges::any_of(outline,
                                 [&](const Vec2d& v) { return abs(cross(outward, v - end)) > 8 * bulge; });
    };
    return (reaches_past(a) || reaches_past(b)) && is_thick(a) && is_thick(b);
  };
  const Vec2d along = unit(seam.right - seam.left);
  return encloses(seam.right, along) || encloses(seam.left, -along);
}

// Whether the seam is a whole side of two rectangles. A hull begins at its south-west corner, as a strip
// does.
bool are_stacked(std::span<const Vec2d> south, std::span<const Vec2d> north, const Seam& seam) {
  const auto is_rectangle = [&](std::span<const Vec2d> v) {
    return v.size() == 4 && v[0].y == v[1].y && v[1].x == v[2].x && v[2].y == v[3].y && v[3].x == v[0].x &&
           v[0].x == min(seam.left.x, seam.right.x) && v[1].x == max(seam.left.x, seam.right.x);
  };
  return is_rectangle(south) && is_rectangle(north) && south[3].y == north[0].y;
}

bool try_merging(Patches& patches, const Seam& seam, double most_bulge, jobs::List<Vec2d>& points) {
  const std::uint32_t kept = std::min(patches.whole_of(seam.from), patches.whole_of(seam.to));
  const std::uint32_t lost = std::max(patches.whole_of(seam.from), patches.whole_of(seam.to));
  Patch& a = patches.all[kept];
  Patch& b = patches.all[lost];
  if (kept == lost || a.kind != b.kind) return false;
  const auto first = static_cast<std::uint32_t>(patches.vertices.size());
  // The usual case needs no hull.
  if (const auto south = patches.outline_of(a), north = patches.outline_of(b);
      are_stacked(south, north, seam)) {
    patches.vertices.insert(patches.vertices.end(), {south[0], south[1], north[2], north[3]});
    a = {first, 4, a.kind, kept, max(a.bulge, b.bulge)};
    b.merged_into = kept;
    return true;
  }
  if (has_notch(patches.outline_of(a), patches.outline_of(b), seam, most_bulge)) return false;
  points.clear();
  for (const Patch* part : {&a, &b}) std::ranges::copy(patches.outline_of(*part), std::back_inserter(points));
  Patch both{first, patches.add_hull(points), a.kind, kept};
  both.bulge = max(a.bulge, b.bulge) + depth_in(patches.outline_of(both), points);
  // The seam must be all that they lose of their outlines. They may also lie side by side on different
  // storeys.
  const auto lost_perimeter = [&] {
    return perimeter_of(patches.outline_of(a)) + perimeter_of(patches.outline_of(b)) -
           perimeter_of(patches.outline_of(both));
  };
  if (both.bulge > most_bulge || lost_perimeter() > 2 * (length(seam.right - seam.left) + most_bulge)) {
    patches.vertices.resize(both.first_vertex);
    return false;
  }
  a = both;
  b.merged_into = kept;
  return true;
}

// Makes one of those that follow each other between the same two patches.
void join_seams(Patches& patches, double most_bulge) {
  jobs::List<Seam>& seams = patches.seams;
  for (Seam& seam : seams) {
    for (std::uint32_t* end : {&seam.from, &seam.to}) *end = is_patch(*end) ? patches.whole_of(*end) : *end;
    if (seam.from > seam.to) seam = {seam.to, seam.from, seam.right, seam.left};
  }
  std::erase_if(seams, [](const Seam& seam) { return seam.from == seam.to; });
  std::ranges::sort(seams, {}, [](const Seam& s) {
    return std::tie(s.from, s.to, s.left.x, s.left.y, s.right.x, s.right.y);
  });
  const auto extends = [&](Seam& seam, const Seam& by) {
    const auto meet = [&](const Vec2d& first, const Vec2d& a, const Vec2d& b, const Vec2d& last) {
      return length_squared(b - a) < square(most_bulge / 8) &&
             length_squared(nearest_on_segment(first, last, a) - a) < square(most_bulge);
    };
    if (meet(seam.left, seam.right, by.left, by.right)) {
      seam.right = by.right;
    } else if (meet(by.left, by.right, seam.left, seam.right)) {
      seam.left = by.left;
    } else {
      return false;
    }
    return true;
  };
  std::size_t count = 0;
  for (const Seam seam : seams) {
    seams[count++] = seam;
    for (std::size_t i = count - 1; i-- > 0 && seams[i].from == seam.from && seams[i].to == seam.to;) {
      if (!extends(seams[count - 1], seams[i])) continue;
      std::shift_left(&seams[i], seams.data() + count, 1);
      i = --count - 1;
    }
  }
  seams.resize(count);
}

}  // namespace

std::uint32_t Patches::whole_of(std::uint32_t patch) {
  while (all[patch].merged_into != patch)
    patch = all[patch].merged_into = all[all[patch].merged_into].merged_into;
  return patch;
}

// Andrew's monotone chain. Points that are all but in line are left out.
std::uint32_t Patches::add_hull(std::span<Vec2d> points) {
  constexpr double kInLine = 1e-6;  // cm^2
  if (points.empty()) return 0;
  std::ranges::sort(points, {}, [](const Vec2d& point) { return std::pair(point.x, point.y); });
  const std::size_t first = vertices.size();
  const auto add_chain = [&](auto begin, auto end) {
    const std::size_t start = vertices.size();
    for (; begin != end; ++begin) {
      while (vertices.size() >= start + 2 &&
             cross(vertices.back() - vertices.end()[-2], *begin - vertices.back()) <= kInLine)
        vertices.pop_back();
      vertices.push_back(*begin);
    }
    vertices.pop_back();
  };
  add_chain(points.begin(), points.end());
  add_chain(points.rbegin(), points.rend());
  return static_cast<std::uint32_t>(vertices.size() - first);
}

// Rows first, so that open ground becomes strips that then stack.
void merge_patches(Patches& patches, const NavSize& size) {
  const double most_bulge = kMostBulge * size.radius;
  jobs::List<Vec2d> points;
  for (const Seam& seam : patches.seams) {
    if (seam.left.x == seam.right.x && is_patch(seam.from) && is_patch(seam.to))
      try_merging(patches, seam, most_bulge, points);
  }
  // A merged patch has new vertices, so two with older ones have been tried.
  for (std::size_t tried = 0; tried < patches.vertices.size();) {
    join_seams(patches, most_bulge);
    const std::size_t oldest_new = std::exchange(tried, patches.vertices.size());
    for (const Seam& seam : patches.seams) {
      const auto is_new = [&](std::uint32_t patch) { return patches.all[patch].first_vertex >= oldest_new; };
      if (is_patch(seam.to) && (is_new(seam.from) || is_new(seam.to)))
        try_merging(patches, seam, most_bulge, points);
    }
  }
}

}  // namespace throng::engine::baking
