#include "engine/crowd/pace.h"

#include <array>
#include <cmath>
#include <cstdlib>

#include "simd/angles.h"

namespace throng::engine {
namespace {

struct Sample {
  float density;  // people a square metre
  float share;    // of the free speed
};

// Speeds measured in corridors up to 3 people a square metre, and Weidmann's curve (1993) beyond.
constexpr std::array<Sample, 8> kSlowing{{{0.3F, 1},
                                          {1.11F, 0.86F},
                                          {1.63F, 0.75F},
                                          {2.1F, 0.48F},
                                          {2.44F, 0.29F},
                                          {3.08F, 0.22F},
                                          {4, 0.12F},
                                          {5.4F, 0.06F}}};

float K(const char* n, float d) { const char* v = getenv(n); return v ? atof(v) : d; }
const float kAhead = K("AH", 25), kKernel = K("KE", 120), kGain = K("GA", 1.18), kLane = K("LA", 0.5), kLeast = K("LE", 0.05),
  kMergeLane = K("ML", 4), kMergeGap = K("MG", 4), kSpace = K("SP", 15), kYield = K("YI", 0.4), kRight = K("RI", 0.5), kSpread = K("SD", 0.15), kSpreadFrom = K("SF", 2), kAbreast = K("AB", 0.2), kOnc = K("ON", 0.5);

float share_at(float density) {
  if (density <= kSlowing[0].density) return 1;
  for (std::size_t i = 1; i < kSlowing.size(); ++i) {
    const Sample& low = kSlowing[i - 1];
    const Sample& high = kSlowing[i];
    if (density < high.density)
      return low.share + (high.share - low.share) * (density - low.density) / (high.density - low.density);
  }
  return kSlowing.back().share;
}

struct View {
  float density = 0;
  float lean = 0;
  float oncoming = 0;
  float gap = HUGE_VALF;
  Vec3f retreat{};
};

View look(const Neighbours& neighbours, const Vec3f& way, float way_left) {
  View view;
  for (const auto& [who, offset, distance, clearance] : neighbours.all()) {
    const float along = dot(offset, way);
    const float left = cross(way, offset).z;
    const float weight = max(1 - (square(along - kAhead) + square(left)) * (1 / square(kKernel)), 0.0F);
    const Vec3f heading = unit(Vec3f{who->wish_x, who->wish_y, 0});
    const float agreement = dot(heading, way);
    view.density += agreement < 0 ? weight * kOnc : weight;
    view.lean += weight * left * (1 / kKernel);
    if (heading == Vec3f{}) continue;
    const float gap = distance - clearance;
    const bool goes_first = who->way_left < way_left;
    if (agreement < -0.5F && along > 0 && abs(left) < 2 * clearance)
      view.oncoming += (1 - distance / kPaceSight) * (left > -0.75F * clearance ? 1 : 0);
    if (agreement > 0 && along > 0 && (goes_first || dot(offset, heading) > 0)) {
      const float closing = goes_first ? max(cross(way, heading).z * (left > 0 ? -1 : 1), 0.0F) : 0;
      if (abs(left) < (kLane + kMergeLane * closing) * clearance) view.gap = min(view.gap, gap / (1 + kMergeGap * closing));
    }
    if (goes_first && gap < kSpace) {
      const Vec3f away = offset * (-1 / max(distance, kTiny));
      view.retreat += away * (min(1 - gap / kSpace, 1.0F) * clamp(2 * (dot(heading, away) + kAbreast), 0.0F, 1.0F));
    }
  }
  const float scale = kGain * 1e4F * 2 / (static_cast<float>(kPi) * square(kKernel));
  view.density *= scale;
  view.lean *= scale;
  return view;
}

}  // namespace

float chosen_pace(const Mover& mover, const Neighbours& neighbours, const Vec3f& heading, float free_speed) {
  constexpr float kGentlestStairs = 0.1F;
  constexpr float kFullStairs = 0.35F;
  const throng_profile_def& def = mover.profile().def;
  Steering& steering = mover.seat().steering();
  const float grade = steering.grade;
  const float stairs = clamp((abs(grade) - kGentlestStairs) / (kFullStairs - kGentlestStairs), 0.0F, 1.0F);
  const float alone =
      free_speed * (1 + stairs * ((grade > 0 ? def.stair_up_factor : def.stair_down_factor) - 1));
  if (!def.slows_in_crowds && def.time_gap == 0) return alone;
  const bool is_routed = steering.leg != Vec3f{} && !steering.is_lost;
  const Vec3f way = is_routed ? unit(flat(narrow(steering.corner - mover.feet()))) : heading;
  const View view = look(neighbours, way, steering.way_left);
  float speed = def.slows_in_crowds ? alone * share_at(view.density) : alone;
  if (def.time_gap > 0) speed = min(speed, view.gap / def.time_gap);
  speed = max(speed, kLeast * alone);
  if (!is_routed) return speed;
  steering.crowding += (min(2 * (1 - speed / alone), 1.0F) - steering.crowding) * min(mover.workspace().seconds / 2, 1.0F);
  const Vec3f right{way.y, -way.x, 0};
  const float slope = clamp(kRight * view.oncoming + kSpread * view.lean * clamp(view.density - kSpreadFrom, 0.0F, 1.0F) * 10, -1.5F, 1.5F);
  const Vec3f retreat = cap(view.retreat, 1.0F);
  const Vec3f velocity = unit(way + right * slope) * (speed * (1 - length(retreat))) + retreat * (kYield * alone);
  steering.swerve = unit(velocity) - way;
  return max(dot(velocity, heading), 0.0F);
}

void update_grade(Steering& steering, const Vec3f& travel) {
  constexpr float kMemory = 60;  // cm; about two treads
  steering.grade += (travel.z - steering.grade * length(flat(travel))) / max(kMemory, length(flat(travel)));
}

}  // namespace throng::engine
