#include "engine/crowd/pace.h"

#include <array>
#include <cmath>

#include "simd/angles.h"

namespace throng::engine {
namespace {

struct Sample {
  float density;  // people a square metre
  float share;    // of the free speed
};

// Fitted so that a crowd keeps the speeds measured in corridors up to 3 people a square metre. Beyond that it
// follows Weidmann's curve (1993), but never stops.
constexpr std::array<Sample, 8> kSlowing{{{0.3F, 1},
                                          {1.11F, 0.85F},
                                          {1.63F, 0.7F},
                                          {2.1F, 0.41F},
                                          {2.44F, 0.27F},
                                          {3.08F, 0.21F},
                                          {4, 0.14F},
                                          {5.4F, 0.06F}}};

// Density is judged over a disc a little ahead, with weights that fall to nothing at its rim.
constexpr float kDiscAhead = 25;    // cm
constexpr float kDiscRadius = 120;  // cm
static_assert(kDiscAhead + kDiscRadius <= kPaceSight);
constexpr float kUncounted = 1.18F;     // makes up for the walker's own place in the disc
constexpr float kOncomerWeight = 0.5F;  // they will soon be past

// A leader is followed within a row, whose half-width is in clearances. One who is cutting in counts from
// farther aside and is left more time, by these times the sine of the angle. That sets the flow at doors.
constexpr float kLane = 0.5F;
constexpr float kMergingLane = 3.5F;
constexpr float kMergingTime = 3.3F;

// Oncomers in this row (in clearances) are passed on the right, which sorts a counterflow into streams.
constexpr float kOncomingCosine = -0.5F;
constexpr float kOncomingLeft = 2;
constexpr float kOncomingRight = 0.75F;
constexpr float kKeepRight = 0.5F;  // slope, for an oncomer at no distance
constexpr float kSteepestSwerve = 1.5F;

// Whoever has farther to go steps away from someone this near (cm) who is coming at it or is abreast.
constexpr float kElbowRoom = 15;
constexpr float kAbreastCosine = -0.2F;
constexpr float kSquarelyCosine = 0.3F;
constexpr float kRetreatShare = 0.4F;  // of the free speed

// So that two who each take the other for the leader do not wait for ever.
constexpr float kCreepShare = 0.05F;

// From 0 at `low` to 1 at `high`.
float ramp(float value, float low, float high) { return clamp((value - low) / (high - low), 0.0F, 1.0F); }

float share_at(float density) {
  std::size_t i = 1;
  while (i + 1 < kSlowing.size() && kSlowing[i].density < density) ++i;
  const Sample& low = kSlowing[i - 1];
  const Sample& high = kSlowing[i];
  return low.share + (high.share - low.share) * ramp(density, low.density, high.density);
}

float stair_share(const throng_profile_def& def, float grade) {
  constexpr float kGentlestStairs = 0.1F;
  constexpr float kFullStairs = 0.35F;
  const float factor = grade > 0 ? def.stair_up_factor : def.stair_down_factor;
  return 1 + ramp(abs(grade), kGentlestStairs, kFullStairs) * (factor - 1);
}

struct View {
  float density = 0;
  float oncoming = 0;
  float gap = HUGE_VALF;  // cm to the leader who holds it up most
  Vec3f retreat{};
};

// Whoever has less far to go goes first. That orders everyone, so an arch at a door or a wall of oncomers
// always has a side that gives. One who steps back is then coming at those behind, who step back in turn.
View look_along(const Vec3f& way, float way_left, const Neighbours& neighbours) {
  constexpr float kPerWeight = kUncounted * 2e4F / (static_cast<float>(kPi) * kDiscRadius * kDiscRadius);
  View view;
  for (const auto& [who, offset, distance, clearance] : neighbours.all()) {
    const float ahead = dot(offset, way);
    const float left = cross(way, offset).z;
    const float gap = distance - clearance;
    const Vec3f wish{who->wish_x, who->wish_y, 0};
    const float weight =
        kPerWeight * max(1 - (square(ahead - kDiscAhead) + square(left)) * (1 / square(kDiscRadius)), 0.0F);
    view.density += dot(wish, way) < 0 ? weight * kOncomerWeight : weight;
    if ((ahead <= 0 && gap >= kElbowRoom) || distance > kPaceSight || wish == Vec3f{}) continue;

    const Vec3f heading = unit(wish);
    const float agreement = dot(heading, way);
    const bool goes_first = who->way_left < way_left;
    if (goes_first && gap < kElbowRoom) {
      const Vec3f away = -unit(offset);
      view.retreat +=
          away * ((1 - ramp(gap, 0, kElbowRoom)) * ramp(dot(heading, away), kAbreastCosine, kSquarelyCosine));
    }
    if (ahead <= 0) continue;
    if (agreement < kOncomingCosine && left < kOncomingLeft * clearance && left > -kOncomingRight * clearance)
      view.oncoming += 1 - distance / kPaceSight;
    if (agreement <= 0 || !(goes_first || dot(offset, heading) > 0)) continue;
    const float leftward = cross(way, heading).z;
    const float merging = goes_first ? max(left > 0 ? -leftward : leftward, 0.0F) : 0;
    if (abs(left) < (kLane + kMergingLane * merging) * clearance)
      view.gap = min(view.gap, gap / (1 + kMergingTime * merging));
  }
  return view;
}

Vec3f velocity_among(const View& view, const Vec3f& way, float speed, float alone) {
  const float slope = min(kKeepRight * view.oncoming, kSteepestSwerve);
  const Vec3f retreat = cap(view.retreat, 1.0F);
  return unit(way + Vec3f{way.y, -way.x, 0} * slope) * (speed * (1 - length(retreat))) +
         retreat * (kRetreatShare * alone);
}

void update_crowding(Steering& steering, float share, float seconds) {
  constexpr float kMemory = 2;  // s
  constexpr float kCrowdedShare = 0.5F;
  steering.crowding += (1 - ramp(share, kCrowdedShare, 1) - steering.crowding) * min(seconds / kMemory, 1.0F);
}

}  // namespace

float chosen_pace(const Mover& mover, const Neighbours& neighbours, const Vec3f& heading, float free_speed) {
  const throng_profile_def& def = mover.profile().def;
  Steering& steering = mover.ref().steering();
  const float alone = free_speed * stair_share(def, steering.grade);
  if (!def.slows_in_crowds && def.time_gap == 0) return alone;

  // The heading of one who is finding its way already holds its last swerve.
  const bool finds_way =
      steering.leg != Vec3f{} && !steering.is_lost && flat(mover.ref()[&Block::acceleration]) == Vec3f{};
  const Vec3f way = finds_way ? unit(flat(narrow(steering.corner - mover.feet()))) : heading;
  const View view = look_along(way, steering.way_left, neighbours);
  float speed = def.slows_in_crowds ? alone * share_at(view.density) : alone;
  if (def.time_gap > 0) speed = min(speed, view.gap / def.time_gap);
  speed = max(speed, kCreepShare * alone);
  if (!finds_way) return speed;

  const Vec3f velocity = velocity_among(view, way, speed, alone);
  steering.swerve = unit(velocity) - way;
  update_crowding(steering, speed / max(alone, kTiny), mover.workspace().seconds);
  return max(dot(velocity, heading), 0.0F);
}

void update_grade(Steering& steering, const Vec3f& travel) {
  constexpr float kMemory = 60;  // cm; about two treads
  steering.grade += (travel.z - steering.grade * length(flat(travel))) / max(kMemory, length(flat(travel)));
}

}  // namespace throng::engine
