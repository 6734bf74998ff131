// Adding, changing and removing volumes.
#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_volume_def kDefaultVolume{
    sizeof(throng_volume_def), 0, {}, {}, {}, 0, 0.3F, 4000, 0, false, false, 1};

Volume volume_of(const HostSpace& space, const throng_volume_def* host_def) {
  throng_volume_def def = take_struct(host_def, kDefaultVolume, "def");
  space.require_unit(def.unit, "volume");
  assign(def.corner, space.vector("corner", def.corner, THRONG_MAX_COORDINATE));
  assign(def.opposite, space.vector("opposite", def.opposite, THRONG_MAX_COORDINATE));
  assign(def.position, space.vector("position", def.position, THRONG_MAX_COORDINATE));
  def.yaw = space.yaw("yaw", def.yaw);
  require_within("fluid_friction", def.fluid_friction, 0, THRONG_MAX_RATE);
  def.terminal_speed = space.length("terminal_speed", def.terminal_speed, 0, THRONG_MAX_SPEED);
  def.gravity_z = space.length("gravity_z", def.gravity_z, -THRONG_MAX_RATE, THRONG_MAX_RATE);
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

void throng_init_volume_def(throng_volume_def* def, size_t size) {
  throng_init_volume_def_for(nullptr, def, size);
}

void throng_init_volume_def_for(const throng_world* world, throng_volume_def* def, size_t size) {
  give_defaults(world, def, size, kDefaultVolume,
                [](throng_volume_def& each) { return std::tie(each.terminal_speed); });
}

throng_status throng_add_volume(throng_world* world, const throng_volume_def* def, throng_volume* volume,
                                throng_error* error) {
  return guarded(error, [&] {
    const Volume made = volume_of(required(world, "world").space, def);
    const throng_volume added = world->surroundings().fixed().volumes.add(made);
    if (volume != nullptr) *volume = added;
  });
}

throng_status throng_change_volume(throng_world* world, throng_volume volume, const throng_volume_def* def,
                                   throng_error* error) {
  return guarded(error, [&] { volumes_holding(world, volume).change(volume, volume_of(world->space, def)); });
}

throng_status throng_remove_volume(throng_world* world, throng_volume volume, throng_error* error) {
  return guarded(error, [&] { volumes_holding(world, volume).remove(volume); });
}
