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

bool are_one(throng_volume a, throng_volume b) { return a.index == b.index && a.generation == b.generation; }

// Returns it, or null for none.
const Volume* enter_volume(const Mover& mover, throng_volume now, bool met_bank) {
  throng_volume& last = mover.ref()[&Block::volume];
  if (!are_one(now, last)) {
    report_volume(mover, THRONG_EVENT_VOLUME_LEFT, last);
    report_volume(mover, THRONG_EVENT_VOLUME_ENTERED, now);
    last = now;
  }
  const Volume* volume = mover.surroundings().volumes().find(now);
  if (volume != nullptr && volume->is_water) {
    if (is_grounded(mover.mode()) || mover.mode() == Mode::kFalling)
      leave_ground(mover.ref(), Mode::kSwimming);
  } else if (mover.mode() == Mode::kSwimming) {
    leave_water(mover, met_bank);
  }
  return volume;
}

}  // namespace

bool is_in_water(const Mover& mover) {
  const Volumes& volumes = mover.surroundings().volumes();
  const Volume* volume = volumes.find(volumes.at(mover.centre()));
  return volume != nullptr && volume->is_water;
}

float time_into_thin_volume(const Mover& mover, float seconds) {
  const Volumes& volumes = mover.surroundings().volumes();
  const Vec3d end = mover.centre() + widen(mover.velocity() * seconds);
  float time = 0;
  volumes.for_each_between(mover.centre(), end, [&](throng_volume volume, double share) {
    if (time < kLeastTime && !are_one(volume, mover.ref()[&Block::volume]) &&
        !are_one(volume, volumes.at(end)))
      time = seconds * static_cast<float>(share);
  });
  return time;
}

void pass_volumes(const Mover& mover, const Vec3d& start_feet, bool met_bank) {
  const Vec3d start = start_feet + Vec3d{0, 0, mover.half_height()};
  mover.surroundings().volumes().for_each_between(start, mover.centre(), [&](throng_volume volume, double) {
    report_mode(mover);
    enter_volume(mover, volume, met_bank);
    report_mode(mover);
  });
}

void update_volume(const Mover& mover, bool met_bank) {
  const Volume* volume = enter_volume(mover, mover.surroundings().volumes().at(mover.centre()), met_bank);
  mover.tick().volume[mover.row()] = volume != nullptr ? &volume->quad : nullptr;
  if (volume == nullptr || !volume->is_water) return;
  mover.tick().immersion[mover.row()] =
      min(static_cast<float>(volume->surface_z() - mover.feet().z) / (2 * mover.half_height()), 1.0F);
}

float gravity_on(const Mover& mover) {
  const VolumeQuad* volume = mover.tick().volume[mover.row()];
  const GravityQuad& own = mover.profile().gravity;
  return (volume != nullptr && volume->sets_gravity > 0 ? volume->gravity_z : own.z) * own.scale;
}

}  // namespace throng::engine
