#include "engine/movement/escape.h"

#include <array>

#include "engine/movement/floor.h"
#include "engine/movement/planes.h"
#include "engine/movement/step_up.h"

namespace throng::engine {
namespace {

// Shares of a stride. One that leans may be half-way out, so it looks on before it is turned aside and slips.
constexpr float kStoppedShare = 0.1F;
constexpr float kLeaningShare = 0.8F;

// A walker is hemmed in unless it can get this many radii away, backward or to either side.
constexpr float kPocketSize = 2;
constexpr int kMaxPocketSweeps = 8;

// A gap that let it in with its whole skin lets it out with this much (cm).
constexpr float kThinSkin = kSkin / 4;

// In radii: how far apart it feels for the ground, and the least advance from which it can tell a slope.
constexpr float kEscapeLeg = 0.125F;
constexpr float kLeastEscapeLeg = 0.005F;
constexpr int kMaxEscapeLegs = 24;
constexpr float kFarthestBack = 0.5F;

// A way out leads within 60 degrees of the stride, or a walker could circle its pocket for ever.
constexpr float kLeastEscapeCosine = 0.5F;

// It sets out from each of these shares of the highest lift, since a ceiling may leave room for only one.
constexpr std::array kEscapeLifts{1.0F, 0.0F, 0.4F};

// What a way out may climb.
struct Allowance {
  double highest;  // for the feet
  bool is_hemmed_in;

