#include "engine/movement/immersion.h"

#include "engine/movement/reports.h"

namespace throng::engine {
namespace {

void report_volume(const Mover& mover, throng_event_kind kind, throng_volume volume) {
  if (volume.generation == 0) return;
  if (throng_event* event = report(mover, kind)) event->volume = volume;
}

void leave_water(const Mover& mover, bool met_bank) {
  mover.start_falling();
  if (met_bank && mover.ref()[&Block::acceleration].z > 0)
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
  throng_volume& last = mover.ref()[&Block::volume];
  if (now.index != last.index || now.generation != last.generation) {
    report_volume(mover, THRONG_EVENT_VOLUME_LEFT, last);
    report_volume(mover, THRONG_EVENT_VOLUME_ENTERED, now);
    last = now;
  }

  const Volume* volume = volumes.find(now);
  mover.tick().volume[mover.row()] = volume != nullptr ? &volume->quad : nullptr;
  if (volume != nullptr && volume->is_water) {
    mover.tick().immersion[mover.row()] =
        min(static_cast<float>(volume->surface_z() - mover.feet().z) / (2 * mover.half_height()), 1.0F);
    if (is_grounded(mover.mode()) || mover.mode() == Mode::kFalling)
      leave_ground(mover.ref(), Mode::kSwimming);
  } else if (mover.mode() == Mode::kSwimming) {
    leave_water(mover, met_bank);
  }
}

float gravity_on(const Mover& mover) {
  const VolumeQuad* volume = mover.tick().volume[mover.row()];
  const GravityQuad& own = mover.profile().gravity;
  return (volume != nullptr && volume->sets_gravity > 0 ? volume->gravity_z : own.z) * own.scale;
}

}  // namespace throng::engine
