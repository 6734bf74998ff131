// Root-motion sources and knock-backs.
#include <algorithm>

#include "engine/api/handles.h"
#include "engine/api/host_arrays.h"
#include "engine/state/character.h"

using namespace throng;
using namespace throng::engine;

namespace {

constexpr throng_motion_def kDefaultMotion{sizeof(throng_motion_def),
                                           THRONG_MOTION_CONSTANT,
                                           0,
                                           0,
                                           1,
                                           {},
                                           {},
                                           0,
                                           100,
                                           0,
                                           0,
                                           THRONG_FINISH_KEEP,
                                           {},
                                           0,
                                           0,
                                           nullptr,
                                           false,
                                           false,
                                           1};

void take_curve(const throng_motion_def& def, Motion& motion) {
  require_within("curve_keys", def.curve_keys, 0, THRONG_MAX_CURVE_KEYS);
  require_array(def.curve, def.curve_keys, "curve");
  motion.curve_keys = static_cast<std::uint8_t>(def.curve_keys);
  for (std::size_t i = 0; i < def.curve_keys; ++i) {
    require_within(element_name("curve", i) + ".time", def.curve[i].time, i == 0 ? 0 : def.curve[i - 1].time,
                   THRONG_MAX_DURATION);
    require_within(element_name("curve", i) + ".value", def.curve[i].value, -THRONG_MAX_CURVE_VALUE,
                   THRONG_MAX_CURVE_VALUE);
    motion.curve_times.at(i) = def.curve[i].time;
    motion.curve_values.at(i) = def.curve[i].value;
  }
}

Motion motion_of(const HostSpace& space, const throng_motion_def& def) {
  space.require_unit(def.unit, "motion");
  require_within("kind", number_of(def.kind), THRONG_MOTION_CONSTANT, THRONG_MOTION_JUMP_ARC);
  require_within("finish", number_of(def.finish), THRONG_FINISH_KEEP, THRONG_FINISH_CAP);
  Motion motion{};
  motion.id = def.id;
  motion.priority = def.priority;
  motion.kind = static_cast<std::uint8_t>(def.kind);
  motion.finish = static_cast<std::uint8_t>(def.finish);
  motion.additive = is_set(def.additive);
  motion.ignores_z = is_set(def.ignores_z);
  motion.duration = def.duration;
  require_within("duration", def.duration, motion.follows_path() ? THRONG_MIN_DURATION : -THRONG_MAX_DURATION,
                 THRONG_MAX_DURATION);
  motion.velocity = space.vector("velocity", def.velocity, THRONG_MAX_SPEED);
  motion.target = space.vector("target", def.target, THRONG_MAX_COORDINATE);
  motion.strength = space.length("strength", def.strength, -THRONG_MAX_SPEED, THRONG_MAX_SPEED);
  motion.radius = space.length("radius", def.radius, Motion::kLeastRadius, THRONG_MAX_COORDINATE);
  motion.height = space.length("height", def.height, -THRONG_MAX_SWEEP, THRONG_MAX_SWEEP);
  motion.yaw_rate = space.yaw("yaw_rate", def.yaw_rate, THRONG_MAX_RATE);
  motion.finish_velocity = space.vector("finish_velocity", def.finish_velocity, THRONG_MAX_SPEED);
  motion.finish_speed = space.length("finish_speed", def.finish_speed, 0, THRONG_MAX_SPEED);
  take_curve(def, motion);
  return motion;
}

// Null if it has none with this id.
Motion* motion_on(CharacterRef ref, std::uint32_t id) {
  Extras* extras = ref[&Block::extras].get();
  if (extras == nullptr) return nullptr;
  const auto found = std::ranges::find(extras->motions, id, &Motion::id);
  return found == extras->motions.end() ? nullptr : &*found;
}

}  // namespace

void throng_init_motion_def(throng_motion_def* def, size_t size) {
  throng_init_motion_def_for(nullptr, def, size);
}

void throng_init_motion_def_for(const throng_world* world, throng_motion_def* def, size_t size) {
  give_defaults(world, def, size, kDefaultMotion,
                [](throng_motion_def& each) { return std::tie(each.radius); });
}

throng_status throng_start_motion(throng_world* world, const throng_character* characters, size_t count,
                                  const throng_motion_def* def, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    const Motion motion = motion_of(world->space, take_struct(def, kDefaultMotion, "def"));
    for (std::size_t i = 0; i < count; ++i) {
      const CharacterRef ref = world->characters().ref_of(handles[i]);
      std::vector<Motion>& motions = extras_of(ref).motions;
      if (motions.size() == THRONG_MAX_MOTIONS && motion_on(ref, motion.id) == nullptr) {
        throw Refusal(element_name("characters", i) + " already has " + std::to_string(THRONG_MAX_MOTIONS) +
                      " root-motion sources, which is the limit");
      }
      motions.reserve(motions.size() + 1);
    }
    for (const throng_character character : handles) {
      std::vector<Motion>& motions = extras_of(world->characters().ref_of(character)).motions;
      std::erase_if(motions, [&](const Motion& other) { return other.id == motion.id; });
      motions.push_back(motion);
    }
  });
}

throng_status throng_stop_motion(throng_world* world, const throng_character* characters, size_t count,
                                 uint32_t id, throng_error* error) {
  return guarded(error, [&] {
    for (const throng_character character : living(required(world, "world"), characters, count)) {
      if (Motion* motion = motion_on(world->characters().ref_of(character), id)) motion->is_stopped = true;
    }
  });
}

throng_status throng_retarget_motion(throng_world* world, const throng_character* characters, size_t count,
                                     uint32_t id, throng_source targets, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    const std::vector<Vec3d> places =
        checked_vectors(world->space, targets, count, "targets", THRONG_MAX_COORDINATE);
    for (std::size_t i = 0; i < count; ++i) {
      if (Motion* motion = motion_on(world->characters().ref_of(handles[i]), id)) motion->target = places[i];
    }
  });
}

throng_status throng_knock_back(throng_world* world, const throng_character* characters, size_t count,
                                throng_source displacements, double seconds, throng_error* error) {
  return guarded(error, [&] {
    const Handles handles = living(required(world, "world"), characters, count);
    require_within("seconds", seconds, THRONG_MIN_DURATION, THRONG_MAX_DURATION);
    const std::vector<Vec3d> by =
        checked_vectors(world->space, displacements, count, "displacements", THRONG_MAX_SPEED * seconds / 2);
    for (const throng_character character : handles) extras_of(world->characters().ref_of(character));
    for (std::size_t i = 0; i < count; ++i) {
      const CharacterRef ref = world->characters().ref_of(handles[i]);
      Extras& extras = extras_of(ref);
      const Vec3d velocity = by[i] * (2 / seconds);
      ref.set(&Block::velocity, flat(ref.get(&Ride::inherited)));
      world->characters().mark_changed(ref);
      extras.own_velocity = extras.last_velocity = {};
      extras.orders.velocity_change = narrow(velocity);
      extras.knock_back_left = static_cast<float>(seconds);
      extras.knock_back_braking =
          static_cast<float>(length(is_unbound(ref[&Block::mode]) ? velocity : flat(velocity)) / seconds);
    }
  });
}
