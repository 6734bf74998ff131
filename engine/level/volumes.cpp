#include "engine/level/volumes.h"

#include <tuple>

#include "engine/state/hash.h"
#include "simd/angles.h"

namespace throng::engine {

Volume::Volume(const throng_volume_def& def)
    : quad{def.fluid_friction, def.terminal_speed, def.gravity_z, def.sets_gravity ? 1.0F : 0.0F},
      box{min(vector_of(def.corner), vector_of(def.opposite)),
          max(vector_of(def.corner), vector_of(def.opposite))},
      position(vector_of(def.position)),
      facing(direction_of(double{def.yaw})),
      yaw(def.yaw),
      priority(def.priority),
      is_water(def.water) {}

bool Volume::holds(const Vec3d& point) const {
  const Vec3d local = unturned(point - position, facing);
  return box.contains({local, local});
}

std::pair<double, double> Volume::crossing(const Vec3d& from, const Vec3d& to) const {
  const Vec3d start = unturned(from - position, facing);
  const Vec3d way = unturned(to - from, facing);
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
    const double to_low = box.low.*axis - start.*axis;
    const double to_high = box.high.*axis - start.*axis;
    if (way.*axis != 0) {
      enters = max(enters, (way.*axis > 0 ? to_low : to_high) / way.*axis);
      leaves = min(leaves, (way.*axis > 0 ? to_high : to_low) / way.*axis);
    } else if (to_low > 0 || to_high < 0) {
      return {1, 0};
    }
  }
  return {enters, leaves};
}

collision::Box Volume::bounds() const {
  const Vec3d centre = turned((box.low + box.high) * 0.5, facing) + position;
  const Vec3d half = (box.high - box.low) * 0.5;
  const Vec3d reach{abs(half.x * facing.x) + abs(half.y * facing.y),
                    abs(half.x * facing.y) + abs(half.y * facing.x), half.z};
  return collision::Box{narrow(centre - reach), narrow(centre + reach)}.padded(1);
}

throng_volume Volumes::add(const Volume& volume) {
  const std::uint32_t index = slots_.next_index();
  index_.set(index, volume.bounds());
  try {
    slots_.add(std::make_unique<Volume>(volume));
  } catch (...) {
    index_.erase(index);
    throw;
  }
  slots_[index].age = added_++;
  fingerprint_ += Hash::of_each(index, volume);
  return {index, slots_.generation(index)};
}

void Volumes::change(throng_volume handle, Volume volume) {
  index_.set(handle.index, volume.bounds());
  volume.age = slots_[handle.index].age;
  fingerprint_ += Hash::of_each(handle.index, volume) - Hash::of_each(handle.index, slots_[handle.index]);
  slots_[handle.index] = volume;
}

void Volumes::remove(throng_volume handle) {
  fingerprint_ -= Hash::of_each(handle.index, slots_[handle.index]);
  index_.erase(handle.index);
  slots_.remove(handle.index);
  slots_.recycle();
}

throng_volume Volumes::at(const Vec3d& point) const {
  throng_volume found{};
  const Volume* best = nullptr;
  index_.for_each_overlapping({narrow(point), narrow(point)}, [&](std::uint32_t index) {
    const Volume& volume = slots_[index];
    const bool outranks =
        best == nullptr || std::tie(volume.priority, volume.age) > std::tie(best->priority, best->age);
    if (!outranks || !volume.holds(point)) return;
    best = &volume;
    found = {index, slots_.generation(index)};
  });
  return found;
}

double Volumes::next_face(const Vec3d& from, const Vec3d& to, double share) const {
  double next = 1;
  index_.for_each_overlapping({narrow(min(from, to)), narrow(max(from, to))}, [&](std::uint32_t index) {
    const auto [enters, leaves] = slots_[index].crossing(from, to);
    if (enters <= leaves && leaves > share) next = min(next, enters > share ? enters : leaves);
  });
  return next;
}

}  // namespace throng::engine
