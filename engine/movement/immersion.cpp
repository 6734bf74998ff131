#include "engine/movement/immersion.h"

#include "engine/movement/events.h"

namespace throng::engine {
namespace {

void report_volume(const Mover& mover, throng_event_kind kind, throng_volume volume) {
  if (volume.generation == 0) return;
  if (throng_event* event = report(mover, kind)) event->volume = volume;
}

void leave_water(const Mover& mover, bool met_bank) {
  mover.start_falling();
  if (met_bank && mover.seat()[&Block::acceleration].z > 0)
    mover.set_velocity(flat(mover.velocity()) + kUp * mover.profile().def.water_exit_speed);
}

}  // namespace

bool is_in_water(const Mover& mover) {
  const Volumes& volumes = mover.surroundings().volumes();
  const Volume* volume = volumes.find(volumes.at(mover.centre()));
  return volume != nullptr && volume->is_water;
}

void update_volume(const Mover& mover, bool met_bank) {
  const Volumes& volumes = mover.surroundings().volumes();
  const throng_volume now = volumes.at(mover.centre());
  throng_volume& last = mover.seat()[&Block::volume];
  if (now.index != last.index || now.generation != last.generation) {
    report_volume(mover, THRONG_EVENT_VOLUME_LEFT, last);
    report_volume(mover, THRONG_EVENT_VOLUME_ENTERED, now);
    last = now;
  }

  const Volume* volume = volumes.find(now);
  mover.tick().volume[mover.lane()] = volume != nullptr ? &volume->row : nullptr;
  if (volume != nullptr && volume->is_water) {
    mover.tick().immersion[mover.lane()] =
        min(static_cast<float>(volume->surface_z() - mover.feet().z) / (2 * mover.half_height()), 1.0F);
    if (is_grounded(mover.mode()) || mover.mode() == Mode::kFalling)
      leave_ground(mover.seat(), Mode::kSwimming);
  } else if (mover.mode() == Mode::kSwimming) {
    leave_water(mover, met_bank);
  }
}

float gravity_on(const Mover& mover) {
  const VolumeRow* volume = mover.tick().volume[mover.lane()];
  const GravityRow& own = mover.profile().gravity;
  return (volume != nullptr && volume->sets_gravity > 0 ? volume->gravity_z : own.z) * own.scale;
}

}  // namespace throng::engine
