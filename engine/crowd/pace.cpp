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

// Speeds measured in corridors up to 3 people a square metre, and Weidmann's curve (1993) beyond.
constexpr std::array<Sample, 8> kSlowing{{{0.3F, 1},
                                          {1.11F, 0.9F},
                                          {1.63F, 0.75F},
                                          {2.1F, 0.48F},
                                          {2.44F, 0.32F},
                                          {3.08F, 0.22F},
                                          {4, 0.12F},
                                          {5.4F, 0.06F}}};

constexpr float kAhead = 50;
constexpr float kKernel = 110;
constexpr float kGain = 1.3F;
constexpr float kLane = 0.8F;
constexpr float kLeast = 0.05F;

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

float density_ahead(const Neighbours& neighbours, const Vec3f& way) {
  float sum = 0;
  for (const Neighbours::Other& other : neighbours.all())
    sum += max(1 - length_squared(other.offset - way * kAhead) * (1 / square(kKernel)), 0.0F);
  return sum * kGain * 1e4F * 2 / (static_cast<float>(kPi) * square(kKernel));
}

// To the nearest person whom it is following.
float gap_ahead(const Mover& mover, const Neighbours& neighbours, const Vec3f& way) {
  const float way_left = mover.seat().steering().way_left;
  float gap = HUGE_VALF;
  for (const auto& [who, offset, distance, clearance] : neighbours.all()) {
    const bool is_in_lane = dot(offset, way) > 0 && abs(cross(way, offset).z) < kLane * clearance;
    const bool leads = way.x * who->wish_x + way.y * who->wish_y > 0 &&
                       (offset.x * who->wish_x + offset.y * who->wish_y > 0 || who->way_left < way_left);
    if (is_in_lane && leads) gap = min(gap, distance - clearance);
  }
  return gap;
}

}  // namespace

float chosen_pace(const Mover& mover, const Neighbours& neighbours, const Vec3f& way, float free_speed) {
  constexpr float kGentlestStairs = 0.1F;
  constexpr float kFullStairs = 0.35F;
  const throng_profile_def& def = mover.profile().def;
  const float grade = mover.seat().steering().grade;
  const float stairs = clamp((abs(grade) - kGentlestStairs) / (kFullStairs - kGentlestStairs), 0.0F, 1.0F);
  const float alone =
      free_speed * (1 + stairs * ((grade > 0 ? def.stair_up_factor : def.stair_down_factor) - 1));
  float speed = def.slows_in_crowds ? alone * share_at(density_ahead(neighbours, way)) : alone;
  if (def.time_gap > 0) speed = min(speed, gap_ahead(mover, neighbours, way) / def.time_gap);
  return max(speed, kLeast * alone);
}

void update_grade(Steering& steering, const Vec3f& travel) {
  constexpr float kMemory = 60;  // cm; about two treads
  steering.grade += (travel.z - steering.grade * length(flat(travel))) / max(kMemory, length(flat(travel)));
}

}  // namespace throng::engine