  [[nodiscard]] bool covers(const Mover& mover, const Contact& ground) const {
    return is_hemmed_in || !ground.blocked() || mover.may_step_onto(ground);
  }
};

// Whether sliding along walls and up ramps takes it out of a pocket.
Task<bool> has_room_toward(const Walker& walker, Vec3f heading) {
  const Vec3d start = walker.start + Vec3d{0, 0, walker.radius()};
  Vec3d origin = start;
  Vec3f ramp = walker.start_floor.normal;
  Planes walls;
  for (int sweeps = 0; sweeps < kMaxPocketSweeps; ++sweeps) {
    const Vec3f way = walls.as_walls_on(ramp).allow(heading);
    if (way == Vec3f{}) break;
    const Vec3f delta = unit(tilted(way, ramp)) * (walker.radius() + kSkin);
    const Contact hit = co_await walker.sweep(origin, delta);
    origin += widen(delta * safe_fraction(hit, delta));
    if (length(narrow(origin - start)) >= kPocketSize * walker.radius()) co_return true;
    if (!hit.blocked()) continue;
    if (hit.on_face() && walker.is_walkable(hit.normal)) {
      ramp = hit.normal;
    } else {
      walls.add(hit.normal);
    }
  }
  co_return false;
}

Task<bool> is_hemmed_in(const Walker& walker) {
  const Vec3f ahead = unit(walker.stride);
  bool has_room = co_await has_room_toward(walker, -ahead);
  if (!has_room) has_room = co_await has_room_toward(walker, cross(kUp, ahead));
  if (!has_room) has_room = co_await has_room_toward(walker, cross(ahead, kUp));
  co_return !has_room;
}

Query thin_query(const Mover& mover, const Vec3f& delta) {
  return mover.query(mover.origin(), mover.capsule(), delta).with_skin(kThinSkin);
}

// Yields what is in the way.
Task<Contact> squeeze_by(const Mover& mover, Vec3f delta) {
  const Contact hit = co_await mover.ask(thin_query(mover, delta));
  mover.move_by(delta * safe_fraction(hit, delta));
  co_return hit;
}

// A short walker's round top may be tucked under the lip that it has to climb. It then backs out first.
Task<> rise_to(const Walker& walker, double feet_z) {
  const auto rise = [&] { return Vec3f{0, 0, static_cast<float>(feet_z - walker.feet().z)}; };
  if (rise().z < kSameHeight) co_return;
  const Contact lip = co_await squeeze_by(walker, rise());
  if (!lip.blocked() || lip.on_face()) co_return;
  const Vec3f back = -unit(walker.stride);
  const float tucked = walker.radius() * (1 - length(flat(lip.normal))) + kSkin;
  const float cosine = dot(unit(flat(lip.normal)), back);
  if (tucked > kFarthestBack * walker.radius() * cosine) co_return;
  co_await squeeze_by(walker, back * (tucked / cosine));
  co_await squeeze_by(walker, rise());
}

// How far (cm) it has backed out.
float setback_of(const Walker& walker) {
  return max(dot(narrow(walker.start - walker.feet()), unit(walker.stride)), 0.0F);
}

// Moves the capsule by up to `run` cm across the ground, over, under and along whatever it meets.
Task<> squeeze_on(const Walker& walker, float run, bool minds_others) {
  const Vec3f heading = unit(walker.stride);
  Planes planes;
  while (planes.size() < kMaxHitsPerMove) {
    const Vec3f way = planes.allow(heading);
    if (flat(way) == Vec3f{}) break;
    const float scale = run * dot(way, heading) / length_squared(flat(way));
    const Vec3f delta = cap(way * scale, max(2 * kEscapeLeg * walker.radius(), run));
    Contact hit = co_await walker.ask(thin_query(walker, delta));
    if (minds_others) walker.meet_others(hit, delta);
    const Vec3f move = delta * safe_fraction(hit, delta);
    walker.move_by(move);
    run -= length(flat(move));
    if (!hit.blocked() || hit.overlapping() || hit.is_with_character()) break;
    planes.add(hit.normal);
  }
}

struct Rest {
  Vec3d feet;
  Contact ground;
  Vec3d contact;
};

// Where the capsule would come to rest, straight below, but with its feet no lower than `lowest`.
Task<Rest> rest_below(const Mover& mover, double lowest) {
  const Vec3f down{0, 0, min(static_cast<float>(lowest - mover.feet().z), -kSameHeight)};
  const Contact ground = co_await mover.ask(thin_query(mover, down));
  co_return Rest{mover.feet() + widen(down * safe_fraction(ground, down)), ground,
                 ground.blocked() ? mover.origin() + widen(ground.point) : Vec3d{0, 0, lowest}};
}

Task<bool> is_supported_at(const Mover& mover, Vec3d feet, Floor previous) {
  const Vec3d here = mover.feet();
  mover.put_feet(feet);
  const Contact probe = co_await mover.ask(floor_probe(mover, walking_reach(mover)));
  const std::optional<Support> support = co_await find_support(mover, probe, walking_reach(mover), previous);
  mover.put_feet(here);
  co_return support.has_value();
}

// Goes ahead, feeling for the ground, until that gives a foothold or falls away. Once it has climbed on
// something that is too high for a step, it must get past that or come to a dead end.
Task<bool> finds_way_out(const Walker& walker, Allowance allowance) {
  const float least_leg = kLeastEscapeLeg * walker.radius();
  bool has_foothold = false;
  bool must_get_past = false;
  Vec3d last = walker.start;
  for (int legs = 0; legs < kMaxEscapeLegs; ++legs) {
    co_await squeeze_on(walker, kEscapeLeg * walker.radius() + setback_of(walker), false);
    const Rest rest = co_await rest_below(walker, last.z - walker.most_hover());
    const Vec3f leg = narrow(rest.feet - last);
    const bool is_steep = leg.z > walker.profile().walkable_sine * length(leg);
    const float least_advance = max(kLeastEscapeCosine * length(flat(leg)), least_leg);
    const bool gets_on = is_steep ? length(leg) >= least_leg : dot(leg, unit(walker.stride)) >= least_advance;
    if (!gets_on) co_return has_foothold;
    if (leg.z <= 0) co_return true;

    if (!allowance.covers(walker, rest.ground) || rest.feet.z > allowance.highest) break;
    const bool is_low = rest.contact.z <= allowance.highest;
    must_get_past = must_get_past || !is_low;
    const bool is_on_tread = is_low && rest.ground.blocked() && !rest.ground.on_face() &&
                             length(flat(rest.ground.normal)) <= kTreadReach;
    has_foothold = false;
    if (!is_steep || is_on_tread) has_foothold = co_await is_supported_at(walker, rest.feet, Floor{});
    if (has_foothold && !must_get_past) co_return true;
    last = rest.feet;
  }
  co_return false;
}

// Takes the stride from where the capsule has been lifted to, and lowers it again. Yields false if that gains
// nothing, or if it would only slip back.
Task<bool> take_way_out(Walker& walker, Allowance allowance) {
  const float run = min(length(walker.stride), kEscapeLeg * walker.radius());
  co_await squeeze_on(walker, run + setback_of(walker), true);
  const Vec3f progress = walker.start_progress + flat(narrow(walker.feet() - walker.start));
  if (dot(progress - walker.progress, walker.stride) <= kLeastSlide * length_squared(walker.stride))
    co_return false;
  Floor floor = walker.start_floor;
  if (walker.feet().z > walker.start.z) {
    const Rest rest = co_await rest_below(walker, walker.start.z);
    walker.put_feet(rest.feet);
    bool holds = true;
    if (rest.ground.blocked()) holds = co_await is_supported_at(walker, rest.feet, walker.start_floor);
    if (!holds) co_return false;
    // Once on it, it may no longer be hemmed in, so an edge that it can stand on is now its floor.
    if (rest.ground.blocked() && walker.is_walkable(rest.ground.normal) &&
        rest.contact.z <= allowance.highest)
      floor = floor_at(walker, rest.ground, rest.contact);
  }
  walker.progress = progress;
  walker.lift = max(static_cast<float>(walker.feet().z - walker.start.z), 0.0F);
  walker.floor() = floor;
  walker.wall = {};
  co_return true;
}

}  // namespace

bool is_sheer(const Mover& mover, const Contact& hit) {
  constexpr float kUprightZ = 1e-3F;
  return hit.on_face() && abs(hit.normal.z) < kUprightZ &&
         top_of(*hit.triangle) > mover.feet().z + walking_reach(mover);
}

bool is_held_back(const Walker& walker) {
  const float share = walker.start_floor.footing == Footing::kLean ? kLeaningShare : kStoppedShare;
  return length_squared(walker.progress - walker.start_progress) <
         square(share) * length_squared(walker.stride);
}

Task<> try_escape(Walker& walker) {
  const bool is_hemmed = co_await is_hemmed_in(walker);
  if (!is_hemmed && walker.start_floor.footing != Footing::kLean) co_return;
  // One that only leans is measured from its floor, or each stride would let it climb higher.
  const double ground = is_hemmed ? walker.start.z - walker.hover() : walker.start_floor.point.z;
  const Allowance allowance{ground + walking_reach(walker), is_hemmed};
  const Vec3d stopped = walker.feet();
  for (const float lift : kEscapeLifts) {
    walker.put_feet(walker.start);
    co_await rise_to(walker, walker.start.z + lift * (allowance.highest - walker.start.z));
    const Vec3d lifted = walker.feet();
    bool escapes = co_await finds_way_out(walker, allowance);
    walker.put_feet(lifted);
    if (escapes) escapes = co_await take_way_out(walker, allowance);
    if (escapes) co_return;
    if (!is_hemmed) break;
  }
  walker.put_feet(stopped);
}

}  // namespace throng::engine
