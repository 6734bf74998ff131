#include "engine/crowd/crowd_stage.h"

#include "engine/crowd/pace.h"

namespace throng::engine {
namespace {

// Others are looked for along at most this much (cm) of a tick's travel.
constexpr float kLongestFencedTravel = 500;

constexpr float kLookEvery = 0.1F;    // s
constexpr float kLookAhead = 60;      // cm
constexpr float kWallHorizon = 0.3F;  // s
constexpr float kGuardTime = 0.5F;    // s

// The velocity that its input or request asks for.
Vec3f wish_of(CharacterRef ref) {
  const float limit = speed_limit_of(ref);
  const Vec3f acceleration = flat(ref[&Block::acceleration]);
  if (acceleration != Vec3f{}) return acceleration * (limit / ref[&Block::profile]->def.max_accel);
  const Vec3f request = flat(ref[&Block::request]);
  return ref[&Block::request_kind] == Request::kFullSpeed ? unit(request) * limit : cap(request, limit);
}

// Through its input if it has any, so that it speeds up and turns as it always does.
void steer(const Mover& mover, const Vec3f& velocity) {
  const CharacterRef ref = mover.ref();
  if (flat(ref[&Block::acceleration]) != Vec3f{}) {
    const float speed = length(velocity);
    const float share = min(speed / max(speed_limit_of(ref), kTiny), 1.0F);
    mover.tick().analog[mover.row()] = share;
    ref.set(&Block::acceleration, velocity * (mover.profile().def.max_accel / max(speed, kTiny)));
  } else {
    ref.set(&Block::request, velocity);
    ref[&Block::request_kind] = Request::kVelocity;
  }
}

// No less than the speed that it will reach in this tick.
float speed_bound(const Mover& mover) {
  const Profile& profile = mover.profile();
  const float speed = length(mover.velocity());
  const float limit = max(speed_limit_of(mover.ref()), profile.def.min_analog_speed);
  if (is_grounded(mover.mode())) return max(speed, limit);
  const auto& [x, y, z, scale] = profile.gravity;
  return max(speed, limit) + length(Vec3f{x, y, z}) * abs(scale) * mover.workspace().seconds;
}

float driven_speed_of(const Driven& driven) {
  return length(driven.animation_velocity) + length(driven.orders.velocity) +
         length(driven.sources.override.value_or(Vec3f{})) +
         length(driven.sources.additive.value_or(Vec3f{}));
}

// The capsule is raised over anything that stairs could bring into its way.
Query wall_feeler(const Mover& mover) {
  constexpr float kStairSlope = 0.8F;
  const float raise = min(mover.profile().def.step_height + kStairSlope * kLookAhead, mover.capsule().axis);
  return mover.query(mover.origin() + Vec3d{0, 0, raise}, {mover.radius(), mover.capsule().axis - raise},
                     unit(mover.ref().steering().wish) * kLookAhead);
}

void remember_wall(Steering& steering, const Vec3f& normal, float gap) {
  steering.wall = unit(flat(normal));
  steering.wall_gap = gap;
}

}  // namespace

void CrowdStage::before_moving(Block& block, std::span<const Driven> driven) {
  if (grid_.empty() && !block.steering) return;
  avoider_count_ = 0;
  for (std::size_t row = 0; row < block.count; ++row) {
    const bool is_driven = !driven.empty() && driven.front().row() == row;
    prepare(Mover({&block, row}, workspace_), is_driven ? driven_speed_of(driven.front()) : 0);
    if (is_driven) driven = driven.subspan(1);
  }
  if (avoider_count_ > 0) take_avoiding_velocities(block);
  workspace_.fences = fences_;
}

void CrowdStage::prepare(const Mover& mover, float driven_speed) {
  const Profile& profile = mover.profile();
  Fence& fence = fences_[mover.row()];
  start_.set(mover.row(), fence.start = mover.feet());
  fence.nudge = fence.wall = {};
  fence.count = 0;
  Steering* steering = mover.ref().block->steering ? &mover.ref().steering() : nullptr;
  fence.guards_ledges = steering != nullptr && (steering->guard_left > 0 || steering->has_goal());
  if (workspace_.tick.time_left[mover.row()] == 0 || !(profile.is_in_crowd || profile.steers)) return;

  const bool steers = profile.steers && is_grounded(mover.mode());
  const bool avoids = steers && profile.def.avoidance;
  const bool paces = steers && profile.minds_people;
  const float travel = min((speed_bound(mover) + driven_speed) * workspace_.seconds, kLongestFencedTravel);
  float radius = profile.def.collide_characters ? profile.radius + grid_.largest_radius() + 2 * travel : 0;
  if (avoids) steering->sight = min(max(steering->sight, 3 * profile.radius), profile.def.avoid_radius);
  if (avoids) radius = max(radius, steering->sight);
  if (paces) radius = max(radius, kPaceSight);
  neighbours_.find(grid_, mover, radius,
                   is_grounded(mover.mode()) ? 0 : min(abs(mover.velocity().z) * workspace_.seconds, travel));
  if (profile.def.collide_characters) neighbours_.raise_fence(mover, travel, fence);
  if (!steers) return;

  Vec3f free_wish = wish_of(mover.ref());
  const bool makes_way = avoids && free_wish == Vec3f{} && !steering->has_goal();
  if (makes_way) free_wish = neighbours_.room_asked_for();
  const float free_speed = length(free_wish);
  const bool keeps_pace = free_speed == 0 || !(paces || profile.minds_stairs);
  const float speed = keeps_pace ? free_speed : chosen_pace(mover, neighbours_, unit(free_wish), free_speed);
  const Vec3f wish = speed == free_speed ? free_wish : free_wish * (speed / free_speed);
  steering->wish = free_wish;
  if (speed != free_speed || (makes_way && speed > 0)) steer(mover, wish);
  if (makes_way && speed > 0) fence.guards_ledges = true;
  if (avoids) brief_avoider(mover, wish);
}

void CrowdStage::brief_avoider(const Mover& mover, const Vec3f& wish) {
  constexpr float kHeadOnCosine = -0.9F;
  Steering& steering = mover.ref().steering();
  const std::size_t slot = avoider_count_++;
  const auto put = [slot](Avoiders::Flat& column, const Vec3f& value) {
    column.x[slot] = value.x;
    column.y[slot] = value.y;
  };
  avoider_rows_[slot] = mover.row();
  paced_wishes_[slot] = wish;
  steering.sight = neighbours_.brief(mover, wish, steering.sight, avoiders_, slot);
  put(avoiders_.velocity, mover.velocity());
  put(avoiders_.wish, wish);
  put(avoiders_.wall, steering.wall);
  avoiders_.wall_approach[slot] = max(steering.wall_gap, 0.0F) / kWallHorizon;
  avoiders_.wall_opposes[slot] =
      static_cast<float>(!steering.has_goal() && dot(steering.wall, wish) < kHeadOnCosine * length(wish));
  avoiders_.per_horizon[slot] = 1 / mover.profile().def.avoid_horizon;
  avoiders_.speed_limit[slot] = speed_limit_of(mover.ref());
}

void CrowdStage::take_avoiding_velocities(Block& block) {
  constexpr float kLeastChange = 0.01F;  // cm/s
  grid_.kernels().avoid(avoiders_, avoider_count_);
  for (std::size_t slot = 0; slot < avoider_count_; ++slot) {
    const Vec3f velocity{avoiders_.wish.x[slot], avoiders_.wish.y[slot], 0};
    if (length_squared(velocity - paced_wishes_[slot]) < square(kLeastChange)) continue;
    const Mover mover({&block, avoider_rows_[slot]}, workspace_);
    steer(mover, velocity);
    mover.ref().steering().guard_left = kGuardTime;
    fences_[mover.row()].guards_ledges = true;
  }
}

void CrowdStage::after_moving(Block& block) {
  workspace_.fences = nullptr;
  if (!block.steering) return;
  for (std::size_t row = 0; row < block.count; ++row) {
    Steering& steering = block.steering->rows[row];
    // The guard outlasts a change to a profile that does not steer, so it must run out there too.
    steering.guard_left = max(steering.guard_left - workspace_.seconds, 0.0F);
    if (!block.profile[row]->steers) continue;
    const Vec3f travel = narrow(block.feet[row] - start_[row]);
    if (is_grounded(block.mode[row]) && block.profile[row]->minds_stairs) update_grade(steering, travel);
    steering.look_left -= workspace_.seconds;
    steering.wall_gap += dot(steering.wall, travel);
    if (fences_[row].wall == Vec3f{}) continue;
    remember_wall(steering, fences_[row].wall, 0);
    steering.look_left = kLookEvery;
  }
  look_for_walls(block);
}

void CrowdStage::look_for_walls(Block& block) {
  constexpr float kUprightZ = 0.3F;
  const auto is_due = [&](std::size_t row) {
    Steering& steering = block.steering->rows[row];
    if (steering.look_left >= 0) return false;
    // Not all in the same tick.
    steering.look_left = kLookEvery * (0.75F + static_cast<float>(block.handle[row].index % 8) / 16);
    remember_wall(steering, {}, 0);
    return block.profile[row]->def.avoidance && block.mode[row] == Mode::kWalking && steering.wish != Vec3f{};
  };
  workspace_.probes.ask_each(
      movers_.where(block, is_due), wall_feeler, [](const Mover& mover, const Hit& hit) {
        if (!hit.blocked() || abs(hit.normal.z) > kUprightZ) return;
        Steering& steering = mover.ref().steering();
        remember_wall(steering, hit.normal, -dot(hit.normal, unit(steering.wish)) * hit.t * kLookAhead);
      });
}

}  // namespace throng::engine
