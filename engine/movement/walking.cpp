#include "engine/movement/walking.h"

#include <cmath>

#include "engine/movement/floor.h"
#include "engine/movement/free_walking.h"
#include "engine/movement/overhang.h"
#include "engine/movement/planes.h"
#include "engine/movement/reports.h"

namespace throng::engine {
namespace {

// A heading this near to along a slope (as a sine) neither climbs it nor leaves it.
constexpr float kAlongSine = 0.1F;

// Moving along a ledge aims inward by this share, so that rounding does not carry it over.
constexpr float kLedgeInset = 1e-3F;

float reach_of(const Walker& walker) { return walking_reach(walker) + walker.lift; }

Query stride_query(Walker& walker) {
  walker.start = walker.feet();
  walker.start_floor = walker.floor();
  walker.start_progress = walker.progress;
  walker.lift = 0;
  walker.wall = {};
  return walker.capsule_query(along_ramp(walker, walker.stride, walker.floor().normal));
}

void go_unhindered(Walker& walker, const Vec3f& delta) {
  walker.move_by(delta);
  walker.progress += walker.stride;
}

// One that meets both a neighbour and the level starts again, and slides along them together.
Task<> take_unclipped_stride(Walker& walker) {
  ClippedStrides& clipped = walker.clipped();
  for (RowSet* rows : {&clipped.hindered, &clipped.meets[0], &clipped.meets[1]}) rows->remove(walker.row());
  walker.set_velocity(clipped.velocity_before[walker.row()]);
  walker.stride = clipped.wanted[walker.row()];
  const Vec3f delta = along_ramp(walker, walker.stride, walker.floor().normal);
  const Contact hit = co_await walker.sweep(delta);
  co_await move_along_ground(walker, walker.stride, walker.among_others(hit, delta));
}

void take_stride(Walker& walker, const Contact& level_hit) {
  const Vec3f delta = along_ramp(walker, walker.stride, walker.floor().normal);
  if (!level_hit.blocked() && (!walker.has_neighbours() || walker.clipped().fitted.has(walker.row())))
    return go_unhindered(walker, delta);
  if (walker.clipped().hindered.has(walker.row())) {
    take_unclipped_stride(walker);
  } else if (const Contact hit = walker.among_others(level_hit, delta); hit.blocked()) {
    move_along_ground(walker, walker.stride, hit);
  } else {
    go_unhindered(walker, delta);
  }
}

void undo_stride(Walker& walker) {
  walker.put_feet(walker.start);
  walker.floor() = walker.start_floor;
  walker.progress = walker.start_progress;
  walker.lift = 0;
  walker.hindered = true;
}

// The ground falls away ahead by more than the profile's angle.
bool catches_air(const Walker& walker, const Floor& next) {
  const Vec3f& last = walker.start_floor.normal;
  return dot(last, next.normal) < walker.profile().band.catch_air_cosine &&
         dot(next.normal - last, walker.stride) > 0;
}

bool would_slide_back(const Walker& walker, const Floor& next) {
  return engine::would_slide_back(walker.stride, walker.progress - walker.start_progress, walker.wall,
                                  next.normal);
}

// The floor has dropped while a slope that the walker scrapes along holds it up. It slides down toward the
// floor, but moves across by no more than the slope took from its stride. This is that distance, or 0.
float slide_allowance(const Walker& walker, const Support& support, const Contact& probe) {
  const Vec3f progress = walker.progress - walker.start_progress;
  const bool scrapes = walker.hindered && abs(dot(unit(flat(probe.normal)), unit(progress))) < kAlongSine;
  if (support.floor.footing != Footing::kLean || !scrapes) return 0;
  return sqrt(max(length_squared(walker.stride) - length_squared(progress), 0.0F));
}

Task<std::optional<Support>> look_for_support(const Walker& walker) {
  const Contact probe = co_await walker.ask(floor_probe(walker, reach_of(walker)));
  co_return co_await find_support(walker, probe, reach_of(walker), walker.floor());
}

Task<std::optional<Support>> slide_to_floor(const Walker& walker, const Support& support, const Vec3f& slope,
                                            float allowance) {
  walker.move_by({0, 0, -support.drop});
  const Vec3f downhill = reject(-kUp, slope);
  const Vec3f slide = downhill * min((support.gap - support.drop - walker.hover()) / -downhill.z,
                                     allowance / max(length(flat(downhill)), kTiny));
  const Contact hit = co_await walker.sweep(slide);
  walker.move_by(slide * safe_fraction(walker.among_others(hit, slide), slide));
  co_return co_await look_for_support(walker);
}

// Treats the ledge that the stride went over as a wall: the walker goes along it, or stays.
Task<> keep_off_ledge(Walker& walker, const Contact& probe) {
  const bool touches_ledge = probe.blocked() && !(probe.on_face() && walker.is_walkable(probe.normal));
  const Vec3f outward =
      unit(flat(touches_ledge ? probe.normal : narrow(walker.start - walker.start_floor.point)));
  undo_stride(walker);
  walker.note_wall(-outward);
  const Vec3f along = reject(walker.stride, outward);
  if (dot(walker.stride, outward) <= 0 || length(along) < kLedgeInset * length(walker.stride)) co_return;

  const Vec3f wanted = along - outward * (kLedgeInset * length(along));
  const Vec3f delta = along_ramp(walker, wanted, walker.floor().normal);
  const Contact hit = co_await walker.sweep(delta);
  co_await move_along_ground(walker, wanted, walker.among_others(hit, delta));
  const Contact next = co_await walker.ask(floor_probe(walker, reach_of(walker)));
  const bool hangs = co_await is_edged_over_drop(walker, next);
  const std::optional<Support> support =
      co_await find_support(walker, next, reach_of(walker), walker.floor());
  if (support && !hangs) {
    co_await stand_on(walker, *support);
  } else {
    undo_stride(walker);
  }
}

Task<> settle_on_uneven_ground(Walker& walker, Contact probe) {
  if (is_edged_out(walker, probe)) {
    const bool hangs = co_await is_edged_over_drop(walker, probe);
    if (hangs) co_return co_await keep_off_ledge(walker, probe);
  }
  std::optional<Support> support = co_await find_support(walker, probe, reach_of(walker), walker.floor());
  if (support && would_slide_back(walker, support->floor)) {
    undo_stride(walker);
    co_return;
  }
  if (const float allowance = support ? slide_allowance(walker, *support, probe) : 0; allowance > 0) {
    support = co_await slide_to_floor(walker, *support, probe.normal, allowance);
  }
  if (!support && !walker.may_leave_ledges()) {
    co_await keep_off_ledge(walker, probe);
  } else if (!support || catches_air(walker, support->floor)) {
    report(walker, THRONG_EVENT_LEFT_LEDGE);
    walker.start_falling();
  } else {
    co_await stand_on(walker, *support);
  }
}

void take_floor(Walker& walker, const Contact& probe) {
  walker.on_face = probe.blocked() && probe.on_face() && walker.is_walkable(probe.normal);
  if (is_plain_floor(walker, probe) && !is_edged_out(walker, probe)) {
    const Support support = firm_support(walker, probe, reach_of(walker));
    const Vec3d& point = support.floor.point;
    const bool is_near = walker.on_face
                             ? support.drop == 0 || is_within_step_down(walker, walker.floor(), point)
                             : may_roll_onto(walker, walker.floor(), probe, point) &&
                                   is_within_step_down(walker, walker.floor(), point);
    if (is_near && !catches_air(walker, support.floor) && !would_slide_back(walker, support.floor)) {
      if (support.drop < 0) {
        stand_on(walker, support);
      } else {
        walker.floor() = support.floor;
        walker.move_by({0, 0, -support.drop});
      }
      return;
    }
  }
  settle_on_uneven_ground(walker, probe);
}

// Takes back a stride that went beyond its share of the height to someone above or below. It keeps its speed.
bool waits_to_climb(Walker& walker) {
  if (walker.mode() != Mode::kWalking) return false;
  if (walker.allowed_climb(walker.feet().z) == 1 && !walker.has_climbed_too_steeply()) return false;
  walker.await_climb(walker.feet().z - walker.start.z);
  undo_stride(walker);
  walker.hindered = false;
  return true;
}

// Velocity is what the strides achieved, so a wall takes away the part that ran into it.
void finish_walk(const Walker& walker) {
  TickState& tick = walker.tick();
  const float slice = tick.slice[walker.row()];
  const bool fell = walker.mode() != Mode::kWalking;
  const float used =
      fell ? slice * static_cast<float>(walker.strides_taken) / static_cast<float>(walker.strides) : slice;
  if (fell) tick.time_left[walker.row()] += slice - used;
  if (walker.hindered) walker.keep_velocity_of(walker.progress * (1 / used));
  note_hindrance(walker);
  if (walker.placement() == Placement::kStuck) tick.time_left[walker.row()] = 0;
}

// Keeps the walkers for which `goes_on` holds, and finishes the rest.
template <class GoesOn>
std::span<Walker> keep_walking(std::span<Walker> walkers, Cornering& cornering, GoesOn goes_on) {
  std::size_t count = walkers.size();
  for (std::size_t i = count; i-- > 0;) {
    if (goes_on(walkers[i])) continue;
    cornering.note(walkers[i]);
    finish_walk(walkers[i]);
    if (i != --count) walkers[i] = walkers[count];
  }
  return walkers.first(count);
}

}  // namespace

bool begin_walk(Walker& walker, const Mover& mover, float seconds) {
  const Vec3f distance = mover.ground_motion(seconds);
  if (distance == Vec3f{}) return false;
  static_cast<Mover&>(walker) = mover;
  walker.stride = distance;
  walker.strides = 1;
  if (length_squared(distance) > square(mover.profile().max_stride)) {
    // Each stride costs two queries, so a speed of over 10,000 radii a second is not kept up.
    constexpr float kMostStridesPerSecond = 20'000;
    const float needed = std::ceil(length(distance) / mover.profile().max_stride);
    walker.strides = static_cast<std::uint32_t>(min(needed, std::ceil(kMostStridesPerSecond * seconds)));
    walker.stride = distance * (1 / needed);
  }
  walker.strides_taken = 0;
  walker.progress = {};
  walker.hindered = false;
  walker.on_face = true;
  walker.sheer_wall = nullptr;
  return true;
}

void walk(Probes& probes, std::span<Walker> walkers, Cornering& cornering) {
  walkers = keep_walking(walkers, cornering, [&](Walker& walker) { return !cornering.repeats(walker); });
  while (!walkers.empty()) {
    probes.ask_each(walkers, stride_query, take_stride);
    // Whoever could not move at all keeps its floor, and would fare no better in its next stride.
    walkers = keep_walking(walkers, cornering, [](const Walker& walker) {
      return !(walker.hindered && walker.feet() == walker.start) && walker.placement() != Placement::kStuck;
    });
    probes.ask_each(
        walkers, [](const Walker& walker) { return floor_probe(walker, reach_of(walker)); }, take_floor);
    walkers = keep_walking(walkers, cornering, [](Walker& walker) {
      const bool gets_nowhere = walker.hindered && walker.progress == walker.start_progress;
      return !waits_to_climb(walker) && ++walker.strides_taken < walker.strides &&
             walker.mode() == Mode::kWalking && !gets_nowhere;
    });
  }
}

}  // namespace throng::engine
