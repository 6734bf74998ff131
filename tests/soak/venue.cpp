#include "tests/soak/venue.h"

#include <algorithm>

namespace throng::soak {
namespace {

constexpr double kIntoWalls = 10;  // cm that a floor reaches past the room

// Flat, a ramp, a flight of stairs or a ledge.
std::vector<Vec3d> random_outline(Dice& dice, double half) {
  std::vector<Vec3d> outline{{-half - kIntoWalls, 0, 0}};
  const double reach = half * dice.between(0.3, 1);
  const double kind = dice.between(0, 1);
  if (kind < 0.25) {
    outline.insert(outline.end(), {{-reach, 0, 0}, {reach, 0, 2 * reach * dice.between(0.05, 0.8)}});
  } else if (kind < 0.5) {
    const Vec3d rise{0, 0, dice.between(10, 22)};
    const Vec3d run{dice.between(28, 60), 0, 0};
    for (Vec3d corner{-reach, 0, 0}; corner.x < reach; corner += run + rise)
      outline.insert(outline.end(), {corner, corner + rise});
  } else if (kind < 0.6) {
    outline.insert(outline.end(), {{0, 0, 0}, {0, 0, dice.between(50, 200)}});
  }
  outline.push_back({half + kIntoWalls, 0, outline.back().z});
  return outline;
}

}  // namespace

Venue::Venue(Dice& dice, int storeys, double half, double radius, double height)
    : storeys_(storeys),
      half_(half),
      outline_(random_outline(dice, half)),
      spacing_(height + (outline_.size() > 2 ? radius + 30 : 0) + dice.one_of({6, 40, 200})),
      gallery_edge_(dice.chance(0.2) ? half / 2 : half + kIntoWalls) {}

std::vector<Piece> Venue::pieces() const {
  const double top = outline_.back().z + storeys_ * spacing_;
  std::vector<Piece> pieces{{box_between({-half_, -half_, -kIntoWalls}, {half_, half_, top}), true}};
  for (int storey = 0; storey < storeys_; ++storey) {
    const Vec3d south{0, -half_ - kIntoWalls, storey * spacing_};
    const Vec3d north{0, storey == 0 ? half_ + kIntoWalls : gallery_edge_, south.z};
    Piece floor{.is_sealed = north.y > half_, .ends_outside_room = true};
    for (std::size_t i = 1; i < outline_.size(); ++i) {
      floor.triangles.push_back({outline_[i - 1] + south, outline_[i] + south, outline_[i] + north});
      floor.triangles.push_back({outline_[i - 1] + south, outline_[i] + north, outline_[i - 1] + north});
    }
    pieces.push_back(floor);
  }
  return pieces;
}

double Venue::floor_at(double x) const {
  const auto next = std::ranges::upper_bound(outline_, x, {}, &Vec3d::x);
  if (next == outline_.end()) return outline_.back().z;
  const Vec3d& last = next[-1];
  return last.z + (next->z - last.z) * (x - last.x) / (next->x - last.x);
}

Vec3d Venue::random_place(Dice& dice, double radius) const {
  constexpr int kSamples = 32;
  const int storey = dice.whole(0, storeys_ - 1);
  const double reach = half_ - radius - 1;
  Vec3d feet{dice.between(-reach, reach),
             dice.between(-reach, storey == 0 ? reach : min(reach, gallery_edge_)), 0};
  // The floor at the far end of each slice of the round bottom, against the bottom at its near end.
  const double slice = radius / kSamples;
  for (int i = 0; i < kSamples; ++i) {
    const double bottom = radius - sqrt(square(radius) - square(i * slice));
    feet.z = max(feet.z, floor_at(feet.x + (i + 1) * slice) - bottom);
  }
  return feet + Vec3d{0, 0, storey * spacing_ + 2};
}

}  // namespace throng::soak
