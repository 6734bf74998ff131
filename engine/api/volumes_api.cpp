// Adding, changing and removing volumes.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_volume_def kDefaultVolume{
    sizeof(throng_volume_def), 0, {}, {}, {}, 0, 0.3F, 4000, 0, false, false};

Volume volume_of(const throng_volume_def* host_def) {
  throng_volume_def def = take_struct(host_def, kDefaultVolume, "def");
  checked_vector("corner", def.corner, THRONG_MAX_COORDINATE);
  checked_vector("opposite", def.opposite, THRONG_MAX_COORDINATE);
  checked_vector("position", def.position, THRONG_MAX_COORDINATE);
  require_within("yaw", def.yaw, -THRONG_MAX_ANGLE, THRONG_MAX_ANGLE);
  require_within("fluid_friction", def.fluid_friction, 0, THRONG_MAX_RATE);
  require_within("terminal_speed", def.terminal_speed, 0, THRONG_MAX_SPEED);
  require_within("gravity_z", def.gravity_z, -THRONG_MAX_RATE, THRONG_MAX_RATE);
  def.sets_gravity = is_set(def.sets_gravity);
  def.water = is_set(def.water);
  return Volume(def);
}

Volumes& volumes_holding(throng_world* world, throng_volume volume) {
  Volumes& volumes = required(world, "world").surroundings().fixed().volumes;
  if (volumes.find(volume) == nullptr) refuse_stale("volume");
  return volumes;
}

}  // namespace

void throng_init_volume_def(throng_volume_def* def, size_t size) { give_struct(def, size, kDefaultVolume); }

throng_status throng_add_volume(throng_world* world, const throng_volume_def* def, throng_volume* volume,
                                throng_error* error) {
  return guarded(error, [&] {
    const throng_volume added = required(world, "world").surroundings().fixed().volumes.add(volume_of(def));
    if (volume != nullptr) *volume = added;
  });
}

throng_status throng_change_volume(throng_world* world, throng_volume volume, const throng_volume_def* def,
                                   throng_error* error) {
  return guarded(error, [&] { volumes_holding(world, volume).change(volume, volume_of(def)); });
}

throng_status throng_remove_volume(throng_world* world, throng_volume volume, throng_error* error) {
  return guarded(error, [&] { volumes_holding(world, volume).remove(volume); });
}
