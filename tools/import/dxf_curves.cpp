// With basic arithmetic alone, so that a plan has the same corners everywhere.
#include "tools/import/dxf_curves.h"

#include <algorithm>
#include <array>
#include <utility>

namespace throng::tools {
namespace {

constexpr int kMostHalvings = 20;

// The points after `from`.
void flatten_arc(const Vec3d& from, const Vec3d& to, double bulge, double tolerance, int halvings,
                 const TakePoint& take) {
  const Vec3d sagitta = cross(to - from, Vec3d{0, 0, bulge / 2});
  if (!(length(sagitta) > tolerance) || halvings == kMostHalvings) return take(to);
  const Vec3d middle = (from + to) * 0.5 + sagitta;
  const double half = bulge / (1 + sqrt(1 + square(bulge)));
  flatten_arc(from, middle, half, tolerance, halvings + 1, take);
  flatten_arc(middle, to, half, tolerance, halvings + 1, take);
}

// De Boor's algorithm, between the knot `span` and the next.
Vec3d point_on(const Spline& spline, std::size_t span, double t) {
  const std::size_t first = span - spline.degree;
  std::vector<Spline::Control> mixed;
  for (std::size_t i = first; i <= span; ++i)
    mixed.push_back({spline.controls[i].point * spline.controls[i].weight, spline.controls[i].weight});
  for (std::size_t round = 1; round <= spline.degree; ++round) {
    for (std::size_t i = spline.degree; i >= round; --i) {
      const double low = spline.knots[first + i];
      const double share = (t - low) / (spline.knots[span + 1 + i - round] - low);
      mixed[i] = {mixed[i - 1].point * (1 - share) + mixed[i].point * share,
                  mixed[i - 1].weight * (1 - share) + mixed[i].weight * share};
    }
  }
  return mixed.back().point * (1 / mixed.back().weight);
}

// The points after that at `from`. A piece may bend both ways, so it is tried at three places.
void flatten_span(const Spline& spline, std::size_t span, double from, double to, double tolerance,
                  int halvings, const TakePoint& take) {
  const Vec3d start = point_on(spline, span, from);
  const Vec3d end = point_on(spline, span, to);
  const auto strays = [&](double share) {
    return length(reject(point_on(spline, span, from + (to - from) * share) - start, unit(end - start))) >
           tolerance;
  };
  if (halvings == kMostHalvings || std::ranges::none_of(std::array{0.25, 0.5, 0.75}, strays))
    return take(end);
  flatten_span(spline, span, from, (from + to) / 2, tolerance, halvings + 1, take);
  flatten_span(spline, span, (from + to) / 2, to, tolerance, halvings + 1, take);
}

}  // namespace

bool Spline::is_sound() const {
  constexpr std::size_t kHighestDegree = 25;
  return degree >= 1 && degree <= kHighestDegree && controls.size() > degree &&
         knots.size() == controls.size() + degree + 1 && std::ranges::is_sorted(knots) &&
         knots[degree] < knots[controls.size()] &&
         std::ranges::all_of(controls, [](const Control& control) { return control.weight > 0; });
}

void flatten(const BulgedLine& line, double tolerance, const TakePoint& take) {
  const std::size_t count = line.corners.size();
  if (count == 0) return;
  take(line.corners[0].point);
  for (std::size_t i = 0; i + (line.is_closed ? 0 : 1) < count; ++i)
    flatten_arc(line.corners[i].point, line.corners[(i + 1) % count].point, line.corners[i].bulge, tolerance,
                0, take);
}

void flatten(const Spline& spline, double tolerance, const TakePoint& take) {
  bool has_begun = false;
  for (std::size_t span = spline.degree; span < spline.controls.size(); ++span) {
    const double from = spline.knots[span];
    if (from == spline.knots[span + 1]) continue;
    if (!std::exchange(has_begun, true)) take(point_on(spline, span, from));
    flatten_span(spline, span, from, spline.knots[span + 1], tolerance, 0, take);
  }
}

}  // namespace throng::tools
