#include "engine/steering/swinging.h"

#include "engine/navigation/path.h"
#include "engine/steering/intent.h"

namespace throng::engine {
namespace {

// Nearer (cm) than this, swinging wide only makes paths cross, and slows a door.
constexpr double kLeastSwing = 200;

// How far (cm) from a corner it would like to pass.
double swing_of(CharacterId id, float crowding) {
  constexpr double kWidestSwing = 600;
  return kWidestSwing * crowding * (static_cast<std::uint32_t>(id) * 0x9E3779B1U >> 24) / 256;
}

// A point up to `swing` outside a corner from which a track of its own leads on.
std::optional<Vec3d> track_round(const Traveller& traveller, const NavPlace& here, double swing) {
  constexpr double kTrackLength = 1.5;  // swings; enough to be past the corner
  constexpr double kSetBack = 0.7;      // how far short of the corner the track begins, for each cm aside
  constexpr float kRoundness = 3;       // radii; corners this close together go round one thing
  const NavMesh& mesh = traveller.mesh;
  const Corners& corners = traveller.journey().corners;
  auto last = corners.rbegin();
  while (last + 2 < corners.rend() &&
         corners.back().rest - last[1].rest < kRoundness * traveller.profile.radius)
    ++last;
  if (last + 1 == corners.rend() || last[1].travel != THRONG_TRAVEL_WALK) return std::nullopt;
  const Vec3d& beyond = last[1].point;
  const Vec3d approach = flat(last->point - here.point);
  const Vec3d onward = unit(flat(beyond - last->point));
  const Vec3d outward = unit(unit(reject(approach, onward)) - onward * kSetBack);
  while (swing >= kLeastSwing) {
    const Vec3d wide = last->point + outward * swing;
    const std::optional<NavPlace> there = is_plain_walk(mesh, here, wide) ? mesh.locate(wide) : std::nullopt;
    if (there && is_plain_walk(mesh, *there, wide + onward * (kTrackLength * swing)) &&
        is_plain_walk(mesh, *there, beyond))
      return wide;
    swing /= 2;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vec3d> swing_wide(const Traveller& traveller, const NavPlace& here, float seconds) {
  const Steering& steering = traveller.steering;
  const std::size_t row = traveller.row;
  const double swing = swing_of(traveller.block.id[row], steering.crowding[row]);
  if (swing < kLeastSwing) return std::nullopt;
  if (const std::optional<Vec3d> wide = track_round(traveller, here, swing)) return wide;
  // Turning in as soon as the way is clear would put everyone back in one file.
  const bool holds_track = steering.stops_at_corner[row] == 0 && steering.leg[row] != Vec3f{} &&
                           !is_past_corner(narrow(steering.corner[row] - traveller.feet()), steering.leg[row],
                                           traveller.block.velocity[row], seconds) &&
                           is_plain_walk(traveller.mesh, here, steering.corner[row]);
  return holds_track ? std::optional(steering.corner[row]) : std::nullopt;
}

}  // namespace throng::engine
