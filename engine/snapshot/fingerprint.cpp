#include "engine/snapshot/fingerprint.h"

#include "engine/level/fingerprints.h"

namespace throng::engine {

std::uint64_t routes_fingerprint(const World& world, std::uint32_t count) {
  Hash hash;
  for (std::uint32_t number = 1; number <= count; ++number) {
    const Route& route = world.navigator().route(number);
    for (const Goal& goal : route.goals) hash.add_each(goal.box, goal.reach);
    hash.add_each(route.next, route.leaves);
    if (route.has_quarry()) hash.add_each(route.quarry.id, route.quarry.reach);
    if (route.has_wait()) hash.add_each(route.wait.kind, route.wait.seconds, route.wait.seed);
  }
  return hash.bits();
}

std::uint64_t first_level_fingerprint(const Surroundings& surroundings) {
  Hash hash;
  for (const collision::Level* level : {surroundings.scenery().fixed, surroundings.scenery().moving}) {
    level->for_each([&](std::uint32_t id) {
      const collision::Body& body = (*level)[id];
      hash.add_each(id, hash_of(body).bits());
      if (!collision::is_moving_body(id)) hash.add(body.pose());
    });
  }
  const collision::Slots<Volume>& volumes = surroundings.volumes().slots();
  for (std::uint32_t index = 0; index < volumes.end(); ++index) {
    if (const Volume* volume = volumes.find(index)) hash.add_each(index, *volume);
  }
  return hash.bits();
}

std::uint64_t nearby_fingerprint(const Surroundings& surroundings, const collision::Box& box) {
  std::uint64_t sum = 0;
  for (const collision::Level* level : {surroundings.scenery().fixed, surroundings.scenery().moving}) {
    level->for_each_near(box, [&](std::uint32_t id) {
      Hash hash = hash_of((*level)[id]);
      hash.add_each(id, (*level)[id].pose());
      sum += hash.bits();
    });
  }
  return sum;
}

std::uint64_t emitters_fingerprint(std::span<const Emitter> emitters) {
  Hash hash;
  for (const Emitter& emitter : emitters) {
    const throng_emitter_def& def = emitter.def();
    hash.add_each(def.profile, def.route, def.yaw, def.limit, def.seed, def.walk_speed, def.start_delay,
                  emitter.places());
    if (def.walk_speed_kind != THRONG_DISTRIBUTION_NORMAL ||
        def.start_delay_kind != THRONG_DISTRIBUTION_NORMAL)
      hash.add_each(def.walk_speed_kind, def.start_delay_kind);
  }
  return hash.bits();
}

}  // namespace throng::engine
